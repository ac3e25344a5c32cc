//! What a contestant carries from one game of a series to the next.

use std::io;
use std::path::{Path, PathBuf};

use battleship_bots::BuiltInBot;
use battleship_engine::{Game, Side};
use battleship_files::{flush_folder, flush_tree, remove_tree};

use crate::MachineFault;
use crate::contestant::{Contestant, Kind};

#[derive(Clone)]
pub enum Memory {
    Bot(BuiltInBot),
    /// A program's memory is kept once for each game, in a folder named after it. So a game that was played but not
    /// stored leaves no trace.
    Program {
        snapshots: PathBuf,
        last_game: Option<u64>,
    },
}

impl Memory {
    /// Of a contestant that has not played yet. A program's will be kept in `snapshots`.
    pub fn new(contestant: &Contestant, snapshots: PathBuf) -> Self {
        match &contestant.kind {
            Kind::Bot(new_bot) => Self::Bot(new_bot()),
            Kind::Program(_) => Self::Program {
                snapshots,
                last_game: None,
            },
        }
    }

    /// Moves on past a game that counts, whether it was played just now or in an earlier run.
    pub fn add(&mut self, id: u64, game: &Game, side: Side) {
        match self {
            Self::Bot(bot) => bot.remember(game, side),
            Self::Program { last_game, .. } => *last_game = Some(id),
        }
    }

    /// Must come before that game is stored, or a power cut could leave the game without its snapshot.
    pub fn flush(&self, id: u64) -> Result<(), MachineFault> {
        self.after_game(id).map_or(Ok(()), |snapshot| {
            flush_snapshot(&snapshot).map_err(MachineFault::at(&snapshot))
        })
    }

    /// Removes the snapshots of all other games than the last that counts.
    pub fn prune(&self) -> Result<(), MachineFault> {
        let Self::Program { snapshots, .. } = self else {
            return Ok(());
        };
        for path in std::fs::read_dir(snapshots)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            if Some(&path) != self.latest().as_ref() {
                remove_tree(&path).map_err(MachineFault::at(&path))?;
            }
        }
        Ok(())
    }

    pub(crate) fn bot(&self) -> Option<BuiltInBot> {
        if let Self::Bot(bot) = self {
            Some(bot.clone())
        } else {
            None
        }
    }

    pub(crate) fn latest(&self) -> Option<PathBuf> {
        let &Self::Program {
            last_game: Some(id),
            ..
        } = self
        else {
            return None;
        };
        self.after_game(id)
    }

    pub(crate) fn after_game(&self, id: u64) -> Option<PathBuf> {
        let Self::Program { snapshots, .. } = self else {
            return None;
        };
        Some(snapshots.join(id.to_string()))
    }
}

/// Its owner's folder, and the folder of all memories, may be new too.
pub fn flush_snapshot(snapshot: &Path) -> io::Result<()> {
    flush_tree(snapshot)?;
    snapshot.ancestors().skip(2).take(2).for_each(flush_folder);
    Ok(())
}
