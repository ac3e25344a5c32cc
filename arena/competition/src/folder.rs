//! A tournament's `--out` folder. Its `.battleship/` has the store, and beside it:
//!
//! | | |
//! |---|---|
//! | `files/HASH/` | the copy of each hand-in |
//! | `builds/HASH/` | what was made of it |
//! | `memory/` | what programs remember during a series |
//! | `tournament.json` | the folder's format |

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use battleship_files::{Readers, write_whole};
use battleship_games::MachineFault;
use battleship_lang::text;
use battleship_mailbox::is_held_open;
use battleship_ranking::{Scale, Scoreboard, Standings};
use battleship_store::{
    GameMark, GameResult, Record, Records, STATE_FOLDER, StoreError, StoreReader,
    TOURNAMENT_FORMAT_FILE, TournamentStore,
};

use crate::class::is_a_class_folder;
use crate::migration;
use crate::{Competition, Error};

/// A folder's competition and its games, to read.
pub struct Results {
    pub(crate) dir: PathBuf,
    pub(crate) competition: Competition,
    reader: StoreReader,
    /// It is of an older format, and was converted only in memory.
    is_of_older_format: bool,
}

impl Results {
    /// `None` unless `dir` is a tournament's folder. Nothing is written there.
    pub fn read(dir: &Path) -> Result<Option<Self>, Error> {
        let state = dir.join(STATE_FOLDER);
        let Some(format_file) = migration::read_format_file(&state)? else {
            return Ok(None);
        };
        let reader = StoreReader::open(&state)?;
        let records = reader.records()?;
        let is_of_older_format = records.competition().is_none();
        let competition = match records
            .competition()
            .cloned()
            .map(serde_json::from_value::<Competition>)
        {
            Some(Ok(competition)) => Competition {
                records,
                ..competition
            },
            Some(Err(error)) => return Err(migration::damaged(&state, &error)),
            None if format_file.is_current() => return Ok(None),
            None => format_file.convert(&state)?,
        };
        if !competition
            .league
            .schedule()
            .fits(competition.teams().len())
        {
            return Err(StoreError::Damaged {
                path: state,
                cause: text!("store-teams-disagree"),
            }
            .into());
        }
        Ok(Some(Self {
            dir: dir.into(),
            competition,
            reader,
            is_of_older_format,
        }))
    }

