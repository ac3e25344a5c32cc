//! The term's milestones: which is which after an edit, when each ends for a team, and which versions count for it.

use battleship_competition::Competition;
use battleship_findings::Language;
use battleship_lang::{Text, text};
use battleship_protocol::name_key;
use battleship_store::{Records, StudentId, SubmissionId, TeamId};
use battleship_tournament::{Lateness, Milestone, shortfall_in_words};

use crate::choice::judge;
use crate::records::{KnownMilestone, MilestoneId};
use crate::refusal::Refusal;
use crate::register::Register;

/// Gives each of the `milestones` its id. It keeps that if it keeps its name or its deadline, or is the only one that has changed.
pub(crate) fn recognise(known: &[KnownMilestone], milestones: &[Milestone]) -> Vec<KnownMilestone> {
    let mut unclaimed = if known.is_empty() {
        vec![KnownMilestone::default()]
    } else {
        known.to_vec()
    };
    let mut next_id = unclaimed.len();
    let mut ids = vec![None; milestones.len()];
    let likenesses: [fn(&KnownMilestone, &Milestone) -> bool; 2] = [
        |old, new| name_key(&old.name) == name_key(&new.name),
        |old, new| !old.is_gone && old.deadline == new.time(),
    ];
    for is_alike in likenesses {
        for (id, new) in ids
            .iter_mut()
            .zip(milestones)
            .filter(|(id, _)| id.is_none())
        {
            *id = unclaimed
                .iter()
                .position(|old| is_alike(old, new))
                .map(|place| unclaimed.remove(place).id);
        }
    }
    let changed = Vec::from_iter((0..ids.len()).filter(|&place| ids[place].is_none()));
    let missing = Vec::from_iter((0..unclaimed.len()).filter(|&place| !unclaimed[place].is_gone));
    if let (&[new], &[old]) = (&changed[..], &missing[..])
        && known
            .get(new)
            .is_none_or(|in_its_place| in_its_place.id == unclaimed[old].id)
    {
        ids[new] = Some(unclaimed.remove(old).id);
    }
    let current = ids
        .into_iter()
        .zip(milestones)
        .map(|(id, milestone)| KnownMilestone {
            id: id.unwrap_or_else(|| {
                next_id += 1;
                MilestoneId(next_id - 1)
            }),
            name: milestone.name.clone(),
            deadline: milestone.time(),
            is_gone: false,
        });
    current
        .chain(unclaimed.into_iter().map(|old| KnownMilestone {
            is_gone: true,
            ..old
        }))
        .collect()
}

/// Times are in seconds since 1970.
impl Register {
    /// In the order of their deadlines.
    pub(crate) fn milestones(&self) -> impl Iterator<Item = (MilestoneId, &Milestone)> {
        self.site
            .milestones
            .iter()
            .map(|known| known.id)
            .zip(&self.keys.milestones)
    }

    pub(crate) fn place_of(&self, wanted: MilestoneId) -> Result<usize, Refusal> {
        self.milestones()
            .position(|(id, _)| id == wanted)
            .ok_or_else(|| text!("milestone-is-gone").into())
    }

    pub(crate) fn milestone(&self, id: MilestoneId) -> Result<&Milestone, Refusal> {
        Ok(&self.keys.milestones[self.place_of(id)?])
    }

    pub(crate) fn last_milestone(&self) -> MilestoneId {
        self.milestones()
            .last()
            .map(|(id, _)| id)
            .unwrap_or_default()
    }

    /// What was for a milestone that is gone is for the last one.
    pub(crate) fn or_the_last(&self, id: MilestoneId) -> MilestoneId {
        if self.milestones().any(|(current, _)| current == id) {
            id
        } else {
            self.last_milestone()
        }
    }

    /// The latest of those of its members' sections. It has no extension in it.
    pub(crate) fn usual_deadline_of(&self, team: TeamId, milestone: &Milestone) -> Option<u64> {
        let members = self.members.get(&team).into_iter().flatten();
        let of_a_member =
            |&member: &StudentId| milestone.time_of_section(self.people[member].section.as_deref());
        members.filter_map(of_a_member).max().or(milestone.time())
    }

    pub(crate) fn deadline_of(&self, team: TeamId, id: MilestoneId) -> Option<u64> {
        let usual = self.usual_deadline_of(team, self.milestone(id).ok()?)?;
        Some(usual.max(self.enrolments.get(&team)?.extension(id).unwrap_or(0)))
    }

