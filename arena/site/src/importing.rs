//! Taking a gradebook's download in. A hand-in becomes a version only where it is certain whose it is, and that it replaces
//! nothing. Any other is kept, and waits for the teacher.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use battleship_classroom::{
    Directory, Doubt, Download, DownloadFault, Form, GradebookKind, Question, Recognised, Search,
    as_a_name,
};
use battleship_lang::{Explain, Text, text};
use battleship_store::{Corrections, Records, SubmissionId, TeamId};

use crate::class::{Ask, Class};
use crate::copies::CopiesInUse;
use crate::records::{Deed, Edit, Enrolment, HeldHandIn, Incoming, MilestoneId, Visitor, hash};
use crate::refusal::Refusal;
use crate::register::Register;
use crate::uploads::{Target, new_version, open};

pub struct HeldView {
    pub key: String,
    pub question: Text,
    /// Whose it is, if that is certain.
    pub team: Option<TeamId>,
    pub is_its_teams_only_one: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Destination {
    Team(TeamId),
    /// A new one, of its authors.
    NewTeam,
    Nowhere,
}

/// No deadline and no daily limit holds for it. Returns what the teacher should read.
pub fn import(
    class: &impl Ask,
    milestone: MilestoneId,
    path: &Path,
    file_name: &str,
) -> Result<Vec<Text>, Refusal> {
    let (assignment, has_a_canvas_roster) = class.ask(move |class| {
        Ok((
            class
                .settings
                .for_milestone(class.register.place_of(milestone)?)
                .assignment,
            class
                .register
                .roster
                .as_ref()
                .is_some_and(|roster| roster.is_of(GradebookKind::Canvas)),
        ))
    })?;
    let search = Search {
        path,
        out: class.dir(),
        assignment: assignment.as_deref(),
        has_a_canvas_roster,
    };
    let Download {
        deliveries,
        mut notes,
        scratch: _kept,
    } = Download::find(&search).map_err(|fault| match fault {
        DownloadFault::Machine(fault) => fault.into(),
        DownloadFault::Unreadable { fault, .. } => Refusal::Mistake(fault.to_text()),
        DownloadFault::WhichAssignment(mistake) => Refusal::Mistake(mistake),
    })?;
    if deliveries.len() > MOST_HAND_INS {
        return Err(text!(
            "tournament-entrant-count",
            found = deliveries.len(),
            most = MOST_HAND_INS
        )
        .into());
    }
    let _in_use = CopiesInUse::of(class.dir());
    let mut hand_ins = Vec::new();
    for delivery in deliveries {
        let (opened, incoming) = open(
            delivery.files,
            &delivery.owner.hand_in.join(" "),
            Corrections::default(),
        )?;
        opened.keep_copy(class.dir())?;
        hand_ins.push(HeldHandIn {
            owner: delivery.owner.student,
            incoming: Incoming {
                authors: delivery.owner.authors,
                ..incoming
            },
            milestone,
            teams: Vec::new(),
        });
    }
    let file = as_a_name(file_name);
    notes.extend(class.ask(move |class| take_in(class, milestone, hand_ins, file))?);
    Ok(notes)
}

/// Every student of the largest class may have one of their own.
const MOST_HAND_INS: usize = 5000;

fn take_in(
    class: &mut Class,
    milestone: MilestoneId,
    hand_ins: Vec<HeldHandIn>,
    file: String,
) -> Result<Vec<Text>, Refusal> {
    let mut held = Vec::new();
    let mut by_team: BTreeMap<TeamId, Vec<HeldHandIn>> = BTreeMap::new();
    let owners: BTreeSet<String> = hand_ins
        .iter()
        .map(|hand_in| hand_in.owner.clone())
        .collect();
    let directory = Directory::of(&class.register.people);
    for mut hand_in in hand_ins {
        hand_in.teams = teams_of(&hand_in, &class.register, &directory);
        match hand_in.teams[..] {
            [team] => by_team.entry(team).or_default().push(hand_in),
            _ => held.push(hand_in),
        }
    }
    let mut notes = Vec::new();
    let mut versions = 0;
    for (team, mut own) in by_team {
        let name = class.records()[team].name.clone();
        let authors = own
            .iter()
            .flat_map(|hand_in| hand_in.incoming.authors.clone())
            .collect();
        let mut edits = vec![Edit::Enrolment(Enrolment {
            authors,
            ..class.register.enrolments[&team].clone()
        })];
        let history = class.register.history(team).iter().copied();
        let history = Vec::from_iter(history.filter(|&version| {
            class
                .register
                .counts_for(version, milestone, class.records())
        }));
        // A link or a text beside a program is no rival to it.
        let has_a_program = !history.is_empty()
            || own
                .iter()
                .any(|hand_in| hand_in.incoming.files.fault.is_none());
        own.retain(|hand_in| hand_in.incoming.files.fault.is_none() || !has_a_program);
        own.sort_by_key(|hand_in| hand_in.incoming.files.fingerprint.clone());
        own.dedup_by_key(|hand_in| {
            hand_in
                .incoming
                .files
                .fingerprint
                .clone()
                .filter(|_| has_a_program)
        });
        let is_known = |hand_in: &HeldHandIn| {
            history.iter().any(|&version| {
                class.records()[version].fingerprint == hand_in.incoming.files.fingerprint
            })
        };
        own.retain(|hand_in| !is_known(hand_in));
        match &own[..] {
            [] => notes.push(text!("import-nothing-new", name)),
            [only] if newest_for(&class.register, team, milestone).is_none() => {
                edits.extend(new_version(
                    class,
                    Visitor::Teacher,
                    team,
                    &only.incoming,
                    Target {
                        milestone,
                        is_late: false,
                    },
                    class.now,
                ));
                notes.push(text!("import-new-version", name, hand_in = only.owner));
                versions += 1;
            }
            _ => held.extend(own),
        }
        class.commit(edits)?;
    }
    notes.extend(
        held.iter()
            .map(|hand_in| question(hand_in, &class.register, class.records())),
    );
    notes.push(text!("import-done", versions));
    let site = class.site_with(|site| {
        site.held_hand_ins
            .retain(|earlier| earlier.milestone != milestone || !owners.contains(&earlier.owner));
        site.held_hand_ins.extend(held);
    });
    class.commit(vec![
        site,
        class.act_in(
            milestone,
            Visitor::Teacher,
            None,
            Deed::Imported { file, versions },
        ),
    ])?;
    Ok(notes)
}

/// The version that a hand-in for this milestone would replace.
fn newest_for(register: &Register, team: TeamId, milestone: MilestoneId) -> Option<SubmissionId> {
    let is_for_it = |version: &SubmissionId| {
        register.or_the_last(register.versions[version.0].milestone) == milestone
    };
    register.history(team).iter().copied().rfind(is_for_it)
}

/// The teacher's earlier word on an author holds for later downloads.
fn teams_of(hand_in: &HeldHandIn, register: &Register, directory: &Directory) -> Vec<TeamId> {
    let mut teams = BTreeSet::new();
    for author in &hand_in.incoming.authors {
        match directory.recognise(author) {
            Recognised::Student(student) | Recognised::GroupOf(student) => {
                teams.extend(register.people[student].team())
            }
            Recognised::Team(team) => _ = teams.insert(team),
            Recognised::OneOf(candidates) => teams.extend(candidates),
            Recognised::Nobody => {
                let had_it = |team: &&TeamId| {
                    register.enrolments[team]
                        .authors
                        .iter()
                        .any(|earlier| earlier.name == author.name)
                };
                teams.extend(register.members.keys().filter(had_it));
            }
        }
    }
    teams.into_iter().collect()
}

fn question(held: &HeldHandIn, register: &Register, records: &Records) -> Text {
    let hand_in = &held.owner;
    match held.teams[..] {
        [] => text!("held-nobodys", hand_in),
        [team] => match newest_for(register, team, register.or_the_last(held.milestone)) {
            None => text!("held-one-of-several", hand_in, name = records[team].name),
            Some(newest) => text!(
                "held-would-replace",
                hand_in,
                name = records[team].name,
                version = register.number_of(team, newest)
            ),
        },
        _ => text!(
            "held-namesakes",
            hand_in,
            teams = Vec::from_iter(held.teams.iter().map(|&team| records[team].name.as_str()))
                .join("; ")
        ),
    }
}

fn key_of(held: &HeldHandIn) -> String {
    hash(&format!(
        "{} {:?} {:?}",
        held.owner, held.incoming, held.milestone
    ))
}

fn only_team(held: &HeldHandIn) -> Option<TeamId> {
    match held.teams[..] {
        [team] => Some(team),
        _ => None,
    }
}

pub fn held(class: &Class) -> Vec<HeldView> {
    let all = &class.register.site.held_hand_ins;
    let view = |held: &HeldHandIn| HeldView {
        key: key_of(held),
        question: question(held, &class.register, class.records()),
        team: only_team(held),
        is_its_teams_only_one: held.teams.len() == 1
            && all
                .iter()
                .filter(|other| (&other.teams, other.milestone) == (&held.teams, held.milestone))
                .count()
                == 1,
    };
    all.iter().map(view).collect()
}

/// For a marking. One that could be anybody's keeps everybody from a 0.
pub(crate) fn doubts(register: &Register, records: &Records, milestone: MilestoneId) -> Vec<Doubt> {
    let doubt = |held: &HeldHandIn| {
        let teams = register
            .members
            .iter()
            .filter(|(team, _)| held.teams.is_empty() || held.teams.contains(team));
        let students: Vec<_> = teams.flat_map(|(_, members)| members).copied().collect();
        Doubt {
            subject: key_of(held),
            question: Question::HandIn(question(held, register, records)),
            held: if held.teams.len() == 1 {
                students.clone()
            } else {
                Vec::new()
            },
            concerned: students,
        }
    };
    let held = register.site.held_hand_ins.iter();
    held.filter(|held| register.or_the_last(held.milestone) == milestone)
        .map(doubt)
        .collect()
}

fn still_held<'a>(class: &'a Class, key: &str) -> Result<&'a HeldHandIn, Text> {
    let mut all = class.register.site.held_hand_ins.iter();
    all.find(|held| key_of(held) == key)
        .ok_or_else(|| text!("doubt-is-gone"))
}

