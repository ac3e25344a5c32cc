//! Who meets whom in which game. A game's number says it all, so shards and resumed runs agree.

use std::str::FromStr;

use battleship_engine::BySide;

/// One game: its number, from 1, and its entrants' places in the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub(crate) id: u64,
    pub(crate) entrants: BySide<usize>,
}

/// Two entrants, and the games between them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pair {
    /// From 1.
    pub(crate) number: u64,
    /// Their places in the file, the earlier first.
    pub(crate) entrants: [usize; 2],
    all_pairs: u64,
}

impl Pair {
    /// They take turns to start.
    pub(crate) fn fixture(self, round: u64) -> Fixture {
        let [a, b] = self.entrants;
        let entrants = if (round as usize + a + b) % 2 == 1 { BySide::new(a, b) } else { BySide::new(b, a) };
        Fixture { id: round * self.all_pairs + self.number, entrants }
    }
}

pub(crate) fn pairs(entrants: usize) -> impl Iterator<Item = Pair> {
    let all_pairs = (entrants * entrants.saturating_sub(1) / 2) as u64;
    let pairs = (0..entrants).flat_map(move |a| (a + 1..entrants).map(move |b| [a, b]));
    pairs.zip(1..).map(move |(entrants, number)| Pair { number, entrants, all_pairs })
}

/// Round after round, so that a run that is stopped early is still even.
pub(crate) fn schedule(entrants: usize, games_per_pair: u64) -> impl Iterator<Item = Fixture> {
    (0..games_per_pair).flat_map(move |round| pairs(entrants).map(move |pair| pair.fixture(round)))
}

/// A fixed share of the games: `K/N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };

    pub(crate) fn plays(self, id: u64) -> bool {
        (id - 1) % self.of == self.number - 1
    }

    /// How many of the games from 1 to `scheduled` it plays.
    pub(crate) fn share_of(self, scheduled: u64) -> u64 {
        scheduled.saturating_sub(self.number - 1).div_ceil(self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let shard = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("write K/N with K from 1 to N, as in 2/8")
    }
}
