//! What the command line offers to play.

use battleship_bots::Level;
use battleship_engine::Rules;
use battleship_server::Handle;

/// What people may play through the pages, and through `connect`.
#[derive(Clone)]
pub struct Playing {
    pub server: Handle,
    /// The rules of that server.
    pub rules: Rules,
    /// The opponent to offer first. `None` offers another person.
    pub first_offer: Option<Level>,
    /// The name of a stand-in, which is then the only opponent.
    pub program: Option<String>,
}
