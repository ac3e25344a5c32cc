//! Taking a gradebook's download in, as a new version of each team that it holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use battleship_lang::{Explain, Text, text};
use battleship_store::{Owner, TeamId};

use super::creation::roster_teams;
use super::records::Deed;
use super::register::Register;
use super::uploads::Arrival;
use super::{Class, Refusal};
use crate::download::{Download, Search};
use crate::entrants::read_roster;
use crate::naming::as_a_name;
use crate::roster::RosterRow;
use crate::tournament_file::MAX_ENTRANTS;
use crate::{Doubt, Error, GradebookKind, Roster};

impl Class {
    /// No deadline and no daily limit holds for it. Returns what the teacher should read.
    pub fn import(&self, path: &Path, file_name: &str, now: u64) -> Result<Vec<Text>, Refusal> {
        let refused = |error| match error {
            Error::Machine(fault) => self.machine_failed(fault),
            Error::BadDownload { fault, .. } => Refusal::Mistake(fault.to_text()),
            other => Refusal::Mistake(other.to_text()),
        };
        let listed = self
            .tournament
            .roster
            .as_deref()
            .map(read_roster)
            .transpose()
            .map_err(refused)?;
        let search = Search {
            path,
            out: &self.dir,
            assignment: self.tournament.assignment.as_deref(),
            has_a_canvas_roster: listed
                .as_ref()
                .is_some_and(|roster| roster.is_of(GradebookKind::Canvas)),
        };
        let Download {
            deliveries,
            mut notes,
            scratch: _kept,
        } = Download::find(&search).map_err(refused)?;
        let takes_strangers = listed.is_none();
        let (roster, teams_of_students) = self.register().students(listed).map_err(refused)?;

        let mut by_team: BTreeMap<TeamId, Vec<Arrival>> = BTreeMap::new();
        for delivery in deliveries {
            let Owner {
                student,
                hand_in,
                authors,
                ..
            } = delivery.owner.clone();
            let matching = roster.matching(&[&delivery.owner]);
            let own = matching
                .hand_ins
                .iter()
                .zip(&teams_of_students)
                .filter(|(hand_ins, _)| !hand_ins.is_empty());
            let teams: BTreeSet<TeamId> = own.filter_map(|(_, team)| *team).collect();
            let is_a_stranger = !matching
                .doubts
                .iter()
                .any(|doubt| matches!(doubt, Doubt::Namesakes { .. }));
            let team = match Vec::from_iter(teams)[..] {
                [team] => team,
                [] if takes_strangers
                    && is_a_stranger
                    && self.register().enrolments.len() < MAX_ENTRANTS =>
                {
                    self.change(|register| {
                        let (team, changes) = register.enrol(&student, authors.clone(), None);
                        Ok((changes, team))
                    })?
                }
                _ => {
                    notes.push(text!("import-unmatched", student));
                    continue;
                }
            };
            let mut arrival = Arrival::new(delivery.files, &hand_in.join(" "), now)
                .map_err(|fault| self.machine_failed(fault))?;
            arrival.authors = authors;
            by_team.entry(team).or_default().push(arrival);
        }

        let mut versions = 0;
        for (team, arrivals) in by_team {
            let name = self.register().records()[team].name.clone();
            let with_files: BTreeSet<&String> =
                arrivals.iter().filter_map(Arrival::fingerprint).collect();
            let Some(arrival) = arrivals
                .iter()
                .max_by_key(|arrival| arrival.fingerprint())
                .filter(|_| with_files.len() <= 1)
            else {
                notes.push(text!("import-several", name));
                continue;
            };
            self.keep_copy(arrival)?;
            versions += self.change(|register| {
                let is_known = register.history(team).iter().any(|&version| {
                    let is_the_same_kind = arrival.fingerprint().is_some()
                        || register.versions[version.0].name == arrival.name;
                    register.records()[version].fingerprint.as_ref() == arrival.fingerprint()
                        && is_the_same_kind
                });
                Ok(if is_known {
                    (Vec::new(), 0)
                } else {
                    (register.new_version(team, arrival), 1)
                })
            })?;
        }
        self.log(
            None,
            Deed::Imported {
                file: as_a_name(file_name),
                versions,
            },
        )?;
        notes.push(text!("import-done", versions));
        Ok(notes)
    }
}

impl Register {
    /// The roster, or one that is made of the teams' members, and each of its students' team.
    fn students(&self, listed: Option<Roster>) -> Result<(Roster, Vec<Option<TeamId>>), Error> {
        if let Some(roster) = listed {
            let mut teams = vec![None; roster.students.len()];
            for listed in roster_teams(&roster)? {
                let enrolment = self
                    .enrolments
                    .values()
                    .find(|known| known.roster_key.as_ref() == Some(&listed.key));
                listed
                    .students
                    .iter()
                    .for_each(|&student| teams[student] = enrolment.map(|known| known.team));
            }
            return Ok((roster, teams));
        }
        let mut students = Vec::new();
        let mut teams = Vec::new();
        for enrolment in self.enrolments.values() {
            let team = &self.records()[enrolment.team].name;
            let members = enrolment.members.iter().map(|member| &member.name);
            for name in members.chain(enrolment.members.is_empty().then_some(team)) {
                students.push(RosterRow {
                    name: name.to_string(),
                    team: Some(team.to_string()),
                    ..RosterRow::default()
                });
                teams.push(Some(enrolment.team));
            }
        }
        Ok((
            Roster {
                students,
                gradebook: None,
                columns: Default::default(),
            },
            teams,
        ))
    }
}
