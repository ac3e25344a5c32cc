//! The memories of two contestants over a run of games, in which they change sides.

use std::path::Path;

use battleship_engine::{BySide, Side};
use battleship_server::StoredGame;

use crate::Error;
use crate::game::Memory;
use crate::schedule::Fixture;
use crate::venue::Contestant;

pub(super) struct SeriesMemories {
    /// Who had which side in the last game.
    seated: BySide<usize>,
    memories: BySide<Memory>,
}

impl SeriesMemories {
    /// Each program's snapshots go into a folder of `root` whose name begins with `key`.
    pub(super) fn new(root: &Path, key: &str, first: Fixture, contestants: BySide<&Contestant>) -> Self {
        let memory =
            |side: Side| Memory::new(contestants[side], root.join(format!("{key}-{}", first.entrants[side])));
        Self { seated: first.entrants, memories: BySide::from_fn(memory) }
    }

    pub(super) fn for_game(&mut self, fixture: Fixture) -> &BySide<Memory> {
        if std::mem::replace(&mut self.seated, fixture.entrants) != fixture.entrants {
            std::mem::swap(&mut self.memories.first, &mut self.memories.second);
        }
        &self.memories
    }

    /// While earlier games are only being remembered, later snapshots must stay.
    pub(super) fn add(&mut self, stored: &StoredGame, is_new: bool) -> Result<(), Error> {
        for side in Side::BOTH {
            self.memories[side].add(stored.id, &stored.game, side);
            if is_new {
                self.memories[side].prune()?;
            }
        }
        Ok(())
    }
}
