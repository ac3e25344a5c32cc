//! What a server can answer.

use battleship_engine::{
    Aim, Ending, Fate, Game, Grid, Outcome, Placement, Reason, Revealed, Side,
};
use serde::{Deserialize, Serialize};

use crate::{Action, Rejection, Spelling, Terms, Token};

/// One reply file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reply {
    /// What it answers, or `None` for `ERROR`.
    pub action: Option<Action>,
    pub body: Body,
    /// The number of the player's game, once it has one on a server that keeps games.
    pub game: Option<u64>,
}

impl Reply {
    /// The answer to a request of a known kind.
    pub fn to(action: Action, body: Body) -> Self {
        Self {
            action: Some(action),
            body,
            game: None,
        }
    }
}

/// The answer in a reply.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Body {
    /// Nothing changed.
    Rejected(Rejection),
    /// The team is registered.
    Welcome {
        token: Token,
        grid: Grid,
        /// `None` from a server that sends only the original lines.
        terms: Option<Terms>,
    },
    /// The ship is placed.
    Placed {
        /// The fleet is complete.
        full: bool,
        /// The whole fleet, after `RANDOM`.
        ships: Option<Vec<Placement>>,
    },
    /// The shot is played.
    Fired(Outcome),
    /// How an unfinished game stands.
    State(Standing, Sheet),
    /// The game is over.
    Over {
        verdict: PlayerResult,
        /// What this very shot sank, as the rules reveal.
        sunk: Revealed,
        /// After `STATE` and `WAIT`.
        sheet: Option<Sheet>,
    },
}

/// Where an unfinished player stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It has ships to place.
    Placing,
    /// It has no opponent yet.
    Waiting,
    /// It may fire.
    YourTurn,
    /// A shot would be held.
    TheirTurn,
}

impl Spelling for Standing {
    const WORDS: &[(Self, &str)] = &[
        (Self::Placing, "PLACING"),
        (Self::Waiting, "WAITING"),
        (Self::YourTurn, "YOUR TURN"),
        (Self::TheirTurn, "THEIR TURN"),
    ];
}

/// How it ended for one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    /// The `RESULT`.
    pub fate: Fate,
    /// The `REASON`, which other servers do not send.
    pub reason: Option<Reason>,
}

impl PlayerResult {
    /// What `ending` means for `side`.
    pub fn of(ending: Ending, side: Side) -> Self {
        Self {
            fate: ending.fate(side),
            reason: Some(ending.reason),
        }
    }
}

/// Everything that one player may know.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The other team's name, or empty.
    pub opponent: String,
    /// Its own ships.
    pub ships: Vec<Placement>,
    /// Its own shots, in order.
    pub shots: Vec<(Aim, Outcome)>,
    /// The opponent's shots.
    pub incoming: Vec<(Aim, Outcome)>,
    /// After `STATE=CLOCK`: on its own clock if that runs, and otherwise on the opponent's.
    pub seconds_left: Option<u64>,
}

impl Sheet {
    /// What `side` may know of `game`.
    pub fn of(game: &Game, side: Side) -> Self {
        let shots_by = |side| {
            let own = game
                .history()
                .iter()
                .filter(move |played| played.by == side);
            own.filter_map(|played| Some((played.action.aim()?, played.outcome)))
                .collect()
        };
        Self {
            opponent: game.names()[side.other()].clone(),
            ships: game.board(side).fleet().placements(),
            shots: shots_by(side),
            incoming: shots_by(side.other()),
            seconds_left: None,
        }
    }
}
