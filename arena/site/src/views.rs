//! What the pages show of teams and versions. Each view is a copy, and takes no longer for a larger class than it must.

use std::collections::BTreeMap;

use battleship_competition::Shooting;
use battleship_findings::Finding;
use battleship_lang::{Explain, Text, text};
use battleship_ranking::{ENOUGH_GAMES, Measurement, Row};
use battleship_store::{BuildOutcome, StudentId, SubmissionId, TeamId};
use battleship_tournament::{Lateness, Milestone};

use crate::choice::measure_of;
use crate::class::Class;
use crate::marked_work::marked_version;
use crate::records::{Act, MilestoneId, Visitor};
use crate::refusal::Refusal;
use crate::storage::can_lose_its_files;
use crate::team_acts::may_pick;
use crate::uploads::{check_open, uploads_left};

const ROWS_PER_PAGE: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// So many versions are to be judged before it.
    Queued {
        ahead: usize,
    },
    Building,
    Checking,
    NotBuilt,
    /// The class does not allow its language.
    WrongLanguage,
    Forfeits,
    /// It does not finish a game, and its milestone does not ask for that.
    MeetsTheGoal,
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
    /// Who handed it in, if that is known.
    pub by: Option<Text>,
    pub has_files: bool,
    pub can_lose_its_files: bool,
    pub are_files_deleted: bool,
    pub is_withdrawn: bool,
    pub verdict: Verdict,
    /// The one that it was handed in for.
    pub milestone: Milestone,
    pub milestone_id: MilestoneId,
    /// Whether it meets that one's goal, and if not what it lacks. `None` until that is known.
    pub goal: Option<Result<(), Text>>,
    pub lateness: Option<Lateness>,
    /// Only a team's newest has any.
    pub advice: Option<Text>,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
    /// What the compiler or the program printed, if it failed. It may hold paths and tokens.
    pub evidence: String,
    /// Its measure, as far as that has come.
    pub shooting: Option<Shooting>,
    /// `None` unless it is being measured.
    pub fleets_expected: Option<u64>,
    pub rating: Option<f64>,
    pub is_chosen: bool,
    /// `None` if it is chosen, or another reason keeps it from that.
    pub passed_over: Option<PassedOver>,
    /// `None` unless it has failed for want of a compiler, a runtime or a library.
    pub lack: Option<Lack>,
}

/// Why a version that plays has not taken over from an older one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassedOver {
    NotYetMeasured,
    FailsMoreOften,
}

/// Whose it is that a version lacks something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    OfTheMachine,
    OfTheTeam,
}

#[derive(Debug, Clone)]
pub struct TeamView {
    pub id: TeamId,
    pub name: String,
    /// Empty if it is dormant.
    pub members: Vec<(StudentId, String)>,
    pub has_a_shared_link: bool,
    pub exclusion: Option<String>,
    /// It is a `[[bot]]`.
    pub is_a_bot: bool,
    pub milestones: Vec<TeamsMilestone>,
    /// The place among them of the one that an upload is for. `None` once all have passed.
    pub next: Option<usize>,
    /// Why it cannot hand in or pick now.
    pub closed: Option<Text>,
    pub uploads_left: usize,
    /// The oldest first.
    pub versions: Vec<VersionView>,
    pub row: Option<Row>,
    /// How many are on the ladder.
    pub players: usize,
}

/// How one team stands in one milestone.
#[derive(Debug, Clone)]
pub struct TeamsMilestone {
    pub id: MilestoneId,
    pub milestone: Milestone,
    pub deadline: Option<u64>,
    pub is_extended: bool,
    /// The number of the version that counts, and whether that meets the goal, once that is known.
    pub counts: Option<(usize, Option<Result<(), Text>>)>,
    pub lateness: Option<Lateness>,
    pub picked: Option<usize>,
    /// The numbers of the versions that the team itself could pick now.
    pub choices: Vec<usize>,
    pub may_pick: bool,
    /// `None` unless it takes late work just now.
    pub price_of_being_late: Option<Lateness>,
}

/// How a team stands, in the order in which the teacher should see them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TeamState {
    /// Its newest version lacks something, and the staff must install that or say that the team is at fault.
    Lacks,
    Fails,
    /// An older version plays.
    NewestFails,
    Waiting,
    Absent,
    /// What it has did for an earlier milestone, or plays, and does not meet the next goal.
    MissesTheGoal,
    /// Its newest version does not play yet, and need not.
    MeetsTheGoal,
    Plays,
    Excluded,
}

