//! A game, as spectators may see it.

use battleship_engine::{
    self as engine, BySide, Coord, Draft, Ending, Revealed, ShipKind, Side, SpectatorView, Turns,
};
use battleship_findings::Cause;
use battleship_lang::Text;
use battleship_store::{Found, Rejected, StoredGame, Transcript, TranscriptEntry};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Game {
    pub(crate) id: u64,
    rules: Rules,
    names: BySide<String>,
    moves: Vec<Move>,
    turn: Option<Side>,
    ending: Option<Ending>,
    /// Only once it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    teams: Option<BySide<Team>>,
    /// On a class's site, where the reader gets it as a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) download: Option<String>,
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
    last_shot: bool,
    /// 0 for none.
    shot_limit: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Move {
    by: Side,
    /// Null if the turn was lost.
    shot: Option<Shot>,
    /// The shot that lost it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wasted: Option<WastedShot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WastedShot {
    cell: String,
    /// Otherwise it was a repeated one.
    is_off_the_board: bool,
}

/// What a program printed after so many of its shots.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Print {
    shots: u32,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Shot {
    /// Columns and rows count from 0.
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

#[derive(PartialEq, Serialize)]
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
    /// What the program printed, which only its owner gets.
    prints: Vec<Print>,
    /// Its requests and replies, which only its owner gets.
    transcript: Vec<TranscriptPart>,
}

/// A file that a program wrote or was given, or what it printed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum TranscriptPart {
    Request { name: String, text: String },
    Reply { name: String, text: String },
    Print { text: String },
    Gap,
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
            prints: Vec::new(),
            transcript: Vec::new(),
        };
        Self {
            teams: Some(BySide::from_fn(team)),
            ..Self::public(stored.id, &stored.game.spectator_view())
        }
    }

    /// For the owners of some sides, who get their programs' transcripts, and none of the others' rejections, which quote requests.
    /// `tidy` takes our own paths and tokens out of a print.
    pub(crate) fn for_owners(
        stored: &StoredGame,
        owns: impl Fn(Side) -> bool,
        tidy: impl Fn(&str) -> String,
    ) -> Self {
        let mut game = Self::finished(stored);
        let print = |entry| match entry {
            TranscriptEntry::Printed { text, shots } => Some(Print {
                shots,
                text: tidy(&text),
            }),
            _ => None,
        };
        let part = |entry| match entry {
            TranscriptEntry::Request { name, text, .. } => Some(TranscriptPart::Request {
                name: tidy(&name),
                text: tidy(&text),
            }),
            TranscriptEntry::Reply { name, text } => Some(TranscriptPart::Reply {
                name: tidy(&name),
                text: tidy(&text),
            }),
            TranscriptEntry::Printed { text, .. } => {
                Some(TranscriptPart::Print { text: tidy(&text) })
            }
            TranscriptEntry::LeftOut => Some(TranscriptPart::Gap),
            TranscriptEntry::OutOfTime(_) => None,
        };
        for side in Side::BOTH {
            let Some(teams) = &mut game.teams else { break };
            if owns(side) {
                let entries = stored.remarks[side]
                    .transcript
                    .as_ref()
                    .map(Transcript::entries)
                    .unwrap_or_default();
                teams[side].prints = entries.iter().cloned().filter_map(print).collect();
                teams[side].transcript = entries.into_iter().filter_map(part).collect();
            } else {
                teams[side].rejections.clear();
            }
        }
        game
    }

    /// The game as a whole class may see it.
    pub(crate) fn for_everybody(stored: &StoredGame) -> Self {
        Self::for_owners(stored, |_| false, str::to_owned)
    }

    /// A number for each move, which takes far less room. Only the moves that a number cannot tell stay, and `unpackMoves`
    /// in `source.js` puts the two together.
    pub(crate) fn take_moves_as_numbers(&mut self) -> Vec<u16> {
        let mut numbers = Vec::new();
        self.moves.retain(|played| {
            let plain = played
                .shot
                .as_ref()
                .filter(|shot| shot.outcome != Outcome::Sunk);
            numbers.push(plain.map_or(0, |shot| {
                let cell =
                    u16::from(shot.row) * u16::from(self.rules.columns) + u16::from(shot.column);
                4 * (cell + 1)
                    + 2 * u16::from(shot.outcome == Outcome::Hit)
                    + u16::from(played.by == Side::Second)
            }));
            plain.is_none()
        });
        numbers
    }

    fn public(id: u64, view: &SpectatorView) -> Self {
        let moves = view.history.iter().map(|played| Move {
            by: played.by,
            shot: if let engine::Move::Shot(cell) = played.action {
                Some(Shot::new(cell, played.outcome))
            } else {
                None
            },
            wasted: if let engine::Move::Wasted(aim) = played.action {
                Some(WastedShot {
                    cell: aim.to_string(),
                    is_off_the_board: view.rules.grid().locate(aim).is_none(),
                })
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
            download: None,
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
            last_shot: Draft::of(rules).last_shot,
            shot_limit: Draft::of(rules).shot_limit,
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
