//! A version's files and games, which are read from the disk. Only what is quick is asked of the class's own thread.

use std::collections::{BTreeMap, HashMap};

use battleship_building::HandIn;
use battleship_competition::TeamFacts;
use battleship_engine::{BySide, Ending, Reason};
use battleship_games::MachineFault;
use battleship_ranking::{Performance, Tally};
use battleship_store::{
    BuildId, Found, LadderGame, STATE_FOLDER, StoreError, StoreReader, StoredGame, TeamId,
};
use battleship_tournament::{AssessedTeam, TeamReport};

use crate::class::{Ask, Class};
use crate::refusal::Refusal;
use crate::views::{Page, row, shooting};

const GAMES_REVIEWED: usize = 30;
/// Of one version. More would only make its page slow.
const GAMES_COUNTED: usize = 1000;

pub struct ListedLadderGame {
    pub id: u64,
    pub names: BySide<String>,
    pub ending: Ending,
}

pub fn files(class: &impl Ask, team: TeamId, number: usize) -> Result<HandIn, Refusal> {
    let copy = class.ask(move |class| {
        let version = class.register.version_of(team, number)?;
        (class.results().copy_of(version))
            .filter(|_| class.register.versions[version.0].has_files())
            .ok_or(Refusal::NoSuchThing)
    })?;
    Ok(HandIn::of_copy(&copy, None).map_err(MachineFault::at(&copy))?)
}

/// Of the version that a team plays with, the newest first.
pub fn list(class: &Class, team: TeamId, page: usize) -> Result<Page<ListedLadderGame>, Refusal> {
    let records = class.records();
    let build = records
        .build_of(records.teams().get(team.0).ok_or(Refusal::NoSuchThing)?)
        .map(|build| build.id);
    let games = class.results().reader().ladder_games(
        team,
        build,
        Page::<LadderGame>::items_up_to(page),
    )?;
    let listed = |LadderGame { result, .. }| ListedLadderGame {
        id: result.id,
        names: result.teams.map(|team| name_of(class, team)),
        ending: result.ending,
    };
    Ok(Page::of(games.into_iter().map(listed), page))
}

/// Under its teams' names of today, and with those teams.
pub fn game(class: &Class, id: u64) -> Result<(StoredGame, BySide<TeamId>), Refusal> {
    read(class.results().reader(), id, &|team| name_of(class, team))?.ok_or(Refusal::NoSuchThing)
}

/// All that a version's own page shows.
pub fn report(class: &impl Ask, team: TeamId, number: usize) -> Result<TeamReport, Refusal> {
    let (mut report, build, names) = class.ask(move |class| {
        let (report, build) = report_without_games(class, team, number)?;
        Ok((
            report,
            build,
            Vec::from_iter(class.records().teams().iter().map(|team| team.name.clone())),
        ))
    })?;
    let reader = StoreReader::open(&class.dir().join(STATE_FOLDER))?;
    let games = reader.ladder_games(team, Some(build), GAMES_COUNTED)?;
    add_games(&mut report, &reader, &games, &|team| {
        names.get(team.0).cloned().unwrap_or_default()
    })?;
    Ok(report)
}

fn name_of(class: &Class, team: TeamId) -> String {
    crate::views::name_of(class, team).unwrap_or_default()
}

fn report_without_games(
    class: &Class,
    team: TeamId,
    number: usize,
) -> Result<(TeamReport, BuildId), Refusal> {
    let version = class.register.version_of(team, number)?;
    let competition = class.competition();
    let build = competition
        .records
        .latest_build(version)
        .ok_or(Refusal::NoSuchThing)?
        .id;
    let shooting = shooting(class, version).map(|(shooting, _)| shooting);
    let facts = TeamFacts {
        shooting,
        ..competition.facts_of(&competition.records[team], version, Some(build))
    };
    let report = TeamReport {
        team: AssessedTeam {
            facts,
            performance: Performance::default(),
            mark: None,
            recipients: Vec::new(),
        },
        row: row(class, team)
            .filter(|_| class.register.chosen(team) == Some(version))
            .cloned(),
        teams: class.driver.ladder_rows().len(),
        opponents: Vec::new(),
        games: Vec::new(),
        forfeited: None,
        own_paths: competition.own_paths.clone(),
        scheme: None,
        scale: None,
    };
    Ok((report, build))
}

fn add_games(
    report: &mut TeamReport,
    reader: &StoreReader,
    games: &[LadderGame],
    name_of: &dyn Fn(TeamId) -> String,
) -> Result<(), StoreError> {
    let with_side = |game: &LadderGame| {
        Ok::<_, StoreError>(
            read(reader, game.result.id, name_of)?.map(|(stored, _)| (stored, game.side)),
        )
    };
    let is_forfeited = |game: &&LadderGame| {
        game.result.ending.reason == Reason::Forfeit && game.result.ending.winner != Some(game.side)
    };
    report.forfeited = games
        .iter()
        .rfind(is_forfeited)
        .map(with_side)
        .transpose()?
        .flatten();
    report.games = games
        .iter()
        .take(GAMES_REVIEWED)
        .filter_map(|game| with_side(game).transpose())
        .collect::<Result<_, _>>()?;
    let by_id: HashMap<u64, &LadderGame> =
        games.iter().map(|game| (game.result.id, game)).collect();
    for (stored, side) in report.forfeited.iter().chain(&report.games) {
        report
            .team
            .facts
            .count(&by_id[&stored.id].result, *side, &stored.remarks[*side]);
    }
    let mut tallies: BTreeMap<TeamId, Tally> = BTreeMap::new();
    for &LadderGame { result, side, .. } in games {
        tallies
            .entry(result.teams[side.other()])
            .or_default()
            .count(result.ending.fate(side), result.ending.reason);
    }
    report.opponents = tallies
        .into_iter()
        .map(|(team, tally)| (name_of(team), tally))
        .collect();
    Ok(())
}

fn read(
    reader: &StoreReader,
    id: u64,
    name_of: &dyn Fn(TeamId) -> String,
) -> Result<Option<(StoredGame, BySide<TeamId>)>, StoreError> {
    let Some(Found::Finished(mut stored)) = reader.find(id)? else {
        return Ok(None);
    };
    let Some(teams) = reader.teams_of(id)? else {
        return Ok(None);
    };
    stored.game.rename(teams.map(name_of));
    Ok(Some((*stored, teams)))
}