    pub(crate) fn is_open(&self, team: TeamId, id: MilestoneId, now: u64) -> bool {
        self.deadline_of(team, id)
            .is_none_or(|deadline| now <= deadline)
    }

    /// The one that an upload is for. `None` once all have passed.
    pub(crate) fn next_milestone(&self, team: TeamId, now: u64) -> Option<MilestoneId> {
        let open = self
            .milestones()
            .map(|(id, _)| id)
            .filter(|&id| self.is_open(team, id, now));
        open.min_by_key(|&id| self.deadline_of(team, id))
    }

    /// What it would cost to hand in for it `now`. `None` unless it takes late work then.
    pub(crate) fn price_of_being_late(
        &self,
        team: TeamId,
        id: MilestoneId,
        now: u64,
    ) -> Option<Lateness> {
        let (milestone, deadline) = (self.milestone(id).ok()?, self.deadline_of(team, id)?);
        milestone
            .lateness(deadline, now)
            .filter(|_| now <= milestone.last_chance(deadline))
    }

    /// It counts for the milestone that it was taken for, and for any whose deadline was still to come.
    pub(crate) fn counts_for(
        &self,
        version: SubmissionId,
        id: MilestoneId,
        records: &Records,
    ) -> bool {
        let (stored, submission) = (&self.versions[version.0], &records[version]);
        let own = if stored.is_late {
            stored.milestone
        } else {
            self.or_the_last(stored.milestone)
        };
        own == id || self.is_open(submission.team, id, submission.received.unwrap_or(0))
    }

    /// An extension that is given afterwards lessens it.
    pub(crate) fn lateness_of(
        &self,
        version: SubmissionId,
        id: MilestoneId,
        records: &Records,
    ) -> Option<Lateness> {
        let (stored, submission) = (&self.versions[version.0], &records[version]);
        let deadline = self
            .deadline_of(submission.team, id)
            .filter(|_| stored.is_late && stored.milestone == id)?;
        self.milestone(id)
            .ok()?
            .lateness(deadline, submission.received?)
    }

    /// `None` if it is in one that is allowed, or that is not known.
    pub(crate) fn forbidden_language(
        &self,
        version: SubmissionId,
        competition: &Competition,
    ) -> Option<Language> {
        let is_a_students = self.enrolments[&competition.records[version].team]
            .bot
            .is_none();
        let language = competition.current_build(version)?.report.language?;
        (is_a_students && !language.is_among(&self.keys.languages)).then_some(language)
    }

    /// Whether it meets the goal, and if not what it lacks. `None` until that is known.
    pub(crate) fn goal_verdict(
        &self,
        version: SubmissionId,
        milestone: &Milestone,
        competition: &Competition,
    ) -> Option<Result<(), Text>> {
        if let Some(language) = self.forbidden_language(version, competition) {
            return Some(Err(self.keys.why_not_in(language)));
        }
        Some(
            judge(milestone.goal, &self.versions[version.0], competition)?
                .map_err(shortfall_in_words),
        )
    }
}

#[cfg(test)]
mod tests {
    use battleship_classroom::Deadline;

    use super::*;

    #[test]
    fn a_milestone_keeps_its_id_through_a_new_name_a_new_date_and_an_absence() {
        let mut known = Vec::new();
        for (milestones, ids) in [
            (&[("", 20)][..], &[0][..]),
            (&[("A", 5), ("B", 10), ("Final", 20)], &[1, 2, 0]),
            (&[("Uno", 5), ("B", 12), ("Final", 20)], &[1, 2, 0]),
            (&[("Uno", 5), ("Dos", 13), ("Final", 20)], &[1, 2, 0]),
            (&[("Dos", 13), ("Final", 20), ("Extra", 25)], &[2, 0, 3]),
            (&[("Dos", 13), ("Uno", 14), ("Final", 20)], &[2, 1, 0]),
        ] {
            let milestone = |&(name, day): &(&str, u8)| Milestone {
                name: name.into(),
                deadline: Some(
                    Deadline::parse(&format!("2027-04-{day:02} America/Lima"), None).unwrap(),
                ),
                ..Milestone::default()
            };
            known = recognise(&known, &Vec::from_iter(milestones.iter().map(milestone)));
            let current = known.iter().filter(|known| !known.is_gone);
            assert_eq!(
                Vec::from_iter(current.map(|known| known.id.0)),
                ids,
                "{milestones:?}"
            );
        }
    }
}