pub struct TeamLine {
    pub id: TeamId,
    pub name: String,
    pub members: Vec<String>,
    pub state: TeamState,
    /// What keeps it from the next goal, if that is its state.
    pub shortfall: Option<Text>,
    pub newest: Option<VersionView>,
    pub chosen: Option<VersionView>,
}

pub struct Overview {
    pub counts: BTreeMap<TeamState, usize>,
    pub teams: Page<TeamLine>,
    /// Each waiting version's team, and how far it has come.
    pub queue: Vec<(String, Verdict)>,
    pub is_resting: bool,
    pub faults: Vec<(u64, Text)>,
}

pub struct LogLine {
    pub act: Act,
    pub by: Option<Text>,
    pub team: Option<String>,
}

/// A part of a list.
pub struct Page<T> {
    pub items: Vec<T>,
    pub has_more: bool,
}

impl<T> Page<T> {
    /// The page with this `number`, from 0.
    pub fn of(items: impl IntoIterator<Item = T>, number: usize) -> Self {
        let mut items = items.into_iter().skip(number.saturating_mul(ROWS_PER_PAGE));
        Self {
            items: items.by_ref().take(ROWS_PER_PAGE).collect(),
            has_more: items.next().is_some(),
        }
    }

    /// How many items it takes to know that page.
    pub(crate) fn items_up_to(number: usize) -> usize {
        number
            .saturating_add(1)
            .saturating_mul(ROWS_PER_PAGE)
            .saturating_add(1)
    }

    fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page {
            items: self.items.into_iter().map(convert).collect(),
            has_more: self.has_more,
        }
    }
}

impl VersionView {
    pub fn can_be_picked(&self) -> bool {
        let is_built = matches!(
            self.verdict,
            Verdict::Plays | Verdict::MeetsTheGoal | Verdict::Forfeits | Verdict::Outdated
        );
        is_built && !self.is_withdrawn && !self.are_files_deleted
    }
}

impl Verdict {
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Queued { .. } | Self::Building | Self::Checking)
    }
}

pub fn is_provisional(row: &Row) -> bool {
    row.tally.games < ENOUGH_GAMES
}

pub fn name_of(class: &Class, team: TeamId) -> Result<String, Refusal> {
    Ok(class
        .records()
        .teams()
        .get(team.0)
        .ok_or(Refusal::NoSuchThing)?
        .name
        .clone())
}

pub fn team(class: &Class, team: TeamId) -> Result<TeamView, Refusal> {
    let register = &class.register;
    let enrolment = register.enrolment(team)?;
    Ok(TeamView {
        id: team,
        name: name_of(class, team)?,
        members: members(class, team).collect(),
        has_a_shared_link: !enrolment.shared_links.is_empty(),
        exclusion: enrolment.exclusion.clone(),
        is_a_bot: enrolment.bot.is_some(),
        milestones: register
            .milestones()
            .map(|(id, milestone)| teams_milestone(class, team, id, milestone))
            .collect(),
        next: register
            .next_milestone(team, class.now)
            .and_then(|id| register.place_of(id).ok()),
        closed: check_open(class, enrolment, class.now)
            .err()
            .map(|refusal| refusal.to_text()),
        uploads_left: uploads_left(class, team, class.now),
        versions: register
            .history(team)
            .iter()
            .map(|&version| version_view(class, version))
            .collect(),
        row: row(class, team).cloned(),
        players: class.driver.ladder_rows().len(),
    })
}

fn teams_milestone(
    class: &Class,
    team: TeamId,
    id: MilestoneId,
    milestone: &Milestone,
) -> TeamsMilestone {
    let (register, competition) = (&class.register, class.competition());
    let enrolment = &register.enrolments[&team];
    let number = |version| register.number_of(team, version);
    let counts = marked_version(register, competition, team, id);
    let may_pick = enrolment.exclusion.is_none() && may_pick(class, team, id);
    TeamsMilestone {
        id,
        milestone: milestone.clone(),
        deadline: register.deadline_of(team, id),
        is_extended: enrolment.extension(id).is_some(),
        counts: counts.map(|version| {
            (
                number(version),
                register.goal_verdict(version, milestone, competition),
            )
        }),
        lateness: counts.and_then(|version| register.lateness_of(version, id, class.records())),
        picked: enrolment.picked(id).map(number),
        choices: register
            .candidates(team, id, class.records())
            .filter(|_| may_pick)
            .map(number)
            .collect(),
        may_pick,
        price_of_being_late: register.price_of_being_late(team, id, class.now),
    }
}

