//! `connect`: the server's end of a mailbox, with a network where the referee would be. Start reading at `relay.rs`.
//!
//! Internal to `battleship`.

mod courier;
mod event;
mod journal;
mod mailboxes;
mod progress;
mod relay;

pub use event::Event;
pub use relay::{Options, Relay};
