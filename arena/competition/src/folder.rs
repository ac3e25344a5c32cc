//! A tournament's `--out` folder, or a class's. Its `.battleship/` has the store, and beside it:
//!
//! | | |
//! |---|---|
//! | `files/HASH/` | the copy of each hand-in |
//! | `builds/HASH/` | what was made of it |
//! | `memory/` | what programs remember during a series |
//! | `tournament.json`, or `class.json` | the folder's format |

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use battleship_building::HandIn;
use battleship_engine::BySide;
use battleship_files::{Readers, write_whole};
use battleship_games::{BotProgram, MachineFault};
use battleship_lang::text;
use battleship_mailbox::is_held_open;
use battleship_protocol::Conventions;
use battleship_ranking::{Scoreboard, Standings};
use battleship_running::{Home, Program};
use battleship_store::{BuildId, BuildOutcome};
use battleship_store::{
    GameMark, GameResult, Purpose, Record, Records, Remarks, STATE_FOLDER, StoreError, StoreReader,
    SubmissionId, TOURNAMENT_FORMAT_FILE, TournamentStore,
};

use crate::competition::Competition;
use crate::error::Error;
use crate::migration;

/// In a class's `.battleship/`. It holds the folder's format.
pub const CLASS_FORMAT_FILE: &str = "class.json";

pub fn is_a_class_folder(dir: &Path) -> bool {
    dir.join(STATE_FOLDER).join(CLASS_FORMAT_FILE).exists()
}

/// Where the competition in `dir` keeps the hand-in with this `fingerprint`.
pub fn copy_of(dir: &Path, fingerprint: &str) -> PathBuf {
    dir.join(STATE_FOLDER).join("files").join(fingerprint)
}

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
            None if format_file.has_records() => return Ok(None),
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
    pub fn of_records(dir: &Path, reader: StoreReader, records: Records) -> Result<Self, Error> {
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

    /// The standings after the games so far.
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
    pub fn visit_results(&self, visit: impl FnMut(GameResult)) -> Result<(), StoreError> {
        if self.is_of_older_format {
            migration::visit_results(&self.reader, &self.competition, visit)
        } else {
            self.reader.visit_results(visit)
        }
    }

    /// What was noted in each game that counts for the standings.
    pub(crate) fn visit_league_remarks(
        &self,
        mut visit: impl FnMut(GameResult, BySide<Remarks>),
    ) -> Result<(), StoreError> {
        self.reader.visit_remarks(|result, remarks| {
            if self.competition.league.purpose(&result) == Some(Purpose::League) {
                visit(result, remarks);
            }
        })
    }

    /// For a reader, which applies in memory what a writer would store.
    pub fn competition_mut(&mut self) -> &mut Competition {
        &mut self.competition
    }

    /// `None` for a command, and for a hand-in that could not be opened.
    pub fn copy_of(&self, submission: SubmissionId) -> Option<PathBuf> {
        Some(copy_of(
            &self.dir,
            self.competition.records[submission].fingerprint.as_ref()?,
        ))
        .filter(|copy| copy.is_dir())
    }

    pub(crate) fn has_a_copy(&self, submission: SubmissionId) -> bool {
        self.copy_of(submission).is_some()
    }

    pub fn files_of(&self, submission: SubmissionId) -> Result<Option<HandIn>, MachineFault> {
        self.copy_of(submission)
            .map(|copy| HandIn::of_copy(&copy, None).map_err(MachineFault::at(&copy)))
            .transpose()
    }

    /// How to run what a build has made. `None` if it has failed, or is of a command. It may also read `readable`.
    pub fn built_program(
        &self,
        build: BuildId,
        readable: &[PathBuf],
    ) -> Result<Option<BotProgram>, MachineFault> {
        let records = &self.competition.records;
        let made = records.made_for(build);
        let BuildOutcome::Built {
            folder,
            dialect,
            tokens,
        } = &made.outcome
        else {
            return Ok(None);
        };
        let folder = self.builds().join(folder);
        let home = Home::Own(dunce::canonicalize(&folder).map_err(MachineFault::at(&folder))?);
        let checked = records.check_of(build).map(|check| check.conventions);
        Ok(Some(BotProgram {
            launch: Program {
                command: made.report.command.clone(),
                home,
                readable: readable.into(),
                is_trusted: false,
            },
            conventions: checked.unwrap_or(Conventions::chosen(*dialect, *tokens)),
        }))
    }

    pub(crate) fn builds(&self) -> PathBuf {
        self.dir.join(STATE_FOLDER).join("builds")
    }

    pub(crate) fn memories(&self) -> PathBuf {
        self.dir.join(STATE_FOLDER).join("memory")
    }
}

