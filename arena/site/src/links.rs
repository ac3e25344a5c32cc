//! Links and sessions. Each person has a link of their own, and whoever holds it is that person.

use std::path::Path;

use battleship_classroom::as_a_name;
use battleship_competition::Error;
use battleship_lang::{Explain, text};
use battleship_protocol::check_name;
use battleship_reports::{Cell, Sheet};
use battleship_store::{Records, TeamId};
use battleship_tournament::read_roster;

use crate::class::Class;
use crate::loading::{Loaded, load};
use crate::records::{
    Access, Address, Assistant, Deed, Edit, Enrolment, StudentLink, Visitor, hash, new_secret,
};
use crate::refusal::Refusal;
use crate::register::Register;

/// For one link. Another sign-in ends the oldest.
const MOST_SESSIONS: usize = 50;
/// A whole class may be registering at once.
const MOST_SESSIONS_OF_NEWCOMERS: usize = 1000;
const MOST_ASSISTANTS: usize = 100;

/// Who has come in, as they are at this moment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    pub visitor: Visitor,
    /// Only a student and an assistant have a name.
    pub name: Option<String>,
    pub team: Option<TeamId>,
    pub team_name: Option<String>,
    /// They are the teacher, or an assistant of every section.
    pub sees_every_section: bool,
}

pub struct AssistantView {
    pub place: usize,
    pub name: String,
    /// Empty for an assistant of every section.
    pub sections: Vec<String>,
    pub link: String,
}

impl Identity {
    pub fn is_staff(&self) -> bool {
        matches!(self.visitor, Visitor::Teacher | Visitor::Assistant(_))
    }
}

/// `key` is a link's secret or a session's cookie.
pub fn identify(class: &Class, key: &str) -> Option<Identity> {
    let register = &class.register;
    let visitor = register.visitor(key)?;
    let team = register.own_team(visitor);
    Some(Identity {
        visitor,
        name: register.name_of(visitor),
        team,
        team_name: team.map(|team| class.records()[team].name.clone()),
        sees_every_section: register
            .sections_of_staff(visitor)
            .is_some_and(<[String]>::is_empty),
    })
}

pub fn may_see(class: &Class, visitor: Visitor, team: TeamId) -> bool {
    class.register.own_team(visitor) == Some(team) || class.register.is_staff_of(visitor, team)
}

pub fn cookie_name(class: &Class) -> String {
    format!("battleship-{}", class.register.site.id)
}

/// Notes where the site is open, and returns the teacher's link.
pub fn open_at(class: &mut Class, address: Address) -> Result<String, Refusal> {
    class.commit(vec![class.site_with(|site| site.address = Some(address))])?;
    link_of(class, Visitor::Teacher).ok_or(Refusal::NoSuchThing)
}

pub fn link_of(class: &Class, visitor: Visitor) -> Option<String> {
    let register = &class.register;
    let access = match visitor {
        Visitor::Teacher => &register.site.teacher,
        Visitor::Assistant(place) => register.site.assistants.get(place)?.access.as_ref()?,
        Visitor::Student(student) => &register.student_links.get(&student)?.access,
        Visitor::Team(team) => register.enrolments.get(&team)?.shared_links.first()?,
        Visitor::Newcomer => register.site.registration.as_ref()?,
    };
    Some(link(register, access))
}

/// The teammates whom this student has registered, each with the link to pass on.
pub fn to_pass_on(class: &Class, visitor: Visitor) -> Vec<(String, String)> {
    let register = &class.register;
    let theirs = register
        .student_links
        .values()
        .filter(|other| other.passed_on_by.map(Visitor::Student) == Some(visitor));
    theirs
        .map(|other| {
            (
                register.people[other.student].name.clone(),
                link(register, &other.access),
            )
        })
        .collect()
}

fn link(register: &Register, access: &Access) -> String {
    let Address { url, fingerprint } = register.site.address.clone().unwrap_or(Address {
        url: String::new(),
        fingerprint: None,
    });
    [url, "enter".into(), access.secret.clone()]
        .into_iter()
        .chain(fingerprint)
        .collect::<Vec<_>>()
        .join("/")
}