/// The one that it was handed in for.
fn milestone_of(class: &Class, version: SubmissionId) -> (MilestoneId, &Milestone) {
    let register = &class.register;
    let id = register.or_the_last(register.versions[version.0].milestone);
    (
        id,
        register.milestone(id).expect("a class has at least one"),
    )
}

/// With the number of its team's version that counts for the same milestone.
pub fn version(
    class: &Class,
    team: TeamId,
    number: usize,
) -> Result<(VersionView, Option<usize>), Refusal> {
    let register = &class.register;
    let version = register.version_of(team, number)?;
    Ok((
        version_view(class, version),
        register
            .chosen_for(team, milestone_of(class, version).0)
            .map(|chosen| register.number_of(team, chosen)),
    ))
}

/// Of the teams that this `visitor` looks after, and only those of the `section`, unless that is empty.
pub fn overview(
    class: &Class,
    visitor: Visitor,
    section: &str,
    only: Option<TeamState>,
    page: usize,
) -> Overview {
    let register = &class.register;
    let sections = Vec::from_iter(Some(section.to_owned()).filter(|section| !section.is_empty()));
    let is_shown = |team: TeamId| {
        register.is_staff_of(visitor, team) && register.is_in_sections(team, &sections)
    };
    let teams = register
        .members
        .keys()
        .copied()
        .filter(|&team| is_shown(team));
    let mut states: Vec<(TeamState, TeamId)> =
        teams.map(|team| (state(class, team), team)).collect();
    states.sort_unstable();
    let line = |(state, id): (TeamState, TeamId)| TeamLine {
        id,
        name: class.records()[id].name.clone(),
        members: members(class, id).map(|(_, name)| name).collect(),
        state,
        shortfall: next_goal_missed(class, id).filter(|_| state == TeamState::MissesTheGoal),
        newest: register
            .newest(id)
            .map(|newest| version_view(class, newest)),
        chosen: register
            .chosen(id)
            .map(|chosen| version_view(class, chosen)),
    };
    let queue = register
        .queue()
        .into_iter()
        .map(|version| (class.records()[version].team, version))
        .filter(|&(team, _)| is_shown(team));
    Overview {
        counts: states
            .chunk_by(|one, other| one.0 == other.0)
            .map(|same| (same[0].0, same.len()))
            .collect(),
        teams: Page::of(
            states
                .into_iter()
                .filter(|(state, _)| only.is_none_or(|only| only == *state)),
            page,
        )
        .map(line),
        queue: queue
            .take(ROWS_PER_PAGE)
            .map(|(team, version)| (class.records()[team].name.clone(), verdict(class, version)))
            .collect(),
        is_resting: class.is_resting(),
        faults: class.faults.clone(),
    }
}

/// Each row with the measure of its team's version, and then whether the ladder is resting.
pub fn standings(class: &Class, page: usize) -> (Page<(Row, Option<Shooting>)>, bool) {
    let measure = |team: TeamId| Some(shooting(class, class.register.chosen(team)?)?.0);
    (
        Page::of(class.driver.ladder_rows(), page).map(|row| (row.clone(), measure(row.team))),
        class.is_resting(),
    )
}

/// The newest first. An assistant of some sections sees only the lines about their teams.
pub fn log(class: &Class, visitor: Visitor, page: usize) -> Page<LogLine> {
    let register = &class.register;
    let sees_all = register
        .sections_of_staff(visitor)
        .is_some_and(<[String]>::is_empty);
    let acts = register.acts.iter().rev().filter(|act| {
        sees_all
            || act
                .team
                .is_some_and(|team| register.is_staff_of(visitor, team))
    });
    Page::of(acts, page).map(|act| LogLine {
        act: act.clone(),
        by: act.by.map(|by| in_words(class, by)),
        team: act.team.map(|team| class.records()[team].name.clone()),
    })
}

fn in_words(class: &Class, visitor: Visitor) -> Text {
    match (class.register.name_of(visitor), visitor) {
        (Some(name), _) => Text::untranslated(name),
        (None, Visitor::Team(_)) => text!("visitor-team"),
        (None, Visitor::Newcomer) => text!("visitor-newcomer"),
        (None, _) => text!("visitor-teacher"),
    }
}

fn members(class: &Class, team: TeamId) -> impl Iterator<Item = (StudentId, String)> {
    class
        .register
        .members
        .get(&team)
        .into_iter()
        .flatten()
        .map(|&member| (member, class.register.people[member].name.clone()))
}

