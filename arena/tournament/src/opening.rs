//! From a tournament's file and its folder to a run that is ready to begin.

use std::collections::HashSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use battleship_building::{HandIn, SourceSummary};
use battleship_competition::{Competition, Error, Folder, Results};
use battleship_engine::Dice;
use battleship_files::ScratchFolder;
use battleship_games::{BotProgram, Conditions, MachineFault, unix_time};
use battleship_lang::{Text, text};
use battleship_protocol::name_key;
use battleship_ranking::{EarlierRow, Scale, Shard, Standings};
use battleship_running::{WantedGuard, sandbox_obstacle};
use battleship_store::{Entry, Found, Record, StoreError, Team, TeamId};

use crate::class_entries::ClassEntries;
use crate::entrants::Entrants;
use crate::intake::Comparison;
use crate::marking::Marking;
use crate::no_sandbox::sandbox_remedy;
use crate::tournament_file::Tournament;

/// A night's work for a cluster with a few hundred cores.
const MAX_TOTAL_GAMES: u64 = 100_000_000;

/// What the command line says about a run.
#[derive(Debug, Clone, Default)]
pub struct RunOptions {
    /// Play only this share of the games.
    pub shard: Option<Shard>,
    /// How many games at a time, if not as many as the machine can carry.
    pub jobs: Option<NonZero<usize>>,
    /// Take in changed, new and withdrawn teams, and more games.
    pub update: bool,
    /// Build and play these teams anew, though their files are the same.
    pub again: Vec<String>,
    /// Only build and check, in a temporary folder.
    pub dry_run: bool,
    /// Show each team's change from these.
    pub since: Option<Standings>,
}

pub(crate) struct Opened {
    pub(crate) folder: Folder,
    pub(crate) conditions: Conditions,
    pub(crate) readable: Vec<PathBuf>,
    /// Each with its team's name.
    pub(crate) commands: Vec<(String, BotProgram)>,
    pub(crate) has_programs: bool,
    pub(crate) warnings: Vec<Text>,
    /// The folder of a dry run. It is dropped last.
    _scratch: Option<ScratchFolder>,
}

