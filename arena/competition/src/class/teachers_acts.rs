//! What the teacher does to teams. Each act goes into the log in the same transaction.

use battleship_engine::printable;
use battleship_games::unix_time;
use battleship_lang::text;
use battleship_protocol::{check_name, name_key};
use battleship_store::{Author, Record, Team, TeamId};

use super::records::{Access, Change, Deed, Enrolment, Site};
use super::register::Register;
use super::{Class, Deadline, Refusal, Visitor};
use crate::tournament_file::MAX_ENTRANTS;

const MOST_MEMBERS: usize = 12;
/// Reading the same thing again within so many seconds is one act.
const ONE_READING: u64 = 600;

impl Class {
    /// `members` has a name on each line, or between semicolons.
    pub fn add_team(&self, by: Visitor, name: &str, members: &str) -> Result<TeamId, Refusal> {
        self.change(|register| {
            if register.enrolments.len() >= MAX_ENTRANTS {
                return Err(Refusal::OverALimit(text!(
                    "site-too-many-teams",
                    most = MAX_ENTRANTS
                )));
            }
            let (team, mut changes) =
                register.enrol(&register.free_name(name, None)?, members_in(members)?, None);
            changes.extend(
                (by == Visitor::Teacher).then(|| register.act(Some(team), Deed::AddedTeam)),
            );
            Ok((changes, team))
        })
    }

    pub fn rename(&self, team: TeamId, name: &str) -> Result<(), Refusal> {
        self.change(|register| {
            register.enrolment(team)?;
            let old = &register.records()[team];
            let name = register.free_name(name, Some(team))?;
            let act = register.act(
                Some(team),
                Deed::Renamed {
                    from: old.name.clone(),
                    to: name.clone(),
                },
            );
            Ok((
                vec![
                    Change::Record(Record::Team(Team {
                        name,
                        ..old.clone()
                    })),
                    act,
                ],
                (),
            ))
        })
    }

    pub fn set_members(&self, team: TeamId, members: &str) -> Result<(), Refusal> {
        let members = members_in(members)?;
        if self.register().enrolment(team)?.roster_key.is_some() {
            return Err(Refusal::Mistake(text!("site-members-from-roster")));
        }
        let names = members.iter().map(|member| member.name.clone()).collect();
        self.amend(team, Deed::SetMembers(names), |enrolment, _| {
            enrolment.members = members
        })
    }

    pub fn exclude(&self, team: TeamId, reason: &str) -> Result<(), Refusal> {
        let reason = printable(&format!("{:.300}", reason.trim()));
        if reason.is_empty() {
            return Err(Refusal::Mistake(text!("site-needs-a-reason")));
        }
        self.amend(team, Deed::Excluded(reason.clone()), |enrolment, _| {
            enrolment.exclusion = Some(reason)
        })
    }

    pub fn readmit(&self, team: TeamId) -> Result<(), Refusal> {
        self.amend(team, Deed::Readmitted, |enrolment, _| {
            enrolment.exclusion = None
        })
    }

    /// With nothing typed, it has the class's deadline again.
    pub fn extend(&self, team: TeamId, typed: &str) -> Result<(), Refusal> {
        let own = (!typed.trim().is_empty())
            .then(|| Deadline::parse(typed, Some(&self.keys().zone())))
            .transpose()
            .map_err(Refusal::Mistake)?;
        let time = own.map(|own| own.time());
        if time.is_some_and(|time| {
            self.keys()
                .deadline
                .as_ref()
                .is_none_or(|of_all| time <= of_all.time())
        }) {
            return Err(Refusal::Mistake(text!("site-extension-not-later")));
        }
        self.amend(team, Deed::Extended(time), |enrolment, _| {
            enrolment.extension = time
        })
    }

    /// Its files are built, checked and measured anew, and begin again on the ladder.
    pub fn play_again(&self, team: TeamId) -> Result<(), Refusal> {
        self.amend(team, Deed::PlayedAgain, |enrolment, register| {
            enrolment.first_build = register.records().next_build_id()
        })
    }

    /// Ends the old link's sessions too.
    pub fn replace_link(&self, of: Visitor) -> Result<(), Refusal> {
        let team = if let Visitor::Team(team) = of {
            Some(team)
        } else {
            None
        };
        self.change(|register| {
            Ok((
                vec![
                    register.with_access(of, |access| *access = Access::new())?,
                    register.act(team, Deed::ReplacedLink),
                ],
                (),
            ))
        })
    }

    /// Each opening has a new link.
    pub fn allow_registration(&self, is_allowed: bool) -> Result<(), Refusal> {
        self.change(|register| {
            let site = Site {
                registration: is_allowed.then(Access::new),
                ..register.site.clone()
            };
            let deed = if is_allowed {
                Deed::OpenedRegistration
            } else {
                Deed::ClosedRegistration
            };
            Ok((vec![Change::Site(site), register.act(None, deed)], ()))
        })
    }

    /// For an act that changes nothing else.
    pub fn log(&self, team: Option<TeamId>, deed: Deed) -> Result<(), Refusal> {
        self.change(|register| {
            let mut recent = register
                .acts
                .iter()
                .rev()
                .take_while(|act| act.time + ONE_READING > unix_time());
            let is_a_reading = matches!(deed, Deed::ReadSource { .. } | Deed::ReadLogs { .. });
            let is_logged = is_a_reading && recent.any(|act| act.team == team && act.deed == deed);
            Ok((
                Vec::from_iter((!is_logged).then(|| register.act(team, deed))),
                (),
            ))
        })
    }

    fn amend(
        &self,
        team: TeamId,
        deed: Deed,
        amend: impl FnOnce(&mut Enrolment, &Register),
    ) -> Result<(), Refusal> {
        self.change(|register| {
            let mut enrolment = register.enrolment(team)?.clone();
            amend(&mut enrolment, register);
            Ok((
                vec![Change::Enrolment(enrolment), register.act(Some(team), deed)],
                (),
            ))
        })
    }
}

impl Register {
    fn free_name(&self, typed: &str, of: Option<TeamId>) -> Result<String, Refusal> {
        let name = typed.trim();
        check_name(name).map_err(|fault| Refusal::Mistake(text!("site-bad-name", fault)))?;
        if self
            .records()
            .teams()
            .iter()
            .any(|other| Some(other.id) != of && name_key(&other.name) == name_key(name))
        {
            return Err(Refusal::Mistake(text!("site-name-taken", name)));
        }
        Ok(name.into())
    }
}

fn members_in(typed: &str) -> Result<Vec<Author>, Refusal> {
    let names: Vec<&str> = typed
        .split(['\n', ';'])
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .collect();
    if names.len() > MOST_MEMBERS {
        return Err(Refusal::Mistake(text!(
            "site-too-many-members",
            most = MOST_MEMBERS
        )));
    }
    let member = |name: &str| match check_name(name) {
        Ok(()) => Ok(Author {
            name: name.into(),
            account: None,
        }),
        Err(fault) => Err(Refusal::Mistake(text!("site-bad-name", fault))),
    };
    names.into_iter().map(member).collect()
}
