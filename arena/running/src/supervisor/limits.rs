//! How many processes and threads a program may have.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

pub(crate) const MAX_THREADS: usize = 4096;

/// A program that has more is stopped. A pool of workers often has one for each core.
pub fn max_processes() -> usize {
    64 + cores()
}

pub(super) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}