pub(crate) fn open(
    tournament: &Tournament,
    class: Option<ClassEntries>,
    out: Option<&Path>,
    options: &RunOptions,
) -> Result<Opened, Error> {
    let of_shards = options
        .shard
        .and(class.as_ref())
        .map(|class| class.seed_of_shards);
    let first_seed = tournament.seed.or(of_shards);
    if options.shard.is_some() && first_seed.is_none() {
        return Err(text!("tournament-shard-without-seed").into());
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
    let earlier = Results::read(out)?;
    let earlier_marking = earlier
        .as_ref()
        .map(Marking::of)
        .transpose()?
        .unwrap_or_default();
    let has_begun_so = earlier_marking
        .scheme
        .is_some_and(|scheme| scheme.rewards_skill());
    if let Some(why) = tournament
        .why_marks_would_be_luck()
        .filter(|_| !has_begun_so)
    {
        return Err(why.into());
    }
    let entrants = Entrants::find(tournament, class, &earlier_marking, out)?;
    check_total_games(tournament, &entrants, earlier)?;
    if entrants.has_programs()
        && tournament.conditions.guard == WantedGuard::Sandbox
        && let Some(obstacle) = sandbox_obstacle()
    {
        return Err(text!("sandbox-impossible", remedy = sandbox_remedy(&obstacle)).into());
    }
    let again: Vec<String> = options
        .again
        .iter()
        .map(|typed| entrant_called(&entrants, typed))
        .collect::<Result<_, _>>()?;
    let mut folder = Folder::open(dir, |begun| match begun {
        Some(begun) => {
            check_goes_on(begun, tournament, &entrants, options.update, out).map(|()| None)
        }
        None => Ok(Some(Competition::new(
            tournament.settings(first_seed.unwrap_or_else(|| Dice::unseeded().seed())),
        ))),
    })?;

    let competition = folder.results().competition();
    let is_new = !competition.league().is_scheduled();
    let old_teams = competition.teams().to_vec();
    let comparison = Comparison::of(competition, &entrants.all);
    let mut warnings = entrants.warnings.clone();
    warnings.extend(tournament.why_marks_would_be_luck());
    if !is_new {
        warnings.extend(comparison.describe(options.update));
        warnings.extend(again.iter().map(|name| text!("team-anew", name)));
    }
    for name in &again {
        if let Some(&Team {
            entry: Entry::Submission(submission),
            ..
        }) = comparison.team_called(name)
        {
            folder.forget_build(submission)?;
        }
    }
    let competition = folder.competition_mut();
    competition.settings = tournament.settings(competition.settings.seed);
    competition.earlier_rows = options
        .since
        .as_ref()
        .map(|since| since.rows.iter().map(EarlierRow::of).collect());
    competition.marking = serde_json::json!(entrants.marking);
    competition.scale = competition
        .scale
        .take()
        .or_else(|| Scale::of_a_preset(&competition.settings.rules));
    competition.teachers_starter = tournament.class_keys.starter.as_deref().and_then(code_of);
    competition.own_paths = tournament.own_paths([dir, out]);
    let mut changes =
        comparison.take_in(competition, is_new || options.update, &again, unix_time());
    changes.push(competition.own_record());
    changes.extend(games_under_new_names(folder.results(), &old_teams)?);
    entrants.keep_copies(folder.results())?;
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
    Ok(Opened {
        folder,
        conditions,
        readable: tournament.readable.clone(),
        has_programs: entrants.has_programs(),
        commands: entrants.commands,
        warnings,
        _scratch: scratch,
    })
}

/// `None` if it cannot be read, which the kit's download then says.
fn code_of(starter: &Path) -> Option<[u8; 32]> {
    SourceSummary::of(&HandIn::open(starter).ok()?, None)
        .ok()?
        .code
}

/// Lists and replays show the names that are stored with each game.
fn games_under_new_names(results: &Results, old_teams: &[Team]) -> Result<Vec<Record>, StoreError> {
    let records = &results.competition().records;
    let renamed: HashSet<TeamId> = old_teams
        .iter()
        .filter(|old| old.name != records[old.id].name)
        .map(|old| old.id)
        .collect();
    let mut theirs = Vec::new();
    if !renamed.is_empty() {
        results.visit_results(|game| {
            theirs.extend(
                [game.teams.first, game.teams.second]
                    .iter()
                    .any(|team| renamed.contains(team))
                    .then_some(game),
            )
        })?;
    }
    let mut changes = Vec::new();
    for game in theirs {
        if let Some(Found::Finished(mut stored)) = results.reader().find(game.id)? {
            stored
                .game
                .rename(game.teams.map(|team| records[team].name.clone()));
            changes.push(Record::Game(stored));
        }
    }
    Ok(changes)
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
    inputs.find(is_inside).map_or(Ok(()), |input| {
        Err(text!("tournament-input-in-results", path = input).into())
    })
}

fn check_total_games(
    tournament: &Tournament,
    entrants: &Entrants,
    earlier: Option<Results>,
) -> Result<(), Text> {
    let total = |teams: usize, games_per_pair: u64| {
        (teams * teams.saturating_sub(1) / 2) as u64 * games_per_pair
    };
    let found = total(entrants.all.len(), tournament.games_per_pair);
    // One that has begun goes on, however large it is.
    let has_begun = |begun: Results| {
        found
            <= total(
                begun.competition().teams().len(),
                begun.competition().settings.games_per_pair,
            )
    };
    if found > MAX_TOTAL_GAMES && !earlier.is_some_and(has_begun) {
        return Err(text!(
            "tournament-too-many-games",
            found,
            most = MAX_TOTAL_GAMES
        ));
    }
    Ok(())
}

/// Without a `seed` in its file, a tournament keeps the one that it began with.
fn check_goes_on(
    begun: &Competition,
    tournament: &Tournament,
    entrants: &Entrants,
    is_update: bool,
    out: &Path,
) -> Result<(), Error> {
    let wanted = tournament.settings(tournament.seed.unwrap_or(begun.settings.seed));
    let games_so_far = begun.settings.games_per_pair;
    let had_more_games =
        (games_so_far > wanted.games_per_pair).then(|| text!("difference-more-games"));
    let what = match begun.settings.other_games(&wanted).or(had_more_games) {
        Some(what) => return Err(text!("tournament-settings-changed", folder = out, what).into()),
        None if is_update => return Ok(()),
        None if games_so_far < wanted.games_per_pair => text!("difference-fewer-games"),
        None if Comparison::of(begun, &entrants.all).has_other_tables() => text!("difference-bots"),
        None => return Ok(()),
    };
    Err(Error::needs_update(out, what))
}

/// The name of the entrant that a teacher has typed.
fn entrant_called(entrants: &Entrants, typed: &str) -> Result<String, Text> {
    let names: Vec<&str> = entrants
        .all
        .iter()
        .map(|entrant| entrant.name.as_str())
        .collect();
    let found = names
        .iter()
        .find(|name| **name == typed)
        .or_else(|| names.iter().find(|name| name_key(name) == name_key(typed)));
    found.map(|name| name.to_string()).ok_or_else(|| {
        text!(
            "tournament-no-such-team",
            name = typed,
            teams = names.join(", ")
        )
    })
}
