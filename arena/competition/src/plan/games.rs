//! The part of the plan that begins once the games are scheduled.

use battleship_ranking::{Fixture, Scoreboard, Shard};
use battleship_store::{BuildId, GameResult, Team, TeamId};

use super::league_queue::{GameSet, LeagueQueue};
use super::measuring::Measuring;
use super::{GameTask, Task};
use crate::Competition;

/// The games that a folder has already.
pub(crate) struct Played {
    scoreboard: Scoreboard,
    ids: GameSet,
    last_id: u64,
}

impl Played {
    pub(crate) fn new(competition: &Competition) -> Self {
        let scoreboard = Scoreboard::new(&competition.league, competition.teams());
        Self {
            scoreboard,
            ids: GameSet::default(),
            last_id: competition.league.playoff_ids().end,
        }
    }

    pub(crate) fn add(&mut self, result: &GameResult) {
        self.scoreboard.add(result);
        if result.id <= self.last_id {
            self.ids.insert(result.id);
        }
    }
}

pub(super) struct Games {
    league: LeagueQueue,
    scoreboard: Scoreboard,
    /// A shard leaves the playoff to the joined folder.
    plays_the_playoff: bool,
    /// For each team, its league games that have not ended.
    pub(super) league_games_left: Vec<u64>,
    /// For each team. `None` if this run does not measure it.
    measuring: Vec<Option<Measuring>>,
}

impl Games {
    pub(super) fn new(competition: &Competition, played: Played, shard: Option<Shard>) -> Self {
        let teams = competition.teams();
        let (league, league_games_left) = LeagueQueue::new(
            &competition.league,
            teams.len(),
            played.ids,
            shard,
            competition.settings.series,
        );
        let measuring = |team: &Team| {
            let is_own = shard.is_none_or(|shard| shard.plays(team.id.0 as u64 + 1));
            let build = competition.build_to_measure(team).filter(|_| is_own)?;
            Some(Measuring::new(competition, build))
        };
        Self {
            league,
            scoreboard: played.scoreboard,
            plays_the_playoff: shard.is_none(),
            league_games_left,
            measuring: teams.iter().map(measuring).collect(),
        }
    }

    /// `load` gives the tasks that a team has running, or `None` if it cannot play yet.
    pub(super) fn next(
        &mut self,
        competition: &Competition,
        workers: usize,
        load: impl Fn(TeamId) -> Option<usize>,
    ) -> Option<Task> {
        let next_fleet = |team: &Team| self.measuring[team.id.0].as_ref()?.next_fleet(competition);
        let measure = competition
            .teams()
            .iter()
            .filter_map(|team| Some((load(team.id)?, next_fleet(team)?, team.id)))
            .min();
        let league_game = self.league.fairest(&load).filter(|(_, game)| {
            // A team that holds half the workers must not keep the others from being measured.
            let busiest = load(game.teams.first)
                .max(load(game.teams.second))
                .unwrap_or_default();
            2 * busiest < workers || measure.is_none_or(|(own_load, ..)| own_load >= busiest)
        });
        if let Some((round, fixture)) = league_game {
            self.league.start(round, fixture);
            return Some(Task::Game(GameTask {
                fixture,
                match_id: None,
            }));
        }
        if let Some(game) = self
            .playoff_games()
            .into_iter()
            .find(|game| game.teams().iter().all(|&team| load(team).is_some()))
        {
            return Some(Task::Game(game));
        }
        let (_, fleet, team) = measure?;
        let measuring = self.measuring[team.0].as_mut()?;
        measuring.start(competition);
        Some(Task::Measure {
            team,
            build: measuring.build,
            fleet,
        })
    }

    pub(super) fn note_measure(&mut self, competition: &Competition, team: TeamId) {
        if let Some(measuring) = &mut self.measuring[team.0] {
            measuring.catch_up(competition);
        }
    }

    /// About how many fleets a team has yet to begin.
    pub(super) fn fleets_left(&self, team: TeamId) -> u64 {
        self.measuring[team.0]
            .as_ref()
            .map_or(0, Measuring::fleets_left)
    }

    /// The next game of each match that is due, running or not.
    pub(super) fn playoff_games(&self) -> Vec<GameTask> {
        let bracket = self.scoreboard.bracket().filter(|_| self.plays_the_playoff);
        let due = bracket.iter().flat_map(|bracket| bracket.due());
        due.filter_map(|due| {
            Some(GameTask {
                fixture: due.next_fixture()?,
                match_id: Some(due.first_id),
            })
        })
        .collect()
    }

    /// Returns whether its teams have a game that follows on from it.
    pub(super) fn finish(&mut self, game: GameTask, result: &GameResult) -> bool {
        self.scoreboard.add(result);
        match game.match_id {
            None => {
                game.teams()
                    .iter()
                    .for_each(|team| self.league_games_left[team.0] -= 1);
                self.league.finish(game.fixture)
            }
            Some(_) => self
                .playoff_games()
                .iter()
                .any(|next| next.match_id == game.match_id),
        }
    }

    /// The earlier games of its series, or of its match.
    pub(super) fn games_before(&self, game: GameTask) -> Vec<Fixture> {
        let Some(first_id) = game.match_id else {
            return self.league.games_before(game.fixture);
        };
        let bracket = self.scoreboard.bracket();
        let own = bracket
            .iter()
            .flat_map(|bracket| bracket.due())
            .filter(|due| due.first_id == first_id);
        own.flat_map(|own| (0..game.fixture.id - first_id).filter_map(|index| own.fixture(index)))
            .collect()
    }
}

/// A team's measures stay with the build that it was scheduled with, even if that has to be made again.
pub(crate) fn measured_build(team: &Team) -> Option<BuildId> {
    team.scheduled?.build()
}
