//! The standings of the games in a folder.

use std::path::Path;

use battleship_server::{Listing, STATE_FOLDER, StoreReader};

use super::Folder;
use super::manifest::Manifest;
use crate::standings::CrossTable;
use crate::{Error, Standings};

impl Folder {
    /// Of the games so far.
    pub fn standings(&self) -> Result<Standings, Error> {
        standings(self.dir(), &self.manifest)
    }

    /// Writes `standings.json` and `standings.csv`. One that fails does not keep the other from being written.
    pub fn write_standings(&self, standings: &Standings) -> Result<(), Error> {
        let json = self.write("standings.json", standings.to_json());
        self.write("standings.csv", standings.to_csv()).and(json)
    }
}

/// The standings so far, if `dir` is a tournament's folder.
pub fn read_standings(dir: &Path) -> Result<Option<Standings>, Error> {
    Manifest::read(dir)?.map(|manifest| standings(dir, &manifest)).transpose()
}

fn standings(dir: &Path, manifest: &Manifest) -> Result<Standings, Error> {
    let mut table = CrossTable::new(&manifest.names);
    StoreReader::open(&dir.join(STATE_FOLDER))?.visit(Listing::FINISHED, |game| table.count(&game))?;
    Ok(table.standings(manifest.scheduled_games()))
}
