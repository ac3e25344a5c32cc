//! Playing in the browser. This process plays for each person through the mailbox, as any other client would.
//!
//! A browser holds only a secret. The `Session` that it names is kept in a file, so it outlives a restart.

mod limits;
mod mailbox_games;
mod mailbox_player;
mod program_games;
mod refusal;
mod routes;
mod session;
mod sessions;

use std::sync::Arc;

use battleship_bots::Level;
use battleship_engine::Rules;
use battleship_games::ProgramOpponent;

pub(crate) use routes::router;

/// What people may play through the pages.
pub struct Playing {
    /// Those of whoever referees.
    pub rules: Rules,
    pub against: Against,
}

pub enum Against {
    /// Anybody whom the server has, with this bot offered first. `None` offers another person.
    Mailbox(Option<Level>),
    /// It has a referee of its own, so there is no server.
    Program(Arc<ProgramOpponent>),
}
