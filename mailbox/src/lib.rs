//! Watches a folder for whole files and publishes files atomically, for both ends. It knows nothing of the
//! game: each end passes a function that says how complete some bytes are.
//!
//! Internal to `battleship`. `docs/architecture.md` lists the stages of a request and the recovery from each.

mod client_end;
mod error;
mod fair_queue;
mod folder;
mod folders;
mod inbox;
mod lock;
mod names;
mod notice;
mod server_end;
mod settle;
mod staged;
mod staging;
mod vigil;
mod watch;

pub use client_end::{Awaited, ClientEnd};
pub use error::Error;
pub use folder::create_private_file;
pub use inbox::{Judge, Look};
pub use lock::Lock;
pub use names::safe_name;
pub use notice::Notice;
pub use server_end::{Options, ServerEnd, Taken};
pub use settle::Completeness;
pub use watch::Hint;
