//! The standings of the games in a folder.

use std::fs;
use std::path::Path;

use battleship_server::{Listing, STATE_FOLDER, StoreReader};
use serde::Serialize;

use super::manifest::Manifest;
use super::writer::Folder;
use crate::playoff::Bracket;
use crate::standings::{CrossTable, EarlierRow};
use crate::{Error, Standings};

/// The standings of the tournament that `--since` named.
const EARLIER: &str = "since.json";

impl Folder {
    /// Of the games so far.
    pub fn standings(&self) -> Result<Standings, Error> {
        standings(self.dir(), &self.manifest)
    }

    /// From now on the standings show each team's change from `earlier`, or with `None`, no change.
    pub fn compare_with(&self, earlier: Option<&Standings>) -> Result<(), Error> {
        let name = format!("{STATE_FOLDER}/{EARLIER}");
        match earlier.map(|earlier| earlier.rows.iter().map(EarlierRow::of).collect::<Vec<_>>()) {
            Some(rows) => self.write(&name, serde_json::to_vec(&rows).map_err(Into::into)),
            None => battleship_files::remove_tree(&self.dir().join(&name)).map_err(Error::at(self.dir())),
        }
    }

    /// Writes `standings.json` and `standings.csv`. One that fails does not keep the other from being written.
    pub fn write_standings(&self, standings: &Standings) -> Result<(), Error> {
        let json = self.write("standings.json", standings.to_json());
        self.write("standings.csv", standings.to_csv()).and(json)
    }

    /// Changes whenever the results would.
    pub fn stamp(&self, standings: &Standings) -> String {
        let records = super::Records::of(self.dir());
        let hand_ins: Vec<_> =
            self.manifest.teams.iter().map(|team| records.find(team.fingerprint.as_ref()?)).collect();
        let inputs = serde_json::json!([env!("CARGO_PKG_VERSION"), self.manifest, standings, hand_ins]);
        blake3::hash(inputs.to_string().as_bytes()).to_hex().to_string()
    }
}

/// The standings so far, if `dir` is a tournament's folder.
pub fn read_standings(dir: &Path) -> Result<Option<Standings>, Error> {
    Manifest::read(dir)?.map(|manifest| standings(dir, &manifest)).transpose()
}

/// What a tournament will have, however far it has come.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Outline {
    /// No game has a higher number.
    pub last_id: u64,
    /// Whether a knock-out follows the round robin.
    pub has_final: bool,
}

/// `None` unless `dir` is a tournament's folder.
pub fn read_outline(dir: &Path) -> Result<Option<Outline>, Error> {
    Ok(Manifest::read(dir)?
        .map(|it| Outline { last_id: it.playoff_ids().end - 1, has_final: it.playoff.is_some() }))
}

fn standings(dir: &Path, manifest: &Manifest) -> Result<Standings, Error> {
    let names: Vec<String> = manifest
        .present()
        .filter(|&team| manifest.schedule.plays(team))
        .map(|team| manifest.names[team].clone())
        .collect();
    let (mut table, mut of_the_playoff, counted_pair) =
        (CrossTable::new(&names), Vec::new(), manifest.counted_pair());
    StoreReader::open(&dir.join(STATE_FOLDER))?.visit(Listing::FINISHED, |game| {
        match counted_pair(&game) {
            Some(_) => table.count(&game),
            None => of_the_playoff.extend(manifest.playoff_ids().contains(&game.id).then_some(game)),
        }
    })?;
    let mut standings = table.standings(manifest.schedule.len());
    if let Some(earlier) = fs::read(dir.join(STATE_FOLDER).join(EARLIER))
        .ok()
        .and_then(|it| serde_json::from_slice::<Vec<EarlierRow>>(&it).ok())
    {
        standings.compare_with(&earlier);
    }
    let seeds = (standings.played == standings.scheduled)
        .then(|| standings.rows.iter().map(|row| row.name.clone()).collect());
    standings.bracket = manifest.playoff.map(|rules| {
        Bracket::of(rules, seeds.unwrap_or_default(), manifest.playoff_ids().start, &of_the_playoff)
    });
    Ok(standings)
}
