//! The names of files between `in/` and `out/`.
//!
//! Each carries a number, and the store's last committed number says which have taken effect. A request's name also
//! carries the length and hash of what was read from it, as in `7.53.9f0c2b7e-Ana.in`. So even after a crash,
//! a rewritten request can be told from an answered one.

use std::fmt;

use crate::fingerprint::Fingerprint;
use crate::names::request_name;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StagedName {
    pub(crate) number: u64,
    /// `None` for a reply, and for a request that its owner may reuse under another name.
    pub(crate) fingerprint: Option<Fingerprint>,
    /// Its name in `in/` or in `out/`.
    pub(crate) file: String,
}

impl StagedName {
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (label, file) = name.split_once('-')?;
        let (number, fingerprint) = match label.split('.').collect::<Vec<_>>()[..] {
            [number] => (number, None),
            [number, length, hash] => {
                let hash = u32::from_str_radix(hash, 16).ok()?;
                (
                    number,
                    Some(Fingerprint {
                        length: length.parse().ok()?,
                        hash,
                    }),
                )
            }
            _ => return None,
        };
        Some(Self {
            number: number.parse().ok()?,
            fingerprint,
            file: file.into(),
        })
    }

    pub(super) fn is_request(&self) -> bool {
        request_name(&self.file).is_some()
    }
}

impl fmt::Display for StagedName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.fingerprint {
            Some(Fingerprint { length, hash }) => {
                write!(f, "{}.{length}.{hash:x}-{}", self.number, self.file)
            }
            None => write!(f, "{}-{}", self.number, self.file),
        }
    }
}
