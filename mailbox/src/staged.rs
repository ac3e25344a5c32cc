//! The names of files between `in/` and `out/`. Each carries a number, and the store's last committed number
//! says which of them have taken effect.

use crate::names::request_name;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Staged {
    pub(crate) number: u64,
    /// Its name in `in/` or in `out/`.
    pub(crate) file: String,
}

impl Staged {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let (number, file) = name.split_once('-')?;
        Some(Self { number: number.parse().ok()?, file: file.into() })
    }

    /// Its name in the staging folder.
    pub(crate) fn name(&self) -> String {
        format!("{}-{}", self.number, self.file)
    }

    pub(crate) fn is_request(&self) -> bool {
        request_name(&self.file).is_some()
    }
}
