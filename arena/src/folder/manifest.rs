//! The file that says which tournament a folder holds.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use battleship_engine::{Dice, Rules};
use battleship_lang::{Text, text};
use battleship_server::{STATE_FOLDER, StoreError};
use serde::{Deserialize, Serialize};

use crate::schedule::{Fixture, schedule};
use crate::{Error, Tournament};

pub(super) const MANIFEST: &str = "tournament.json";
const FORMAT: u32 = 1;

/// All that decides a tournament's games. It holds the seed, so it lives in the owner-only state folder.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    rules: Rules,
    pub(crate) games_per_pair: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) series: bool,
    move_timeout_ms: u64,
    /// `None` for the usual one, as in the manifests of releases that had no such key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start_timeout_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_pause: bool,
    memory_mb: u64,
    pub(super) names: Vec<String>,
    bots: serde_json::Value,
    pub(crate) seed: u64,
}

impl Manifest {
    /// Without a seed in its file, a tournament keeps the one that it began with.
    pub(super) fn of(tournament: &Tournament, earlier: Option<&Self>) -> Self {
        let conditions = &tournament.conditions;
        let seed = tournament.seed.or(earlier.map(|earlier| earlier.seed));
        Self {
            format: FORMAT,
            rules: conditions.rules.clone(),
            games_per_pair: tournament.games_per_pair,
            series: tournament.series,
            move_timeout_ms: conditions.move_timeout.as_millis() as u64,
            start_timeout_ms: conditions.start_timeout.map(|time| time.as_millis() as u64),
            no_pause: !conditions.pause,
            memory_mb: conditions.memory_mb,
            names: tournament.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            bots: tournament.spelling.clone(),
            seed: seed.unwrap_or_else(|| Dice::unseeded().seed()),
        }
    }

    pub(super) fn read(dir: &Path) -> Result<Option<Self>, Error> {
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

    /// What `other` has that would change the games, if anything.
    pub(super) fn difference(&self, other: &Self) -> Option<Text> {
        let limits = |it: &Self| (it.move_timeout_ms, it.start_timeout_ms, it.no_pause, it.memory_mb);
        let differences = [
            (self.rules != other.rules, text!("other rules", "otras reglas")),
            (
                self.games_per_pair != other.games_per_pair,
                text!("other games for each pair", "otro número de partidas"),
            ),
            (limits(self) != limits(other), text!("other limits", "otros límites")),
            (self.series != other.series, text!("another setting for series", "otro valor de series")),
            (self.bots != other.bots, text!("other bots", "otros bots")),
            (self.seed != other.seed, text!("other dice (its seed differs)", "otra semilla")),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    pub(crate) fn schedule(&self) -> impl Iterator<Item = Fixture> + use<> {
        schedule(self.names.len(), self.games_per_pair)
    }

    pub(crate) fn scheduled_games(&self) -> u64 {
        let entrants = self.names.len() as u64;
        entrants * entrants.saturating_sub(1) / 2 * self.games_per_pair
    }
}
