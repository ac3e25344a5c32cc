//! Taking in the teams that have come, changed or left. It does no I/O.

use std::path::PathBuf;

use battleship_bots::Level;
use battleship_findings::{BuildFault, BuildReport};
use battleship_lang::{Text, text};
use battleship_store::{
    Build, BuildOutcome, Corrections, Entry, Owner, Record, Source, Submission, Team, TeamId,
};

use crate::Competition;

/// Somebody who wants to take part.
#[derive(Debug, Clone)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) offer: Offer,
    pub(crate) owner: Owner,
}

#[derive(Debug, Clone)]
#[allow(clippy::large_enum_variant, reason = "nearly all are files")]
pub(crate) enum Offer {
    BuiltIn(Level),
    Files(Files),
}

/// What would become a [`Submission`].
#[derive(Debug, Clone)]
pub(crate) struct Files {
    pub(crate) source: Source,
    pub(crate) fingerprint: Option<String>,
    pub(crate) lone_file: Option<PathBuf>,
    pub(crate) corrections: Corrections,
    /// Why they are not even to be built.
    pub(crate) fault: Option<BuildFault>,
}

impl Competition {
    /// Withdraws every team but the `entrants`. Those that are named in `again` submit anew even if nothing has changed.
    pub(crate) fn take_in(
        &mut self,
        entrants: &[Entrant],
        again: &[String],
        now: u64,
    ) -> Vec<Record> {
        let leaving: Vec<Team> = self.leaving(entrants).cloned().collect();
        let mut changes: Vec<Record> = leaving
            .into_iter()
            .map(|team| {
                self.apply(Record::Team(Team {
                    is_withdrawn: true,
                    ..team
                }))
            })
            .collect();
        for entrant in entrants {
            if self.has_changed(entrant) || again.contains(&entrant.name) {
                changes.extend(self.enter(entrant, now));
            }
        }
        changes
    }

    fn enter(&mut self, entrant: &Entrant, now: u64) -> Vec<Record> {
        let known = self.team_named(&entrant.name);
        let id = known.map_or(TeamId(self.teams().len()), |team| team.id);
        let scheduled = known.and_then(|team| team.scheduled);
        let mut changes = Vec::new();
        let entry = match entrant.offer.clone() {
            Offer::BuiltIn(level) => Entry::BuiltIn(level),
            Offer::Files(Files {
                source,
                fingerprint,
                lone_file,
                corrections,
                fault,
            }) => {
                let submission = self.records.next_submission_id();
                changes.push(Record::Submission(Submission {
                    id: submission,
                    team: id,
                    received: Some(now),
                    source,
                    fingerprint,
                    lone_file,
                    corrections,
                }));
                if let Some(fault) = fault {
                    let report = BuildReport::refused(fault);
                    let id = self.records.next_build_id();
                    changes.push(Record::Build(Box::new(Build {
                        id,
                        submission,
                        toolchain: None,
                        report,
                        outcome: BuildOutcome::Failed,
                    })));
                }
                Entry::Submission(submission)
            }
        };
        // A built-in bot has no submission by which the schedule could tell that it has entered anew.
        let scheduled = scheduled.filter(|_| matches!(entry, Entry::Submission(_)));
        changes.push(Record::Team(Team {
            id,
            name: entrant.name.clone(),
            entry,
            is_withdrawn: false,
            scheduled,
            owner: entrant.owner.clone(),
        }));
        changes
            .into_iter()
            .map(|change| self.apply(change))
            .collect()
    }

    /// Whose a hand-in is changes no game, so it needs no update.
    pub(crate) fn refresh_owners(&mut self, entrants: &[Entrant]) -> Vec<Record> {
        let refreshed = |entrant: &Entrant| {
            let team = self
                .present_team(&entrant.name)
                .filter(|team| team.owner != entrant.owner && !self.has_changed(entrant))?;
            Some(Record::Team(Team {
                owner: entrant.owner.clone(),
                ..team.clone()
            }))
        };
        let changes: Vec<Record> = entrants.iter().filter_map(refreshed).collect();
        changes
            .into_iter()
            .map(|change| self.apply(change))
            .collect()
    }

