//! Who meets whom in which game. A game's number says it all, so shards and resumed runs agree.

use std::str::FromStr;

use battleship_engine::BySide;

/// One game: its number, from 1, and its entrants' places in the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub(crate) id: u64,
    pub(crate) entrants: BySide<usize>,
}

/// Round after round, so that a run that is stopped early is still even. A pair takes turns to start.
pub(crate) fn schedule(entrants: usize, games_per_pair: u64) -> impl Iterator<Item = Fixture> {
    let pairs = move || (0..entrants).flat_map(move |a| (a + 1..entrants).map(move |b| (a, b)));
    let games = (0..games_per_pair).flat_map(move |round| {
        pairs().map(
            move |(a, b)| {
                if (round as usize + a + b) % 2 == 1 { BySide::new(a, b) } else { BySide::new(b, a) }
            },
        )
    });
    games.zip(1..).map(|(entrants, id)| Fixture { id, entrants })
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
