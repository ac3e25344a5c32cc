//! What has become of the people of a class, for the teacher to read and for the log.

use battleship_lang::{Explain, Lang, tr};
use battleship_store::TeamId;
use serde::{Deserialize, Serialize};

use crate::people::{People, Student};

/// A `team` that is `None` is the student's own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Added {
        student: String,
        team: Option<String>,
    },
    Dropped {
        student: String,
    },
    Moved {
        student: String,
        team: Option<String>,
    },
    /// A student's name, address, number or section has changed.
    Corrected {
        from: String,
        to: String,
    },
    TeamRenamed {
        from: String,
        to: String,
    },
    TeamEmptied {
        team: String,
    },
}

/// Each change, with the team that it is about.
pub(crate) fn changes_between(before: &People, after: &People) -> Vec<(TeamId, Change)> {
    let mut changes = Vec::new();
    let (old_names, names) = (before.distinct_names([]), after.distinct_names([]));
    for old in before
        .teams()
        .iter()
        .filter(|old| old_names.contains_key(&old.id))
    {
        let (from, new) = (old_names[&old.id].clone(), &after[old.id]);
        match names.get(&old.id) {
            None if !old.is_solo => changes.push((old.id, Change::TeamEmptied { team: from })),
            Some(to) if old.name != new.name && !new.is_solo => {
                changes.push((
                    old.id,
                    Change::TeamRenamed {
                        from,
                        to: to.clone(),
                    },
                ));
            }
            _ => {}
        }
    }
    for new in after.students() {
        let old = before.students().get(new.id.0);
        let student = new.described();
        let name_of = |team: TeamId| (!after[team].is_solo).then(|| names[&team].clone());
        changes.extend(match (old.and_then(Student::team), new.team()) {
            (None, Some(team)) => Some((
                team,
                Change::Added {
                    student,
                    team: name_of(team),
                },
            )),
            (Some(team), None) => Some((team, Change::Dropped { student })),
            (Some(left), Some(team)) if left != team => Some((
                team,
                Change::Moved {
                    student,
                    team: name_of(team),
                },
            )),
            _ => None,
        });
        if let Some((old, team)) = old.filter(|old| old.team().is_some()).zip(new.team())
            && old.described() != new.described()
        {
            changes.push((
                team,
                Change::Corrected {
                    from: old.described(),
                    to: new.described(),
                },
            ));
        }
    }
    changes
}

impl Explain for Change {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Added {
                student,
                team: Some(team),
            } => tr!(lang, "change-added-to", student, team),
            Self::Added {
                student,
                team: None,
            } => tr!(lang, "change-added", student),
            Self::Dropped { student } => tr!(lang, "change-dropped", student),
            Self::Moved {
                student,
                team: Some(team),
            } => tr!(lang, "change-moved", student, team),
            Self::Moved {
                student,
                team: None,
            } => tr!(lang, "change-alone", student),
            Self::Corrected { from, to } => tr!(lang, "change-corrected", from, to),
            Self::TeamRenamed { from, to } => tr!(lang, "change-team-renamed", from, to),
            Self::TeamEmptied { team } => tr!(lang, "change-team-emptied", team),
        }
    }
}
