//! What the pages show of teams and versions. Each view is a copy, and takes no longer for a larger class than it must.

mod version;

use std::collections::BTreeMap;

use battleship_competition::Shooting;
use battleship_lang::{Explain, Text, text};
use battleship_protocol::search_key;
use battleship_ranking::{ENOUGH_GAMES, Row, Scale};
use battleship_store::{StudentId, TeamId};
use battleship_tournament::{Lateness, Milestone};

pub(crate) use self::version::shooting;
pub use self::version::{Lack, LateAdvice, PassedOver, Verdict, VersionView};
use self::version::{milestone_of, passed_over, verdict, version_view};
use crate::class::Class;
use crate::links::may_see;
use crate::marked_work::marked_version;
use crate::records::{Act, MilestoneId, Visitor};
use crate::refusal::Refusal;
use crate::team_acts::may_pick;
use crate::uploads::{check_open, uploads_left};

const ROWS_PER_PAGE: usize = 50;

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
    /// `None` where nothing is measured.
    pub scale: Option<Scale>,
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
    pub exclusion: Option<String>,
    /// Each milestone for which it has a deadline of its own, by name.
    pub extensions: Vec<(String, u64)>,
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

    fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page {
            items: self.items.into_iter().map(convert).collect(),
            has_more: self.has_more,
        }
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
            .map(|(id, milestone)| milestone_view(class, team, id, milestone))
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
        scale: class.competition().scale.clone(),
    })
}

/// If the team is the `visitor`'s to see.
pub fn teams_milestone(
    class: &Class,
    visitor: Visitor,
    team: TeamId,
    id: MilestoneId,
) -> Result<TeamsMilestone, Refusal> {
    class.register.enrolment(team)?;
    let milestone = class.register.milestone(id)?;
    may_see(class, visitor, team)
        .then(|| milestone_view(class, team, id, milestone))
        .ok_or(Refusal::NoSuchThing)
}

fn milestone_view(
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
    states.sort_by_cached_key(|&(state, team)| (state, search_key(&class.records()[team].name)));
    let line = |(state, id): (TeamState, TeamId)| TeamLine {
        id,
        name: class.records()[id].name.clone(),
        members: members(class, id).map(|(_, name)| name).collect(),
        state,
        exclusion: register.enrolments[&id].exclusion.clone(),
        extensions: register
            .milestones()
            .filter_map(|(which, milestone)| {
                Some((
                    milestone.name.clone(),
                    register.enrolments[&id].extension(which)?,
                ))
            })
            .collect(),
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

pub fn in_words(class: &Class, visitor: Visitor) -> Text {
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
