//! A game, as spectators may see it.

use battleship_engine::{
    self as engine, BySide, Coord, Ending, Revealed, ShipKind, Side, SpectatorView, Turns,
};
use battleship_findings::Cause;
use battleship_lang::Text;
use battleship_store::{Found, Rejected, StoredGame};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Game {
    id: u64,
    rules: Rules,
    names: BySide<String>,
    moves: Vec<Move>,
    turn: Option<Side>,
    ending: Option<Ending>,
    /// Only once it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    teams: Option<BySide<Team>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Rules {
    name: String,
    columns: u8,
    rows: u8,
    ships: Vec<ShipKind>,
    touch: bool,
    turns: Turns,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Move {
    by: Side,
    /// Null if the turn was lost.
    shot: Option<Shot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Shot {
    /// From 0.
    column: u8,
    row: u8,
    outcome: Outcome,
    /// The kind of ship that sank, where the rules tell that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    letter: Option<char>,
    /// The ship that sank, where the rules show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ship: Option<Ship>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Miss,
    Hit,
    Sunk,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ship {
    letter: char,
    left: u8,
    top: u8,
    width: u8,
    height: u8,
}

/// A forfeit's findings and output stay out, as they can hold paths and tokens.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Team {
    fleet: Vec<Ship>,
    rejections: Vec<Rejection>,
    completed_by_server: bool,
    forfeit: Option<Cause>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Rejection {
    request: String,
    message: String,
    detail: Text,
}

impl Game {
    pub(crate) fn of(id: u64, found: &Found) -> Self {
        match found {
            Found::Running(view) => Self::public(id, view),
            Found::Finished(stored) => Self::finished(stored),
        }
    }

    pub(crate) fn finished(stored: &StoredGame) -> Self {
        let rejection = |rejected: &Rejected| Rejection {
            request: rejected.request.clone(),
            message: rejected.message(),
            detail: Text::from_fn(|lang| rejected.detail(lang)),
        };
        let team = |side: Side| Team {
            fleet: Ship::all_of(stored.game.board(side).fleet()),
            rejections: stored.remarks[side]
                .rejections
                .iter()
                .map(rejection)
                .collect(),
            completed_by_server: stored.remarks[side].fleet_completed_by_server,
            forfeit: stored.remarks[side]
                .forfeit
                .as_ref()
                .map(|forfeit| forfeit.cause),
        };
        Self {
            teams: Some(BySide::from_fn(team)),
            ..Self::public(stored.id, &stored.game.spectator_view())
        }
    }

    fn public(id: u64, view: &SpectatorView) -> Self {
        let moves = view.history.iter().map(|played| Move {
            by: played.by,
            shot: if let engine::Move::Shot(cell) = played.action {
                Some(Shot::new(cell, played.outcome))
            } else {
                None
            },
        });
        Self {
            id,
            rules: Rules::of(&view.rules),
            names: view.names.clone(),
            moves: moves.collect(),
            turn: view.turn,
            ending: view.ending,
            teams: None,
        }
    }
}

impl Rules {
    pub(crate) fn of(rules: &engine::Rules) -> Self {
        Self {
            name: rules.name().into(),
            columns: rules.grid().columns(),
            rows: rules.grid().rows(),
            ships: rules.ships().into(),
            touch: rules.ships_may_touch(),
            turns: rules.turns(),
        }
    }
}

impl Shot {
    pub(crate) fn new(cell: Coord, outcome: engine::Outcome) -> Self {
        let (outcome, revealed) = match outcome {
            engine::Outcome::Miss => (Outcome::Miss, None),
            engine::Outcome::Hit => (Outcome::Hit, None),
            engine::Outcome::Sunk(revealed) => (Outcome::Sunk, Some(revealed)),
        };
        let ship = if let Some(Revealed::Ship(ship)) = revealed {
            Some(Ship::of(ship))
        } else {
            None
        };
        Self {
            column: cell.column(),
            row: cell.row(),
            outcome,
            letter: revealed.and_then(Revealed::letter),
            ship,
        }
    }
}

impl Ship {
    pub(crate) fn all_of(fleet: &engine::Fleet) -> Vec<Self> {
        fleet.ships().iter().copied().map(Self::of).collect()
    }

    fn of(ship: engine::Ship) -> Self {
        let origin = ship.origin();
        let end = ship.cells().last().unwrap_or(origin);
        Self {
            letter: ship.letter(),
            left: origin.column(),
            top: origin.row(),
            width: end.column() - origin.column() + 1,
            height: end.row() - origin.row() + 1,
        }
    }
}
