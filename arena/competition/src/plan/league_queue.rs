//! The league's missing games, and which of them to start next.

use std::collections::{BTreeSet, HashMap};

use battleship_ranking::{Fixture, League, Meetings, Pair, Shard};
use battleship_store::TeamId;

/// Game numbers, at one bit each.
#[derive(Default)]
pub(crate) struct GameSet(Vec<u64>);

impl GameSet {
    pub(crate) fn insert(&mut self, id: u64) {
        let word = (id / 64) as usize;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (id % 64);
    }

    pub(crate) fn contains(&self, id: u64) -> bool {
        self.0
            .get((id / 64) as usize)
            .is_some_and(|word| word >> (id % 64) & 1 == 1)
    }
}

/// It holds only each pair's next game, as a league can have a hundred million.
pub(super) struct LeagueQueue {
    meetings: HashMap<Pair, Vec<Meetings>>,
    finished_before: GameSet,
    shard: Option<Shard>,
    /// A series is played in order, and a shard has all of it or none.
    is_series: bool,
    /// For each team, the number, the round and the pair of each game that it could start, the lowest number first.
    ready: Vec<BTreeSet<(u64, u64, Pair)>>,
    /// The next games of series that have begun. They go first, so that few memories are held at a time.
    following: Vec<(u64, Fixture)>,
    /// The round of each series' running game.
    running_rounds: HashMap<Pair, u64>,
}

impl LeagueQueue {
    /// Also returns how many games each team lacks.
    pub(super) fn new(
        league: &League,
        teams: usize,
        finished_before: GameSet,
        shard: Option<Shard>,
        is_series: bool,
    ) -> (Self, Vec<u64>) {
        let mut queue = Self {
            meetings: league.schedule().by_pair().into_iter().collect(),
            finished_before,
            shard,
            is_series,
            ready: vec![BTreeSet::new(); teams],
            following: Vec::new(),
            running_rounds: HashMap::new(),
        };
        let mut missing = vec![0; teams];
        for pair in queue.meetings.keys().copied().collect::<Vec<_>>() {
            let count = queue.missing_from(pair, 0).count() as u64;
            pair.teams()
                .iter()
                .for_each(|team| missing[team.0] += count);
            queue.make_ready(pair, 0);
        }
        (queue, missing)
    }

    fn games_from(&self, pair: Pair, round: u64) -> impl Iterator<Item = (u64, Fixture)> {
        self.meetings[&pair]
            .iter()
            .flat_map(move |meetings| meetings.fixtures_from(round))
    }

    fn missing_from(&self, pair: Pair, round: u64) -> impl Iterator<Item = (u64, Fixture)> {
        self.games_from(pair, round).filter(move |(_, game)| {
            let is_own = self.shard.is_none_or(|shard| {
                shard.plays(if self.is_series {
                    pair.number()
                } else {
                    game.id
                })
            });
            is_own && !self.finished_before.contains(game.id)
        })
    }

    fn make_ready(&mut self, pair: Pair, from_round: u64) {
        let Some((round, game)) = self.missing_from(pair, from_round).next() else {
            return;
        };
        for team in pair.teams() {
            self.ready[team.0].insert((game.id, round, pair));
        }
    }

    /// The game whose teams have the fewest running. `load` gives that number, or `None` for a team that cannot play yet.
    pub(super) fn fairest(&self, load: impl Fn(TeamId) -> Option<usize>) -> Option<Fixture> {
        if let Some(&(_, following)) = self.following.last() {
            return Some(following);
        }
        let mut teams: Vec<(usize, u64, TeamId)> = (0..self.ready.len())
            .filter_map(|team| {
                Some((
                    load(TeamId(team))?,
                    self.ready[team].first()?.0,
                    TeamId(team),
                ))
            })
            .collect();
        teams.sort_unstable();
        let mut best: Option<(usize, u64, Pair)> = None;
        for (own_load, _, team) in teams {
            for &(_, round, pair) in &self.ready[team.0] {
                // No game of this team, or of any after it, can be fairer.
                if best.is_some_and(|(best_load, ..)| best_load <= own_load) {
                    break;
                }
                let [Some(one), Some(other)] = pair.teams().map(&load) else {
                    continue;
                };
                if best.is_none_or(|(best_load, ..)| one.max(other) < best_load) {
                    best = Some((one.max(other), round, pair));
                }
            }
        }
        best.and_then(|(_, round, pair)| Some(self.games_from(pair, round).next()?.1))
    }

    pub(super) fn start(&mut self, game: Fixture) {
        let pair = Pair::of(game.teams);
        let following = self
            .following
            .iter()
            .find(|(_, following)| *following == game)
            .map(|(round, _)| *round);
        let mut ready = self.ready[game.teams.first.0].range((game.id, 0, pair)..);
        let round = following
            .or(ready.next().map(|(_, round, _)| *round))
            .unwrap_or_default();
        self.following.retain(|(_, following)| *following != game);
        for team in pair.teams() {
            self.ready[team.0].remove(&(game.id, round, pair));
        }
        if self.is_series {
            self.running_rounds.insert(pair, round);
        } else {
            self.make_ready(pair, round + 1);
        }
    }

    /// Returns whether the game's series has more to play.
    pub(super) fn finish(&mut self, game: Fixture) -> bool {
        let pair = Pair::of(game.teams);
        let next = self
            .running_rounds
            .remove(&pair)
            .and_then(|round| self.missing_from(pair, round + 1).next());
        self.following.extend(next);
        next.is_some()
    }

    /// The games of its pair that come before this one.
    pub(super) fn games_before(&self, game: Fixture) -> Vec<Fixture> {
        self.games_from(Pair::of(game.teams), 0)
            .map(|(_, earlier)| earlier)
            .take_while(|earlier| *earlier != game)
            .collect()
    }
}
