//! Who meets whom in which game. A game's number says it all, so shards and resumed runs agree.
//!
//! A tournament begins with one block of games. Each update adds blocks under new numbers, and supersedes the earlier
//! games of the teams that have changed.

use std::collections::BTreeMap;
use std::ops::Range;

use battleship_engine::BySide;
use serde::{Deserialize, Serialize};

/// One game: its number, from 1, and its entrants' places in the roster.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub(crate) id: u64,
    pub(crate) entrants: BySide<usize>,
}

/// Two places in the roster, the earlier first.
pub(crate) type Pair = [usize; 2];

/// From 1, and the same whoever joins later.
pub(crate) fn pair_number([a, b]: Pair) -> u64 {
    (a + b * (b - 1) / 2 + 1) as u64
}

/// Some rounds of a round robin.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Block {
    first_id: u64,
    rounds: Range<u64>,
    /// Sorted.
    players: Vec<usize>,
    /// Only the pairs with one of these play, unless it is empty.
    newcomers: Vec<usize>,
}

/// One pair's games in one block.
#[derive(Debug, Clone)]
pub(crate) struct Meetings {
    pair: Pair,
    first_id: u64,
    pairs_in_block: u64,
    rounds: Range<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Schedule {
    blocks: Vec<Block>,
    /// For each place in the roster, the number from which its games count. `None` if none do.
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
            .flat_map(|(&a, next)| self.players[next..].iter().map(move |&b| [a, b]));
        let is_new =
            |player: &usize| self.newcomers.is_empty() || self.newcomers.binary_search(player).is_ok();
        let pairs_in_block = self.pair_count();
        let meetings =
            move |(pair, first_id)| Meetings { pair, first_id, pairs_in_block, rounds: self.rounds.clone() };
        all.filter(move |pair| pair.iter().any(is_new)).zip(self.first_id..).map(meetings)
    }
}

impl Meetings {
    /// They take turns to start.
    fn fixture(&self, round: u64) -> Fixture {
        let [a, b] = self.pair;
        let entrants = if (round as usize + a + b) % 2 == 1 { BySide::new(a, b) } else { BySide::new(b, a) };
        Fixture { id: self.first_id + (round - self.rounds.start) * self.pairs_in_block, entrants }
    }

    pub(crate) fn fixtures(&self) -> impl ExactSizeIterator<Item = Fixture> {
        (self.rounds.start as usize..self.rounds.end as usize).map(|round| self.fixture(round as u64))
    }
}

impl Schedule {
    /// `plays` says of each place in the roster whether it takes part.
    pub(crate) fn new(plays: &[bool], games_per_pair: u64) -> Self {
        let mut schedule = Self::default();
        schedule.update(plays, &vec![true; plays.len()], 0..games_per_pair, 1);
        schedule
    }

    /// The teams that have `changed` play all their games again, and the other pairs the `more_rounds`.
    pub(crate) fn update(
        &mut self,
        plays: &[bool],
        changed: &[bool],
        more_rounds: Range<u64>,
        first_id: u64,
    ) {
        let those = |holds: &dyn Fn(usize) -> bool| {
            (0..plays.len()).filter(|&it| plays[it] && holds(it)).collect::<Vec<_>>()
        };
        let (newcomers, rounds) = (those(&|it| changed[it]), 0..more_rounds.end);
        let anew = Block {
            first_id,
            rounds: if newcomers.is_empty() { 0..0 } else { rounds },
            players: those(&|_| true),
            newcomers,
        };
        let more = Block {
            first_id: anew.ids().end,
            rounds: more_rounds,
            players: those(&|it| !changed[it]),
            newcomers: Vec::new(),
        };
        self.blocks.extend([anew, more].into_iter().filter(|block| !block.ids().is_empty()));
        self.counts_from.resize(plays.len(), None);
        for (team, from) in self.counts_from.iter_mut().enumerate() {
            *from = if changed[team] { Some(first_id) } else { *from }.filter(|_| plays[team]);
        }
    }

