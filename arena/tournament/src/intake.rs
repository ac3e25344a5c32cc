//! Taking in the teams that have come, changed or left. It does no I/O.

use std::collections::HashSet;

use battleship_bots::Level;
use battleship_competition::{Competition, Files};
use battleship_lang::{Text, text};
use battleship_store::{Author, Entry, Owner, Record, Source, Submission, Team, TeamId};

/// Somebody who wants to take part.
#[derive(Debug, Clone)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) player: Player,
    pub(crate) owner: Owner,
}

#[derive(Debug, Clone)]
#[allow(clippy::large_enum_variant, reason = "nearly all are files")]
pub enum Player {
    BuiltIn(Level),
    Program(Files),
}

/// The entrants, each beside the team that it was in the competition so far.
pub(crate) struct Comparison<'a> {
    pairs: Vec<(&'a Entrant, Option<Known>)>,
    leaving: Vec<Known>,
}

struct Known {
    team: Team,
    submission: Option<Submission>,
}

impl<'a> Comparison<'a> {
    /// A team stays the same one under another name, so that a name changes no game.
    pub(crate) fn of(competition: &Competition, entrants: &'a [Entrant]) -> Self {
        let known = |team: &Team| Known {
            team: team.clone(),
            submission: competition.records.submission_of(team).cloned(),
        };
        let mut free: Vec<Option<Known>> = competition
            .teams()
            .iter()
            .map(|team| Some(known(team)))
            .collect();
        let mut pairs: Vec<(&Entrant, Option<Known>)> =
            entrants.iter().map(|entrant| (entrant, None)).collect();
        for is_the_same in [
            is_the_same_class_team,
            has_the_same_author,
            has_the_same_name,
            has_the_same_files,
        ] {
            let mut matches: Vec<(usize, TeamId)> = Vec::new();
            for (index, (entrant, _)) in pairs
                .iter()
                .enumerate()
                .filter(|(_, (_, known))| known.is_none())
            {
                let may_be = |known: &&Known| {
                    known
                        .team
                        .owner
                        .class_team
                        .zip(entrant.owner.class_team)
                        .is_none_or(|(one, other)| one == other)
                };
                let same: Vec<&Known> = free
                    .iter()
                    .flatten()
                    .filter(may_be)
                    .filter(|known| is_the_same(entrant, known))
                    .collect();
                let has_a_present_one = same.iter().any(|known| !known.team.is_withdrawn);
                matches.extend(
                    same.iter()
                        .filter(|known| !(has_a_present_one && known.team.is_withdrawn))
                        .map(|known| (index, known.team.id)),
                );
            }
            for &(index, team) in &matches {
                if matches
                    .iter()
                    .filter(|other| other.0 == index || other.1 == team)
                    .count()
                    == 1
                {
                    pairs[index].1 = free[team.0].take();
                }
            }
        }
        Self {
            pairs,
            leaving: free
                .into_iter()
                .flatten()
                .filter(|known| !known.team.is_withdrawn)
                .collect(),
        }
    }

    pub(crate) fn team_called(&self, name: &str) -> Option<&Team> {
        self.pairs
            .iter()
            .find(|(entrant, _)| entrant.name == name)
            .and_then(|(_, known)| Some(&known.as_ref()?.team))
    }

    /// Names and owners change no game, so they are always taken in. All else waits for an update. Those that are named in `again`
    /// then submit anew even if nothing has changed.
    pub(crate) fn take_in(
        &self,
        competition: &mut Competition,
        is_update: bool,
        again: &[String],
        now: u64,
    ) -> Vec<Record> {
        let mut changes = Vec::new();
        for Known { team, .. } in self.leaving.iter().filter(|_| is_update) {
            changes.push(competition.apply(Record::Team(Team {
                is_withdrawn: true,
                ..team.clone()
            })));
        }
        let staying_names: HashSet<&String> = self
            .leaving
            .iter()
            .filter(|_| !is_update)
            .map(|known| &known.team.name)
            .collect();
        for (entrant, known) in &self.pairs {
            let records = match known {
                _ if is_update
                    && (has_changed(entrant, known) || again.contains(&entrant.name)) =>
                {
                    entered(
                        competition,
                        entrant,
                        known.as_ref().map(|known| &known.team),
                        now,
                    )
                }
                Some(known) if !known.team.is_withdrawn => {
                    refreshed(entrant, known, &staying_names)
                }
                _ => Vec::new(),
            };
            changes.extend(records.into_iter().map(|record| competition.apply(record)));
        }
        changes
    }

    /// Whether a `[[bot]]` has been added, removed or edited, or a hand-in corrected. Its games cannot go on without an update.
    pub(crate) fn has_other_tables(&self) -> bool {
        let differs = |(entrant, known): &(&Entrant, Option<Known>)| match known
            .as_ref()
            .filter(|known| !known.team.is_withdrawn)
        {
            Some(known) => !has_the_same_table(entrant, known),
            None => !matches!(
                entrant.player,
                Player::Program(Files {
                    source: Source::Class,
                    ..
                })
            ),
        };
        let had_a_table = |known: &Known| {
            known
                .submission
                .as_ref()
                .is_none_or(|old| old.source != Source::Class)
        };
        self.pairs.iter().any(differs) || self.leaving.iter().any(had_a_table)
    }

