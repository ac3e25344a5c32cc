//! A version's files and games, which are read from the disk. Only what is quick is asked of the class's own thread.

use std::collections::{BTreeMap, HashMap};

use battleship_building::HandIn;
use battleship_competition::TeamFacts;
use battleship_engine::{BySide, Reason, Side};
use battleship_games::MachineFault;
use battleship_ranking::{Performance, Tally};
use battleship_store::{
    BuildId, Found, LadderGame, Rival, STATE_FOLDER, StoreError, StoreReader, StoredGame, TeamId,
    WhichTrial,
};
use battleship_tournament::{AssessedTeam, TeamReport};

use crate::class::{Ask, Class};
use crate::game_list::of_a_trial;
use crate::refusal::Refusal;
use crate::views::{row, shooting};

const GAMES_REVIEWED: usize = 100;
/// Of one version. More would only make its page slow.
const GAMES_COUNTED: usize = 1000;

/// A game, as one visitor may see it.
pub struct SeenGame {
    /// Under the names of today.
    pub stored: StoredGame,
    /// The side of the visitor's team, if that has played.
    pub side: Option<Side>,
    /// That team has played the other side too, with an older version.
    pub owns_both: bool,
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

/// A run's or a challenge's is there only for the team that has asked for it.
pub fn game(class: &Class, id: u64, own_team: Option<TeamId>) -> Result<SeenGame, Refusal> {
    let reader = class.results().reader();
    if let Some((stored, teams)) = read(reader, id, &|team| name_of(class, team))? {
        let side = Side::BOTH
            .into_iter()
            .find(|&side| Some(teams[side]) == own_team);
        return Ok(SeenGame {
            stored,
            side,
            owns_both: false,
        });
    }
    let played = reader
        .trial(
            own_team.ok_or(Refusal::NoSuchThing)?,
            WhichTrial::WithGame(id),
        )?
        .ok_or(Refusal::NoSuchThing)?;
    let (Some(Found::Finished(mut stored)), Some(listed)) =
        (reader.find(id)?, of_a_trial(class, &played))
    else {
        return Err(Refusal::NoSuchThing);
    };
    stored.game.rename(listed.names);
    Ok(SeenGame {
        stored: *stored,
        side: Some(listed.side),
        owns_both: matches!(played.trial.rival, Rival::OwnVersion(_)),
    })
}

/// Of the version that the team has on the ladder, or of its trials if it `is_own`.
pub fn latest(class: &Class, team: TeamId, is_own: bool) -> Result<Option<SeenGame>, Refusal> {
    let (reader, records) = (class.results().reader(), class.records());
    let build = records.build_of(&records[team]).map(|build| build.id);
    let on_the_ladder = reader
        .ladder_games(team, build, 1)?
        .first()
        .map(|game| game.result.id);
    let trial = reader
        .trial(team, WhichTrial::LatestWithAGame)?
        .filter(|_| is_own);
    let newest = on_the_ladder.max(trial.and_then(|played| Some(played.game?.0)));
    newest.map(|id| game(class, id, Some(team))).transpose()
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
