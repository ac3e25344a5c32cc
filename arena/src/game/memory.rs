//! What a contestant carries from one game of a series to the next.

use std::io;
use std::path::{Path, PathBuf};

use battleship_bots::{Bot, past_game};
use battleship_engine::{Game, Side};
use battleship_files::{flush_folder, flush_tree, remove_tree};
use battleship_server::SharedBot;

use crate::Error;
use crate::venue::{Contestant, ReadyPlayer};

#[derive(Clone)]
pub(crate) enum Memory {
    Builtin(SharedBot),
    /// A program's memory is kept once for each game, in a folder named after it. So a game that was played but not
    /// stored leaves no trace.
    Program {
        snapshots: PathBuf,
        last_game: Option<u64>,
    },
}

impl Memory {
    /// Of a contestant that has not played yet. A program's will be kept in `snapshots`.
    pub(crate) fn new(contestant: &Contestant, snapshots: PathBuf) -> Self {
        match contestant.player {
            ReadyPlayer::Builtin(level) => Self::Builtin(SharedBot::new(level)),
            ReadyPlayer::Program(_) => Self::Program { snapshots, last_game: None },
        }
    }

    /// Moves on past a game that counts, whether it was played just now or in an earlier run.
    pub(crate) fn add(&mut self, id: u64, game: &Game, side: Side) {
        match self {
            Self::Builtin(bot) => bot.lock().remember(&past_game(game, side)),
            Self::Program { last_game, .. } => *last_game = Some(id),
        }
    }

    /// Must come before that game is stored, or a power cut could leave the game without its snapshot.
    pub(crate) fn flush(&self, id: u64) -> Result<(), Error> {
        self.after_game(id).map_or(Ok(()), |snapshot| flush_snapshot(&snapshot).map_err(Error::at(&snapshot)))
    }

    /// Removes the snapshots of all other games than the last that counts.
    pub(crate) fn prune(&self) -> Result<(), Error> {
        let Self::Program { snapshots, .. } = self else { return Ok(()) };
        for path in std::fs::read_dir(snapshots).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if Some(&path) != self.latest().as_ref() {
                remove_tree(&path).map_err(Error::at(&path))?;
            }
        }
        Ok(())
    }

    pub(super) fn bot(&self) -> Option<SharedBot> {
        if let Self::Builtin(bot) = self { Some(bot.clone()) } else { None }
    }

    pub(super) fn latest(&self) -> Option<PathBuf> {
        let &Self::Program { last_game: Some(id), .. } = self else { return None };
        self.after_game(id)
    }

    pub(super) fn after_game(&self, id: u64) -> Option<PathBuf> {
        let Self::Program { snapshots, .. } = self else { return None };
        Some(snapshots.join(id.to_string()))
    }
}

/// Its owner's folder, and the folder of all memories, may be new too.
pub(crate) fn flush_snapshot(snapshot: &Path) -> io::Result<()> {
    flush_tree(snapshot)?;
    snapshot.ancestors().skip(2).take(2).for_each(flush_folder);
    Ok(())
}
