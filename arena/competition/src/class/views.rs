//! What the pages show. Each view is copied out under the lock, and takes no longer for a larger class than it must.

use std::collections::{BTreeMap, HashMap};

use battleship_building::HandIn;
use battleship_engine::{BySide, Ending, Reason};
use battleship_findings::Finding;
use battleship_games::MachineFault;
use battleship_lang::{Explain, Text};
use battleship_ranking::{ENOUGH_GAMES, Measurement, Performance, Row, Tally};
use battleship_store::{
    BuildOutcome, Found, LadderGame, STATE_FOLDER, StoreError, StoreReader, StoredGame,
    SubmissionId, TeamId,
};

use super::records::{Act, Measured};
use super::register::Register;
use super::{Class, Refusal};
use crate::{AssessedTeam, Shooting, TeamFacts, TeamReport};

const ROWS_PER_PAGE: usize = 50;
const GAMES_REVIEWED: usize = 30;
/// Of one version. More would only make its page slow.
const GAMES_COUNTED: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// So many versions are to be judged before it.
    Queued {
        ahead: usize,
    },
    Building,
    Checking,
    NotBuilt,
    Forfeits,
    Plays,
    /// It was judged under other rules, or before its team was played again, and would be judged anew if it were picked.
    Outdated,
}

#[derive(Debug, Clone)]
pub struct VersionView {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub received: u64,
    pub has_files: bool,
    pub verdict: Verdict,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
    /// What the compiler or the program printed, if it failed. It may hold paths and tokens.
    pub evidence: String,
    /// So far.
    pub shooting: Option<Shooting>,
    /// `None` unless it is being measured.
    pub fleets_expected: Option<u64>,
    pub rating: Option<f64>,
    pub is_chosen: bool,
}

#[derive(Debug, Clone)]
pub struct TeamView {
    pub id: TeamId,
    pub name: String,
    pub members: Vec<String>,
    pub is_from_the_roster: bool,
    pub exclusion: Option<String>,
    pub deadline: Option<u64>,
    pub is_extended: bool,
    /// Why it cannot hand in or pick now.
    pub closed: Option<Text>,
    pub uploads_left: usize,
    pub picked: Option<usize>,
    /// The oldest first.
    pub versions: Vec<VersionView>,
    pub row: Option<Row>,
    /// How many are on the ladder.
    pub players: usize,
}

/// How a team stands, in the order in which the teacher should see them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TeamState {
    Fails,
    /// An older version plays.
    NewestFails,
    Waiting,
    Absent,
    Plays,
    Excluded,
}

pub struct TeamLine {
    pub id: TeamId,
    pub name: String,
    pub members: Vec<String>,
    pub state: TeamState,
    pub newest: Option<VersionView>,
    pub chosen: Option<VersionView>,
}

pub struct Overview {
    pub counts: BTreeMap<TeamState, usize>,
    /// One page of them.
    pub teams: Vec<TeamLine>,
    pub has_more: bool,
    /// Each waiting version's team, and how far it has come.
    pub queue: Vec<(String, Verdict)>,
    pub is_resting: bool,
    pub faults: Vec<(u64, Text)>,
    pub has_a_roster: bool,
}

pub struct ListedLadderGame {
    pub id: u64,
    pub names: BySide<String>,
    pub ending: Ending,
}

impl Verdict {
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Queued { .. } | Self::Building | Self::Checking)
    }
}

pub fn is_provisional(row: &Row) -> bool {
    row.tally.games < ENOUGH_GAMES
}

impl Register {
    fn verdict(&self, version: SubmissionId) -> Verdict {
        let build = self.current_build(version);
        match self.plays(version) {
            Some(true) => Verdict::Plays,
            Some(false) if build.is_some_and(|build| build.outcome == BuildOutcome::Failed) => {
                Verdict::NotBuilt
            }
            Some(false) => Verdict::Forfeits,
            None if !self.unjudged.contains(&version) => Verdict::Outdated,
            None if build.is_some() => Verdict::Checking,
            None if self.being_judged.contains(&version) => Verdict::Building,
            None => Verdict::Queued {
                ahead: self.unjudged.range(..version).count(),
            },
        }
    }

