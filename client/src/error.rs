//! Why a game could not be played to its end.

use std::path::PathBuf;
use std::time::Duration;

use battleship_engine::Coord;

/// Why [`Team::play`](crate::Team::play) gave up. A team that had shaken hands has surrendered by then.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("the name {0}")]
    BadName(String),
    #[error("another running program uses the file name {0}.in; pick another team name")]
    NameInUse(String),
    #[error("another running program has the {0} seat; stop it, or take the other seat")]
    SeatInUse(&'static str),
    #[error("{0}")]
    Mailbox(String),
    #[error("the server's rules cannot be played: {0}")]
    BadRules(String),
    #[error("the fleet does not suit the server's rules: {0}")]
    BadFleet(String),
    #[error("the bot chose {0}, which is off the board or was fired at before; choose from fresh_cells()")]
    BadShot(Coord),
    #[error("every cell has been fired at and the game has not ended; check the replies")]
    NoCellsLeft,
    #[error("the server refused: {0}")]
    Refused(String),
    #[error("no reply came to {} in {waited:?}; check that a server runs on this folder and that an opponent has joined", request.display())]
    #[non_exhaustive]
    TimedOut { request: PathBuf, waited: Duration },
    #[error("interrupted, and no server confirmed the surrender")]
    Interrupted,
}
