//! The server: a referee with no I/O, a service that joins it to mailboxes and a store, and a [`Server`], which is the
//! one loop that drives the service. Start reading at `event_loop.rs`.
//!
//! Internal to `battleship`.

mod bot_thread;
mod clock;
mod config;
mod error;
mod event_loop;
mod handle;
mod ledger;
mod log;
mod recall_thread;
mod referee;
mod service;
mod single_game;
mod stand_in_lines;
mod tokens;

pub use battleship_mailbox::{ReplyState, request_name};
pub use config::{Config, MailboxConfig, Persistence, Seeds};
pub use error::Error;
pub use event_loop::{Server, Stopper};
pub use handle::{Answer, Caller, Exchange, Handle, LabView, LaptopRefusal, NextRound};
pub use referee::{
    Doing, LaptopId, MailboxId, Opponent, OutgoingReply, RoundsOrder, Seat, Settings, StandIn,
    StandInNews, Summons, bot_name, is_a_bots_name,
};
use referee::{Effects, Referee};
use service::Service;
pub use service::{Observation, completeness};
pub use single_game::{Activity, Seated, SingleGame};
pub use stand_in_lines::{StandInHost, StandInWork};
