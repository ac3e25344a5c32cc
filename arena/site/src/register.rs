//! A class's own records in memory, and what follows from them: whose each link is, and which version each team plays with.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use battleship_bots::Level;
use battleship_classroom::{Doubt, People, Roster, Situation};
use battleship_competition::Competition;
use battleship_ranking::{Goal, Reach};
use battleship_store::{Record, Records, StudentId, SubmissionId, TeamId};
use battleship_tournament::ClassKeys;

use crate::choice::Choice;
use crate::marks_records::MarksRecord;
use crate::records::{
    Access, Act, Edit, Enrolment, MilestoneId, SiteRecord, StudentLink, Version, Visitor, hash,
};
use crate::refusal::Refusal;

pub(crate) struct Register {
    pub(crate) site: SiteRecord,
    pub(crate) people: People,
    pub(crate) student_links: BTreeMap<StudentId, StudentLink>,
    /// The built-in bots of the ladder have none.
    pub(crate) enrolments: BTreeMap<TeamId, Enrolment>,
    /// A submission's id is the index of its version.
    pub(crate) versions: Vec<Version>,
    pub(crate) marks: BTreeMap<MilestoneId, MarksRecord>,
    pub(crate) acts: Vec<Act>,

    /// From `class.toml`, as it was last taken in.
    pub(crate) keys: ClassKeys,
    /// The `[[bot]]` tables that it has, each with its level if it is built in.
    pub(crate) listed_bots: BTreeMap<TeamId, Option<Level>>,
    /// The file that `class.toml` names, as it was last taken in.
    pub(crate) roster: Option<Roster>,
    pub(crate) doubts: Vec<Doubt>,
    /// The members of each team that is not dormant.
    pub(crate) members: BTreeMap<TeamId, Vec<StudentId>>,
    /// Each team's submissions, the oldest first.
    histories: HashMap<TeamId, Vec<SubmissionId>>,
    choices: BTreeMap<TeamId, Choices>,
    /// By the hash of a link's secret or of a cookie.
    visitors: HashMap<String, Visitor>,
    hashes: HashMap<Visitor, Vec<String>>,
}

/// Which of one team's versions count.
struct Choices {
    on_the_ladder: Choice,
    by_milestone: BTreeMap<MilestoneId, Choice>,
    /// For any of them, the most urgent first.
    unjudged: Vec<SubmissionId>,
}

impl Choices {
    fn all(&self) -> impl Iterator<Item = &Choice> {
        [&self.on_the_ladder]
            .into_iter()
            .chain(self.by_milestone.values())
    }
}

impl Register {
    pub(crate) fn new(site: SiteRecord) -> Self {
        let mut register = Self {
            site,
            people: People::default(),
            student_links: BTreeMap::new(),
            enrolments: BTreeMap::new(),
            versions: Vec::new(),
            marks: BTreeMap::new(),
            acts: Vec::new(),
            keys: ClassKeys::default(),
            listed_bots: BTreeMap::new(),
            roster: None,
            doubts: Vec::new(),
            members: BTreeMap::new(),
            histories: HashMap::new(),
            choices: BTreeMap::new(),
            visitors: HashMap::new(),
            hashes: HashMap::new(),
        };
        register.let_in_the_staff();
        register
    }

    /// The competition's `records` must have had the same edits. Returns the teams that must [choose anew](Self::choose_anew).
    pub(crate) fn apply(&mut self, edits: Vec<Edit>, records: &Records) -> BTreeSet<TeamId> {
        let mut touched = BTreeSet::new();
        for edit in edits {
            match edit {
                Edit::Record(Record::Team(team)) => _ = touched.insert(team.id),
                Edit::Record(_) => {}
                Edit::Site(site) => {
                    self.site = site;
                    self.let_in_the_staff();
                }
                Edit::People(people) => {
                    let members = people.members_by_team().into_iter();
                    let members = members
                        .map(|(team, members)| {
                            (team, members.iter().map(|member| member.id).collect())
                        })
                        .collect();
                    let before = std::mem::replace(&mut self.members, members);
                    touched.extend(
                        before
                            .keys()
                            .filter(|team| !self.members.contains_key(team)),
                    );
                    touched.extend(
                        self.members
                            .keys()
                            .filter(|team| !before.contains_key(team)),
                    );
                    // A team's deadline may hang on its members' sections.
                    let has_sections = self
                        .keys
                        .milestones
                        .iter()
                        .any(|milestone| !milestone.sections.is_empty());
                    touched.extend(self.members.keys().filter(|_| has_sections));
                    self.people = people;
                }
                Edit::StudentLink(link) => {
                    self.let_in(Visitor::Student(link.student), [&link.access]);
                    self.student_links.insert(link.student, link);
                }
                Edit::Enrolment(enrolment) => {
                    touched.insert(enrolment.team);
                    self.let_in(Visitor::Team(enrolment.team), &enrolment.shared_links);
                    self.enrolments.insert(enrolment.team, enrolment);
                }
                Edit::Version(version) => {
                    let (submission, team) = (version.submission, records[version.submission].team);
                    touched.insert(team);
                    if let Some(old) = self.versions.get_mut(submission.0) {
                        *old = version;
                    } else {
                        self.histories.entry(team).or_default().push(submission);
                        self.versions.push(version);
                    }
                }
                Edit::Marks(marks) => _ = self.marks.insert(marks.milestone, marks),
                Edit::Act(act) => self.acts.push(act),
            }
        }
        touched
    }