    /// With the fleets that it is expected to take.
    fn shooting(&self, version: SubmissionId) -> Option<(Shooting, u64)> {
        let competition = &self.results.competition;
        let build = self
            .current_build(version)
            .filter(|_| self.plays(version) == Some(true) && competition.settings.fleets > 0)?
            .id;
        if let Some(Measured {
            fleets,
            forfeits,
            shots,
            ..
        }) = self.versions[version.0]
            .measured
            .filter(|measured| measured.build == build)
        {
            return Some((competition.shooting(true, fleets, forfeits, shots), fleets));
        }
        let mut measurement = Measurement::new(competition.settings.measure_limits());
        measurement.catch_up(|fleet| competition.records.measure(build, fleet));
        let shooting = competition.shooting(
            measurement.is_over(),
            measurement.fleets(),
            measurement.forfeits(),
            measurement.shots_so_far(),
        );
        Some((shooting, measurement.fleets_expected()))
    }

    fn evidence(&self, version: SubmissionId) -> Option<&str> {
        match self.current_build(version)? {
            build if build.outcome == BuildOutcome::Failed => Some(build.report.telling_log()),
            build => self.records().check_of(build.id)?.forfeit_output.as_deref(),
        }
    }

    fn row(&self, team: TeamId) -> Option<&Row> {
        self.rows.iter().find(|row| row.team == team)
    }

    fn version_view(&self, version: SubmissionId) -> VersionView {
        let submission = &self.records()[version];
        let is_chosen = self.chosen(submission.team) == Some(version);
        let is_waited_for = is_chosen || self.history(submission.team).last() == Some(&version);
        let shooting = self.shooting(version);
        let stored = self.versions[version.0]
            .rating
            .filter(|_| self.plays(version).is_some());
        VersionView {
            number: self.number_of(version),
            name: self.versions[version.0].name.clone(),
            received: submission.received.unwrap_or_default(),
            has_files: submission.fingerprint.is_some(),
            verdict: self.verdict(version),
            findings: self
                .current_build(version)
                .map(|build| self.results.competition.findings_of(build))
                .unwrap_or_default(),
            evidence: self.evidence(version).unwrap_or_default().into(),
            shooting: shooting.map(|(shooting, _)| shooting),
            fleets_expected: shooting
                .filter(|(shooting, _)| is_waited_for && !shooting.is_over)
                .map(|(_, expected)| expected),
            rating: self
                .row(submission.team)
                .filter(|_| is_chosen)
                .and_then(|row| row.rating)
                .or(stored),
            is_chosen,
        }
    }

    fn state(&self, team: TeamId, is_excluded: bool) -> TeamState {
        match self.history(team).last() {
            _ if is_excluded => TeamState::Excluded,
            None => TeamState::Absent,
            Some(newest) if self.unjudged.contains(newest) => TeamState::Waiting,
            Some(_) if self.chosen(team).is_none() => TeamState::Fails,
            Some(&newest) if self.plays(newest) == Some(false) => TeamState::NewestFails,
            Some(_) => TeamState::Plays,
        }
    }

    fn members(&self, team: TeamId) -> Vec<String> {
        self.enrolments
            .get(&team)
            .iter()
            .flat_map(|enrolment| &enrolment.members)
            .map(|member| member.name.clone())
            .collect()
    }

    fn names(&self, teams: BySide<TeamId>) -> BySide<String> {
        teams.map(|team| {
            self.records()
                .teams()
                .get(team.0)
                .map(|team| team.name.clone())
                .unwrap_or_default()
        })
    }
}

/// The items of one page, from 0, and whether there are more.
fn page_of<T>(items: impl Iterator<Item = T>, page: usize) -> (Vec<T>, bool) {
    let mut items = items.skip(page.saturating_mul(ROWS_PER_PAGE));
    (
        items.by_ref().take(ROWS_PER_PAGE).collect(),
        items.next().is_some(),
    )
}

impl Class {
    pub fn name_of(&self, team: TeamId) -> Option<String> {
        Some(self.register().records().teams().get(team.0)?.name.clone())
    }

    /// What no team may see the place of.
    pub fn own_paths(&self) -> Vec<String> {
        self.register().results.competition.own_paths().into()
    }

