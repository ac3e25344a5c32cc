//! The server: a [`Referee`] with no I/O, a [`Store`] in SQLite, a [`Service`] that joins them to mailboxes,
//! and a [`Daemon`] that gives the service its threads.
//!
//! Internal to `battleship`.

mod clock;
mod config;
mod daemon;
mod error;
mod ledger;
mod referee;
mod service;
mod store;
mod stored_game;
mod tokens;

pub use config::{Config, Keeping, Mailbox, Seeds};
pub use daemon::{Daemon, Stopper};
pub use error::Error;
pub use ledger::{Commit, Ledger, Notebook};
pub use referee::{Desk, Effects, HouseTurn, Letter, Opponent, Past, Referee, Seat, Settings};
pub use service::{Input, Service};
pub use store::{Found, Library, Listing, STATE_FOLDER, Store, StoreError, Summary};
pub use stored_game::{Cause, Forfeit, Rejected, Remarks, StoredGame};
pub use tokens::Tokens;
