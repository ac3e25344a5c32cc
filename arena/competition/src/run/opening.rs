//! From a tournament's file and its folder to a run that is ready to begin.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use battleship_engine::Side;
use battleship_files::{ScratchFolder, remove_tree};
use battleship_findings::Finding;
use battleship_games::{Capacity, MachineFault, cores, unix_time};
use battleship_lang::text;
use battleship_protocol::name_key;
use battleship_ranking::{EarlierRow, Scale};
use battleship_running::{WantedGuard, sandbox_obstacle};
use battleship_store::{Build, BuildOutcome, Team, TeamId};

use super::{Run, RunOptions};
use crate::entrants::Entrants;
use crate::plan::{Plan, PlanOptions};
use crate::scheduling::SecondChances;
use crate::settings::Settings;
use crate::worker::Workers;
use crate::{Competition, Error, Results, Tournament, TournamentFolder};

/// A night's work for a cluster with a few hundred cores.
const MAX_TOTAL_GAMES: u64 = 100_000_000;

impl Run {
    /// Checks all that can be checked before anything is built, and stores the teams and their submissions.
    pub fn open(
        tournament: &Tournament,
        out: Option<&Path>,
        options: RunOptions,
    ) -> Result<Self, Error> {
        if options.shard.is_some() && tournament.seed.is_none() {
            return Err(Error::ShardWithoutSeed);
        }
        let scratch = (options.dry_run || out.is_none())
            .then(ScratchFolder::new)
            .transpose()
            .map_err(MachineFault::in_temporary_folder)?;
        let dir = scratch
            .as_ref()
            .map(ScratchFolder::path)
            .or(out)
            .expect("a run without a folder gets a temporary one");
        let out = out.unwrap_or(dir);
        check_inputs(tournament, out)?;
        let entrants = Entrants::find(tournament, out)?;
        check_total_games(tournament, &entrants, out)?;
        if entrants.has_programs()
            && tournament.conditions.guard == WantedGuard::Sandbox
            && let Some(obstacle) = sandbox_obstacle()
        {
            return Err(Error::NoSandbox(obstacle));
        }
        let again: Vec<String> = options
            .again
            .iter()
            .map(|typed| entrant_called(&entrants, typed))
            .collect::<Result<_, _>>()?;
        let mut folder = TournamentFolder::open(dir, |begun| match begun {
            Some(begun) => {
                check_goes_on(begun, tournament, &entrants, options.update, out).map(|()| None)
            }
            None => Ok(Some(Competition::new(Settings::of(tournament, None)))),
        })?;

        let is_new = !folder.results.competition.league.is_scheduled();
        let mut warnings = entrants.warnings.clone();
        if !is_new {
            warnings.extend(
                folder
                    .results
                    .competition
                    .describe_changes(&entrants.all, options.update),
            );
            warnings.extend(again.iter().map(|name| text!("team-anew", name)));
            again
                .iter()
                .try_for_each(|name| forget_build(&folder.results, name))?;
        }
        let competition = folder.competition_mut();
        competition.settings = Settings::of(tournament, Some(&competition.settings));
        competition.earlier_rows = options
            .since
            .map(|since| since.rows.iter().map(EarlierRow::of).collect());
        competition.marking = entrants.marking.clone();
        competition.scale = competition
            .scale
            .take()
            .or_else(|| Scale::of_a_preset(&competition.settings.rules));
        competition.own_paths = own_paths(tournament, [dir, out]);
        let mut changes = competition.complete_submissions(&entrants.all);
        changes.extend(competition.refresh_owners(&entrants.all));
        if is_new || options.update {
            changes.extend(competition.take_in(&entrants.all, &again, unix_time()));
        }
        changes.push(competition.own_record());
        entrants.keep_copies(&folder.results)?;
        folder.write(&changes)?;

        let mut conditions = tournament.conditions.clone();
        conditions.secrets.extend(
            entrants
                .secrets
                .iter()
                .cloned()
                .chain([dir.into()])
                .chain(out.exists().then(|| out.into())),
        );
        let programs_per_game = if entrants.has_programs() { 2 } else { 0 };
        let capacity = options.jobs.map_or_else(
            || Capacity::for_games(&conditions, programs_per_game),
            |jobs| Capacity::fixed(jobs.get()),
        );
        let conditions = conditions.for_jobs(options.jobs.map_or(1, |jobs| jobs.get()));
        let mut workers = Workers::new(conditions, tournament.readable.clone(), entrants.commands);
        warnings.extend(workers.prepare(&folder.results)?);

        let results = &folder.results;
        let second_chances = second_chances(results, options.shard.is_none() || options.update)?;
        let builds = results
            .competition
            .records
            .present_teams()
            .filter_map(|team| Some((team, results.competition.records.build_of(team)?)));
        let stale = builds.filter(|(team, build)| {
            is_stale(results, team, build, &workers.toolchain, &second_chances)
        });
        let stale = stale.map(|(_, build)| build.id).collect();
        let plan = Plan::new(PlanOptions {
            shard: options.shard,
            is_dry_run: options.dry_run,
            most_builds: cores(),
            stale,
            second_chances,
        });
        Ok(Self {
            folder,
            plan,
            workers,
            capacity: Some(capacity),
            warnings,
            _scratch: scratch,
        })
    }
}

