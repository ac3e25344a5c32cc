//! Joining the shards of a tournament.

use std::path::{Path, PathBuf};

use battleship_engine::BySide;
use battleship_programs::replace_folder;
use battleship_server::{Found, STATE_FOLDER, StoreReader};

use super::Folder;
use super::finished::FinishedGames;
use super::manifest::Manifest;
use super::writer::memories_in;
use crate::Error;

const MISSING_GAMES_NAMED: usize = 10;

/// What joining shards came to.
pub struct Merged {
    /// The joined folder.
    pub folder: Folder,
    /// Games that were there already.
    pub duplicates: u64,
    /// How many games no shard had.
    pub missing: u64,
    /// The first few of those.
    pub first_missing: Vec<MissingGame>,
}

/// A game of the schedule that has not been played.
pub struct MissingGame {
    /// Its number.
    pub id: u64,
    /// Its entrants.
    pub names: BySide<String>,
}

/// Copies the games of `shards` into `out`, which may be one of them. Nothing is copied unless all agree.
pub fn merge(shards: &[PathBuf], out: &Path) -> Result<Merged, Error> {
    let mut first: Option<Manifest> = None;
    for shard in shards {
        let manifest = Manifest::read(shard)?.ok_or_else(|| Error::NoTournament(shard.clone()))?;
        if let Some(what) = first.get_or_insert_with(|| manifest.clone()).difference(&manifest) {
            return Err(Error::OtherTournament { folder: shard.clone(), what });
        }
    }
    let manifest = first.ok_or_else(|| Error::NoTournament(out.into()))?;
    let mut folder =
        Folder::open_as(out, |_| manifest, |folder, what| Error::OtherTournament { folder, what })?;
    let (mut merged, mut duplicates, scheduled) =
        (folder.finished_games()?, 0, folder.manifest.scheduled_games());
    for shard in shards {
        let reader = StoreReader::open(&shard.join(STATE_FOLDER))?;
        copy_memories(shard, &folder, &merged)?;
        for id in FinishedGames::read(shard, scheduled)?.ids() {
            if merged.contains(id) {
                duplicates += 1;
            } else if let Some(Found::Finished(game)) = reader.find(id)? {
                folder.store.keep(&game)?;
                merged.insert(id);
            }
        }
    }
    let first_missing = (folder.manifest.schedule().filter(|fixture| !merged.contains(fixture.id)))
        .take(MISSING_GAMES_NAMED)
        .map(|fixture| MissingGame {
            id: fixture.id,
            names: fixture.entrants.map(|it| folder.manifest.names[it].clone()),
        })
        .collect();
    Ok(Merged { folder, duplicates, missing: scheduled - merged.ids().count() as u64, first_missing })
}

/// An unfinished series can then go on in the joined folder. Each snapshot is named after its game.
fn copy_memories(shard: &Path, folder: &Folder, merged: &FinishedGames) -> Result<(), Error> {
    let entries = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten();
    for owner in entries(memories_in(shard)) {
        for snapshot in entries(owner.path()) {
            let copy = folder.memories().join(owner.file_name()).join(snapshot.file_name());
            let game = snapshot.file_name().to_string_lossy().parse();
            if game.is_ok_and(|id| !merged.contains(id)) && !copy.exists() {
                replace_folder(&snapshot.path(), &copy).map_err(Error::at(&copy))?;
            }
        }
    }
    Ok(())
}