    /// A line for each team that has changed, come, gone or been renamed, with what the run does about it.
    pub(crate) fn describe(&self, is_update: bool) -> Vec<Text> {
        let mut lines = Vec::new();
        for (entrant @ Entrant { name, .. }, known) in &self.pairs {
            let old_name = known
                .as_ref()
                .filter(|known| !known.team.is_withdrawn)
                .map(|known| &known.team.name);
            lines.extend(
                old_name
                    .filter(|from| *from != name)
                    .map(|from| text!("change-team-renamed", from, to = name)),
            );
            lines.extend(has_changed(entrant, known).then(|| {
                match (old_name.is_some(), is_update) {
                    (true, true) => text!("team-changed", name),
                    (true, false) => text!("team-changed-ignored", name),
                    (false, true) => text!("team-new", name),
                    (false, false) => text!("team-new-ignored", name),
                }
            }));
        }
        for name in self.leaving.iter().map(|known| &known.team.name) {
            lines.push(if is_update {
                text!("team-left", name)
            } else {
                text!("team-left-ignored", name)
            });
        }
        lines
    }
}

fn is_the_same_class_team(entrant: &Entrant, known: &Known) -> bool {
    entrant.owner.class_team.is_some() && entrant.owner.class_team == known.team.owner.class_team
}

fn has_the_same_author(entrant: &Entrant, known: &Known) -> bool {
    let are_one =
        |one: &Author, other: &Author| match one.account.as_ref().zip(other.account.as_ref()) {
            Some((one, other)) if !one.id.is_empty() => {
                (one.platform, &one.id) == (other.platform, &other.id)
            }
            _ => one.name == other.name,
        };
    entrant.owner.class_team.is_none()
        && entrant.owner.authors.iter().any(|one| {
            known
                .team
                .owner
                .authors
                .iter()
                .any(|other| are_one(one, other))
        })
}

fn has_the_same_name(entrant: &Entrant, known: &Known) -> bool {
    entrant.name == known.team.name
}

fn has_the_same_files(entrant: &Entrant, known: &Known) -> bool {
    let Player::Program(
        files @ Files {
            source: Source::Class,
            fault: None,
            ..
        },
    ) = &entrant.player
    else {
        return false;
    };
    !known.team.is_withdrawn
        && known
            .submission
            .as_ref()
            .is_some_and(|old| old.source == files.source && old.fingerprint == files.fingerprint)
}

fn has_the_same_table(entrant: &Entrant, known: &Known) -> bool {
    match (&entrant.player, &known.submission) {
        (Player::BuiltIn(level), _) => known.team.entry == Entry::BuiltIn(*level),
        (Player::Program(files), old) => {
            old.as_ref().is_some_and(|old| files.have_the_table_of(old))
        }
    }
}

/// Whether it is new, or has other files or another table than it had.
fn has_changed(entrant: &Entrant, known: &Option<Known>) -> bool {
    known
        .as_ref()
        .is_none_or(|known| known.team.is_withdrawn || !is_unchanged(entrant, known))
}

fn is_unchanged(entrant: &Entrant, known: &Known) -> bool {
    match (&entrant.player, &known.submission) {
        (Player::Program(files), Some(old)) => files.are_those_of(old),
        _ => has_the_same_table(entrant, known),
    }
}

fn entered(
    competition: &Competition,
    entrant: &Entrant,
    known: Option<&Team>,
    now: u64,
) -> Vec<Record> {
    let id = known.map_or(TeamId(competition.teams().len()), |team| team.id);
    let (entry, scheduled, mut records) = match &entrant.player {
        // A built-in bot has no submission by which the schedule could tell that it has entered anew.
        Player::BuiltIn(level) => (Entry::BuiltIn(*level), None, Vec::new()),
        Player::Program(files) => {
            let entry = Entry::Submission(competition.records.next_submission_id());
            (
                entry,
                known.and_then(|team| team.scheduled),
                competition.admit(id, files, now),
            )
        }
    };
    records.push(Record::Team(Team {
        id,
        name: entrant.name.clone(),
        entry,
        is_withdrawn: false,
        scheduled,
        owner: entrant.owner.clone(),
    }));
    records
}

/// It also fills in what an older format did not keep of a submission that is still the same.
fn refreshed(entrant: &Entrant, known: &Known, taken_names: &HashSet<&String>) -> Vec<Record> {
    let is_the_same = is_unchanged(entrant, known);
    let team = Team {
        name: if taken_names.contains(&entrant.name) {
            &known.team.name
        } else {
            &entrant.name
        }
        .clone(),
        owner: if is_the_same {
            &entrant.owner
        } else {
            &known.team.owner
        }
        .clone(),
        ..known.team.clone()
    };
    let completed = match (&entrant.player, &known.submission) {
        (Player::Program(files), Some(old)) if is_the_same && old.received.is_none() => {
            Some(Submission {
                fingerprint: files.fingerprint.clone(),
                lone_file: files.lone_file.clone(),
                ..old.clone()
            })
        }
        _ => None,
    };
    let completed = completed.filter(|completed| Some(completed) != known.submission.as_ref());
    completed
        .map(Record::Submission)
        .into_iter()
        .chain((team != known.team).then_some(Record::Team(team)))
        .collect()
}
