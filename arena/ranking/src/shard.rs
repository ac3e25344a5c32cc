//! One machine's part of a tournament.

/// A fixed share of the games: `K/N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    of: u64,
}

impl Shard {
    pub fn parse(text: &str) -> Option<Self> {
        let (number, of) = text.split_once('/')?;
        let (number, of) = (number.parse().ok()?, of.parse().ok()?);
        (1..=of).contains(&number).then_some(Self { number, of })
    }

    /// Whether it has the game, the pair or the hand-in with this number, from 1.
    pub fn plays(self, id: u64) -> bool {
        (id - 1) % self.of == self.number - 1
    }
}
