//! A tournament's `--out` folder: which tournament it is, its games, and its standings.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use battleship_engine::{Dice, Rules};
use battleship_server::{Found, Library, Listing, STATE_FOLDER, Store, StoreError, Summary};
use serde::{Deserialize, Serialize};

use crate::schedule::{Fixture, schedule};
use crate::{Error, Standings, Tournament};

const MANIFEST: &str = "tournament.json";
const FORMAT: u32 = 1;

/// All that decides a tournament's games. It holds the seed, so it lives in the owner-only state folder.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    rules: Rules,
    games_per_pair: u64,
    move_timeout_ms: u64,
    memory_mb: u64,
    names: Vec<String>,
    bots: serde_json::Value,
    pub(crate) seed: u64,
}

impl Manifest {
    fn read(dir: &Path) -> Result<Option<Self>, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: i32,
        }
        let path = dir.join(STATE_FOLDER).join(MANIFEST);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.map_err(Error::at(&path))?,
        };
        match serde_json::from_slice(&bytes) {
            Ok(Version { format: version }) if version > FORMAT as i32 => {
                Err(StoreError::Newer { path, version }.into())
            }
            _ => serde_json::from_slice(&bytes)
                .map_err(|error| StoreError::Damaged { path, cause: error.to_string() }.into()),
        }
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.rules != other.rules, "rules"),
            (self.games_per_pair != other.games_per_pair, "games for each pair"),
            ((self.move_timeout_ms, self.memory_mb) != (other.move_timeout_ms, other.memory_mb), "limits"),
            (self.bots != other.bots, "bots"),
            (self.seed != other.seed, "dice (its seed differs)"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    fn schedule(&self) -> impl Iterator<Item = Fixture> + use<> {
        schedule(self.names.len(), self.games_per_pair)
    }
}

/// A tournament's folder, held by its one writer.
pub struct Folder {
    dir: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) store: Store,
}

impl Folder {
    /// Begins `tournament` in `dir`, or finds it begun there.
    pub fn open(dir: &Path, tournament: &Tournament) -> Result<Self, Error> {
        let conditions = &tournament.conditions;
        let manifest = |earlier: Option<&Manifest>| Manifest {
            format: FORMAT,
            rules: conditions.rules.clone(),
            games_per_pair: tournament.games_per_pair,
            move_timeout_ms: conditions.move_timeout.as_millis() as u64,
            memory_mb: conditions.memory_mb,
            names: tournament.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            bots: tournament.spelling.clone(),
            seed: tournament
                .seed
                .or(earlier.map(|earlier| earlier.seed))
                .unwrap_or_else(|| Dice::unseeded().seed()),
        };
        Self::open_as(dir, manifest, |folder, what| Error::Changed { folder, what })
    }

    fn open_as(
        dir: &Path,
        manifest: impl FnOnce(Option<&Manifest>) -> Manifest,
        differs: fn(PathBuf, &'static str) -> Error,
    ) -> Result<Self, Error> {
        let store = Store::for_tournament(&dir.join(STATE_FOLDER)).map_err(|error| match error {
            battleship_server::Error::AlreadyRunning(_) => Error::InUse(dir.into()),
            battleship_server::Error::OtherOwner(_) => Error::ServersFolder(dir.into()),
            battleship_server::Error::Store(error) => Error::Store(error),
            other => Error::Referee(other.to_string()),
        })?;
        let earlier = Manifest::read(dir)?;
        let folder = Self { dir: dir.into(), manifest: manifest(earlier.as_ref()), store };
        match earlier.map(|earlier| earlier.difference(&folder.manifest)) {
            Some(Some(what)) => return Err(differs(dir.into(), what)),
            Some(None) => {}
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

    /// The games that are not in it yet.
    pub(crate) fn missing(&self) -> Result<impl Iterator<Item = Fixture> + use<>, Error> {
        let finished: HashSet<u64> = finished_games(&self.dir)?.iter().map(|game| game.id).collect();
        Ok(self.manifest.schedule().filter(move |fixture| !finished.contains(&fixture.id)))
    }

    /// Writes `standings.json` and `standings.csv`.
    pub fn write_standings(&self) -> Result<Standings, Error> {
        let standings = standings(&self.dir, &self.manifest)?;
        self.write("standings.json", standings.to_json())?;
        self.write("standings.csv", standings.to_csv())?;
        Ok(standings)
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
        write().map_err(Error::at(&path))
    }
}

fn finished_games(dir: &Path) -> Result<Vec<Summary>, Error> {
    Ok(Library::open(&dir.join(STATE_FOLDER))?.list(Listing { running: Some(false), ..Listing::ALL })?)
}

fn standings(dir: &Path, manifest: &Manifest) -> Result<Standings, Error> {
    let entrants = manifest.names.len() as u64;
    Ok(Standings::of(
        &manifest.names,
        &finished_games(dir)?,
        entrants * entrants.saturating_sub(1) / 2 * manifest.games_per_pair,
    ))
}

/// The standings so far, if `dir` is a tournament's folder.
pub fn read_standings(dir: &Path) -> Result<Option<Standings>, Error> {
    Manifest::read(dir)?.map(|manifest| standings(dir, &manifest)).transpose()
}

/// What joining shards came to.
pub struct Merged {
    /// The joined folder.
    pub folder: Folder,
    /// Games that were there already.
    pub duplicates: u64,
    /// Each game that no shard had: its number and its two entrants.
    pub missing: Vec<(u64, String, String)>,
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
    let folder = Folder::open_as(out, |_| manifest, |folder, what| Error::OtherTournament { folder, what })?;
    let (mut wanted, mut duplicates) =
        (folder.missing()?.map(|fixture| fixture.id).collect::<HashSet<u64>>(), 0);
    for shard in shards {
        let library = Library::open(&shard.join(STATE_FOLDER))?;
        for Summary { id, .. } in finished_games(shard)? {
            if !wanted.remove(&id) {
                duplicates += 1;
            } else if let Some(Found::Finished(game)) = library.find(id)? {
                folder.store.keep(&game)?;
            }
        }
    }
    let name = |entrant: usize| folder.manifest.names[entrant].clone();
    let missing = folder
        .missing()?
        .map(|Fixture { id, entrants }| (id, name(entrants.first), name(entrants.second)))
        .collect();
    Ok(Merged { folder, duplicates, missing })
}
