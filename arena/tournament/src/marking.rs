//! Who is marked, and on what. None of it changes a game, so each run takes it anew. It is stored with the competition.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use battleship_classroom::{
    ColumnFault, Doubt, Evidence, Form, GradebookKind, MarkColumn, People, Question, Reconciled,
    Roster, Situation, reconcile,
};
use battleship_competition::{Error, Results, damaged};
use battleship_games::unix_time;
use battleship_lang::{Explain, Text, text};
use battleship_ranking::MarkScheme;
use battleship_store::{STATE_FOLDER, TeamId};
use serde::{Deserialize, Serialize};

use crate::adjustments::Adjustments;
use crate::class_entries::{ClassEntries, TeamStanding};
use crate::tournament_file::Tournament;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marking {
    pub scheme: Option<MarkScheme>,
    pub roster: Option<Roster>,
    /// Where the marks go in the roster, if it is a gradebook's.
    pub column: Option<MarkColumn>,
    pub adjustments: Adjustments,
    /// A folder of format 3 has only its roster.
    people: People,
    /// `None` unless its people are a class's.
    class: Option<ClassFacts>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ClassFacts {
    teams_with_work: BTreeSet<TeamId>,
    doubts: Vec<Doubt>,
    #[serde(default)]
    standings: BTreeMap<TeamId, TeamStanding>,
    #[serde(default)]
    is_for_the_site: bool,
}

pub fn read_roster(path: &Path) -> Result<Roster, Error> {
    Roster::read(path).map_err(|mistake| Error::in_file(path, &mistake))
}

impl Marking {
    pub fn of(results: &Results) -> Result<Self, Error> {
        let stored = Option::<Self>::deserialize(&results.competition().marking);
        Ok(stored
            .map_err(|error| damaged(&results.dir().join(STATE_FOLDER), &error))?
            .unwrap_or_default())
    }

    pub(crate) fn of_a_class(tournament: &Tournament, class: &ClassEntries) -> Result<Self, Error> {
        let facts = ClassFacts {
            teams_with_work: class.teams_with_work.clone(),
            doubts: class.doubts.clone(),
            standings: class
                .teams
                .iter()
                .filter_map(|team| Some((team.owner.class_team?, team.standing.clone())))
                .collect(),
            is_for_the_site: class.is_for_the_site,
        };
        let names_its_milestones = tournament.class_keys.names_its_milestones();
        // A Moodle worksheet is of one assignment, which need not be this one's.
        let is_of_one_assignment = class
            .roster
            .as_ref()
            .is_some_and(|roster| roster.is_of(GradebookKind::Moodle));
        let without_a_column = || Self {
            scheme: tournament.marks,
            roster: class.roster.clone(),
            ..Self::default()
        };
        let with_the_roster = match Self::with_roster(tournament, class.roster.clone()) {
            _ if names_its_milestones && is_of_one_assignment => without_a_column(),
            // The site asks for the column where an export is uploaded.
            Err(_) if names_its_milestones || class.is_for_the_site => without_a_column(),
            other => other?,
        };
        Ok(Self {
            people: class.people.clone(),
            class: Some(facts),
            adjustments: class.adjustments.clone(),
            ..with_the_roster
        })
    }

    /// The teams of the `earlier` run stay if the roster is silent on teams. What has changed is added to the `notes`.
    pub(crate) fn of_a_download(
        tournament: &Tournament,
        earlier: &Self,
        notes: &mut Vec<Text>,
    ) -> Result<Self, Error> {
        let mut marking = Self::with_roster(
            tournament,
            tournament.roster.as_deref().map(read_roster).transpose()?,
        )?;
        let Some(roster) = &marking.roster else {
            return Ok(marking);
        };
        let situation = Situation {
            now: unix_time(),
            ..Situation::default()
        };
        let take_in = |people: &People, form: Option<&Form>| {
            reconcile(
                people,
                Evidence {
                    form,
                    roster: Some(roster),
                },
                &situation,
            )
        };
        let known = if earlier.class.is_some() {
            People::default()
        } else {
            earlier.reconciled()?.people
        };
        let mut reconciled = take_in(&known, None)?;
        // Nobody has a link here, so nothing is lost by dropping them.
        if let Some(Question::ManyLeave { ids, .. }) = reconciled
            .doubts
            .iter()
            .map(|doubt| &doubt.question)
            .find(|question| matches!(question, Question::ManyLeave { .. }))
        {
            reconciled = take_in(&known, Some(&Form::Drop(ids.clone())))?;
        }
        let has_teams = known
            .present_students()
            .filter_map(|student| student.team())
            .any(|team| !known[team].is_solo);
        notes.push(roster.columns.to_text());
        if known.students().is_empty() {
            notes.push(reconciled.people.summary());
        } else {
            notes.extend(
                reconciled
                    .changes
                    .iter()
                    .map(|(_, change)| change.to_text()),
            );
        }
        // A roster that says all there is to know must give the same marks in every folder.
        marking.people = if has_teams && !roster.names_teams() {
            reconciled
        } else {
            take_in(&People::default(), None)?
        }
        .people;
        Ok(marking)
    }

    /// A gradebook that could not take the marks is refused now, and not after the games.
    fn with_roster(tournament: &Tournament, roster: Option<Roster>) -> Result<Self, Error> {
        let gradebook = roster
            .as_ref()
            .and_then(|roster| roster.gradebook.as_ref())
            .filter(|_| tournament.marks.is_some());
        let column = gradebook.map(|gradebook| {
            gradebook
                .mark_column(tournament.assignment.as_deref())
                .map_err(|fault| match fault {
                    ColumnFault::NoPoints => {
                        Error::in_file(gradebook.file_name.as_ref(), &text!("roster-no-points"))
                    }
                    ColumnFault::WhichAssignment(names) => {
                        text!("tournament-which-assignment", names = names.join(", ")).into()
                    }
                })
        });
        Ok(Self {
            scheme: tournament.marks,
            column: column.transpose()?,
            roster,
            ..Self::default()
        })
    }

    pub fn is_of_a_class(&self) -> bool {
        self.class.is_some()
    }

    pub fn is_for_the_site(&self) -> bool {
        self.class
            .as_ref()
            .is_some_and(|class| class.is_for_the_site)
    }

    pub(crate) fn standing_of(&self, team: Option<TeamId>) -> TeamStanding {
        let standing = self
            .class
            .as_ref()
            .zip(team)
            .and_then(|(class, team)| class.standings.get(&team));
        standing.cloned().unwrap_or_default()
    }

    /// Without a roster or a class, a hand-in's authors are all that is known of anybody.
    pub(crate) fn knows_its_students(&self) -> bool {
        self.roster.is_some() || self.is_of_a_class()
    }

    /// Its people, with who each row of its roster is and all that is in doubt.
    pub(crate) fn reconciled(&self) -> Result<Reconciled, Text> {
        if !self.people.is_consistent() {
            return Err(text!("store-teams-disagree"));
        }
        let teams_with_work = self
            .class
            .as_ref()
            .map(|class| class.teams_with_work.clone())
            .unwrap_or_default();
        let evidence = Evidence {
            form: None,
            roster: self.roster.as_ref(),
        };
        let mut reconciled = reconcile(
            &self.people,
            evidence,
            &Situation {
                now: 0,
                teams_with_work,
            },
        )?;
        reconciled
            .doubts
            .extend(self.class.iter().flat_map(|class| class.doubts.clone()));
        Ok(reconciled)
    }
}