pub(crate) fn row(class: &Class, team: TeamId) -> Option<&Row> {
    class
        .driver
        .ladder_rows()
        .iter()
        .find(|row| row.team == team)
}

fn state(class: &Class, team: TeamId) -> TeamState {
    let register = &class.register;
    match register.newest(team) {
        _ if register.enrolments[&team].exclusion.is_some() => TeamState::Excluded,
        None => TeamState::Absent,
        Some(newest) if register.unjudged(team).contains(&newest) => TeamState::Waiting,
        Some(newest) if register.versions[newest.0].waits_for_the_machine(class.competition()) => {
            TeamState::Lacks
        }
        Some(newest)
            if matches!(
                verdict(class, newest),
                Verdict::MeetsTheGoal | Verdict::Plays
            ) && next_goal_missed(class, team).is_some() =>
        {
            TeamState::MissesTheGoal
        }
        Some(newest) if verdict(class, newest) == Verdict::MeetsTheGoal => TeamState::MeetsTheGoal,
        Some(newest)
            if register
                .chosen(team)
                .or(register.chosen_for(team, milestone_of(class, newest).0))
                .is_none() =>
        {
            TeamState::Fails
        }
        Some(newest) if verdict(class, newest) == Verdict::WrongLanguage => TeamState::NewestFails,
        Some(newest) if class.competition().plays(newest) == Some(false) => TeamState::NewestFails,
        Some(newest) if passed_over(class, newest) == Some(PassedOver::FailsMoreOften) => {
            TeamState::NewestFails
        }
        Some(_) => TeamState::Plays,
    }
}

/// In a sentence. `None` if the version that counts meets it, or that is not known.
fn next_goal_missed(class: &Class, team: TeamId) -> Option<Text> {
    let (register, competition) = (&class.register, class.competition());
    let id = register
        .next_milestone(team, class.now)
        .unwrap_or(register.last_milestone());
    let milestone = register
        .milestone(id)
        .ok()
        .filter(|milestone| !milestone.name.is_empty())?;
    let version = marked_version(register, competition, team, id)?;
    let missing = register
        .goal_verdict(version, milestone, competition)?
        .err()?;
    Some(milestone.verdict_in_words(Some(missing)))
}

/// Where handing this version in late, or not doing so, may not be what its team has meant.
fn advice_on_lateness(class: &Class, version: SubmissionId) -> Option<Text> {
    let (register, competition) = (&class.register, class.competition());
    let team = competition.records[version].team;
    let mut late_chances = register
        .milestones()
        .filter(|&(id, _)| register.price_of_being_late(team, id, class.now).is_some());
    late_chances.find_map(|(id, milestone)| {
        let meets_it = |&version: &SubmissionId| {
            register.goal_verdict(version, milestone, competition) == Some(Ok(()))
        };
        let is_late = |version| register.lateness_of(version, id, class.records()).is_some();
        let meeting = Vec::from_iter(
            register
                .candidates(team, id, class.records())
                .filter(meets_it),
        );
        match meeting.iter().find(|&&other| !is_late(other)) {
            Some(&on_time)
                if is_late(version) && register.chosen_for(team, id) != Some(on_time) =>
            {
                Some(text!(
                    "late-advice-go-back",
                    number = register.number_of(team, on_time)
                ))
            }
            _ => (meeting.is_empty() && meets_it(&version))
                .then(|| text!("late-advice-hand-in", name = milestone.name)),
        }
    })
}

fn passed_over(class: &Class, version: SubmissionId) -> Option<PassedOver> {
    let (register, competition) = (&class.register, class.competition());
    let (team, stored) = (
        competition.records[version].team,
        &register.versions[version.0],
    );
    let (id, milestone) = milestone_of(class, version);
    let is_newer =
        register.enrolments[&team].picked(id).is_none() && register.chosen_for(team, id)? < version;
    let misses_the_goal = matches!(
        register.goal_verdict(version, milestone, competition),
        Some(Err(_))
    );
    (is_newer && !misses_the_goal && stored.may_play() && competition.plays(version)?).then(|| {
        measure_of(stored, competition)
            .map_or(PassedOver::NotYetMeasured, |_| PassedOver::FailsMoreOften)
    })
}