/// A competition's folder, held by its one writer.
pub struct Folder {
    pub(crate) results: Results,
    /// Workers show their running games through it.
    pub(crate) store: Arc<Mutex<TournamentStore>>,
}

impl Folder {
    /// Locks `dir`, and migrates it if it is of an older format. `choose` is given the competition that has begun there, and
    /// may refuse it. If none has begun, it returns the one to begin.
    pub fn open(
        dir: &Path,
        choose: impl FnOnce(Option<&Competition>) -> Result<Option<Competition>, Error>,
    ) -> Result<Self, Error> {
        let state = dir.join(STATE_FOLDER);
        if is_a_class_folder(dir) {
            return Err(Error::folder_in_use(dir));
        }
        let store = TournamentStore::open(&state)?;
        let begun = Results::read(dir)?.filter(|results| results.competition.league.is_scheduled());
        if begun.is_none() && store.next_id()? > 1 {
            return Err(StoreError::OtherWriter(dir.into()).into());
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
            (None, None) => return Err(Error::no_tournament(dir)),
        };
        if folder.results.is_of_older_format {
            folder.write(&[folder.converted_records()?, folder.marks()?].concat())?;
            folder.results.is_of_older_format = false;
        }
        migration::remove_older_files(&state)?;
        Ok(folder)
    }

    /// For a class. The `store` must have been opened before the `results` were read.
    pub fn holding(store: TournamentStore, results: Results) -> Self {
        Self {
            results,
            store: Arc::new(Mutex::new(store)),
        }
    }

    /// All that the store lacks of a competition that was converted in memory.
    fn converted_records(&self) -> Result<Vec<Record>, StoreError> {
        let competition = &self.results.competition;
        let mut records = competition.records.all();
        self.results.visit_results(|result| {
            records.push(Record::Pairing(competition.pairing_of(&result)))
        })?;
        Ok(records)
    }

    pub(crate) fn next_game_id(&self) -> Result<u64, StoreError> {
        self.store
            .lock()
            .expect("a panic ends the process")
            .next_id()
    }

    /// Stores the `records` in one transaction, and only then applies them.
    pub fn commit(&mut self, records: &[Record]) -> Result<(), StoreError> {
        self.write(records)?;
        records
            .iter()
            .for_each(|record| self.results.competition.records.apply(record));
        Ok(())
    }

    pub fn results_mut(&mut self) -> &mut Results {
        &mut self.results
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn competition_mut(&mut self) -> &mut Competition {
        &mut self.results.competition
    }

    /// Stores changes that have been applied in memory, in one transaction.
    pub fn write(&self, changes: &[Record]) -> Result<(), StoreError> {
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
}

/// Writes a file whole or not at all.
pub fn write_result(path: &Path, content: io::Result<Vec<u8>>) -> Result<(), Error> {
    match content.and_then(|content| write_whole(path, &content, Readers::Usual)) {
        Err(cause) if is_held_open(&cause) && path.exists() => {
            Err(text!("results-held-open", file = path).into())
        }
        written => Ok(written.map_err(MachineFault::at(path))?),
    }
}
