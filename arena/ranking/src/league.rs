//! The numbers of all of a competition's games: those of its round robin, and then those that are kept for its playoff.

use std::ops::Range;

use battleship_store::{GameResult, Purpose, TeamId};
use serde::{Deserialize, Serialize};

use crate::{Pair, PlayoffRules, Schedule};

/// The default has not been scheduled yet.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct League {
    schedule: Schedule,
    games_per_pair: u64,
    /// It has been scheduled, for marks that need no games.
    has_no_games: bool,
    playoff: Option<PlayoffRules>,
    first_playoff_id: u64,
    /// Settles the ties that nothing else does. A league of format 2 has none, and its playoff goes on as it was seeded.
    pub(crate) lot: Option<u64>,
}

impl League {
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub fn is_scheduled(&self) -> bool {
        self.games_per_pair > 0 || self.has_no_games
    }

    pub fn playoff(&self) -> Option<PlayoffRules> {
        self.playoff
    }

    pub fn playoff_ids(&self) -> Range<u64> {
        let first = self.first_playoff_id.max(1);
        first..first + self.playoff.map_or(0, PlayoffRules::most_games)
    }

    /// `plays` and `changed` have an entry for each team. Only the games that this calls for get new numbers.
    pub fn update(&mut self, plays: &[bool], changed: &[bool], games_per_pair: u64) {
        let more_rounds = self.games_per_pair..games_per_pair;
        let is_the_same = |team: usize| {
            plays[team] == self.schedule.plays(TeamId(team)) && !(plays[team] && changed[team])
        };
        if self.is_scheduled() && more_rounds.is_empty() && (0..plays.len()).all(is_the_same) {
            return;
        }
        // The playoff's numbers are skipped whether or not it was played, so that all shards agree.
        let first_id = if self.is_scheduled() {
            self.playoff_ids().end
        } else {
            1
        };
        self.schedule.update(plays, changed, more_rounds, first_id);
        self.games_per_pair = games_per_pair;
        self.has_no_games = games_per_pair == 0;
        self.first_playoff_id = self.schedule.next_id().max(first_id);
    }

    /// Another playoff gets new numbers, which supersedes the games of the old one.
    pub fn set_playoff(&mut self, playoff: Option<PlayoffRules>) {
        if playoff != self.playoff {
            self.first_playoff_id = self.playoff_ids().end;
            self.playoff = playoff;
        }
    }

    /// Call this whenever the games change, as none of the new playoff's has been played then.
    pub fn draw_lots(&mut self, lot: u64) {
        self.lot = Some(lot);
    }

    /// What a game counts for. `None` if it is superseded.
    pub fn purpose(&self, game: &GameResult) -> Option<Purpose> {
        if self.schedule.counts(game.id, Pair::of(game.teams)) {
            Some(Purpose::League)
        } else {
            self.playoff_ids()
                .contains(&game.id)
                .then_some(Purpose::Playoff)
        }
    }
}
