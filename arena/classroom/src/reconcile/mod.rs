//! Weighing what a roster or a form says against the people who are stored. It does no I/O.
//!
//! A roster is taken in three steps: who each row is (`rows.rs`), which rows are one team (`groups.rs`), and which stored team
//! each of those is (`teams.rs`). What it is silent on stays as it is, and no step depends on the order of the rows.

mod forms;
mod groups;
mod loose_ends;
mod rows;
mod teams;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use battleship_lang::{Text, text};
use battleship_store::{StudentId, TeamId};

use crate::change::{Change, changes_between};
use crate::doubt::Doubt;
use crate::form::{Added, Form};
use crate::people::People;
use crate::roster::Roster;

/// Dropped students count too.
const MOST_STUDENTS_EVER: usize = 20_000;

/// A form is weighed first, and then the class's roster again, as the form may have settled one of its doubts.
#[derive(Clone, Copy, Default)]
pub struct Evidence<'a> {
    pub form: Option<&'a Form>,
    pub roster: Option<&'a Roster>,
}

#[derive(Default)]
pub struct Situation {
    /// The time, in seconds since 1970.
    pub now: u64,
    /// Those that have handed something in. Only for these can it matter which team goes on as which.
    pub teams_with_work: BTreeSet<TeamId>,
}

pub struct Reconciled {
    /// The students and teams, once the changes are made.
    pub people: People,
    /// Each with the team that it is about.
    pub changes: Vec<(TeamId, Change)>,
    pub doubts: Vec<Doubt>,
    /// Who each row of the roster is. `None` where that is in doubt.
    pub students_of_rows: Vec<Option<StudentId>>,
    pub added: Added,
}

/// The error says why a form cannot be taken. The same roster a second time changes nothing.
pub fn reconcile(
    stored: &People,
    evidence: Evidence,
    situation: &Situation,
) -> Result<Reconciled, Text> {
    let mut people = stored.clone();
    let mut doubts = Vec::new();
    let mut students_of_rows = Vec::new();
    let added = evidence
        .form
        .map(|form| forms::take_in(&mut people, form, situation))
        .transpose()?
        .unwrap_or_default();
    if let Some(roster) = evidence.roster {
        let arriving;
        (students_of_rows, arriving) =
            rows::take_in(&mut people, roster, situation.now, &mut doubts);
        if roster.names_teams() {
            let is_here = |student: StudentId| {
                people[student].team().is_some() || arriving.contains(&student)
            };
            let grouping = groups::of(
                &people,
                roster,
                &students_of_rows,
                &is_here,
                situation,
                &mut doubts,
            );
            teams::take_in(&mut people, grouping, &arriving, situation, &mut doubts);
        }
        for student in arriving {
            let last_team = people[student]
                .stays
                .last()
                .map(|stay| stay.team)
                .filter(|_| !roster.names_teams());
            match (people[student].team(), last_team) {
                (Some(_), _) => {}
                (None, Some(team)) => people.put(student, Some(team), situation.now),
                (None, None) => people.put_alone(student, situation.now),
            }
        }
    }
    if people.students().len() > MOST_STUDENTS_EVER {
        return Err(text!("people-too-many", most = MOST_STUDENTS_EVER));
    }
    doubts.extend(loose_ends::mistyped_students(&people));
    doubts.extend(loose_ends::work_left_behind(&people, situation));
    doubts.extend(loose_ends::students_without_a_team(
        &people, &doubts, situation,
    ));
    Ok(Reconciled {
        changes: changes_between(stored, &people),
        people,
        doubts,
        students_of_rows,
        added,
    })
}