    /// Fills in what an older format did not keep of the submissions that are still the same.
    pub(crate) fn complete_submissions(&mut self, entrants: &[Entrant]) -> Vec<Record> {
        let mut changes = Vec::new();
        for entrant in entrants {
            if let Offer::Files(files) = &entrant.offer
                && let Some(old) = self
                    .team_named(&entrant.name)
                    .and_then(|team| self.records.submission_of(team))
                && old.received.is_none()
                && !self.has_changed(entrant)
            {
                let completed = Submission {
                    fingerprint: files.fingerprint.clone(),
                    lone_file: files.lone_file.clone(),
                    ..old.clone()
                };
                if completed != *old {
                    changes.push(self.apply(Record::Submission(completed)));
                }
            }
        }
        changes
    }

    fn leaving(&self, entrants: &[Entrant]) -> impl Iterator<Item = &Team> {
        self.records
            .present_teams()
            .filter(|team| entrants.iter().all(|entrant| entrant.name != team.name))
    }

    fn present_team(&self, name: &str) -> Option<&Team> {
        self.team_named(name).filter(|team| !team.is_withdrawn)
    }

    /// Whether it is new, or has other files or another table than it had.
    fn has_changed(&self, entrant: &Entrant) -> bool {
        let Some(team) = self.present_team(&entrant.name) else {
            return true;
        };
        let fingerprints = match (self.records.submission_of(team), &entrant.offer) {
            (Some(old), Offer::Files(new)) => {
                old.fingerprint.as_ref().zip(new.fingerprint.as_ref())
            }
            _ => None,
        };
        !self.has_the_same_table(team, &entrant.offer)
            || fingerprints.is_some_and(|(old, new)| old != new)
    }

    fn has_the_same_table(&self, team: &Team, offer: &Offer) -> bool {
        match (team.entry, offer) {
            (Entry::BuiltIn(old), Offer::BuiltIn(new)) => old == *new,
            (Entry::Submission(old), Offer::Files(new)) => {
                self.records[old].source == new.source
                    && self.records[old].corrections == new.corrections
            }
            _ => false,
        }
    }

    /// Whether a `[[bot]]` has been added, removed or edited, or a hand-in corrected. Its games cannot go on without an update.
    pub(crate) fn has_other_tables(&self, entrants: &[Entrant]) -> bool {
        let had_a_table = |team: &Team| {
            self.records
                .submission_of(team)
                .is_none_or(|old| old.source != Source::Class)
        };
        let differs = |entrant: &Entrant| match self.present_team(&entrant.name) {
            Some(team) => !self.has_the_same_table(team, &entrant.offer),
            None => !matches!(
                entrant.offer,
                Offer::Files(Files {
                    source: Source::Class,
                    ..
                })
            ),
        };
        entrants.iter().any(differs) || self.leaving(entrants).any(had_a_table)
    }

    /// A line for each team that has changed, come or gone, with what the run does about it.
    pub(crate) fn describe_changes(&self, entrants: &[Entrant], is_update: bool) -> Vec<Text> {
        let changed = entrants
            .iter()
            .filter(|entrant| self.has_changed(entrant))
            .map(
                |Entrant { name, .. }| match (self.present_team(name).is_some(), is_update) {
                    (true, true) => text!("team-changed", name),
                    (true, false) => text!("team-changed-ignored", name),
                    (false, true) => text!("team-new", name),
                    (false, false) => text!("team-new-ignored", name),
                },
            );
        let left = self.leaving(entrants).map(|Team { name, .. }| {
            if is_update {
                text!("team-left", name)
            } else {
                text!("team-left-ignored", name)
            }
        });
        changed.chain(left).collect()
    }
}
