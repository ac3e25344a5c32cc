//! Tournament folders of formats 1 and 2. Those had the competition in `tournament.json`, a file for each hand-in in
//! `hand-ins/`, and `since.json`. Their games know their teams only by name.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::BySide;
use battleship_files::{Readers, remove_tree, write_whole};
use battleship_findings::{BuildReport, Finding};
use battleship_games::MachineFault;
use battleship_lang::{Text, text};
use battleship_protocol::Conventions;
use battleship_ranking::League;
use battleship_store::{
    Build, BuildOutcome, Check, ContestantId, Corrections, Entry, GameResult, Listing, Measure,
    Owner, Record, Source, StoreError, StoreReader, Submission, TOURNAMENT_FORMAT_FILE, Team,
    TeamId,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::competition::Competition;
use crate::error::Error;

const FORMAT: i32 = 4;
/// From this format on, the competition is in the store. Format 4 added its students, and builds that remake others.
const FIRST_WITH_RECORDS: i32 = 3;
const HAND_INS: &str = "hand-ins";
const SINCE: &str = "since.json";

#[derive(Deserialize)]
pub(crate) struct FormatFile {
    format: i32,
    /// Empty in the current format.
    #[serde(flatten)]
    rest: Value,
}

/// Three lists with an entry for each team.
#[derive(Deserialize)]
struct TeamLists {
    names: Vec<String>,
    /// Its `[[bot]]` table, or null.
    bots: Vec<Value>,
    /// Format 1 lacks this one.
    #[serde(default)]
    teams: Vec<TeamState>,
}

#[derive(Clone, Default, Deserialize)]
struct TeamState {
    fingerprint: Option<String>,
    is_withdrawn: bool,
}

#[derive(Deserialize)]
struct HandInFile {
    story: Vec<Text>,
    log: String,
    findings: Vec<Finding>,
    program: Option<ProgramFile>,
    forfeited_its_check: bool,
    output: String,
    shots: Vec<u32>,
}

#[derive(Deserialize)]
struct ProgramFile {
    folder: PathBuf,
    command: Vec<String>,
    #[serde(flatten)]
    conventions: Conventions,
}

pub(crate) fn current_format_file() -> Vec<u8> {
    json!({ "format": FORMAT }).to_string().into()
}

/// `None` unless `state` belongs to a tournament.
pub(crate) fn read_format_file(state: &Path) -> Result<Option<FormatFile>, Error> {
    let path = state.join(TOURNAMENT_FORMAT_FILE);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other.map_err(MachineFault::at(&path))?,
    };
    match serde_json::from_slice::<FormatFile>(&bytes) {
        Ok(file) if file.format > FORMAT => Err(StoreError::Newer {
            path,
            version: file.format,
        }
        .into()),
        Ok(file) => Ok(Some(file)),
        Err(error) => Err(damaged(&path, &error)),
    }
}

pub fn damaged(path: &Path, error: &serde_json::Error) -> Error {
    StoreError::Damaged {
        path: path.into(),
        cause: text!("store-unreadable", error = error.to_string()),
    }
    .into()
}

impl FormatFile {
    pub(crate) fn has_records(&self) -> bool {
        self.format >= FIRST_WITH_RECORDS
    }

    fn is_current(&self) -> bool {
        self.format == FORMAT
    }

    pub(crate) fn convert(&self, state: &Path) -> Result<Competition, Error> {
        self.try_to_convert(state)
            .map_err(|error| damaged(&state.join(TOURNAMENT_FORMAT_FILE), &error))
    }

    fn try_to_convert(&self, state: &Path) -> serde_json::Result<Competition> {
        let mut competition = Competition::new(Deserialize::deserialize(&self.rest)?);
        let TeamLists {
            names,
            bots,
            mut teams,
        } = TeamLists::deserialize(&self.rest)?;
        if self.format == 1 {
            let all = vec![true; names.len()];
            competition
                .league
                .update(&all, &all, competition.settings.games_per_pair);
            teams = vec![TeamState::default(); names.len()];
        } else {
            competition.league = League::deserialize(&self.rest)?;
        }
        competition.earlier_rows = read_json(&state.join(SINCE));
        for (((name, table), team), id) in names.into_iter().zip(bots).zip(teams).zip(0..) {
            let id = TeamId(id);
            let (entry, contestant) = match Option::<Level>::deserialize(&table["builtin"])? {
                Some(level) => (Entry::BuiltIn(level), ContestantId::BuiltIn(level)),
                None => convert_program(&mut competition, id, &table, team.fingerprint, state)?,
            };
            let scheduled = competition
                .league
                .schedule()
                .plays(id)
                .then_some(contestant);
            competition.apply(Record::Team(Team {
                id,
                name,
                entry,
                is_withdrawn: team.is_withdrawn,
                scheduled,
                owner: Owner::default(),
            }));
        }
        competition.own_record();
        Ok(competition)
    }
}

