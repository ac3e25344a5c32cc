//! A game as it is stored. Boards, reports and replays are computed from this.

use battleship_lang::{Explain, Lang, tr};
use serde::{Deserialize, Serialize};

use crate::{
    BySide, Ending, Fleet, Game, Move, MoveError, PlaceError, Placement, Rules, SetupError, Side,
    SyntaxError,
};

/// Everything that happened in a game, not yet checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    rules: Rules,
    names: BySide<String>,
    fleets: BySide<Vec<Placement>>,
    moves: Vec<Entry>,
    ending: Option<Ending>,
}

/// Why a record is not a legal game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Lang::ENGLISH))]
pub enum RecordError {
    Ship(#[from] PlaceError),
    Setup(#[from] SetupError),
    Move(#[from] MoveError),
}

impl Explain for RecordError {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Ship(cause) => tr!(lang, "record-illegal-ship", cause),
            Self::Setup(error) => error.explain(lang),
            Self::Move(cause) => tr!(lang, "record-illegal-move", cause),
        }
    }
}

impl Record {
    /// Plays the whole record through the rules.
    pub fn replay(&self) -> Result<Game, RecordError> {
        self.replay_to(self.moves.len())
    }

    /// The game after its first `moves` moves.
    pub fn replay_to(&self, moves: usize) -> Result<Game, RecordError> {
        if let (Some(ending), [], [], []) = (
            self.ending,
            &self.fleets.first[..],
            &self.fleets.second[..],
            &self.moves[..],
        ) {
            return Ok(Game::unplayed(self.names.clone(), &self.rules, ending));
        }
        let fleet = |side| Fleet::of(&self.rules, self.fleets[side].iter().copied());
        let mut game = Game::new(
            self.names.clone(),
            BySide::new(fleet(Side::First)?, fleet(Side::Second)?),
        )?;
        for &Entry(by, action) in self.moves.iter().take(moves) {
            game.play(by, action)?;
        }
        if let Some(ending) = self.ending.filter(|_| moves >= self.moves.len()) {
            game.stop(ending);
        }
        Ok(game)
    }
}

impl Game {
    pub fn record(&self) -> Record {
        Record {
            rules: self.rules().clone(),
            names: self.names().clone(),
            fleets: BySide::from_fn(|side| self.board(side).fleet().placements()),
            moves: self
                .history()
                .iter()
                .map(|played| Entry(played.by, played.action))
                .collect(),
            ending: self.ending(),
        }
    }
}

impl Serialize for Game {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?
            .replay()
            .map_err(serde::de::Error::custom)
    }
}

/// A move and its player: `1 B3`, `2 pass` or `1 wasted A0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
struct Entry(Side, Move);

/// A server writes a game's moves again for each new one, so a shot is spelled without `fmt`.
impl Serialize for Entry {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let side = BySide::new(b'1', b'2')[self.0];
        match self.1 {
            Move::Shot(cell) => {
                let letter = b'A' + cell.column;
                let number = cell.row + 1;
                let short = [side, b' ', letter, b'0' + number];
                let long = [side, b' ', letter, b'0' + number / 10, b'0' + number % 10];
                serializer.serialize_str(
                    str::from_utf8(if number < 10 { &short } else { &long }).unwrap_or_default(),
                )
            }
            Move::Pass => serializer.collect_str(&format_args!("{} pass", char::from(side))),
            Move::Wasted(aim) => {
                serializer.collect_str(&format_args!("{} wasted {aim}", char::from(side)))
            }
        }
    }
}

impl TryFrom<String> for Entry {
    type Error = SyntaxError;

    fn try_from(text: String) -> Result<Self, SyntaxError> {
        let (side, rest) = match text.split_once(' ') {
            Some(("1", rest)) => (Side::First, rest),
            Some(("2", rest)) => (Side::Second, rest),
            _ => return Err(SyntaxError::Move),
        };
        let action = match rest.strip_prefix("wasted ") {
            Some(aim) => Move::Wasted(aim.parse()?),
            None if rest == "pass" => Move::Pass,
            None => Move::Shot(rest.parse()?),
        };
        Ok(Self(side, action))
    }
}
