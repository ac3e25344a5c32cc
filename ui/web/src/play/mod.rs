//! Playing in the browser. This process plays for each person through the mailbox, as any other client would.
//!
//! A browser holds only a secret. The `Session` that it names is kept in a file, so it outlives a restart.

mod limits;
mod mailbox_player;
mod refusal;
mod routes;
mod session;
mod sessions;

use battleship_bots::Level;
use battleship_engine::Rules;

pub(crate) use routes::router;

/// What people may play through the pages.
#[derive(Debug, Clone)]
pub struct Playing {
    /// Those of the server that referees.
    pub rules: Rules,
    /// The opponent that is offered first. `None` offers another person.
    pub bot: Option<Level>,
}
