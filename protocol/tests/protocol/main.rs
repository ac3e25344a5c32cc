//! The wire format, through the crate's public interface.

mod round_trips;
mod spellings;
