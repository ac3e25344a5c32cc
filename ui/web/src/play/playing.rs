//! What the command line offers to play.

use std::sync::Arc;

use battleship_bots::Level;
use battleship_engine::Rules;
use battleship_games::ProgramOpponent;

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