fn verdict(class: &Class, version: SubmissionId) -> Verdict {
    let build = class.competition().current_build(version);
    let goal =
        class
            .register
            .goal_verdict(version, milestone_of(class, version).1, class.competition());
    match class.competition().plays(version) {
        _ if class
            .register
            .forbidden_language(version, class.competition())
            .is_some() =>
        {
            Verdict::WrongLanguage
        }
        Some(true) => Verdict::Plays,
        Some(false) if goal == Some(Ok(())) => Verdict::MeetsTheGoal,
        Some(false) if build.is_some_and(|build| build.outcome == BuildOutcome::Failed) => {
            Verdict::NotBuilt
        }
        Some(false) => Verdict::Forfeits,
        None if !class
            .register
            .unjudged(class.records()[version].team)
            .contains(&version) =>
        {
            Verdict::Outdated
        }
        None if class.driver.is_building(version) => Verdict::Building,
        None if build.is_some() => Verdict::Checking,
        None => Verdict::Queued {
            ahead: class.register.queue().range(..version).count(),
        },
    }
}

/// With the fleets that it is expected to take.
pub(crate) fn shooting(class: &Class, version: SubmissionId) -> Option<(Shooting, u64)> {
    let competition = class.competition();
    let build = competition
        .current_build(version)
        .filter(|_| competition.settings.fleets > 0)?
        .id;
    if let Some(summary) = measure_of(&class.register.versions[version.0], competition) {
        return Some((
            competition.shooting(true, summary.fleets, summary.forfeits, summary.shots),
            summary.fleets,
        ));
    }
    let is_chosen = class.register.chosen(competition.records[version].team) == Some(version);
    if competition.plays(version) != Some(true) && !is_chosen
        || class
            .register
            .forbidden_language(version, competition)
            .is_some()
    {
        return None;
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

fn version_view(class: &Class, version: SubmissionId) -> VersionView {
    let (register, competition) = (&class.register, class.competition());
    let (submission, stored) = (&competition.records[version], &register.versions[version.0]);
    let build = competition.current_build(version);
    let chosen = register.chosen(submission.team);
    let is_chosen = chosen == Some(version);
    let is_waited_for = (chosen.is_some()
        && [chosen, register.newest(submission.team)].contains(&Some(version)))
        || register
            .contenders(submission.team)
            .any(|contender| contender == version);
    let (id, milestone) = milestone_of(class, version);
    let verdict = verdict(class, version);
    // What a program does after it has met its goal is no failure.
    let failed_build =
        build.filter(|_| ![Verdict::MeetsTheGoal, Verdict::WrongLanguage].contains(&verdict));
    let shooting = shooting(class, version);
    let evidence = failed_build.and_then(|build| match build.outcome {
        BuildOutcome::Failed => Some(build.report.telling_log()),
        _ => competition
            .records
            .check_of(build.id)?
            .forfeit_output
            .as_deref(),
    });
    let on_the_ladder = row(class, submission.team).filter(|_| {
        competition.records[submission.team].entry == battleship_store::Entry::Submission(version)
    });
    let in_a_download = stored
        .authors
        .first()
        .map(|author| text!("visitor-download", name = author.name));
    VersionView {
        number: register.number_of(submission.team, version),
        name: stored.name.clone(),
        received: submission.received.unwrap_or_default(),
        by: in_a_download.or(stored.by.map(|by| in_words(class, by))),
        has_files: stored.has_files(),
        can_lose_its_files: can_lose_its_files(class, version),
        are_files_deleted: stored.are_files_deleted,
        is_withdrawn: stored.is_withdrawn,
        verdict,
        milestone_id: id,
        milestone: milestone.clone(),
        goal: register.goal_verdict(version, milestone, competition),
        lateness: register.lateness_of(version, id, class.records()),
        advice: register
            .newest(submission.team)
            .filter(|&newest| newest == version)
            .and_then(|newest| advice_on_lateness(class, newest)),
        findings: failed_build
            .map(|build| competition.findings_of(build))
            .unwrap_or_default(),
        evidence: evidence.unwrap_or_default().into(),
        shooting: shooting.map(|(shooting, _)| shooting),
        fleets_expected: shooting
            .filter(|(shooting, _)| is_waited_for && !shooting.is_over)
            .map(|(_, expected)| expected),
        rating: on_the_ladder.and_then(|row| row.rating).or(stored
            .rating
            .filter(|_| competition.plays(version).is_some())),
        is_chosen,
        passed_over: passed_over(class, version),
        lack: build
            .filter(|build| competition.lacks_something(build.id))
            .map(|_| {
                if stored.is_own_fault {
                    Lack::OfTheTeam
                } else {
                    Lack::OfTheMachine
                }
            }),
    }
}
