//! How many cores this process may use.

use std::num::NonZero;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
