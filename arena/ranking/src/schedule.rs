//! Who meets whom in which game. A game's number says it all, so shards and resumed runs agree.
//!
//! A tournament begins with one block of games. Each update adds blocks under new numbers, and supersedes the earlier
//! games of the teams that have changed.

use std::collections::BTreeMap;
use std::ops::Range;

use battleship_engine::BySide;
use battleship_store::TeamId;
use serde::{Deserialize, Serialize};

/// A game to be played. Its number counts from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fixture {
    pub id: u64,
    pub teams: BySide<TeamId>,
}

/// Two teams, the lower id first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair([TeamId; 2]);

impl Pair {
    pub fn of(teams: BySide<TeamId>) -> Self {
        Self([teams.first.min(teams.second), teams.first.max(teams.second)])
    }

    pub fn teams(self) -> [TeamId; 2] {
        self.0
    }

    /// From 1, and the same whoever joins later.
    pub fn number(self) -> u64 {
        let [TeamId(a), TeamId(b)] = self.0;
        (a + b * b.saturating_sub(1) / 2 + 1) as u64
    }
}

/// Some rounds of a round robin.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Block {
    first_id: u64,
    rounds: Range<u64>,
    /// Sorted.
    players: Vec<TeamId>,
    /// Only the pairs with one of these play, unless it is empty.
    newcomers: Vec<TeamId>,
}

/// One pair's games in one block.
#[derive(Debug, Clone)]
pub struct Meetings {
    pair: Pair,
    first_id: u64,
    pairs_in_block: u64,
    rounds: Range<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    blocks: Vec<Block>,
    /// For each team, the number from which its games count. `None` if none do.
    counts_from: Vec<Option<u64>>,
}

impl Block {
    fn pair_count(&self) -> u64 {
        let pairs_among = |players: usize| (players * players.saturating_sub(1) / 2) as u64;
        let left_out = if self.newcomers.is_empty() {
            0
        } else {
            pairs_among(self.players.len() - self.newcomers.len())
        };
        pairs_among(self.players.len()) - left_out
    }

    fn ids(&self) -> Range<u64> {
        self.first_id..self.first_id + self.pair_count() * (self.rounds.end - self.rounds.start)
    }

    fn meetings(&self) -> impl Iterator<Item = Meetings> {
        let all = self
            .players
            .iter()
            .zip(1..)
            .flat_map(|(&a, next)| self.players[next..].iter().map(move |&b| Pair([a, b])));
        let is_new = |player: &TeamId| {
            self.newcomers.is_empty() || self.newcomers.binary_search(player).is_ok()
        };
        let pairs_in_block = self.pair_count();
        let meetings = move |(pair, first_id)| Meetings {
            pair,
            first_id,
            pairs_in_block,
            rounds: self.rounds.clone(),
        };
        all.filter(move |pair| pair.0.iter().any(is_new))
            .zip(self.first_id..)
            .map(meetings)
    }
}

impl Meetings {
    /// The games from this round on, each with its round. The teams take turns to start.
    pub fn fixtures_from(&self, first_round: u64) -> impl Iterator<Item = (u64, Fixture)> {
        (self.rounds.start.max(first_round)..self.rounds.end).map(|round| {
            let [a, b] = self.pair.0;
            let teams = if (round as usize + a.0 + b.0) % 2 == 1 {
                BySide::new(a, b)
            } else {
                BySide::new(b, a)
            };
            (
                round,
                Fixture {
                    id: self.first_id + (round - self.rounds.start) * self.pairs_in_block,
                    teams,
                },
            )
        })
    }
}

impl Schedule {
    /// `plays` and `changed` have an entry for each team. Those that have changed play all their games again, and the other pairs the `more_rounds`.
    pub(crate) fn update(
        &mut self,
        plays: &[bool],
        changed: &[bool],
        more_rounds: Range<u64>,
        first_id: u64,
    ) {
        let those = |holds: &dyn Fn(usize) -> bool| {
            (0..plays.len())
                .filter(|&team| plays[team] && holds(team))
                .map(TeamId)
                .collect::<Vec<_>>()
        };
        let newcomers = those(&|team| changed[team]);
        let rounds = 0..more_rounds.end;
        let anew = Block {
            first_id,
            rounds: if newcomers.is_empty() { 0..0 } else { rounds },
            players: those(&|_| true),
            newcomers,
        };
        let more = Block {
            first_id: anew.ids().end,
            rounds: more_rounds,
            players: those(&|team| !changed[team]),
            newcomers: Vec::new(),
        };
        self.blocks.extend(
            [anew, more]
                .into_iter()
                .filter(|block| !block.ids().is_empty()),
        );
        self.counts_from.resize(plays.len(), None);
        for (team, from) in self.counts_from.iter_mut().enumerate() {
            *from = if changed[team] { Some(first_id) } else { *from }.filter(|_| plays[team]);
        }
    }

