//! Joining the shards of a tournament.

use std::path::{Path, PathBuf};

use battleship_engine::BySide;
use battleship_programs::replace_folder;
use battleship_server::{Found, STATE_FOLDER, StoreReader};

use super::finished::FinishedGames;
use super::manifest::Manifest;
use super::records::Records;
use super::writer::{Folder, LockedFolder, memories_in};
use crate::game::flush_snapshot;
use crate::{Error, Standings};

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
    let locked = LockedFolder::open(out)?;
    if let Some(what) = locked.earlier.as_ref().and_then(|earlier| earlier.difference(&manifest)) {
        return Err(Error::OtherTournament { folder: out.into(), what });
    }
    let kept = locked.earlier.clone().unwrap_or(manifest);
    let mut folder = locked.commit(kept)?;
    let highest = folder.manifest.playoff_ids().end;
    let (mut merged, mut duplicates) = (FinishedGames::read(out, highest)?, 0);
    for shard in shards {
        let reader = StoreReader::open(&shard.join(STATE_FOLDER))?;
        copy_memories(shard, &folder, &merged)?;
        copy_records(shard, &folder)?;
        for id in FinishedGames::read(shard, highest)?.ids() {
            if merged.contains(id) {
                duplicates += 1;
            } else if let Some(Found::Finished(game)) = reader.find(id)? {
                folder.store.add(&game)?;
                merged.insert(id);
            }
        }
    }
    folder.store.flush()?;
    folder.mark_games()?;
    let first_missing = (folder.manifest.schedule.fixtures().filter(|fixture| !merged.contains(fixture.id)))
        .take(MISSING_GAMES_NAMED)
        .map(|fixture| MissingGame {
            id: fixture.id,
            names: fixture.entrants.map(|it| folder.manifest.names[it].clone()),
        })
        .collect();
    let Standings { scheduled, played, .. } = folder.standings()?;
    Ok(Merged { folder, duplicates, missing: scheduled - played, first_missing })
}

/// Each hand-in is measured by only one of the shards.
fn copy_records(shard: &Path, folder: &Folder) -> Result<(), Error> {
    let (theirs, ours) = (Records::of(shard), Records::of(folder.dir()));
    for fingerprint in folder.manifest.teams.iter().filter_map(|team| team.fingerprint.as_deref()) {
        if let Some(record) = theirs.find(fingerprint)
            && ours.find(fingerprint).is_none_or(|own| own.shots.len() < record.shots.len())
        {
            ours.keep(fingerprint, &record)?;
        }
    }
    Ok(())
}

/// An unfinished series can then go on in the joined folder. Each snapshot is named after its game.
fn copy_memories(shard: &Path, folder: &Folder, merged: &FinishedGames) -> Result<(), Error> {
    let entries = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten();
    for owner in entries(memories_in(shard)) {
        for snapshot in entries(owner.path()) {
            let copy = memories_in(folder.dir()).join(owner.file_name()).join(snapshot.file_name());
            let game = snapshot.file_name().to_string_lossy().parse();
            if game.is_ok_and(|id| !merged.contains(id)) && !copy.exists() {
                replace_folder(&snapshot.path(), &copy)
                    .and_then(|()| flush_snapshot(&copy))
                    .map_err(Error::at(&copy))?;
            }
        }
    }
    Ok(())
}