/// Gives each of these held hand-ins to the one team whose it is. If any has been settled meanwhile, none is given.
pub fn give_to_their_teams(class: &mut Class, keys: &[&str]) -> Result<(), Refusal> {
    let mut teams = Vec::new();
    for key in keys {
        teams.push(only_team(still_held(class, key)?).ok_or_else(|| text!("doubt-is-gone"))?);
    }
    keys.iter()
        .zip(teams)
        .try_for_each(|(key, team)| settle(class, key, Destination::Team(team)))
}

/// One that has been settled meanwhile stays as it was settled, and this answer is refused.
pub fn settle(class: &mut Class, key: &str, destination: Destination) -> Result<(), Refusal> {
    let held = still_held(class, key)?.clone();
    let team = match destination {
        Destination::Nowhere => None,
        Destination::Team(team) => Some(class.register.enrolment(team)?.team),
        Destination::NewTeam => {
            let members = Vec::from_iter(
                held.incoming
                    .authors
                    .iter()
                    .map(|author| as_a_name(&author.name)),
            )
            .join("\n");
            let reconciled = class.weigh(Some(&Form::Register {
                name: as_a_name(&held.owner),
                members,
            }))?;
            class.commit_people(&reconciled, Some(Visitor::Teacher), Vec::new())?;
            reconciled.added.team
        }
    };
    let answer = team.map_or_else(
        || text!("held-leave-out"),
        |team| text!("held-give-to", name = class.records()[team].name),
    );
    let deed = Deed::Settled {
        doubt: question(&held, &class.register, class.records()),
        answer,
    };
    // Choosing one of a team's hand-ins leaves its others out.
    let is_settled = |other: &HeldHandIn| {
        key_of(other) == key
            || team.is_some_and(|team| {
                held.teams == [team] && other.teams == [team] && other.milestone == held.milestone
            })
    };
    let mut edits = vec![
        class.site_with(|site| site.held_hand_ins.retain(|other| !is_settled(other))),
        class.act(Visitor::Teacher, team, deed),
    ];
    if let Some(team) = team {
        let mut enrolment = class.register.enrolments[&team].clone();
        let new_authors: Vec<_> = held
            .incoming
            .authors
            .iter()
            .filter(|author| !enrolment.authors.contains(author))
            .cloned()
            .collect();
        enrolment.authors.extend(new_authors);
        edits.push(Edit::Enrolment(enrolment));
        edits.extend(new_version(
            class,
            Visitor::Teacher,
            team,
            &held.incoming,
            Target {
                milestone: held.milestone,
                is_late: false,
            },
            class.now,
        ));
    }
    Ok(class.commit(edits)?)
}
