//! Why a game could not be played to its end.

use std::path::PathBuf;
use std::time::Duration;

use battleship_engine::Coord;
use battleship_lang::{Explain, Lang, tr};

/// Why [`Team::play`](crate::Team::play) gave up. A team that had shaken hands has surrendered by then.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum Error {
    BadName(String),
    NameInUse(String),
    SeatInUse(&'static str),
    Mailbox(String),
    BadRules(String),
    BadFleet(String),
    BadShot(Coord),
    NoCellsLeft,
    Refused(String),
    #[non_exhaustive]
    TimedOut {
        request: PathBuf,
        waited: Duration,
    },
    Interrupted,
}

impl Explain for Error {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::BadName(fault) => tr!(lang, "client-bad-name", fault),
            Self::NameInUse(name) => tr!(lang, "client-name-in-use", name),
            Self::SeatInUse(seat) => tr!(lang, "client-seat-in-use", seat),
            Self::Mailbox(fault) => fault.clone(),
            Self::BadRules(why) => tr!(lang, "client-bad-rules", why),
            Self::BadFleet(why) => tr!(lang, "client-bad-fleet", why),
            Self::BadShot(cell) => tr!(lang, "foul-shot", cell),
            Self::NoCellsLeft => tr!(lang, "client-no-cells-left"),
            Self::Refused(why) => tr!(lang, "client-refused", why),
            Self::TimedOut { request, waited } => tr!(lang, "client-timed-out", request, waited),
            Self::Interrupted => tr!(lang, "client-interrupted"),
        }
    }
}
