//! The people of a class folder of format 1, which stored each team with only the names of its members.

use std::collections::{BTreeMap, BTreeSet};

use battleship_store::{Author, StudentId, TeamId};

use crate::names::{person_key, team_key};
use crate::people::{Listing, People};
use crate::roster::{Roster, RosterRow, is_no_team};

pub struct EarlierTeam {
    pub name: String,
    /// Like `team rojo` or `student ana ruiz 1`. `None` for one that was added on the site.
    pub roster_key: Option<String>,
    pub members: Vec<Author>,
}

impl EarlierTeam {
    fn listed_as(&self) -> Option<&str> {
        self.roster_key.as_ref()?.strip_prefix("team ")
    }

    fn is_solo(&self) -> bool {
        self.roster_key.is_some() && self.listed_as().is_none()
    }
}

impl People {
    /// The `teams` have the ids from `first` on, and keep them.
    pub fn of_earlier_teams(first: TeamId, teams: &[EarlierTeam], roster: Option<&Roster>) -> Self {
        let mut people = Self::with_teams_from(first);
        let rows = roster.map_or(&[][..], |roster| &roster.students);
        let mut rows_by_team: BTreeMap<(Option<String>, String), Vec<&RosterRow>> = BTreeMap::new();
        for row in rows {
            rows_by_team
                .entry((row.team.as_deref().map(team_key), person_key(&row.name)))
                .or_default()
                .push(row);
        }
        // That format took namesakes in the order of their rows.
        let mut members: Vec<(TeamId, &EarlierTeam, &Author, Option<&RosterRow>)> = Vec::new();
        for team in teams {
            let id = people.add_team(&team.name, team.is_solo());
            people.team_mut(id).listed_as = team.listed_as().map(String::from);
            for member in &team.members {
                let own_rows = rows_by_team
                    .get_mut(&(team.listed_as().map(String::from), person_key(&member.name)));
                let row = own_rows
                    .filter(|rows| team.roster_key.is_some() && !rows.is_empty())
                    .map(|rows| rows.remove(0));
                members.push((id, team, member, row));
            }
        }
        // A team that the roster had renamed stayed beside its successor, with the same members.
        members.sort_by_key(|(.., row)| row.is_none());
        let mut by_name: BTreeMap<String, Vec<StudentId>> = BTreeMap::new();
        let mut strangers = BTreeSet::new();
        for (id, team, member, row) in members {
            let namesakes = by_name.entry(person_key(&member.name)).or_default();
            if let ([known], None, Some(_), Some(_)) =
                (&namesakes[..], row, &team.roster_key, roster)
            {
                people.add_earlier_stay(*known, id);
                continue;
            }
            let student = people.add_student(&member.name);
            namesakes.push(student);
            people.put(student, Some(id), 0);
            let has_no_team = team.members.len() > 1
                && row
                    .and_then(|row| row.team.as_deref())
                    .or(team.listed_as())
                    .is_some_and(is_no_team);
            strangers.extend(has_no_team.then_some(student));
            let stored = &mut people.students[student.0];
            stored.accounts.extend(member.account.clone());
            stored.aliases = row.map(|row| row.aliases.clone()).unwrap_or_default();
            stored.address = row.and_then(RosterRow::address);
            stored.number = row.and_then(|row| row.number.clone());
            stored.section = row.and_then(|row| row.section.clone());
            let listed = Some(id).filter(|_| !team.is_solo() && !has_no_team);
            stored.listing = team.roster_key.as_ref().map(|_| Listing {
                team: listed,
                gradebook: roster.and_then(Roster::kind),
            });
        }
        strangers
            .into_iter()
            .for_each(|student| people.put_alone(student, 0));
        // It gets a student of its own name, so that it goes on playing.
        for (team, id) in teams
            .iter()
            .zip(first.0..)
            .filter(|(team, _)| team.members.is_empty())
        {
            let student = people.add_student(&team.name);
            people.put(student, Some(TeamId(id)), 0);
        }
        people
    }
}
