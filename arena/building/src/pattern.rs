//! Regular expressions that are written in this crate.

use regex_lite::Regex;

/// Compiling is slow, so call this only to fill a `LazyLock`.
pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are ours, and tests use each")
}
