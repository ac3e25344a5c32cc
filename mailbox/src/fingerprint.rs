//! Recognising a file's bytes without keeping them.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

/// It goes into the names of staged files and into the store, so the hash is one that stays the same from build to build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub(crate) length: usize,
    pub(crate) hash: u32,
}

impl Fingerprint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(bytes);
        Self {
            length: bytes.len(),
            hash: hasher.finish() as u32,
        }
    }

    /// Whether `bytes` are this same request, perhaps with a line end or further lines after it.
    pub(crate) fn is_same_request(self, bytes: &[u8]) -> bool {
        let Some((original, added)) = bytes.split_at_checked(self.length) else {
            return false;
        };
        // UTF-16 has a NUL beside each of these characters.
        let last = original.iter().rfind(|&&byte| byte != 0);
        let next = added.iter().find(|&&byte| byte != 0);
        let continues_last_value = last.is_some_and(|last| !b"\r\n".contains(last))
            && next.is_some_and(|next| !b"\r\n\t \x1a".contains(next));
        Self::of(original) == self && !continues_last_value
    }
}
