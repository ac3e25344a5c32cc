//! Links and sessions. Whoever holds a link is its team, or the teacher.

use std::path::Path;

use battleship_store::TeamId;

use super::records::{Access, Address, Change, Enrolment, Site};
use super::register::Register;
use super::{Class, Refusal};
use crate::Error;

const SECRET_BYTES: usize = 20;
/// For one link. Another sign-in ends the oldest.
const MOST_SESSIONS: usize = 50;
/// A whole class may be registering at once.
const MOST_SESSIONS_OF_NEWCOMERS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Visitor {
    Teacher,
    Team(TeamId),
    /// Holds the link with which teams register.
    Newcomer,
}

pub struct Invitation {
    pub team: String,
    pub members: Vec<String>,
    pub link: String,
}

pub(super) fn new_secret() -> String {
    let mut bytes = [0; SECRET_BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Secrets are looked up by this, so that the time it takes tells nothing about them.
pub(super) fn hash(secret: &str) -> String {
    blake3::hash(secret.as_bytes()).to_hex()[..32].into()
}

impl Access {
    pub(super) fn new() -> Self {
        Self {
            secret: new_secret(),
            sessions: Vec::new(),
        }
    }
}

/// For the address last used. `None` if the site has never been open.
pub fn invitations(dir: &Path) -> Result<Option<Vec<Invitation>>, Error> {
    let register = Register::load(dir)?;
    Ok(register
        .site
        .address
        .is_some()
        .then(|| register.invitations()))
}

impl Register {
    pub(super) fn link(&self, access: &Access) -> String {
        let Address { url, fingerprint } = self.site.address.clone().unwrap_or(Address {
            url: String::new(),
            fingerprint: None,
        });
        let parts = [url, "enter".into(), access.secret.clone()]
            .into_iter()
            .chain(fingerprint);
        parts.collect::<Vec<_>>().join("/")
    }

    fn invitations(&self) -> Vec<Invitation> {
        let invitation = |enrolment: &Enrolment| Invitation {
            team: self.records()[enrolment.team].name.clone(),
            members: enrolment
                .members
                .iter()
                .map(|member| member.name.clone())
                .collect(),
            link: self.link(&enrolment.access),
        };
        self.enrolments.values().map(invitation).collect()
    }

    pub(super) fn with_access(
        &self,
        visitor: Visitor,
        change: impl FnOnce(&mut Access),
    ) -> Result<Change, Refusal> {
        if let Visitor::Team(team) = visitor {
            let mut enrolment = self.enrolment(team)?.clone();
            change(&mut enrolment.access);
            return Ok(Change::Enrolment(enrolment));
        }
        let mut site = self.site.clone();
        let access = if visitor == Visitor::Teacher {
            Some(&mut site.teacher)
        } else {
            site.registration.as_mut()
        };
        change(access.ok_or(Refusal::NoSuchThing)?);
        Ok(Change::Site(site))
    }
}

impl Class {
    pub fn cookie_name(&self) -> String {
        format!("battleship-{}", self.register().site.id)
    }

    pub fn invitations(&self) -> Vec<Invitation> {
        self.register().invitations()
    }

    /// Notes where the site is open, and returns the teacher's link.
    pub fn open_at(&self, address: Address) -> Result<String, Error> {
        let mut register = self.register();
        let site = Site {
            address: Some(address),
            ..register.site.clone()
        };
        self.commit(&mut register, vec![Change::Site(site)])?;
        Ok(register.link(&register.site.teacher))
    }

    pub fn link_of(&self, visitor: Visitor) -> Option<String> {
        let register = self.register();
        let access = match visitor {
            Visitor::Teacher => &register.site.teacher,
            Visitor::Team(team) => &register.enrolments.get(&team)?.access,
            Visitor::Newcomer => register.site.registration.as_ref()?,
        };
        Some(register.link(access))
    }

    /// `key` is a link's secret or a session's cookie.
    pub fn visitor(&self, key: &str) -> Option<Visitor> {
        self.register().visitors.get(&hash(key)).copied()
    }

    /// Returns the cookie of a new session, for whoever holds this `key`.
    pub fn sign_in(&self, key: &str) -> Result<String, Refusal> {
        self.new_session(|register| register.visitors.get(&hash(key)).copied())
    }

    /// For a team that has just registered.
    pub fn begin_session(&self, visitor: Visitor) -> Result<String, Refusal> {
        self.new_session(|_| Some(visitor))
    }

    fn new_session(
        &self,
        whose: impl FnOnce(&Register) -> Option<Visitor>,
    ) -> Result<String, Refusal> {
        self.change(|register| {
            let visitor = whose(register).ok_or(Refusal::NoSuchThing)?;
            let most = if visitor == Visitor::Newcomer {
                MOST_SESSIONS_OF_NEWCOMERS
            } else {
                MOST_SESSIONS
            };
            let cookie = new_secret();
            let change = register.with_access(visitor, |access| {
                access.sessions.push(hash(&cookie));
                access
                    .sessions
                    .drain(..access.sessions.len().saturating_sub(most));
            })?;
            Ok((vec![change], cookie))
        })
    }

    pub fn sign_out(&self, visitor: Visitor, cookie: &str) -> Result<(), Refusal> {
        let ended = hash(cookie);
        self.change(|register| {
            Ok((
                vec![register.with_access(visitor, |access| {
                    access.sessions.retain(|session| *session != ended)
                })?],
                (),
            ))
        })
    }
}
