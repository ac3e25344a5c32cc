//! The games that a tournament wants, once they are scheduled: its league's, and then its playoff's.

use battleship_ranking::{Fixture, Scoreboard, Shard};
use battleship_store::{GameResult, Purpose};

use super::league_queue::{GameSet, LeagueQueue};
use crate::competition::Competition;
use crate::task::{Meeting, Task, Work};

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

pub(super) struct LeagueGames {
    league: LeagueQueue,
    scoreboard: Scoreboard,
    /// A shard leaves the playoff to the joined folder.
    plays_the_playoff: bool,
    /// For each team, its league games that have not ended.
    pub(super) games_left: Vec<u64>,
}

impl LeagueGames {
    pub(super) fn new(competition: &Competition, played: Played, shard: Option<Shard>) -> Self {
        let teams = competition.teams().len();
        let (league, games_left) = LeagueQueue::new(
            &competition.league,
            teams,
            played.ids,
            shard,
            competition.settings.series,
        );
        Self {
            league,
            scoreboard: played.scoreboard,
            plays_the_playoff: shard.is_none(),
            games_left,
        }
    }

    /// `loads` has the tasks that each team has running, or `None` if it cannot play now.
    pub(super) fn fairest(&self, loads: &[Option<usize>]) -> Option<Task> {
        let of_the_league = self
            .league
            .fairest(|team| loads[team.0])
            .map(|fixture| Task::game(fixture, Purpose::League, None));
        of_the_league.or_else(|| {
            self.playoff_games()
                .into_iter()
                .find(|game| game.owners().all(|team| loads[team.0].is_some()))
        })
    }

    pub(super) fn start(&mut self, game: Meeting) {
        if game.purpose == Purpose::League {
            self.league.start(game.fixture);
        }
    }

    /// The next game of each match that is due, running or not.
    pub(super) fn playoff_games(&self) -> Vec<Task> {
        let bracket = self.scoreboard.bracket().filter(|_| self.plays_the_playoff);
        let due = bracket.iter().flat_map(|bracket| bracket.due());
        due.filter_map(|due| {
            Some(Task::game(
                due.next_fixture()?,
                Purpose::Playoff,
                Some(due.first_id),
            ))
        })
        .collect()
    }

    /// Returns whether its teams have a game that follows on from it.
    pub(super) fn finish(&mut self, game: Meeting, result: &GameResult) -> bool {
        self.scoreboard.add(result);
        if game.purpose == Purpose::Playoff {
            return self.playoff_games().iter().any(
                |next| matches!(next.work, Work::Game(next) if next.match_id == game.match_id),
            );
        }
        [result.teams.first, result.teams.second]
            .iter()
            .for_each(|team| self.games_left[team.0] -= 1);
        self.league.finish(game.fixture)
    }

    /// The earlier games of its series, or of its match.
    pub(super) fn games_before(&self, game: Meeting) -> Vec<Fixture> {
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