    /// Whether it can belong to a roster of this length. Its file may have been edited.
    pub(crate) fn fits(&self, teams: usize) -> bool {
        let is_sound = |block: &Block| {
            block.players.is_sorted_by(|a, b| a < b)
                && block.players.iter().all(|&player| player < teams)
                && block.newcomers.len() <= block.players.len()
                && block.rounds.start <= block.rounds.end
        };
        self.counts_from.len() == teams && self.blocks.iter().all(is_sound)
    }

    pub(crate) fn plays(&self, team: usize) -> bool {
        self.counts_from.get(team).is_some_and(Option::is_some)
    }

    /// The first number after its games, and after the start of its latest update.
    pub(crate) fn next_id(&self) -> u64 {
        let ends = self.blocks.iter().map(|block| block.ids().end);
        ends.chain(self.counts_from.iter().flatten().copied()).fold(1, u64::max)
    }

    /// Whether this game counts for the standings.
    pub(crate) fn counts(&self, id: u64, pair: Pair) -> bool {
        pair.iter().all(|&team| self.counts_from.get(team).copied().flatten().is_some_and(|from| from <= id))
            && self.blocks.iter().any(|block| block.ids().contains(&id))
    }

    /// Round after round, so that a run that is stopped early is still even. It is never held whole, as it can have
    /// billions of games.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let of_round = move |block, round| self.current(block).map(move |meetings| meetings.fixture(round));
        self.blocks
            .iter()
            .flat_map(move |block| block.rounds.clone().flat_map(move |round| of_round(block, round)))
    }

    /// Each pair's games, in order.
    pub(crate) fn by_pair(&self) -> BTreeMap<Pair, Vec<Meetings>> {
        let mut pairs: BTreeMap<Pair, Vec<Meetings>> = BTreeMap::new();
        for meetings in self.blocks.iter().flat_map(|block| self.current(block)) {
            pairs.entry(meetings.pair).or_default().push(meetings);
        }
        pairs
    }

    pub(crate) fn len(&self) -> u64 {
        self.blocks
            .iter()
            .flat_map(|block| self.current(block))
            .map(|meetings| meetings.fixtures().len() as u64)
            .sum()
    }

    fn current<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = Meetings> + 'a {
        block.meetings().filter(|meetings| self.counts(meetings.first_id, meetings.pair))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use battleship_engine::Dice;

    use super::*;

    #[test]
    fn after_any_updates_each_pair_has_its_games_and_only_the_needed_ones_are_new() {
        let (mut dice, mut plays, mut games) = (Dice::seeded(1), vec![true; 3], 2);
        let mut schedule = Schedule::new(&plays, games);
        for _ in 0..40 {
            let (before, first_id, earlier_games): (HashSet<u64>, _, _) =
                (schedule.fixtures().map(|it| it.id).collect(), schedule.next_id(), games);
            plays = (0..plays.len() + dice.below(4) / 3).map(|_| dice.below(6) > 0).collect();
            let changed: Vec<bool> =
                (0..plays.len()).map(|team| !schedule.plays(team) || dice.below(5) == 0).collect();
            games += dice.below(2) as u64;
            schedule.update(&plays, &changed, earlier_games..games, first_id);

            let playing = plays.iter().filter(|&&plays| plays).count() as u64;
            assert_eq!(
                schedule.fixtures().map(|it| it.id).collect::<HashSet<_>>().len() as u64,
                schedule.len()
            );
            assert_eq!(schedule.len(), playing * playing.saturating_sub(1) / 2 * games);
            for ([a, b], meetings) in schedule.by_pair() {
                let kept =
                    meetings.iter().flat_map(Meetings::fixtures).filter(|it| before.contains(&it.id)).count()
                        as u64;
                assert_eq!(kept, if changed[a] || changed[b] { 0 } else { earlier_games });
            }
        }
    }
}
