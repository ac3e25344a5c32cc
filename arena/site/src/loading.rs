//! Reading a class's folder. One of format 1, which knew no students, is converted in memory.

use std::fs;
use std::path::Path;

use battleship_classroom::{EarlierTeam, People, Roster};
use battleship_competition::{CLASS_FORMAT_FILE, Error, Results, damaged, write_result};
use battleship_lang::text;
use battleship_server::bot_name;
use battleship_store::{
    Author, Entry, Record, Records, STATE_FOLDER, StoreError, StoreReader, SubmissionId, Team,
    TeamId,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::marks_records::MarksRecord;
use crate::people_edits::team_edits;
use crate::records::{
    self, Access, Act, Edit, Enrolment, MilestoneId, SiteRecord, StudentLink, Terms, Version,
};
use crate::register::Register;

const FORMAT: i32 = 2;

#[derive(Serialize, Deserialize)]
struct FormatFile {
    format: i32,
}

/// What an enrolment of format 1 had beyond today's.
#[derive(Deserialize)]
struct EarlierEnrolment {
    access: Access,
    members: Vec<Author>,
    roster_key: Option<String>,
}

/// Format 1 had the terms of its only milestone in the enrolment itself.
#[derive(Deserialize)]
struct EarlierTerms {
    picked: Option<SubmissionId>,
    extension: Option<u64>,
}

pub(crate) struct Loaded {
    pub(crate) results: Results,
    pub(crate) register: Register,
    /// What has been applied in memory, and a writer must store. Empty for today's format.
    pub(crate) conversion: Vec<Edit>,
}

pub(crate) fn check_format(dir: &Path) -> Result<(), Error> {
    let path = dir.join(STATE_FOLDER).join(CLASS_FORMAT_FILE);
    let bytes = fs::read(&path).map_err(|_| text!("class-not-there", folder = dir))?;
    match serde_json::from_slice(&bytes).map_err(|error| damaged(&path, &error))? {
        FormatFile { format } if format > FORMAT => Err(StoreError::Newer {
            path,
            version: format,
        }
        .into()),
        _ => Ok(()),
    }
}

pub(crate) fn write_format(dir: &Path) -> Result<(), Error> {
    write_result(
        &dir.join(STATE_FOLDER).join(CLASS_FORMAT_FILE),
        Ok(json!(FormatFile { format: FORMAT }).to_string().into()),
    )
}

/// It changes nothing, and the site may be open meanwhile. Only a conversion looks at the `roster`.
pub(crate) fn load(dir: &Path, roster: Option<&Roster>) -> Result<Loaded, Error> {
    check_format(dir)?;
    let state = dir.join(STATE_FOLDER);
    let reader = StoreReader::open(&state)?;
    let (mut records, mut sites, mut people, links, enrolments, versions, marks, acts, earlier) =
        reader.at_one_moment(|| {
            let people = reader.class_rows::<People>(records::PEOPLE)?;
            let earlier = people
                .is_empty()
                .then(|| reader.class_rows::<EarlierEnrolment>(records::ENROLMENT))
                .transpose()?;
            let mut enrolments = reader.class_rows::<Enrolment>(records::ENROLMENT)?;
            let earlier_terms = reader.class_rows::<EarlierTerms>(records::ENROLMENT)?;
            for (enrolment, EarlierTerms { picked, extension }) in
                enrolments.iter_mut().zip(earlier_terms)
            {
                enrolment
                    .terms
                    .entry(MilestoneId::default())
                    .or_insert(Terms {
                        picked,
                        extension,
                        review: None,
                    });
            }
            Ok((
                reader.records()?,
                reader.class_rows::<SiteRecord>(records::SITE)?,
                people,
                reader.class_rows::<StudentLink>(records::STUDENT_LINK)?,
                enrolments,
                reader.class_rows::<Version>(records::VERSION)?,
                reader.class_rows::<MarksRecord>(records::MARKS)?,
                reader.class_rows::<Act>(records::ACT)?,
                earlier,
            ))
        })?;
    let first_team = records.teams().len().saturating_sub(enrolments.len());
    let is_a_team = |team: TeamId| team.0 < records.teams().len();
    let has_these_teams = |people: &People| {
        people
            .teams()
            .iter()
            .map(|team| team.id)
            .eq(enrolments.iter().map(|enrolment| enrolment.team))
    };
    let is_sound = versions
        .iter()
        .map(|version| version.submission)
        .eq(records.submissions().iter().map(|submission| submission.id))
        && enrolments
            .iter()
            .map(|enrolment| enrolment.team.0)
            .eq(first_team..records.teams().len())
        && enrolments
            .iter()
            .flat_map(|enrolment| enrolment.terms.values().filter_map(|terms| terms.picked))
            .all(|picked| picked.0 < versions.len())
        && acts.iter().filter_map(|act| act.team).all(is_a_team)
        && people.iter().all(|people| {
            people.is_consistent()
                && has_these_teams(people)
                && links.len() == people.students().len()
        });
    let Some(site) = sites.pop().filter(|_| is_sound) else {
        return Err(StoreError::Damaged {
            path: state,
            cause: text!("store-teams-disagree"),
        }
        .into());
    };
    let conversion = earlier
        .map(|earlier| convert(&site, &records, &enrolments, earlier, &versions, roster))
        .unwrap_or_default();
    for edit in &conversion {
        if let Edit::Record(record) = edit {
            records.apply(record);
        }
    }
    let stored = (people.pop().map(Edit::People).into_iter())
        .chain(links.into_iter().map(Edit::StudentLink))
        .chain(enrolments.into_iter().map(Edit::Enrolment))
        .chain(versions.into_iter().map(Edit::Version))
        .chain(marks.into_iter().map(Edit::Marks))
        .chain(acts.into_iter().map(Edit::Act));
    let mut register = Register::new(site);
    register.apply(stored.chain(conversion.iter().cloned()).collect(), &records);
    Ok(Loaded {
        results: Results::of_records(dir, reader, records)?,
        register,
        conversion,
    })
}

fn convert(
    site: &SiteRecord,
    records: &Records,
    enrolments: &[Enrolment],
    earlier: Vec<EarlierEnrolment>,
    versions: &[Version],
    roster: Option<&Roster>,
) -> Vec<Edit> {
    let as_a_team = |(enrolment, earlier): (&Enrolment, &EarlierEnrolment)| EarlierTeam {
        name: records[enrolment.team].name.clone(),
        roster_key: earlier.roster_key.clone(),
        members: earlier.members.clone(),
    };
    let teams: Vec<EarlierTeam> = enrolments.iter().zip(&earlier).map(as_a_team).collect();
    let first = records.teams().len() - enrolments.len();
    let people = People::of_earlier_teams(TeamId(first), &teams, roster);

    let mut enrolments = enrolments.to_vec();
    for (place, EarlierEnrolment { access, .. }) in earlier.into_iter().enumerate() {
        let team = TeamId(first + place);
        // The link of a team that the roster had renamed passes to its successor.
        let holders: Vec<_> = people
            .students()
            .iter()
            .filter(|student| student.has_been_in(team))
            .map(|student| student.id)
            .collect();
        let heir = holders.first().and_then(|&holder| people[holder].team());
        let heir = heir.filter(|&heir| {
            people
                .members(heir)
                .map(|member| member.id)
                .eq(holders.iter().copied())
        });
        if let Some(heir) = heir.and_then(|heir| enrolments.get_mut(heir.0 - first)) {
            heir.shared_links.push(access);
        }
    }
    for version in versions
        .iter()
        .filter(|version| !version.authors.is_empty())
    {
        let place = records[version.submission].team.0.checked_sub(first);
        place
            .into_iter()
            .for_each(|place| enrolments[place].authors.clone_from(&version.authors));
    }
    // `class links` gives them out before the site has been opened to store them.
    let link = |student: &battleship_classroom::Student| {
        let material = format!(
            "{} {:?} {:?} {}",
            site.teacher.secret,
            student.id,
            student.team(),
            student.described()
        );
        Edit::StudentLink(StudentLink {
            student: student.id,
            access: Access::derived_from(&material),
            passed_on_by: None,
        })
    };
    let mut edits = team_edits(&people, records);
    edits.extend(bots_renamed(records));
    edits.extend(
        enrolments
            .into_iter()
            .map(Edit::Enrolment)
            .chain(people.students().iter().map(link)),
    );
    edits.push(Edit::People(people));
    edits
}

/// Format 1 named the built-in bots in the language of whoever made the class.
fn bots_renamed(records: &Records) -> impl Iterator<Item = Edit> {
    records.teams().iter().filter_map(|team| {
        let Entry::BuiltIn(level) = team.entry else {
            return None;
        };
        let name = bot_name(level);
        let is_free = records.teams().iter().all(|other| other.name != name);
        is_free.then(|| {
            Edit::Record(Record::Team(Team {
                name,
                ..team.clone()
            }))
        })
    })
}
