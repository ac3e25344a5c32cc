//! The server: a [`Referee`] with no I/O, a store in SQLite, a [`Service`] that joins them to mailboxes,
//! and a [`Server`], which is the one loop that drives the service. Start reading at `event_loop.rs`.
//!
//! Internal to `battleship`.

mod clock;
mod config;
mod error;
mod event_loop;
mod house_thread;
mod ledger;
mod recall_thread;
mod referee;
mod service;
mod store;
mod store_error;
mod stored_game;
mod tokens;

pub use battleship_mailbox::{Error as MailboxError, ReplyState, is_held_open, request_name};
pub use config::{Config, MailboxConfig, Persistence, Seeds};
pub use error::Error;
pub use event_loop::{Server, Stopper};
pub use referee::{Effects, MailboxId, Opponent, OutgoingReply, Referee, Seat, Settings, SharedBot};
pub use service::{Observation, Service};
pub use store::{Found, GameMark, ListedGame, Listing, STATE_FOLDER, StoreReader, TournamentStore};
pub use store_error::StoreError;
pub use stored_game::{Cause, Forfeit, Rejected, Remarks, StoredFinding, StoredGame};
pub use tokens::Tokens;