fn convert_program(
    competition: &mut Competition,
    team: TeamId,
    table: &Value,
    fingerprint: Option<String>,
    state: &Path,
) -> serde_json::Result<(Entry, ContestantId)> {
    let source = match table["program"].as_str() {
        _ if table.is_null() => Source::Class,
        Some(path) => Source::Program(path.into()),
        None => Source::Command(Deserialize::deserialize(table)?),
    };
    let submission = competition.records.next_submission_id();
    let id = competition.records.next_build_id();
    let mut build = Build {
        id,
        submission,
        toolchain: None,
        report: BuildReport::default(),
        outcome: BuildOutcome::Failed,
        remakes: None,
    };
    let file = fingerprint
        .as_ref()
        .and_then(|name| read_json(&state.join(HAND_INS).join(format!("{name}.json"))));
    match file {
        _ if matches!(source, Source::Command(_)) => build.outcome = BuildOutcome::RunsInPlace,
        Some(file) => convert_hand_in(competition, &mut build, file),
        // No such folder is there, so it is built again.
        None if competition.league.schedule().plays(team) => {
            build.outcome = BuildOutcome::Built {
                folder: "lost".into(),
                dialect: None,
                tokens: None,
            };
        }
        None => {}
    }
    competition.apply(Record::Submission(Submission {
        id: submission,
        team,
        received: None,
        source,
        fingerprint,
        lone_file: None,
        corrections: Corrections::default(),
    }));
    competition.apply(Record::Build(build.into()));
    Ok((Entry::Submission(submission), ContestantId::Build(id)))
}

/// The findings of its build and of its check are one list there, which stays with the check.
fn convert_hand_in(competition: &mut Competition, build: &mut Build, file: HandInFile) {
    let mut conventions = Conventions::chosen(None, None);
    build.report = BuildReport {
        worded_story: file.story,
        log: file.log,
        ..BuildReport::default()
    };
    if let Some(program) = file.program {
        conventions = program.conventions;
        build.report.command = program.command;
        build.outcome = BuildOutcome::Built {
            folder: program.folder,
            dialect: Some(conventions.dialect),
            tokens: Some(conventions.tokens),
        };
    }
    let forfeit_output = file.forfeited_its_check.then_some(file.output);
    competition.apply(Record::Check(Check {
        build: build.id,
        conventions,
        findings: file.findings,
        forfeit_output,
        forfeited_game: None,
    }));
    // Measuring stopped early only for a program that forfeited every game.
    let has_forfeited = (file.shots.len() as u64) < competition.settings.fleets;
    for (fleet, shots) in (0..).zip(file.shots) {
        competition.apply(Record::Measure(Measure {
            build: build.id,
            fleet,
            shots,
            luck: 0.0,
            time: Duration::ZERO,
            has_forfeited,
            remarks: None,
            game: None,
        }));
    }
}

/// A file that is damaged is as good as none, as it was then.
fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn visit_results(
    reader: &StoreReader,
    competition: &Competition,
    mut visit: impl FnMut(GameResult),
) -> Result<(), StoreError> {
    let ids: HashMap<&String, TeamId> = competition
        .teams()
        .iter()
        .map(|team| (&team.name, team.id))
        .collect();
    reader.visit(Listing::FINISHED, |game| {
        if let (Some(&first), Some(&second), Some(ending)) = (
            ids.get(&game.names.first),
            ids.get(&game.names.second),
            game.ending,
        ) {
            visit(GameResult {
                id: game.id,
                teams: BySide::new(first, second),
                ending,
            });
        }
    })
}

/// The store must have the competition by now. The format changes last, so a run that is killed here is finished by the next.
pub(crate) fn remove_older_files(state: &Path) -> Result<(), Error> {
    if read_format_file(state)?.is_some_and(|file| !file.is_current()) {
        let replaced = [HAND_INS, SINCE]
            .iter()
            .try_for_each(|name| remove_tree(&state.join(name)))
            .and_then(|()| {
                write_whole(
                    &state.join(TOURNAMENT_FORMAT_FILE),
                    &current_format_file(),
                    Readers::Usual,
                )
            });
        replaced.map_err(MachineFault::at(state))?;
    }
    Ok(())
}