pub fn csv(class: &Class) -> Vec<u8> {
    csv_of(&class.register, class.records())
}

/// For the address last used. The site may be open meanwhile. Only a folder of format 1 needs its `roster`.
pub fn csv_in(dir: &Path, roster: Option<&Path>) -> Result<Vec<u8>, Error> {
    let roster = roster.and_then(|path| read_roster(path).ok());
    let Loaded {
        results, register, ..
    } = load(dir, roster.as_ref())?;
    register
        .site
        .address
        .as_ref()
        .ok_or_else(|| text!("class-never-opened", dir))?;
    Ok(csv_of(&register, &results.competition().records))
}

/// Teachers' scripts read its columns, so they are never translated.
fn csv_of(register: &Register, records: &Records) -> Vec<u8> {
    let mut rows = Vec::new();
    for (&team, members) in &register.members {
        let names = Vec::from_iter(
            members
                .iter()
                .map(|&member| register.people[member].name.as_str()),
        )
        .join(" / ");
        for student in members.iter().map(|&member| &register.people[member]) {
            let own = link(register, &register.student_links[&student.id].access);
            let [address, section] = [&student.address, &student.section]
                .map(|text| text.as_deref().unwrap_or_default());
            rows.push(
                [
                    &records[team].name,
                    &names,
                    &own,
                    &student.name,
                    address,
                    section,
                ]
                .map(Cell::text)
                .into(),
            );
        }
    }
    let header = ["team", "members", "link", "student", "email", "section"]
        .map(String::from)
        .into();
    Sheet { header, rows }
        .to_csv()
        .expect("it is written to memory")
}

fn with_access(
    class: &Class,
    visitor: Visitor,
    amend: impl Fn(&mut Access),
) -> Result<Edit, Refusal> {
    let register = &class.register;
    link_of(class, visitor).ok_or(Refusal::NoSuchThing)?;
    Ok(match visitor {
        Visitor::Teacher => class.site_with(|site| amend(&mut site.teacher)),
        Visitor::Assistant(place) => {
            class.site_with(|site| site.assistants[place].access.iter_mut().for_each(amend))
        }
        Visitor::Newcomer => class.site_with(|site| site.registration.iter_mut().for_each(amend)),
        Visitor::Student(student) => {
            let mut link = register.student_links[&student].clone();
            amend(&mut link.access);
            Edit::StudentLink(link)
        }
        Visitor::Team(team) => {
            let mut enrolment = register.enrolments[&team].clone();
            enrolment.shared_links.iter_mut().for_each(amend);
            Edit::Enrolment(enrolment)
        }
    })
}

/// Returns the cookie of a new session, for whoever holds this `key`.
pub fn sign_in(class: &mut Class, key: &str) -> Result<String, Refusal> {
    begin_session(
        class,
        class.register.visitor(key).ok_or(Refusal::NoSuchThing)?,
    )
}

pub(crate) fn begin_session(class: &mut Class, visitor: Visitor) -> Result<String, Refusal> {
    let most = if visitor == Visitor::Newcomer {
        MOST_SESSIONS_OF_NEWCOMERS
    } else {
        MOST_SESSIONS
    };
    let cookie = new_secret();
    let edit = with_access(class, visitor, |access| {
        access.sessions.push(hash(&cookie));
        access
            .sessions
            .drain(..access.sessions.len().saturating_sub(most));
    })?;
    if let Err(fault) = class.commit(vec![edit.clone()]) {
        // On a full disk the teacher must still get in, to read why. Such a session may end with the process.
        class.apply(vec![edit]);
        class.note_fault(fault.to_text());
    }
    Ok(cookie)
}

pub fn sign_out(class: &mut Class, cookie: &str) -> Result<(), Refusal> {
    let visitor = class.register.visitor(cookie).ok_or(Refusal::NoSuchThing)?;
    let edit = with_access(class, visitor, |access| {
        access.sessions.retain(|session| *session != hash(cookie))
    })?;
    Ok(class.commit(vec![edit])?)
}

/// Ends the old link's sessions too.
pub fn replace(class: &mut Class, of: Visitor) -> Result<(), Refusal> {
    let edits = replacement(class, of)?;
    Ok(class.commit(edits)?)
}

