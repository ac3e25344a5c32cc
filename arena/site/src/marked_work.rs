//! What each team is marked on in a milestone, as the class stands.

use std::collections::BTreeMap;

use battleship_competition::{Competition, Results, copy_of};
use battleship_findings::{BuildFault, HandInFault};
use battleship_lang::{Text, text};
use battleship_ranking::Goal;
use battleship_store::{Corrections, Owner, SubmissionId, TeamId};
use battleship_tournament::{Adjustments, ClassEntries, ClassEntry, TeamStanding, Tournament};
use serde_json::json;

use crate::importing;
use crate::marks_records::{Basis, MarkedWork};
use crate::records::{MilestoneId, hash};
use crate::register::Register;

const MOST_TEAMS_NAMED: usize = 10;

/// Those of the teams whose versions are still being judged. `None` if there are none.
pub(crate) fn names_of_the_undecided(
    register: &Register,
    results: &Results,
    id: MilestoneId,
) -> Option<String> {
    let names = register
        .undecided(id)
        .take(MOST_TEAMS_NAMED)
        .map(|team| results.competition().records[team].name.as_str());
    Some(Vec::from_iter(names).join(", ")).filter(|names| !names.is_empty())
}

/// A team with no version that meets the goal enters its newest, so that its row says what is wrong. So does one whose newest might
/// have taken over, had the machine not lacked something.
pub(crate) fn marked_version(
    register: &Register,
    competition: &Competition,
    team: TeamId,
    id: MilestoneId,
) -> Option<SubmissionId> {
    let newest = register.candidates(team, id, &competition.records).next()?;
    let is_held = register.enrolments[&team].picked(id).is_none()
        && register.versions[newest.0].waits_for_the_machine(competition);
    register
        .chosen_for(team, id)
        .filter(|_| !is_held)
        .or(Some(newest))
}

fn marked_work(
    register: &Register,
    competition: &Competition,
    team: TeamId,
    id: MilestoneId,
) -> MarkedWork {
    let version = marked_version(register, competition, team, id);
    let standing = |version: SubmissionId| {
        let milestone = register.milestone(id).ok()?;
        let verdict = register.goal_verdict(version, milestone, competition);
        let is_refused = register.forbidden_language(version, competition).is_some();
        // Where the goal is only to play, the marking's own check says what is wrong.
        let is_worth_saying = is_refused || milestone.goal != Goal::Game;
        Some(TeamStanding {
            meets_the_goal: verdict == Some(Ok(())),
            shortfall: verdict.and_then(Result::err).filter(|_| is_worth_saying),
            is_refused,
            lateness: register.lateness_of(version, id, &competition.records),
        })
    };
    MarkedWork {
        version,
        standing: version.and_then(standing).unwrap_or_default(),
        is_excluded: register.enrolments[&team].exclusion.is_some(),
        is_own_fault: version.is_some_and(|version| register.versions[version.0].is_own_fault),
    }
}

/// `settings` are [the milestone's](Tournament::for_milestone).
pub(crate) fn basis(
    register: &Register,
    competition: &Competition,
    settings: &Tournament,
    id: MilestoneId,
) -> Basis {
    let people = &register.people;
    let doubts = importing::doubts(register, &competition.records, id);
    Basis {
        teams: register
            .members
            .keys()
            .map(|&team| (team, marked_work(register, competition, team, id)))
            .collect(),
        students: people
            .present_students()
            .filter_map(|student| Some((student.id, student.team()?)))
            .collect(),
        people: hash(
            &json!([
                people.students(),
                people.distinct_names([]),
                register.doubts,
                doubts
            ])
            .to_string(),
        ),
        settings: hash(&json!([settings.settings(0), settings.marks]).to_string()),
    }
}

pub(crate) fn entries(
    register: &Register,
    results: &Results,
    settings: &Tournament,
    id: MilestoneId,
) -> Result<ClassEntries, Text> {
    let competition = results.competition();
    // Which version is chosen must not depend on how far the queue has come.
    if let Some(teams) = names_of_the_undecided(register, results, id) {
        return Err(text!("class-still-judging", teams));
    }
    let works = basis(register, competition, settings, id).teams;
    let fingerprints = Vec::from_iter(
        works
            .values()
            .map(|work| competition.records[work.version?].fingerprint.as_deref()),
    );
    Ok(ClassEntries {
        seed_of_shards: competition
            .seed_for(&format!("marking {fingerprints:?}{}", "+".repeat(id.0))),
        teams: works
            .iter()
            .map(|(&team, work)| entry(register, results, team, work))
            .collect(),
        people: register.people.clone(),
        roster: register.roster.clone(),
        teams_with_work: register.situation(0).teams_with_work,
        doubts: importing::doubts(register, &competition.records, id),
        adjustments: adjustments(register, competition, id),
        is_for_the_site: false,
    })
}