/// A run replaces what is in these folders of its `--out`.
fn check_inputs(tournament: &Tournament, out: &Path) -> Result<(), Error> {
    let written: Vec<PathBuf> = ["sources", "gradebook"]
        .iter()
        .filter_map(|name| dunce::canonicalize(out.join(name)).ok())
        .collect();
    let is_inside = |input: &&PathBuf| {
        dunce::canonicalize(input)
            .is_ok_and(|input| written.iter().any(|folder| input.starts_with(folder)))
    };
    let mut inputs = tournament.submissions.iter().chain(&tournament.roster);
    inputs
        .find(is_inside)
        .map_or(Ok(()), |input| Err(Error::InTheResults(input.clone())))
}

/// The folders of this run that a program or a compiler may come to print.
pub(crate) fn own_paths(tournament: &Tournament, results: [&Path; 2]) -> Vec<String> {
    let file_folders = tournament
        .conditions
        .secrets
        .iter()
        .filter_map(|file| file.parent());
    let named = tournament
        .submissions
        .iter()
        .chain(&tournament.readable)
        .map(PathBuf::as_path);
    let home = std::env::home_dir();
    let paths = file_folders
        .chain(named)
        .chain(results)
        .chain(home.as_deref());
    paths
        .filter_map(|path| Some(dunce::canonicalize(path).ok()?.to_string_lossy().into()))
        .collect()
}

fn check_total_games(
    tournament: &Tournament,
    entrants: &Entrants,
    out: &Path,
) -> Result<(), Error> {
    let total = |teams: usize, games_per_pair: u64| {
        (teams * teams.saturating_sub(1) / 2) as u64 * games_per_pair
    };
    let found = total(entrants.all.len(), tournament.games_per_pair);
    // One that has begun goes on, however large it is.
    let has_begun = |Results { competition, .. }: Results| {
        found
            <= total(
                competition.teams().len(),
                competition.settings.games_per_pair,
            )
    };
    if found > MAX_TOTAL_GAMES && !Results::read(out)?.is_some_and(has_begun) {
        return Err(Error::TooManyGames {
            found,
            most: MAX_TOTAL_GAMES,
        });
    }
    Ok(())
}

fn check_goes_on(
    begun: &Competition,
    tournament: &Tournament,
    entrants: &Entrants,
    is_update: bool,
    out: &Path,
) -> Result<(), Error> {
    let wanted = Settings::of(tournament, Some(&begun.settings));
    let games_so_far = begun.settings.games_per_pair;
    let had_more_games =
        (games_so_far > wanted.games_per_pair).then(|| text!("difference-more-games"));
    let what = match begun.settings.other_games(&wanted).or(had_more_games) {
        Some(what) => {
            return Err(Error::Changed {
                folder: out.into(),
                what,
            });
        }
        None if is_update => return Ok(()),
        None if games_so_far < wanted.games_per_pair => text!("difference-fewer-games"),
        None if begun.has_other_tables(&entrants.all) => text!("difference-bots"),
        None => return Ok(()),
    };
    Err(Error::NeedsUpdate {
        folder: out.into(),
        what,
    })
}

