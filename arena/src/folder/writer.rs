//! Beginning a tournament's folder or going on with it, and writing files there.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use battleship_lang::Text;
use battleship_server::{STATE_FOLDER, StoreReader, TournamentStore, is_held_open};

use super::finished::FinishedGames;
use super::manifest::{MANIFEST, Manifest};
use super::store::{highest_id, open_store};
use crate::{Error, Tournament};

pub(super) fn memories_in(dir: &Path) -> PathBuf {
    dir.join(STATE_FOLDER).join("memory")
}

/// A tournament's folder, held by its one writer.
pub struct Folder {
    dir: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) store: TournamentStore,
}

impl Folder {
    /// Begins `tournament` in `dir`, or finds it begun there.
    pub fn open(dir: &Path, tournament: &Tournament) -> Result<Self, Error> {
        // Earlier releases let such mistakes in, and a tournament that they began must go on.
        if let Some((file, mistake)) = tournament.newly_refused.clone()
            && Manifest::read(dir)?.is_none()
        {
            return Err(Error::Mistake { file, mistake });
        }
        Self::open_as(
            dir,
            |earlier| Manifest::of(tournament, earlier),
            |folder, what| Error::Changed { folder, what },
        )
    }

    pub(super) fn open_as(
        dir: &Path,
        manifest: impl FnOnce(Option<&Manifest>) -> Manifest,
        differs: fn(PathBuf, Text) -> Error,
    ) -> Result<Self, Error> {
        let store = open_store(dir)?;
        let earlier = Manifest::read(dir)?;
        let folder = Self { dir: dir.into(), manifest: manifest(earlier.as_ref()), store };
        match earlier.map(|earlier| earlier.difference(&folder.manifest)) {
            Some(Some(what)) => return Err(differs(dir.into(), what)),
            Some(None) => {}
            None if highest_id(dir)? > 0 => return Err(Error::HoldsOtherGames(dir.into())),
            None => folder.write(
                &format!("{STATE_FOLDER}/{MANIFEST}"),
                serde_json::to_vec_pretty(&folder.manifest).map_err(Into::into),
            )?,
        }
        Ok(folder)
    }

    /// Where it is.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// A reader of its games.
    pub fn reader(&self) -> Result<StoreReader, Error> {
        Ok(StoreReader::open(&self.dir.join(STATE_FOLDER))?)
    }

    pub(crate) fn finished_games(&self) -> Result<FinishedGames, Error> {
        FinishedGames::read(&self.dir, self.manifest.scheduled_games())
    }

    /// Where the programs of a series keep their memories.
    pub(crate) fn memories(&self) -> PathBuf {
        memories_in(&self.dir)
    }

    /// Writes a file whole or not at all.
    pub fn write(&self, name: &str, content: io::Result<Vec<u8>>) -> Result<(), Error> {
        let (draft, path) = (self.dir.join(STATE_FOLDER).join("draft"), self.dir.join(name));
        let write = || {
            let mut file = fs::File::create(&draft)?;
            file.write_all(&content?)?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        write().map_err(|cause| match is_held_open(&cause) && path.exists() {
            true => Error::HeldOpen(path.clone()),
            false => Error::at(&path)(cause),
        })
    }
}