    /// Whether it can belong to so many teams. Its row may have been edited.
    pub fn fits(&self, teams: usize) -> bool {
        let is_sound = |block: &Block| {
            block.players.is_sorted_by(|a, b| a < b)
                && block.players.iter().all(|player| player.0 < teams)
                && block.newcomers.len() <= block.players.len()
                && block.rounds.start <= block.rounds.end
        };
        self.counts_from.len() <= teams && self.blocks.iter().all(is_sound)
    }

    pub fn plays(&self, team: TeamId) -> bool {
        self.counts_from.get(team.0).is_some_and(Option::is_some)
    }

    /// The first number after its games, and after the start of its latest update.
    pub(crate) fn next_id(&self) -> u64 {
        let ends = self.blocks.iter().map(|block| block.ids().end);
        ends.chain(self.counts_from.iter().flatten().copied())
            .fold(1, u64::max)
    }

    /// Whether this game counts for the standings.
    pub fn counts(&self, id: u64, pair: Pair) -> bool {
        pair.0.iter().all(|&team| {
            self.counts_from
                .get(team.0)
                .copied()
                .flatten()
                .is_some_and(|from| from <= id)
        }) && self.has_game(id)
    }

    /// Whether it has ever had a game with this number.
    pub fn has_game(&self, id: u64) -> bool {
        self.blocks.iter().any(|block| block.ids().contains(&id))
    }

    /// In the order of their numbers. There can be billions, so they are never held whole.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let of_round = move |block, round| {
            self.current(block)
                .filter_map(move |meetings| Some(meetings.fixtures_from(round).next()?.1))
        };
        self.blocks.iter().flat_map(move |block| {
            block
                .rounds
                .clone()
                .flat_map(move |round| of_round(block, round))
        })
    }

    /// Each pair's games, in order.
    pub fn by_pair(&self) -> BTreeMap<Pair, Vec<Meetings>> {
        let mut pairs: BTreeMap<Pair, Vec<Meetings>> = BTreeMap::new();
        for meetings in self.blocks.iter().flat_map(|block| self.current(block)) {
            pairs.entry(meetings.pair).or_default().push(meetings);
        }
        pairs
    }

    pub fn game_count(&self) -> u64 {
        self.blocks
            .iter()
            .flat_map(|block| self.current(block))
            .map(|meetings| meetings.rounds.end - meetings.rounds.start)
            .sum()
    }

    fn current<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = Meetings> + 'a {
        block
            .meetings()
            .filter(|meetings| self.counts(meetings.first_id, meetings.pair))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use battleship_engine::Dice;

    use super::*;

    #[test]
    fn after_any_updates_each_pair_has_its_games_and_only_the_needed_ones_are_new() {
        let mut dice = Dice::seeded(1);
        let mut plays = vec![true; 3];
        let mut games = 2;
        let mut schedule = Schedule::default();
        schedule.update(&plays, &plays, 0..games, 1);
        for _ in 0..40 {
            let before: HashSet<u64> = schedule.fixtures().map(|game| game.id).collect();
            let first_id = schedule.next_id();
            let earlier_games = games;
            plays = (0..plays.len() + dice.below(4) / 3)
                .map(|_| dice.below(6) > 0)
                .collect();
            let changed: Vec<bool> = (0..plays.len())
                .map(|team| !schedule.plays(TeamId(team)) || dice.below(5) == 0)
                .collect();
            games += dice.below(2) as u64;
            schedule.update(&plays, &changed, earlier_games..games, first_id);

            let playing = plays.iter().filter(|&&plays| plays).count() as u64;
            assert_eq!(
                schedule
                    .fixtures()
                    .map(|game| game.id)
                    .collect::<HashSet<_>>()
                    .len() as u64,
                schedule.game_count()
            );
            assert_eq!(
                schedule.game_count(),
                playing * playing.saturating_sub(1) / 2 * games
            );
            for (Pair([TeamId(a), TeamId(b)]), meetings) in schedule.by_pair() {
                let kept = meetings
                    .iter()
                    .flat_map(|meetings| meetings.fixtures_from(0))
                    .filter(|(_, game)| before.contains(&game.id))
                    .count() as u64;
                assert_eq!(
                    kept,
                    if changed[a] || changed[b] {
                        0
                    } else {
                        earlier_games
                    }
                );
            }
        }
    }
}