/// The name of the entrant that a teacher has typed.
fn entrant_called(entrants: &Entrants, typed: &str) -> Result<String, Error> {
    let names = || entrants.all.iter().map(|entrant| entrant.name.clone());
    let found = names()
        .find(|name| name == typed)
        .or_else(|| names().find(|name| name_key(name) == name_key(typed)));
    found.ok_or_else(|| Error::NoSuchTeam {
        name: typed.into(),
        teams: names().collect(),
    })
}

/// Removes what was made of a team's files, so that the builder does not find it.
fn forget_build(results: &Results, name: &str) -> Result<(), MachineFault> {
    let build = results
        .competition
        .team_named(name)
        .and_then(|team| results.competition.records.build_of(team));
    // The folder is `HASH/files`.
    if let Some(Build {
        outcome: BuildOutcome::Built { folder, .. },
        ..
    }) = build
        && let Some(hash) = folder.parent().and_then(Path::file_name)
    {
        let cached = results.builds().join(hash);
        remove_tree(&cached).map_err(MachineFault::at(&cached))?;
    }
    Ok(())
}

/// Whether a team's latest build has to be made again.
fn is_stale(
    results: &Results,
    team: &Team,
    build: &Build,
    toolchain: &str,
    second_chances: &SecondChances,
) -> bool {
    let competition = &results.competition;
    let has_a_copy = competition.records[build.submission]
        .fingerprint
        .as_ref()
        .is_some_and(|name| results.copy_of(name).is_dir());
    let has_other_toolchain = build.toolchain.as_ref().is_some_and(|old| old != toolchain);
    let may_be_mended = second_chances.are_given && competition.lacks_something(build.id);
    match &build.outcome {
        BuildOutcome::RunsInPlace => second_chances.lacked_in_games.contains(&team.id),
        BuildOutcome::Failed => {
            has_a_copy && (may_be_mended || (has_other_toolchain && second_chances.are_given))
        }
        BuildOutcome::Built { folder, .. } => {
            !results.builds().join(folder).is_dir()
                || (has_a_copy && (may_be_mended || has_other_toolchain))
        }
    }
}

fn second_chances(results: &Results, are_given: bool) -> Result<SecondChances, Error> {
    let records = &results.competition.records;
    let with_outcome = |outcome: BuildOutcome| -> HashSet<TeamId> {
        let teams = records.present_teams().filter(|team| {
            records
                .build_of(team)
                .is_some_and(|build| build.outcome == outcome)
        });
        teams.map(|team| team.id).collect()
    };
    let commands = with_outcome(BuildOutcome::RunsInPlace);
    let mut lacked = HashSet::new();
    let mut did_not = HashSet::new();
    if are_given && !commands.is_empty() {
        results.visit_league_remarks(|result, remarks| {
            for side in Side::BOTH
                .into_iter()
                .filter(|&side| commands.contains(&result.teams[side]))
            {
                let shows_a_lack = remarks[side]
                    .findings
                    .iter()
                    .any(Finding::is_a_lack_of_the_machine);
                match remarks[side].forfeit {
                    Some(_) if shows_a_lack => _ = lacked.insert(result.teams[side]),
                    // A win by forfeit shows little of the winner.
                    None if remarks[side.other()].forfeit.is_some() => {}
                    _ => _ = did_not.insert(result.teams[side]),
                }
            }
        })?;
    }
    Ok(SecondChances {
        are_given,
        lacked_in_games: &lacked - &did_not,
        were_not_built: with_outcome(BuildOutcome::Failed),
    })
}