    /// For a class's folder, which has no schedule.
    pub(crate) fn of_records(
        dir: &Path,
        reader: StoreReader,
        records: Records,
    ) -> Result<Self, Error> {
        let stored = serde_json::from_value(records.competition().cloned().unwrap_or_default());
        let competition =
            stored.map_err(|error| migration::damaged(&dir.join(STATE_FOLDER), &error))?;
        Ok(Self {
            dir: dir.into(),
            competition: Competition {
                records,
                ..competition
            },
            reader,
            is_of_older_format: false,
        })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn competition(&self) -> &Competition {
        &self.competition
    }

    pub fn reader(&self) -> &StoreReader {
        &self.reader
    }

    /// Of the games so far.
    pub fn standings(&self) -> Result<Standings, Error> {
        let mut scoreboard = Scoreboard::new(&self.competition.league, self.competition.teams());
        self.visit_results(|result| scoreboard.add(&result))?;
        let mut standings = scoreboard.standings();
        if let Some(earlier) = &self.competition.earlier_rows {
            standings.compare_with(earlier);
        }
        Ok(standings)
    }

    /// Every finished game, superseded or not.
    pub(crate) fn visit_results(&self, visit: impl FnMut(GameResult)) -> Result<(), StoreError> {
        if self.is_of_older_format {
            migration::visit_results(&self.reader, &self.competition, visit)
        } else {
            self.reader.visit_results(visit)
        }
    }

    pub(crate) fn copy_of(&self, fingerprint: &str) -> PathBuf {
        self.dir.join(STATE_FOLDER).join("files").join(fingerprint)
    }

    pub(crate) fn builds(&self) -> PathBuf {
        self.dir.join(STATE_FOLDER).join("builds")
    }

    pub(crate) fn memories(&self) -> PathBuf {
        self.dir.join(STATE_FOLDER).join("memory")
    }
}

/// A tournament's folder, held by its one writer.
pub struct TournamentFolder {
    pub(crate) results: Results,
    /// Workers show their running games through it.
    pub(crate) store: Arc<Mutex<TournamentStore>>,
}

impl TournamentFolder {
    /// Locks `dir`, and migrates it if it is of an older format. `choose` is given the competition that has begun there, and
    /// may refuse it. If none has begun, it returns the one to begin.
    pub(crate) fn open(
        dir: &Path,
        choose: impl FnOnce(Option<&Competition>) -> Result<Option<Competition>, Error>,
    ) -> Result<Self, Error> {
        let state = dir.join(STATE_FOLDER);
        if is_a_class_folder(dir) {
            return Err(Error::FolderInUse(dir.into()));
        }
        let store = TournamentStore::open(&state)?;
        let begun = Results::read(dir)?.filter(|results| results.competition.league.is_scheduled());
        if begun.is_none() && store.next_id()? > 1 {
            return Err(StoreError::OtherOwner(dir.into()).into());
        }
        let store = Arc::new(Mutex::new(store));
        let mut folder = match (choose(begun.as_ref().map(Results::competition))?, begun) {
            (_, Some(results)) => Self { results, store },
            (Some(mut competition), None) => {
                write_result(
                    &state.join(TOURNAMENT_FORMAT_FILE),
                    Ok(migration::current_format_file()),
                )?;
                competition.own_record();
                let changes = [vec![Record::StartOver], competition.records.all()].concat();
                let results = Results {
                    dir: dir.into(),
                    competition,
                    reader: StoreReader::open(&state)?,
                    is_of_older_format: false,
                };
                let folder = Self { results, store };
                folder.write(&changes)?;
                folder
            }
            (None, None) => return Err(Error::NoTournament(dir.into())),
        };
        if folder.results.is_of_older_format {
            folder.write(&[migration::records(&folder.results)?, folder.marks()?].concat())?;
            folder.results.is_of_older_format = false;
        }
        migration::remove_older_files(&state)?;
        Ok(folder)
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub(crate) fn competition_mut(&mut self) -> &mut Competition {
        &mut self.results.competition
    }

    /// Stores changes that have been applied in memory, in one transaction.
    pub(crate) fn write(&self, changes: &[Record]) -> Result<(), StoreError> {
        if changes.is_empty() {
            return Ok(());
        }
        self.store
            .lock()
            .expect("a panic ends the process")
            .write(changes)
    }

    /// The marks that the league, as it is in memory, gives the stored games and those of its playoff.
    pub(crate) fn marks(&self) -> Result<Vec<Record>, StoreError> {
        let league = &self.results.competition.league;
        let mut superseded = Vec::new();
        self.results.visit_results(|result| {
            superseded.extend(league.purpose(&result).is_none().then_some(result.id))
        })?;
        Ok(vec![
            Record::Marks(superseded, GameMark::Superseded),
            Record::Marks(league.playoff_ids().collect(), GameMark::Playoff),
        ])
    }

    /// Measures the built-in bots under its rules, once a program has to be placed among them.
    pub(crate) fn complete_scale(&mut self) -> Result<(), StoreError> {
        let competition = self.competition_mut();
        let has_shots = |team| {
            competition
                .shooting_of(team)
                .is_some_and(|shooting| shooting.shots.is_some())
        };
        if competition.scale.is_some() || !competition.records.present_teams().any(has_shots) {
            return Ok(());
        }
        competition.scale = Some(Scale::of(&competition.settings.rules));
        let record = competition.own_record();
        self.write(&[record])
    }
}

/// Writes a file whole or not at all.
pub fn write_result(path: &Path, content: io::Result<Vec<u8>>) -> Result<(), Error> {
    match content.and_then(|content| write_whole(path, &content, Readers::Usual)) {
        Err(cause) if is_held_open(&cause) && path.exists() => Err(Error::HeldOpen(path.into())),
        written => Ok(written.map_err(MachineFault::at(path))?),
    }
}