    fn let_in_the_staff(&mut self) {
        let site = self.site.clone();
        self.let_in(Visitor::Teacher, [&site.teacher]);
        self.let_in(Visitor::Newcomer, &site.registration);
        for (place, assistant) in site.assistants.iter().enumerate() {
            self.let_in(Visitor::Assistant(place), &assistant.access);
        }
    }

    /// Lets in those who hold these links, and nobody else as that visitor.
    fn let_in<'a>(&mut self, visitor: Visitor, links: impl IntoIterator<Item = &'a Access>) {
        let hashes: Vec<String> = links
            .into_iter()
            .flat_map(|link| link.sessions.iter().cloned().chain([hash(&link.secret)]))
            .collect();
        for old in self
            .hashes
            .insert(visitor, hashes.clone())
            .unwrap_or_default()
        {
            // It may have passed to another visitor just now.
            if self.visitors.get(&old) == Some(&visitor) {
                self.visitors.remove(&old);
            }
        }
        self.visitors
            .extend(hashes.into_iter().map(|hash| (hash, visitor)));
    }

    /// `key` is a link's secret or a session's cookie. That of a student who has been dropped opens nothing.
    pub(crate) fn visitor(&self, key: &str) -> Option<Visitor> {
        let is_in_the_class = |&visitor: &Visitor| {
            !matches!(visitor, Visitor::Student(_) | Visitor::Team(_))
                || self.own_team(visitor).is_some()
        };
        self.visitors
            .get(&hash(key))
            .copied()
            .filter(is_in_the_class)
    }

    pub(crate) fn own_team(&self, visitor: Visitor) -> Option<TeamId> {
        match visitor {
            Visitor::Student(student) => self.people.students().get(student.0)?.team(),
            Visitor::Team(team) => Some(team).filter(|team| {
                self.members.contains_key(team) && !self.enrolments[team].shared_links.is_empty()
            }),
            _ => None,
        }
    }

    /// The sections that an assistant is kept to. Empty for the teacher, and for an assistant of all. `None` for anybody else.
    pub(crate) fn sections_of_staff(&self, visitor: Visitor) -> Option<&[String]> {
        match visitor {
            Visitor::Teacher => Some(&[]),
            Visitor::Assistant(place) => self
                .site
                .assistants
                .get(place)
                .filter(|assistant| assistant.access.is_some())
                .map(|assistant| &assistant.sections[..]),
            _ => None,
        }
    }

    /// Whether it has a member in one of the `sections`. Every team is in none at all.
    pub(crate) fn is_in_sections(&self, team: TeamId, sections: &[String]) -> bool {
        let mut own = self
            .members
            .get(&team)
            .into_iter()
            .flatten()
            .filter_map(|&member| self.people[member].section.as_ref());
        sections.is_empty() || own.any(|section| sections.contains(section))
    }

    pub(crate) fn is_staff_of(&self, visitor: Visitor, team: TeamId) -> bool {
        self.enrolments.contains_key(&team)
            && self
                .sections_of_staff(visitor)
                .is_some_and(|sections| self.is_in_sections(team, sections))
    }

    /// Finds the version that a team plays with, the one that counts for each milestone, and those that must be judged to know that.
    pub(crate) fn choose_anew(&mut self, team: TeamId, competition: &Competition) {
        let Some(enrolment) = self.enrolments.get(&team) else {
            return;
        };
        let takes_part = enrolment.exclusion.is_none() && self.members.contains_key(&team);
        let among_those_for = |id: MilestoneId, goal: Goal| {
            let candidates = self.candidates(team, id, &competition.records);
            let allowed = candidates.filter(|&version| {
                takes_part && self.forbidden_language(version, competition).is_none()
            });
            let versions = Vec::from_iter(allowed.map(|version| &self.versions[version.0]));
            Choice::among(&versions, goal, enrolment.picked(id), competition)
        };
        let on_the_ladder = match (self.listed_bots.get(&team), self.milestones().last()) {
            (Some(None), _) => {
                let newest =
                    Vec::from_iter(self.newest(team).map(|version| &self.versions[version.0]));
                Choice::among(&newest, Goal::Game, None, competition)
            }
            (_, Some((id, last))) if last.goal.reach() == Reach::Game => {
                among_those_for(id, last.goal)
            }
            _ => among_those_for(self.last_milestone(), Goal::Game),
        };
        let by_milestone = self
            .milestones()
            .map(|(id, milestone)| (id, among_those_for(id, milestone.goal)))
            .collect();
        let mut choices = Choices {
            on_the_ladder,
            by_milestone,
            unjudged: Vec::new(),
        };
        let mut seen = BTreeSet::new();
        let unjudged = choices.all().flat_map(|choice| &choice.unjudged).copied();
        choices.unjudged = unjudged.filter(|&version| seen.insert(version)).collect();
        self.choices.insert(team, choices);
    }

    /// The versions that could count for a milestone, the newest first. The staff can pick one that came too late.
    pub(crate) fn candidates(
        &self,
        team: TeamId,
        id: MilestoneId,
        records: &Records,
    ) -> impl Iterator<Item = SubmissionId> {
        let picked = self.enrolments[&team].picked(id);
        self.history(team)
            .iter()
            .copied()
            .rev()
            .filter(move |&version| {
                self.versions[version.0].may_play()
                    && (picked == Some(version) || self.counts_for(version, id, records))
            })
    }

    /// The versions whose measures the team's choices wait for.
    pub(crate) fn contenders(&self, team: TeamId) -> impl Iterator<Item = SubmissionId> {
        self.choices
            .get(&team)
            .into_iter()
            .flat_map(Choices::all)
            .filter_map(|choice| choice.contender)
    }

    /// The teams whose choice for this milestone may yet change by itself.
    pub(crate) fn undecided(&self, id: MilestoneId) -> impl Iterator<Item = TeamId> {
        let is_undecided = move |choices: &Choices| {
            choices
                .by_milestone
                .get(&id)
                .is_some_and(|choice| !choice.is_settled)
        };
        self.choices
            .iter()
            .filter(move |(_, choices)| is_undecided(choices))
            .map(|(&team, _)| team)
    }

    /// The version that plays on the ladder. It is the last milestone's, as far as that plays a game.
    pub(crate) fn chosen(&self, team: TeamId) -> Option<SubmissionId> {
        self.choices.get(&team)?.on_the_ladder.chosen
    }

    pub(crate) fn chosen_for(&self, team: TeamId, id: MilestoneId) -> Option<SubmissionId> {
        self.choices.get(&team)?.by_milestone.get(&id)?.chosen
    }

    pub(crate) fn unjudged(&self, team: TeamId) -> &[SubmissionId] {
        self.choices
            .get(&team)
            .map_or(&[], |choices| &choices.unjudged)
    }

    /// All the versions that wait for their verdict, the oldest first.
    pub(crate) fn queue(&self) -> BTreeSet<SubmissionId> {
        self.choices
            .values()
            .flat_map(|choice| &choice.unjudged)
            .copied()
            .collect()
    }

    pub(crate) fn history(&self, team: TeamId) -> &[SubmissionId] {
        self.histories.get(&team).map_or(&[], Vec::as_slice)
    }

    /// Of those that have been neither withdrawn nor deleted.
    pub(crate) fn newest(&self, team: TeamId) -> Option<SubmissionId> {
        self.history(team)
            .iter()
            .copied()
            .rfind(|version| self.versions[version.0].may_play())
    }

    /// Its place in its team's history, from 1.
    pub(crate) fn number_of(&self, team: TeamId, version: SubmissionId) -> usize {
        self.history(team)
            .partition_point(|&other| other <= version)
    }

    pub(crate) fn version_of(&self, team: TeamId, number: usize) -> Result<SubmissionId, Refusal> {
        number
            .checked_sub(1)
            .and_then(|place| self.history(team).get(place))
            .copied()
            .ok_or(Refusal::NoSuchThing)
    }

    pub(crate) fn enrolment(&self, team: TeamId) -> Result<&Enrolment, Refusal> {
        self.enrolments.get(&team).ok_or(Refusal::NoSuchThing)
    }

    pub(crate) fn situation(&self, now: u64) -> Situation {
        Situation {
            now,
            teams_with_work: self
                .histories
                .keys()
                .copied()
                .filter(|&team| self.newest(team).is_some() && !self.people.is_nobodys(team))
                .collect(),
        }
    }

    /// `None` for somebody who has no name of their own.
    pub(crate) fn name_of(&self, visitor: Visitor) -> Option<String> {
        match visitor {
            Visitor::Assistant(place) => Some(self.site.assistants.get(place)?.name.clone()),
            Visitor::Student(student) => Some(self.people.students().get(student.0)?.name.clone()),
            Visitor::Teacher | Visitor::Team(_) | Visitor::Newcomer => None,
        }
    }
}
