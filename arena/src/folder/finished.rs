//! Which games a folder has already.

use std::path::Path;

use battleship_server::{Listing, STATE_FOLDER, StoreReader};

use crate::Error;

/// Game numbers, at one bit each.
#[derive(Default)]
pub(crate) struct FinishedGames {
    words: Vec<u64>,
}

impl FinishedGames {
    /// Numbers above `highest` belong to no schedule, and are left out.
    pub(crate) fn read(dir: &Path, highest: u64) -> Result<Self, Error> {
        let mut finished = Self::default();
        StoreReader::open(&dir.join(STATE_FOLDER))?.visit(Listing::FINISHED, |game| {
            if (1..=highest).contains(&game.id) {
                finished.insert(game.id);
            }
        })?;
        Ok(finished)
    }

    pub(super) fn insert(&mut self, id: u64) {
        let word = (id / 64) as usize;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (id % 64);
    }

    pub(crate) fn contains(&self, id: u64) -> bool {
        self.words.get((id / 64) as usize).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = u64> {
        (0..64 * self.words.len() as u64).filter(|&id| self.contains(id))
    }
}
