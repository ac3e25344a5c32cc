//! A finished game, and what the server noted beside its moves.

use std::time::Duration;

use battleship_engine::{BySide, Game};
use battleship_findings::{Cause, Finding};
use battleship_lang::Lang;
use battleship_protocol::{Action, Rejection, Spelling};
use serde::{Deserialize, Serialize};

use crate::{TeamId, Transcript};

/// Enough to debug with, and too few to fill a disk.
const REJECTIONS_KEPT: usize = 10;

/// A game with its number and its times.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredGame {
    /// Its number, from 1.
    pub id: u64,
    /// When the battle began, in seconds since 1970.
    pub started: u64,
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
    pub findings: Vec<Finding>,
    /// The end of what its program printed, unless the forfeit holds that. It may hold anything.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// Its program's `BATTLESHIP_SEED`. `None` if we did not run its program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    /// Its program began with a memory of earlier games.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub had_a_memory: bool,
    /// If it forfeited: the first moves that its opponent was slow with, each by its count of moves before, and how slow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub long_waits: Vec<(usize, Duration)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<Transcript>,
    /// In a live game on a class's site, whose player it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<TeamId>,
}

/// How a program failed. Its last finding says more.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: Cause,
    /// The exit status or the like, which only a store of format 1 has here. It may hold paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// It had been given a token by then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub had_shaken_hands: bool,
    /// The end of what it printed, which may hold anything.
    pub output: String,
}

impl Remarks {
    /// The end of what its program printed.
    pub fn printed(&self) -> &str {
        self.forfeit
            .as_ref()
            .map_or(&self.output, |forfeit| &forfeit.output)
    }

    /// Notes a rejection, and says whether there was still room for it.
    pub fn note(&mut self, action: Option<Action>, rejection: &Rejection) -> bool {
        let has_room = self.rejections.len() < REJECTIONS_KEPT;
        if has_room {
            let request = action.map_or("ERROR", Spelling::word).into();
            self.rejections.push(Rejected {
                request,
                why: Why::Data {
                    reason: rejection.clone(),
                },
            });
        }
        has_room
    }
}

/// A request that was turned down.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejected {
    /// The first line of its reply.
    pub request: String,
    #[serde(flatten)]
    why: Why,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Why {
    Data {
        reason: Rejection,
    },
    /// A store of format 1 may have only the reply's words.
    Worded {
        message: String,
        detail: String,
    },
}

impl Rejected {
    /// The `MESSAGE` of its reply.
    pub fn message(&self) -> String {
        match &self.why {
            Why::Data { reason } => reason.code().to_string(),
            Why::Worded { message, .. } => message.clone(),
        }
    }

    /// The `DETAIL` of its reply.
    pub fn detail(&self, lang: Lang) -> String {
        match &self.why {
            Why::Data { reason } => reason.detail(lang),
            Why::Worded { detail, .. } => detail.clone(),
        }
    }
}
