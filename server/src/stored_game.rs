//! A finished game, and what the server noted beside its moves.

use battleship_engine::{BySide, Game};
use battleship_lang::Lang;
use battleship_protocol::{Action, Rejection, Spelling};
use serde::{Deserialize, Serialize};

/// Enough to debug with, and too few to fill a disk.
const REJECTIONS_KEPT: usize = 10;

/// A game with its number and its times.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredGame {
    /// Its number, from 1.
    pub id: u64,
    /// When the battle began, in seconds since 1970.
    pub started: u64,
    /// When it ended.
    pub ended: u64,
    /// The game, which is stored as its record.
    pub game: Game,
    /// What was noted about each player.
    pub remarks: BySide<Remarks>,
}

/// What was noted about one player.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remarks {
    /// The first rejections that it got.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rejections: Vec<Rejected>,
    /// It fired with ships missing, and the server placed them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fleet_completed_by_server: bool,
    /// Why it forfeited a tournament's game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// What was wrong with its program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<StoredFinding>,
    /// The end of what its program printed, unless the forfeit holds that. It may hold anything.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
}

/// One mistake of a program, with its remedy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredFinding {
    /// The kind of mistake, as in `wrong-folder`.
    pub code: String,
    /// In English.
    pub text: String,
    /// In Spanish.
    pub text_es: String,
}

impl StoredFinding {
    /// In the reader's language.
    pub fn text(&self, lang: Lang) -> &str {
        if lang == Lang::SPANISH { &self.text_es } else { &self.text }
    }
}

/// How a program failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// In what way.
    pub cause: Cause,
    /// The exit status, the limit or the like. It may hold paths.
    pub detail: String,
    /// The end of what it printed, which may hold anything.
    pub output: String,
}

/// The ways for a program to fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NotStarted,
    Crashed,
    LeftEarly,
    NoHandshake,
    TooSlow,
    SecondHandshake,
    OutputFlood,
    MailboxFlood,
    MemoryFlood,
    ProcessFlood,
    BrokeMailbox,
    WastedShots,
}

impl Remarks {
    /// The end of what its program printed.
    pub fn printed(&self) -> &str {
        self.forfeit.as_ref().map_or(&self.output, |forfeit| &forfeit.output)
    }

    /// Notes a rejection, and says whether there was still room for it.
    pub fn note(&mut self, action: Option<Action>, rejection: &Rejection) -> bool {
        let has_room = self.rejections.len() < REJECTIONS_KEPT;
        if has_room {
            let request = action.map_or("ERROR", Spelling::word).into();
            self.rejections.push(Rejected {
                request,
                message: rejection.code().to_string(),
                detail: rejection.detail(Lang::ENGLISH),
                reason: Some(rejection.clone()),
            });
        }
        has_room
    }
}

/// A rejection, as its reply spelled it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejected {
    /// The first line.
    pub request: String,
    /// The `MESSAGE`.
    pub message: String,
    /// The `DETAIL`, in English.
    detail: String,
    /// `None` in the stores of releases that kept only the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Rejection>,
}

impl Rejected {
    /// The `DETAIL` in the reader's language, or else as it was stored.
    pub fn detail(&self, lang: Lang) -> String {
        self.reason.as_ref().map_or_else(|| self.detail.clone(), |reason| reason.detail(lang))
    }
}