    pub fn team(&self, team: TeamId, now: u64) -> Result<TeamView, Refusal> {
        let register = self.register();
        let enrolment = register.enrolment(team)?;
        Ok(TeamView {
            id: team,
            name: register.records()[team].name.clone(),
            members: register.members(team),
            is_from_the_roster: enrolment.roster_key.is_some(),
            exclusion: enrolment.exclusion.clone(),
            deadline: self.deadline_of(enrolment),
            is_extended: enrolment.extension.is_some(),
            closed: self
                .check_open(enrolment, now)
                .err()
                .map(|refusal| refusal.to_text()),
            uploads_left: self.uploads_left(&register, team, now),
            picked: enrolment.picked.map(|picked| register.number_of(picked)),
            versions: register
                .history(team)
                .iter()
                .map(|&version| register.version_view(version))
                .collect(),
            row: register.row(team).cloned(),
            players: register.rows.len(),
        })
    }

    /// With the number of the version that its team plays with.
    pub fn version(
        &self,
        team: TeamId,
        number: usize,
    ) -> Result<(VersionView, Option<usize>), Refusal> {
        let register = self.register();
        let view = register.version_view(register.version_of(team, number)?);
        Ok((
            view,
            register
                .chosen(team)
                .map(|chosen| register.number_of(chosen)),
        ))
    }

    pub fn files(&self, team: TeamId, number: usize) -> Result<HandIn, Refusal> {
        let copy = {
            let register = self.register();
            let fingerprint = &register.records()[register.version_of(team, number)?].fingerprint;
            register
                .results
                .copy_of(fingerprint.as_ref().ok_or(Refusal::NoSuchThing)?)
        };
        HandIn::of_copy(&copy, None)
            .map_err(|error| self.machine_failed(MachineFault::at(&copy)(error)))
    }

    pub fn overview(&self, only: Option<TeamState>, page: usize) -> Overview {
        let register = self.register();
        let mut states: Vec<(TeamState, TeamId)> = register
            .enrolments
            .iter()
            .map(|(&team, enrolment)| (register.state(team, enrolment.exclusion.is_some()), team))
            .collect();
        states.sort_unstable();
        let counts = states
            .chunk_by(|one, other| one.0 == other.0)
            .map(|same| (same[0].0, same.len()))
            .collect();
        let (shown, has_more) = page_of(
            states
                .into_iter()
                .filter(|(state, _)| only.is_none_or(|only| only == *state)),
            page,
        );
        let line = |(state, id): (TeamState, TeamId)| TeamLine {
            id,
            name: register.records()[id].name.clone(),
            members: register.members(id),
            state,
            newest: register
                .history(id)
                .last()
                .map(|&newest| register.version_view(newest)),
            chosen: register
                .chosen(id)
                .map(|chosen| register.version_view(chosen)),
        };
        let waiting = |&version: &SubmissionId| {
            (
                register.records()[register.records()[version].team]
                    .name
                    .clone(),
                register.verdict(version),
            )
        };
        Overview {
            counts,
            teams: shown.into_iter().map(line).collect(),
            has_more,
            queue: register
                .unjudged
                .iter()
                .take(ROWS_PER_PAGE)
                .map(waiting)
                .collect(),
            is_resting: register.is_resting,
            faults: register.faults.clone(),
            has_a_roster: self.tournament.roster.is_some(),
        }
    }

    /// One page of the ladder, whether there are more, and whether it is resting.
    pub fn standings(&self, page: usize) -> (Vec<Row>, bool, bool) {
        let register = self.register();
        let (rows, has_more) = page_of(register.rows.iter(), page);
        (
            rows.into_iter().cloned().collect(),
            has_more,
            register.is_resting,
        )
    }

    /// The newest first, each with its team's name.
    pub fn acts(&self, page: usize) -> (Vec<(Act, Option<String>)>, bool) {
        let register = self.register();
        let (acts, has_more) = page_of(register.acts.iter().rev(), page);
        let named = |act: &Act| {
            (
                act.clone(),
                act.team.map(|team| register.records()[team].name.clone()),
            )
        };
        (acts.into_iter().map(named).collect(), has_more)
    }