/// Gives each member a new link, and ends the one that they shared.
pub fn replace_all_of(class: &mut Class, team: TeamId) -> Result<(), Refusal> {
    let mut edits = replacement(class, Visitor::Team(team))?;
    for &member in class.register.members.get(&team).into_iter().flatten() {
        edits.extend(replacement(class, Visitor::Student(member))?);
    }
    Ok(class.commit(edits)?)
}

/// A team's shared link has no successor, as its members have their own.
fn replacement(class: &Class, of: Visitor) -> Result<Vec<Edit>, Refusal> {
    let register = &class.register;
    let (edit, deed) = match of {
        Visitor::Team(team) if register.enrolment(team)?.shared_links.is_empty() => {
            return Ok(Vec::new());
        }
        Visitor::Team(team) => (
            Edit::Enrolment(Enrolment {
                shared_links: Vec::new(),
                ..register.enrolments[&team].clone()
            }),
            Deed::EndedSharedLink,
        ),
        Visitor::Student(student) => {
            let name = register.name_of(of).ok_or(Refusal::NoSuchThing)?;
            (
                Edit::StudentLink(StudentLink {
                    student,
                    access: Access::new(),
                    passed_on_by: None,
                }),
                Deed::ReplacedLinkOf(name),
            )
        }
        _ => (
            with_access(class, of, |access| *access = Access::new())?,
            register
                .name_of(of)
                .map_or(Deed::ReplacedLink, Deed::ReplacedLinkOf),
        ),
    };
    Ok(vec![
        edit,
        class.act(Visitor::Teacher, register.own_team(of), deed),
    ])
}

/// Each opening has a new link.
pub fn allow_registration(class: &mut Class, is_allowed: bool) -> Result<(), Refusal> {
    if class.register.site.registration.is_some() == is_allowed {
        return Ok(());
    }
    let deed = if is_allowed {
        Deed::OpenedRegistration
    } else {
        Deed::ClosedRegistration
    };
    Ok(class.commit(vec![
        class.site_with(|site| site.registration = is_allowed.then(Access::new)),
        class.act(Visitor::Teacher, None, deed),
    ])?)
}

pub fn assistants(class: &Class) -> Vec<AssistantView> {
    let view = |(
        place,
        Assistant {
            name,
            sections,
            access,
        },
    ): (usize, &Assistant)| {
        Some(AssistantView {
            place,
            name: name.clone(),
            sections: sections.clone(),
            link: link(&class.register, access.as_ref()?),
        })
    };
    class
        .register
        .site
        .assistants
        .iter()
        .enumerate()
        .filter_map(view)
        .collect()
}

/// With no `sections`, they see all. Adding the same one again changes nothing.
pub fn add_assistant(class: &mut Class, name: &str, sections: Vec<String>) -> Result<(), Refusal> {
    check_name(name.trim()).map_err(|fault| text!("site-bad-name", fault))?;
    let name = as_a_name(name);
    let present = assistants(class);
    match present.iter().find(|other| other.name == name) {
        Some(known) if known.sections == sections => return Ok(()),
        Some(_) => return Err(text!("site-assistant-exists", name).into()),
        None => {}
    }
    if present.len() >= MOST_ASSISTANTS {
        return Err(Refusal::OverALimit(text!(
            "site-too-many-assistants",
            most = MOST_ASSISTANTS
        )));
    }
    let act = class.act(Visitor::Teacher, None, Deed::AddedAssistant(name.clone()));
    let edit = class.site_with(|site| {
        site.assistants.push(Assistant {
            name,
            sections,
            access: Some(Access::new()),
        })
    });
    Ok(class.commit(vec![edit, act])?)
}

pub fn remove_assistant(class: &mut Class, place: usize) -> Result<(), Refusal> {
    let Some(AssistantView { name, .. }) = assistants(class)
        .into_iter()
        .find(|other| other.place == place)
    else {
        return Ok(());
    };
    let edit = class.site_with(|site| site.assistants[place].access = None);
    Ok(class.commit(vec![
        edit,
        class.act(Visitor::Teacher, None, Deed::RemovedAssistant(name)),
    ])?)
}
