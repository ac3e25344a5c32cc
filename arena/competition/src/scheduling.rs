//! Bringing the schedule in line with the teams, once each has its build. It does no I/O.

use std::collections::HashSet;

use battleship_engine::Dice;
use battleship_ranking::Fixture;
use battleship_store::{BuildId, ContestantId, GameResult, Pairing, Purpose, Record, Team, TeamId};

use crate::competition::Competition;

/// A team that failed for want of a compiler, a runtime or a library is tried again by each run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Retries {
    pub(crate) are_allowed: bool,
    /// Those of the teams with a command, which get no check, that forfeited all their games for such a lack.
    pub(crate) lacked_in_games: HashSet<TeamId>,
    /// Those whose latest build had failed when the run began.
    pub(crate) were_not_built: HashSet<TeamId>,
}

impl Retries {
    /// Whether the team's games so far were played without something that it needs.
    pub(crate) fn has_played_lacking(&self, competition: &Competition, team: &Team) -> bool {
        let lacked_in_its_check = matches!(team.scheduled, Some(ContestantId::Build(build)) if competition.lacks_something(build));
        self.are_allowed && (lacked_in_its_check || self.lacked_in_games.contains(&team.id))
    }
}

impl Competition {
    /// Gives new games to the teams that have changed, or that now find what they lacked. Returns the changes, if the schedule
    /// needs any, and the names of the latter teams.
    pub(crate) fn schedule(&mut self, retries: &Retries) -> (Vec<Record>, Vec<String>) {
        let mut changes = Vec::new();
        let mut mended = Vec::new();
        let mut changed = Vec::new();
        for team in self.teams().to_vec() {
            let wanted = self.contestant_id_of(&team).filter(|_| !team.is_withdrawn);
            let (is_the_same_entry, is_mended) = match (team.scheduled, wanted) {
                (Some(ContestantId::Build(old)), Some(ContestantId::Build(new)))
                    if self.records[old].submission == self.records[new].submission =>
                {
                    let is_well = old != new && !self.lacks_something(new);
                    (true, is_well && retries.has_played_lacking(self, &team))
                }
                (None, Some(_)) => (false, retries.were_not_built.contains(&team.id)),
                (old, new) => (old == new, false),
            };
            changed.push(!is_the_same_entry || is_mended);
            if is_mended {
                mended.push(team.name.clone());
            }
            if !is_the_same_entry || is_mended {
                changes.push(self.apply(Record::Team(Team {
                    scheduled: wanted,
                    ..team
                })));
            }
        }
        let plays: Vec<bool> = self
            .teams()
            .iter()
            .map(|team| team.scheduled.is_some())
            .collect();
        let earlier = self.league.clone();
        self.league
            .update(&plays, &changed, self.settings.games_per_pair);
        self.league.set_playoff(self.settings.playoff);
        if self.league != earlier {
            // No game has the number 0.
            self.league.draw_lots(self.seed_of(0));
            changes.push(self.own_record());
        }
        (changes, mended)
    }

    pub fn seed_of(&self, game: u64) -> u64 {
        Dice::numbered(self.settings.seed, game).seed()
    }

    /// Fixes the fleets that a build is measured on. No other files meet them, even under the same seed.
    pub fn seed_of_fleets(&self, build: BuildId) -> u64 {
        let submission = &self.records[self.records[build].submission];
        self.seed_for(&format!("{} {:?}", submission.id.0, submission.fingerprint))
    }

    /// Each hand-in is checked on games of its own.
    pub(crate) fn seed_of_check(&self, build: BuildId) -> u64 {
        self.seed_for(&format!("check {}", self.seed_of_fleets(build)))
    }

    /// The same for the same `purpose`. It tells nothing of the competition's seed, or of that for another purpose.
    pub fn seed_for(&self, purpose: &str) -> u64 {
        let mut seed = [0; 8];
        blake3::Hasher::new()
            .update(format!("{} {purpose}", self.settings.seed).as_bytes())
            .finalize_xof()
            .fill(&mut seed);
        u64::from_le_bytes(seed)
    }

    /// For a game that is about to be played.
    pub(crate) fn pairing(&self, Fixture { id, teams }: Fixture, purpose: Purpose) -> Pairing {
        let contestants = teams.map(|team| self.contestant_id_of(&self.records[team]));
        Pairing {
            game: id,
            purpose,
            seed: self.seed_of(id),
            teams,
            contestants,
        }
    }

    /// For a game that comes from another folder, or from an older format.
    pub(crate) fn pairing_of(&self, result: &GameResult) -> Pairing {
        let purpose = self.league.purpose(result);
        let was_of_the_league = self.league.schedule().has_game(result.id);
        Pairing {
            game: result.id,
            purpose: if was_of_the_league {
                Purpose::League
            } else {
                Purpose::Playoff
            },
            seed: self.seed_of(result.id),
            teams: result.teams,
            contestants: result
                .teams
                .map(|team| purpose.and(self.records[team].scheduled)),
        }
    }
}