pub(crate) fn adjustments(
    register: &Register,
    competition: &Competition,
    id: MilestoneId,
) -> Adjustments {
    let record = register.marks.get(&id);
    let publication = record.and_then(|record| record.publication.as_ref());
    let milestone = register.milestone(id).ok();
    let mut adjustments = Adjustments {
        reviews: register
            .enrolments
            .values()
            .filter_map(|enrolment| Some((enrolment.team, enrolment.review(id)?.clone())))
            .collect(),
        overrides: record
            .map(|record| record.overrides.clone())
            .unwrap_or_default(),
        floors: BTreeMap::new(),
        movers: BTreeMap::new(),
    };
    // Points of another scheme hold up nothing.
    let publication = publication
        .filter(|published| published.scheme == milestone.and_then(|milestone| milestone.marks));
    if let Some((record, published)) = record.zip(publication) {
        let since = record.markings.iter().skip(published.marking + 1);
        let judged_again = Vec::from_iter(
            since
                .filter(|marking| marking.basis.is_some())
                .flat_map(|marking| &marking.again),
        );
        adjustments.floors.clone_from(&published.floors);
        adjustments
            .floors
            .retain(|team, _| !judged_again.contains(&team));
    }
    // After the last deadline, a move can only be a correction.
    if let Some(milestone) = milestone.filter(|_| id != register.last_milestone()) {
        let has_work = |team: TeamId| {
            register
                .candidates(team, id, &competition.records)
                .next()
                .is_some()
        };
        for student in register.people.present_students() {
            let then = milestone
                .time_of_section(student.section.as_deref())
                .and_then(|deadline| student.team_at(deadline));
            if then
                .zip(student.team())
                .is_some_and(|(then, now)| then != now && (has_work(then) || has_work(now)))
            {
                let published =
                    publication.and_then(|published| published.marks.get(&student.id)?.parts);
                adjustments.movers.insert(student.id, published);
            }
        }
    }
    adjustments
}

fn entry(register: &Register, results: &Results, team: TeamId, work: &MarkedWork) -> ClassEntry {
    let records = &results.competition().records;
    let enrolment = &register.enrolments[&team];
    let version = work.version;
    let why_it_has_none = |version: SubmissionId| match records
        .latest_build(version)
        .and_then(|build| build.report.fault.clone())
    {
        Some(BuildFault::HandIn(fault)) => Err(fault),
        // The copy has been lost, which the marking then says.
        _ => records[version]
            .fingerprint
            .as_ref()
            .map(|name| copy_of(results.dir(), name))
            .ok_or(HandInFault::Empty),
    };
    let members = register.members[&team]
        .iter()
        .map(|&member| register.people[member].name.as_str());
    let label = |version: SubmissionId| {
        format!(
            "v{} {}",
            register.number_of(team, version),
            register.versions[version.0].name
        )
    };
    ClassEntry {
        name: records[team].name.clone(),
        owner: Owner {
            student: Vec::from_iter(members).join(" / "),
            hand_in: Vec::from_iter(version.map(label)),
            authors: enrolment.authors.clone(),
            assigned: Vec::new(),
            class_team: Some(team),
        },
        copy: version.filter(|_| !work.standing.is_refused).map_or(
            Err(HandInFault::Nothing),
            |version| {
                results
                    .copy_of(version)
                    .map_or_else(|| why_it_has_none(version), Ok)
            },
        ),
        lone_file: version.and_then(|version| records[version].lone_file.clone()),
        corrections: Corrections {
            exclusion: enrolment.exclusion.clone(),
            is_own_fault: work.is_own_fault,
            ..version
                .map(|version| records[version].corrections.clone())
                .unwrap_or_default()
        },
        standing: work.standing.clone(),
    }
}
