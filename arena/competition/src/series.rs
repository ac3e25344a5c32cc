//! What two teams remember over a series of games, in which they change sides.

use std::path::Path;

use battleship_engine::{BySide, Side};
use battleship_games::{Contestant, MachineFault, Memory};
use battleship_ranking::{Fixture, Pair};
use battleship_store::{StoredGame, TeamId};

use crate::task::Meeting;

/// Names a pair's series in the league, or a match of the playoff.
pub(crate) fn series_key(game: Meeting) -> String {
    game.match_id.map_or_else(
        || Pair::of(game.fixture.teams).number().to_string(),
        |id| format!("final{id}"),
    )
}

pub struct SeriesMemories {
    /// Who had which side in the last game.
    seated: BySide<TeamId>,
    memories: BySide<Memory>,
}

impl SeriesMemories {
    /// Each program's snapshots go into a folder of `root`. The `contestants` are seated as in `game`.
    pub(crate) fn new(root: &Path, game: Meeting, contestants: BySide<&Contestant>) -> Self {
        let seated = game.fixture.teams;
        let memory = |side: Side| {
            Memory::new(
                contestants[side],
                root.join(format!("{}-{}", series_key(game), seated[side].0)),
            )
        };
        Self {
            seated,
            memories: BySide::from_fn(memory),
        }
    }

    pub(crate) fn for_game(&mut self, fixture: Fixture) -> &BySide<Memory> {
        if std::mem::replace(&mut self.seated, fixture.teams) != fixture.teams {
            std::mem::swap(&mut self.memories.first, &mut self.memories.second);
        }
        &self.memories
    }

    /// Moves on past a game, whether it was played just now or in an earlier run.
    pub(crate) fn add(&mut self, fixture: Fixture, stored: &StoredGame) {
        self.for_game(fixture);
        for side in Side::BOTH {
            self.memories[side].add(stored.id, &stored.game, side);
        }
    }

    /// Must come before the game with this number is stored.
    pub(crate) fn flush(&self, id: u64) -> Result<(), MachineFault> {
        Side::BOTH
            .into_iter()
            .try_for_each(|side| self.memories[side].flush(id))
    }

    /// Must wait until the last game is stored.
    pub(crate) fn prune(&self) -> Result<(), MachineFault> {
        Side::BOTH
            .into_iter()
            .try_for_each(|side| self.memories[side].prune())
    }
}
