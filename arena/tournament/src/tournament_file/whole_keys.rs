//! The keys that take a whole number, each with its limits. The site's forms show the same limits.

use battleship_settings::{Mistake, optional, within};
use toml::Spanned;

#[derive(Debug, Clone, Copy)]
pub struct WholeKey {
    pub name: &'static str,
    pub least: u64,
    pub most: u64,
}

impl WholeKey {
    pub const GAMES: Self = Self::new("games", 1, 100_000);
    pub const LADDER_GAMES: Self = Self::new("ladder_games", 2, 10_000);
    pub const MEMORY_MB: Self = Self::new("memory_mb", 16, 1 << 20);
    pub const PLAYOFF: Self = Self::new("playoff", 2, 16);
    pub const PLAYOFF_GAMES: Self = Self::new("playoff_games", 1, 999);
    pub const SUBMISSIONS_PER_DAY: Self = Self::new("submissions_per_day", 1, 1000);

    const fn new(name: &'static str, least: u64, most: u64) -> Self {
        Self { name, least, most }
    }

    pub(super) fn read(self, typed: &Option<Spanned<u64>>) -> Result<Option<u64>, Mistake> {
        optional(typed, within(self.name, self.least, self.most))
    }
}
