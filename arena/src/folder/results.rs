//! The standings of the games in a folder.

use std::path::Path;

use battleship_server::{Listing, STATE_FOLDER, StoreReader};

use super::Folder;
use super::manifest::Manifest;
use crate::standings::CrossTable;
use crate::{Error, Standings};

impl Folder {
    /// Writes `standings.json` and `standings.csv`.
    pub fn write_standings(&self) -> Result<Standings, Error> {
        let standings = standings(self.dir(), &self.manifest)?;
        self.write("standings.json", standings.to_json())?;
        self.write("standings.csv", standings.to_csv())?;
        Ok(standings)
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
