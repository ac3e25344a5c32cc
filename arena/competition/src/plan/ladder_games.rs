//! The games that a ladder wants: a round at a time, each worked out from the ratings so far.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::{Duration, Instant};

use battleship_engine::BySide;
use battleship_ranking::{Fixture, Ladder, Round, Row, USUAL_LADDER_GAMES};
use battleship_store::{
    BuildId, ContestantId, GameResult, LadderGame, Pairing, Purpose, StoreError, Team, TeamId,
};

use crate::task::Task;

/// So that a slow program holds no more than its share.
const MOST_GAMES_OF_A_TEAM: usize = 2;
/// Fitting the ratings of a large class takes a while. The pause after it is so many times as long.
const PAUSE_AFTER_RATING: u32 = 4;

#[derive(Default)]
pub(crate) struct LadderGames {
    ladder: Ladder,
    /// Who is on it, with what, and under which name.
    players: HashMap<TeamId, (ContestantId, String)>,
    wanted: VecDeque<BySide<TeamId>>,
    running: Vec<Fixture>,
    rows: Vec<Row>,
    next_game: u64,
    /// After so many games a version rests.
    most_games: u64,
    /// Something has happened since the last round was begun.
    wants_a_round: bool,
    /// Some could not play when the last round was begun.
    has_passed_over_a_team: bool,
    earliest_round: Option<Instant>,
    rating: Option<Rating>,
}

/// A round that is being worked out.
#[derive(Default)]
struct Rating {
    cannot_play: HashSet<TeamId>,
    /// These have changed meanwhile, so it says nothing of them.
    changed: HashSet<TeamId>,
}

impl LadderGames {
    pub(super) fn new(next_game: u64) -> Self {
        Self {
            next_game,
            most_games: USUAL_LADDER_GAMES,
            ..Self::default()
        }
    }

    /// Has the `team` play with this `contestant`. `games_of` reads what its build has played before.
    pub(crate) fn follow(
        &mut self,
        team: &Team,
        contestant: Option<ContestantId>,
        games_of: impl FnOnce(Option<BuildId>) -> Result<Vec<LadderGame>, StoreError>,
    ) -> Result<(), StoreError> {
        let player = contestant.map(|contestant| (contestant, team.name.clone()));
        if self.players.get(&team.id) == player.as_ref() {
            return Ok(());
        }
        self.players.remove(&team.id);
        self.ladder.leave(team.id);
        self.wanted.clear();
        // Until the next round, a new version must not show its predecessor's rating.
        self.rows.retain(|row| row.team != team.id);
        self.rating
            .iter_mut()
            .for_each(|rating| _ = rating.changed.insert(team.id));
        self.wants_a_round = true;
        let Some(player) = player else { return Ok(()) };
        let against_players = games_of(player.0.build())?.into_iter().filter(|game| {
            let opponent = self.players.get(&game.result.teams[game.side.other()]);
            opponent.is_some_and(|(contestant, _)| contestant.build() == game.opponents_build)
        });
        self.ladder
            .enter(team.clone(), against_players.map(|game| game.result));
        self.players.insert(team.id, player);
        Ok(())
    }

    pub(crate) fn limit(&mut self, most_games: u64) {
        self.wants_a_round |= std::mem::replace(&mut self.most_games, most_games) != most_games;
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn is_settled(&self) -> bool {
        !self.wants_a_round && self.wanted.is_empty()
    }

    pub(super) fn want_a_round(&mut self) {
        self.wants_a_round = true;
    }

    pub(super) fn want_a_round_if_any_was_passed_over(&mut self) {
        self.wants_a_round |= self.has_passed_over_a_team;
    }

    /// `None` if no round is wanted, and otherwise from when on, if not from any time.
    pub(super) fn round_due(&self) -> Option<Option<Instant>> {
        (self.wants_a_round && self.rating.is_none()).then_some(self.earliest_round)
    }

    /// It begins none while the last round has games to start. Games that only wait for a slow team do not hold it up.
    pub(super) fn begin_round(&mut self, loads: &[Option<usize>]) -> bool {
        if self.fairest(loads).is_some() {
            return false;
        }
        let cannot_play: HashSet<TeamId> = self
            .players
            .keys()
            .copied()
            .filter(|&team| !self.can_play(team, loads))
            .collect();
        self.has_passed_over_a_team = !cannot_play.is_empty();
        self.rating = Some(Rating {
            cannot_play,
            ..Rating::default()
        });
        self.wants_a_round = false;
        true
    }

    /// Works out the round that has been begun, on any thread.
    pub(crate) fn rating_job(&self) -> impl FnOnce() -> Round + use<> {
        let ladder = self.ladder.clone();
        let cannot_play = self
            .rating
            .as_ref()
            .map(|rating| rating.cannot_play.clone())
            .unwrap_or_default();
        let most_games = self.most_games;
        move || ladder.round(most_games, |team| cannot_play.contains(&team))
    }

    pub(super) fn finish_round(
        &mut self,
        Round { mut rows, pairs }: Round,
        took: Duration,
        now: Instant,
    ) {
        let Rating { changed, .. } = self.rating.take().unwrap_or_default();
        rows.retain(|row| !changed.contains(&row.team));
        self.rows = rows;
        let pairs = pairs.into_iter().filter(|_| changed.is_empty());
        self.wanted = pairs
            .flat_map(|[one, other]| [BySide::new(one, other), BySide::new(other, one)])
            .collect();
        self.earliest_round = Some(now + took * PAUSE_AFTER_RATING);
    }

    pub(super) fn drop_round(&mut self) {
        self.rating = None;
        self.wants_a_round = true;
    }

    fn can_play(&self, team: TeamId, loads: &[Option<usize>]) -> bool {
        let games = self
            .running
            .iter()
            .filter(|game| game.teams.first == team || game.teams.second == team);
        loads[team.0].is_some() && games.count() < MOST_GAMES_OF_A_TEAM
    }

    pub(super) fn fairest(&self, loads: &[Option<usize>]) -> Option<Task> {
        let teams = *self.wanted.iter().find(|teams| {
            self.can_play(teams.first, loads) && self.can_play(teams.second, loads)
        })?;
        Some(Task::game(
            Fixture {
                id: self.next_game,
                teams,
            },
            Purpose::Ladder,
            None,
        ))
    }

    pub(super) fn start(&mut self, game: Fixture) {
        self.wanted
            .iter()
            .position(|teams| *teams == game.teams)
            .into_iter()
            .for_each(|place| _ = self.wanted.remove(place));
        self.running.push(game);
        self.take_a_game_number();
    }

    /// A class's trials are numbered among its ladder's games.
    pub(super) fn take_a_game_number(&mut self) -> u64 {
        self.next_game += 1;
        self.next_game - 1
    }

    /// A game of a version that has been replaced meanwhile is kept, and does not count.
    pub(super) fn finish(&mut self, game: Fixture, result: Option<(GameResult, &Pairing)>) {
        self.running.retain(|running| *running != game);
        self.wants_a_round = true;
        let playing = game
            .teams
            .map(|team| self.players.get(&team).map(|(contestant, _)| *contestant));
        if let Some((result, _)) = result.filter(|(_, pairing)| pairing.contestants == playing) {
            self.ladder.count(&result);
        }
    }
}
