//! A row for each student. The games give its first form, which is stored, and the [`Adjustments`] of the day its last.

use battleship_lang::{Explain, Text, text};
use battleship_ranking::{Mark, MarkScheme};
use battleship_store::{StudentId, TeamId};
use serde::{Deserialize, Serialize};

use crate::adjustments::{Adjustments, Override};
use crate::assessment::{AssessedStudent, Assessment, Withheld};
use crate::milestone::Lateness;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MarkRow {
    /// `None` outside a class.
    pub student: Option<StudentId>,
    pub name: String,
    pub address: Option<String>,
    pub number: Option<String>,
    pub section: Option<String>,
    pub team_name: Option<String>,
    /// The class's team whose work they are marked on.
    pub team: Option<TeamId>,
    /// The team's hand-in or version, if it has one.
    pub hand_in: Option<String>,
    pub lateness: Option<Lateness>,
    /// The mark from play, before the staff's adjustments.
    pub played: Result<Mark, Withheld>,
    pub problems: Vec<Text>,
    pub flags: Vec<Text>,
    pub gradebook_rows: Vec<usize>,
}

/// A student's mark as it stands.
#[derive(Debug, Clone, PartialEq)]
pub struct Settled<'a> {
    pub mark: Result<Mark, Withheld>,
    pub set_by_the_staff: Option<&'a Override>,
    pub comment: &'a str,
}

impl Settled<'_> {
    /// `None` while it is left blank.
    pub fn total(&self) -> Option<f64> {
        self.set_by_the_staff
            .map(|set| set.total)
            .or(self.mark.ok().map(|mark| mark.total))
    }

    /// Why it is blank, or not the sum of its parts.
    pub fn remark(&self) -> Option<Text> {
        match self.set_by_the_staff {
            Some(set) => Some(text!("marks-overridden", reason = set.reason)),
            None => self.mark.err().map(|why| why.to_text()),
        }
    }
}

impl MarkRow {
    pub fn settled<'a>(&self, scheme: &MarkScheme, adjustments: &'a Adjustments) -> Settled<'a> {
        let of_its_team =
            |played| adjustments.mark_of_team(scheme, self.team, self.hand_in.as_deref(), played);
        let moved = self
            .student
            .and_then(|student| adjustments.movers.get(&student));
        let review = self
            .team
            .and_then(|team| adjustments.reviews.get(&team))
            .filter(|_| moved.is_none());
        Settled {
            mark: moved.map_or_else(
                || self.played.and_then(of_its_team),
                |published| published.ok_or(Withheld::Moved),
            ),
            set_by_the_staff: self
                .student
                .and_then(|student| adjustments.overrides.get(&student)),
            comment: review.map_or("", |review| &review.comment),
        }
    }
}

impl Assessment {
    pub fn rows(&self, scheme: &MarkScheme) -> Vec<MarkRow> {
        self.students
            .iter()
            .map(|student| self.row_of(student, scheme))
            .collect()
    }

    fn row_of(&self, student: &AssessedStudent, scheme: &MarkScheme) -> MarkRow {
        let facts = student.work.map(|team| &self.teams[team].facts);
        let team = facts.and_then(|facts| facts.owner.class_team);
        let standing = self.marking.standing_of(team);
        // What a program does after it has met its goal is no failure, unless that costs it points.
        let is_excused = standing.meets_the_goal && !scheme.needs_games();
        let problems = [
            student
                .is_unlisted
                .then(|| text!("marks-not-in-the-roster")),
            (student.is_absent && facts.is_none() && student.hold.is_none())
                .then(|| text!("marks-no-hand-in")),
            student.has_a_draft.then(|| text!("marks-has-a-draft")),
            standing.shortfall.clone(),
            facts
                .and_then(|facts| facts.problem())
                .filter(|_| !is_excused && !standing.is_refused)
                .map(|finding| finding.for_a_page()),
        ];
        MarkRow {
            student: student.id,
            name: student.name.clone(),
            address: student.address.clone(),
            number: student.number.clone(),
            section: student.section.clone(),
            team_name: facts
                .map(|facts| facts.name.clone())
                .or(student.team.clone()),
            team,
            hand_in: facts.and_then(|facts| facts.owner.hand_in.first().cloned()),
            lateness: standing.lateness,
            played: self.mark_of(student, scheme),
            problems: problems.into_iter().flatten().collect(),
            flags: facts
                .iter()
                .flat_map(|facts| &facts.flags)
                .map(Explain::to_text)
                .collect(),
            gradebook_rows: student.gradebook_rows.clone(),
        }
    }
}
