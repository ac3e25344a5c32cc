//! The observer that awaits a reply, and the loop that plays a game with it.
//!
//! Internal to `battleship`: teams use `battleship-client`, which re-exports the part that is stable.

mod address;
mod connection;
mod error;
mod event;
mod exchange;
mod session;
mod state_poller;
mod summary;
mod team;

pub use address::PlayerIdentity;
pub use error::Error;
pub use event::Event;
pub use exchange::exchange;
pub use session::play_showing;
pub use state_poller::{GameStatus, StatePoller};
pub use summary::{Summary, on_board};
pub use team::{Team, with_fleet_text, with_lang};