    /// Of the version that a team plays with, the newest first.
    pub fn games(
        &self,
        team: TeamId,
        page: usize,
    ) -> Result<(Vec<ListedLadderGame>, bool), Refusal> {
        let found = {
            let register = self.register();
            let team = register
                .records()
                .teams()
                .get(team.0)
                .ok_or(Refusal::NoSuchThing)?;
            let build = register.records().build_of(team).map(|build| build.id);
            let games = register.results.reader().ladder_games(
                team.id,
                build,
                page.saturating_add(1)
                    .saturating_mul(ROWS_PER_PAGE)
                    .saturating_add(1),
            );
            let listed = |LadderGame { result, .. }| ListedLadderGame {
                id: result.id,
                names: register.names(result.teams),
                ending: result.ending,
            };
            games.map(|games| page_of(games.into_iter().map(listed), page))
        };
        found.map_err(|error| self.machine_failed(error))
    }

    /// Under its teams' names of today, and with those teams.
    pub fn game(&self, id: u64) -> Result<(StoredGame, BySide<TeamId>), Refusal> {
        let found = {
            let register = self.register();
            register.game(register.results.reader(), id)
        };
        found
            .map_err(|error| self.machine_failed(error))?
            .ok_or(Refusal::NoSuchThing)
    }

    /// All that a version's own page shows.
    pub fn report(&self, team: TeamId, number: usize) -> Result<TeamReport, Refusal> {
        let register = self.register();
        let version = register.version_of(team, number)?;
        let competition = &register.results.competition;
        let build = register
            .records()
            .latest_build(version)
            .ok_or(Refusal::NoSuchThing)?;
        let shooting = register.shooting(version).map(|(shooting, _)| shooting);
        let facts = TeamFacts {
            shooting,
            ..competition.facts_of(&register.records()[team], version, Some(build.id))
        };
        let mut report = TeamReport {
            team: AssessedTeam {
                facts,
                performance: Performance::default(),
                mark: None,
            },
            row: register
                .row(team)
                .filter(|_| register.chosen(team) == Some(version))
                .cloned(),
            teams: register.rows.len(),
            opponents: Vec::new(),
            games: Vec::new(),
            forfeited: None,
            own_paths: competition.own_paths().into(),
            scheme: None,
            scale: None,
        };
        let build = build.id;
        drop(register);
        // With a reader of its own, so that nothing waits for it.
        let mut add_games = || {
            let reader = StoreReader::open(&self.dir.join(STATE_FOLDER))?;
            self.add_games(
                &mut report,
                &reader,
                &reader.ladder_games(team, Some(build), GAMES_COUNTED)?,
            )
        };
        add_games().map_err(|error| self.machine_failed(error))?;
        Ok(report)
    }

    fn add_games(
        &self,
        report: &mut TeamReport,
        reader: &StoreReader,
        games: &[LadderGame],
    ) -> Result<(), StoreError> {
        let read = |game: &LadderGame| {
            Ok::<_, StoreError>(
                self.register()
                    .game(reader, game.result.id)?
                    .map(|(stored, _)| (stored, game.side)),
            )
        };
        let is_forfeited = |game: &&LadderGame| {
            game.result.ending.reason == Reason::Forfeit
                && game.result.ending.winner != Some(game.side)
        };
        let first_forfeit = games.iter().rfind(is_forfeited);
        report.forfeited = first_forfeit.map(read).transpose()?.flatten();
        report.games = games
            .iter()
            .take(GAMES_REVIEWED)
            .filter_map(|game| read(game).transpose())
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
            .map(|(team, tally)| (self.name_of(team).unwrap_or_default(), tally))
            .collect();
        Ok(())
    }
}

impl Register {
    fn game(
        &self,
        reader: &StoreReader,
        id: u64,
    ) -> Result<Option<(StoredGame, BySide<TeamId>)>, StoreError> {
        let Some(Found::Finished(mut stored)) = reader.find(id)? else {
            return Ok(None);
        };
        let Some(teams) = reader.teams_of(id)? else {
            return Ok(None);
        };
        stored.game.rename(self.names(teams));
        Ok(Some((*stored, teams)))
    }
}
