//! The server: a referee with no I/O, a service that joins it to mailboxes and a store, and a [`Server`], which is the
//! one loop that drives the service. Start reading at `event_loop.rs`.
//!
//! Internal to `battleship`.

mod bot_thread;
mod clock;
mod config;
mod error;
mod event_loop;
mod ledger;
mod log;
mod recall_thread;
mod referee;
mod service;
mod single_game;
mod tokens;

pub use battleship_mailbox::{ReplyState, request_name};
pub use config::{Config, MailboxConfig, Persistence, Seeds};
pub use error::Error;
pub use event_loop::{Server, Stopper};
use referee::{Effects, Referee};
pub use referee::{MailboxId, Opponent, OutgoingReply, Seat, Settings};
pub use service::Observation;
use service::Service;
pub use single_game::{Activity, Seated, SingleGame};
