//! A tournament's folder, held by its one writer.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use battleship_files::{Readers, write_whole};
use battleship_server::{GameMark, Listing, STATE_FOLDER, StoreReader, TournamentStore, is_held_open};

use super::manifest::{MANIFEST, Manifest};
use super::store::open_store;
use crate::Error;

/// A folder that is locked, and may not hold a tournament yet.
pub(crate) struct LockedFolder {
    pub(crate) dir: PathBuf,
    /// In a mutex only so that threads can share the rest.
    store: Mutex<TournamentStore>,
    pub(crate) earlier: Option<Manifest>,
}

/// A tournament's folder, held by its one writer.
pub struct Folder {
    dir: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) store: TournamentStore,
}

impl LockedFolder {
    pub(crate) fn open(dir: &Path) -> Result<Self, Error> {
        let (store, earlier) = (open_store(dir)?, Manifest::read(dir)?);
        if earlier.is_none() && store.next_id()? > 1 {
            return Err(Error::HoldsOtherGames(dir.into()));
        }
        Ok(Self { dir: dir.into(), store: store.into(), earlier })
    }

    /// This is the one step that begins or updates a tournament.
    pub(crate) fn write_manifest(&self, manifest: &Manifest) -> Result<(), Error> {
        let content = |manifest: &Manifest| serde_json::to_vec_pretty(manifest).map_err(io::Error::from);
        if self.earlier.as_ref().is_some_and(|earlier| content(earlier).ok() == content(manifest).ok()) {
            return Ok(());
        }
        write_file(&self.dir.join(STATE_FOLDER).join(MANIFEST), content(manifest))
    }

    /// The marks follow from the manifest, and are put right at every start, in case a kill came between.
    pub(crate) fn commit(self, manifest: Manifest) -> Result<Folder, Error> {
        self.write_manifest(&manifest)?;
        let mut folder =
            Folder { dir: self.dir, manifest, store: self.store.into_inner().expect("it is never locked") };
        folder.mark_games()?;
        Ok(folder)
    }
}

pub(crate) fn memories_in(dir: &Path) -> PathBuf {
    dir.join(STATE_FOLDER).join("memory")
}

/// Writes a file whole or not at all.
pub(crate) fn write_file(path: &Path, content: io::Result<Vec<u8>>) -> Result<(), Error> {
    content.and_then(|content| write_whole(path, &content, Readers::Usual)).map_err(
        |cause| match is_held_open(&cause) && path.exists() {
            true => Error::HeldOpen(path.into()),
            false => Error::at(path)(cause),
        },
    )
}

impl Folder {
    /// Where it is.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// A reader of its games.
    pub fn reader(&self) -> Result<StoreReader, Error> {
        Ok(StoreReader::open(&self.dir.join(STATE_FOLDER))?)
    }

    /// Writes a file whole or not at all.
    pub fn write(&self, name: &str, content: io::Result<Vec<u8>>) -> Result<(), Error> {
        write_file(&self.dir.join(name), content)
    }

    pub(super) fn mark_games(&mut self) -> Result<(), Error> {
        let (counted_pair, playoff, mut superseded) =
            (self.manifest.counted_pair(), self.manifest.playoff_ids(), Vec::new());
        self.reader()?.visit(Listing::FINISHED, |game| {
            if !game.superseded && counted_pair(&game).is_none() && !playoff.contains(&game.id) {
                superseded.push(game.id);
            }
        })?;
        self.store.mark(&superseded, GameMark::Superseded)?;
        Ok(self.store.mark(&playoff.collect::<Vec<_>>(), GameMark::Playoff)?)
    }
}
