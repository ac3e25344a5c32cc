//! Who each row of a roster is: by a number, an address or a user name, and by name only where that is certain.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use battleship_protocol::search_key;
use battleship_store::{Account, Platform, StudentId};

use crate::doubt::{Doubt, Question};
use crate::form::Ruling;
use crate::names::{NameWords, as_a_name, person_key, squashed, team_key};
use crate::people::{Listing, People, Student, described};
use crate::roster::{Roster, RosterRow};

/// More than so many who leave at once, if they are over a third of the class, may only be of another section.
const MOST_WHO_LEAVE_UNASKED: usize = 5;

/// One student as the roster has them, in one row or in several.
struct Listed<'a> {
    row: &'a RosterRow,
    /// The places of all their rows.
    places: Vec<usize>,
    name_key: String,
    words: NameWords,
    account: Option<Account>,
    /// Those of their addresses, user names and numbers that nobody else has in this roster.
    keys: BTreeSet<String>,
}

#[derive(Clone, PartialEq)]
enum Identity {
    Known(StudentId),
    OneOf(BTreeSet<StudentId>),
    Unknown,
}

/// Adds, corrects and drops students. Returns who each row is, and those who are new or back, and so need a team.
pub(super) fn take_in(
    people: &mut People,
    roster: &Roster,
    now: u64,
    doubts: &mut Vec<Doubt>,
) -> (Vec<Option<StudentId>>, BTreeSet<StudentId>) {
    let all = Listed::all_of(roster);
    let identities = Recogniser::new(people, roster, &all).identities();
    let mut students_of_rows = vec![None; roster.students.len()];
    let mut arriving = BTreeSet::new();
    let mut accounted_for = BTreeSet::new();
    let mut owners_of_keys = HashMap::new();
    for (listed, identity) in all.iter().zip(identities) {
        let student = match identity {
            Identity::Known(student) => student,
            Identity::Unknown => people.add_student(&listed.row.name),
            Identity::OneOf(candidates) => {
                accounted_for.extend(&candidates);
                doubts.push(listed.doubt(people, candidates));
                continue;
            }
        };
        people
            .rulings
            .entry(listed.subject())
            .and_modify(|ruling| *ruling = Ruling::Student(Some(student)));
        // One whom the teacher has dropped stays dropped for as long as the roster goes on listing them.
        if people[student].team().is_none()
            && (!people[student].is_listed() || people[student].stays.is_empty())
        {
            arriving.insert(student);
        }
        listed.update(people, student, roster);
        accounted_for.insert(student);
        owners_of_keys.extend(listed.keys.iter().map(|key| (key, student)));
        listed
            .places
            .iter()
            .for_each(|&place| students_of_rows[place] = Some(student));
    }
    for Student {
        id,
        aliases,
        accounts,
        ..
    } in &mut people.students
    {
        let is_theirs = |key: String| owners_of_keys.get(&key).is_none_or(|owner| owner == id);
        aliases.retain(|alias| is_theirs(alias_key(alias)));
        accounts.retain(|account| is_theirs(key_of(account)));
    }
    drop_the_missing(people, &accounted_for, now, doubts);
    (students_of_rows, arriving)
}

fn drop_the_missing(
    people: &mut People,
    accounted_for: &BTreeSet<StudentId>,
    now: u64,
    doubts: &mut Vec<Doubt>,
) {
    let missing = people
        .students()
        .iter()
        .filter(|student| student.is_listed() && !accounted_for.contains(&student.id));
    let missing: Vec<StudentId> = missing.map(|student| student.id).collect();
    let ids: Vec<StudentId> = missing
        .iter()
        .copied()
        .filter(|&student| people[student].team().is_some())
        .collect();
    let class_size = people.present_students().count();
    if ids.len() > MOST_WHO_LEAVE_UNASKED && 3 * ids.len() > class_size {
        let students = ids
            .iter()
            .map(|&student| people[student].name.clone())
            .collect();
        doubts.push(Doubt::holding(
            Vec::new(),
            "leaving".into(),
            Question::ManyLeave { ids, students },
        ));
        return;
    }
    for student in missing {
        people.students[student.0].listing = None;
        people.put(student, None, now);
    }
}

/// A spreadsheet drops a number's leading zeros, and people add spaces and dots to it.
fn alias_key(alias: &str) -> String {
    let is_a_number = alias
        .chars()
        .all(|c| c.is_ascii_digit() || " .-".contains(c));
    if is_a_number {
        squashed(alias).trim_start_matches('0').into()
    } else {
        search_key(alias)
    }
}

fn key_of(account: &Account) -> String {
    format!("{:?} {}", account.platform, account.id)
}

/// Under anonymous marking, Moodle has only the number.
fn is_anonymous(name: &str) -> bool {
    search_key(name).starts_with("participant") && name.ends_with(|c: char| c.is_ascii_digit())
}

impl<'a> Listed<'a> {
    /// Rows with one name that share an identifier are one student's.
    fn all_of(roster: &'a Roster) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, row) in roster.students.iter().enumerate() {
            let account = roster.account_of(row);
            let keys: BTreeSet<String> = row
                .aliases
                .iter()
                .map(|alias| alias_key(alias))
                .chain(account.iter().map(key_of))
                .collect();
            let name_key = person_key(&row.name);
            let mut sharers = keys
                .iter()
                .filter_map(|key| holders.get(key))
                .flatten()
                .copied();
            if let Some(twin) = sharers
                .find(|&other| all[other].name_key == name_key && all[other].is_no_other_than(row))
            {
                all[twin].places.push(place);
                continue;
            }
            keys.iter()
                .for_each(|key| holders.entry(key.clone()).or_default().push(all.len()));
            all.push(Self {
                row,
                places: vec![place],
                name_key,
                words: NameWords::of(&row.name),
                account,
                keys,
            });
        }
        all.iter_mut()
            .for_each(|listed| listed.keys.retain(|key| holders[key].len() == 1));
        all
    }

    fn is_no_other_than(&self, row: &RosterRow) -> bool {
        let agree = |one: Option<String>, other: Option<String>| {
            one.zip(other)
                .is_none_or(|(one, other)| one.eq_ignore_ascii_case(&other))
        };
        self.row.id == row.id
            && agree(self.row.number.clone(), row.number.clone())
            && agree(self.row.address(), row.address())
    }

    fn subject(&self) -> String {
        let RosterRow { team, section, .. } = self.row;
        // Without an identifier, only these tell two namesakes apart.
        let place = self.keys.is_empty().then_some((team, section));
        format!("row {} {:?} {place:?}", self.name_key, self.keys)
    }

    fn doubt(&self, people: &People, candidates: BTreeSet<StudentId>) -> Doubt {
        let RosterRow {
            name,
            number,
            section,
            team,
            ..
        } = self.row;
        let with_team = |student: &Student| {
            let team = student
                .team()
                .map(|team| &people[team])
                .filter(|team| !team.is_solo)
                .map(|team| team.name.clone());
            described(
                &student.name,
                [&student.address, &student.number, &student.section, &team],
            )
        };
        let question = Question::WhichStudent {
            row: described(name, [&self.row.address(), number, section, team]),
            candidates: candidates
                .iter()
                .map(|&student| (student, with_team(&people[student])))
                .collect(),
        };
        Doubt::holding(Vec::from_iter(candidates), self.subject(), question)
    }

    fn update(&self, people: &mut People, id: StudentId, roster: &Roster) {
        let row = self.row;
        let gradebook = roster.kind();
        // A gradebook's `Ruiz, Ana` does not correct `Ana Ruiz`.
        let is_no_news = is_anonymous(&row.name)
            || (gradebook.is_some() && person_key(&people[id].name) == self.name_key);
        if !is_no_news && people[id].name != row.name {
            let old_name = as_a_name(&std::mem::replace(
                &mut people.students[id.0].name,
                row.name.clone(),
            ));
            for team in Vec::from_iter(people[id].stays.iter().map(|stay| stay.team)) {
                if people[team].is_solo && people[team].name == old_name {
                    people.team_mut(team).name = as_a_name(&row.name);
                }
            }
        }
        let student = &mut people.students[id.0];
        student.section = row.section.clone().or(student.section.take());
        student.address = row.address().or(student.address.take());
        student.number = row.number.clone().or(student.number.take());
        let is_their_own = |alias: &&String| {
            self.keys.contains(&alias_key(alias)) && !student.aliases.contains(alias)
        };
        let new_aliases: Vec<String> = row.aliases.iter().filter(is_their_own).cloned().collect();
        student.aliases.extend(new_aliases);
        student
            .accounts
            .retain(|account| Some(account) != self.account.as_ref());
        student.accounts.extend(self.account.clone());
        student.listing = Some(Listing {
            gradebook,
            ..student.listing.unwrap_or_default()
        });
    }
}

/// Goes from the surest evidence to the weakest. Each step looks only at the rows and the students that are left.
struct Recogniser<'a> {
    people: &'a People,
    roster: &'a Roster,
    all: &'a [Listed<'a>],
    identities: Vec<Identity>,
    /// The rows that the teacher has said are somebody new.
    are_new: BTreeSet<usize>,
    taken: BTreeSet<StudentId>,
    /// The key of each stored student's name.
    name_keys: Vec<String>,
}

impl<'a> Recogniser<'a> {
    fn new(people: &'a People, roster: &'a Roster, all: &'a [Listed<'a>]) -> Self {
        Self {
            people,
            roster,
            all,
            identities: vec![Identity::Unknown; all.len()],
            are_new: BTreeSet::new(),
            taken: BTreeSet::new(),
            name_keys: people
                .students()
                .iter()
                .map(|student| person_key(&student.name))
                .collect(),
        }
    }

    fn identities(mut self) -> Vec<Identity> {
        self.by_rulings();
        self.by_identifiers();
        self.by_names();
        self.by_similar_names();
        // A candidate who has turned out to be another row's is none.
        let without_the_taken = |identity| match identity {
            Identity::OneOf(candidates) if candidates.is_subset(&self.taken) => Identity::Unknown,
            Identity::OneOf(candidates) => Identity::OneOf(&candidates - &self.taken),
            other => other,
        };
        self.identities
            .iter()
            .cloned()
            .map(without_the_taken)
            .collect()
    }

    /// The rows that are not yet certain to be anybody's.
    fn open_rows(&self) -> Vec<usize> {
        let is_open = |row: &usize| {
            !matches!(self.identities[*row], Identity::Known(_)) && !self.are_new.contains(row)
        };
        (0..self.all.len()).filter(is_open).collect()
    }

    fn free_students(&self) -> impl Iterator<Item = &'a Student> {
        self.people
            .students()
            .iter()
            .filter(|student| !self.taken.contains(&student.id))
    }

    /// Each pair is a row and a student. It is certain if neither is in another pair, and a doubt otherwise.
    fn accept(&mut self, pairs: &[(usize, StudentId)]) {
        let mut of_rows: HashMap<usize, usize> = HashMap::new();
        let mut of_students: HashMap<StudentId, usize> = HashMap::new();
        for &(row, student) in pairs {
            *of_rows.entry(row).or_default() += 1;
            *of_students.entry(student).or_default() += 1;
        }
        for &(row, student) in pairs {
            if of_rows[&row] == 1 && of_students[&student] == 1 {
                self.identities[row] = Identity::Known(student);
                self.taken.insert(student);
            } else {
                self.suspect(row, student);
            }
        }
    }

    fn suspect(&mut self, row: usize, student: StudentId) {
        match &mut self.identities[row] {
            Identity::Known(_) => {}
            Identity::OneOf(candidates) => _ = candidates.insert(student),
            unknown => *unknown = Identity::OneOf([student].into()),
        }
    }

    fn by_rulings(&mut self) {
        let mut pairs = Vec::new();
        for (row, listed) in self.all.iter().enumerate() {
            match self.people.rulings.get(&listed.subject()) {
                Some(&Ruling::Student(Some(student))) if student.0 < self.name_keys.len() => {
                    pairs.push((row, student))
                }
                Some(Ruling::Student(None)) => _ = self.are_new.insert(row),
                _ => {}
            }
        }
        self.accept(&pairs);
    }

    /// An identifier beside quite another name is a doubt: only one column may have been sorted.
    fn by_identifiers(&mut self) {
        let mut holders: HashMap<String, Vec<StudentId>> = HashMap::new();
        for student in self.free_students() {
            for key in student
                .aliases
                .iter()
                .map(|alias| alias_key(alias))
                .chain(student.accounts.iter().map(key_of))
            {
                holders.entry(key).or_default().push(student.id);
            }
        }
        let pairs_of = |row: usize| {
            self.all[row]
                .keys
                .iter()
                .filter_map(|key| holders.get(key))
                .flatten()
                .map(move |&student| (row, student))
        };
        let pairs: BTreeSet<(usize, StudentId)> =
            self.open_rows().into_iter().flat_map(pairs_of).collect();
        let (of_one_name, others): (Vec<_>, Vec<_>) = pairs
            .into_iter()
            .partition(|&(row, student)| self.all[row].name_key == self.name_keys[student.0]);
        self.accept(&of_one_name);

        let free_names: BTreeSet<&String> = self
            .free_students()
            .map(|student| &self.name_keys[student.id.0])
            .collect();
        let is_a_correction = |&(row, student): &(usize, StudentId)| {
            let (listed, name) = (&self.all[row], &self.people[student].name);
            is_anonymous(name)
                || is_anonymous(&listed.row.name)
                || (listed.words.resembles(&NameWords::of(name))
                    && !free_names.contains(&listed.name_key))
        };
        let is_open = |&(row, student): &(usize, StudentId)| {
            !matches!(self.identities[row], Identity::Known(_)) && !self.taken.contains(&student)
        };
        let (corrections, clashes): (Vec<_>, Vec<_>) = others
            .into_iter()
            .filter(is_open)
            .partition(is_a_correction);
        self.accept(&corrections);
        clashes
            .into_iter()
            .for_each(|(row, student)| self.suspect(row, student));
    }

    /// Namesakes are told apart by their teams and sections, where those are as they were.
    fn by_names(&mut self) {
        let namesakes = self.namesakes();
        let in_one_place = namesakes.iter().copied().filter(|&(row, student)| {
            self.is_in_their_place(row, student)
                && self.is_unsuspected(row, student)
                && !self.has_another_account(row, student)
        });
        self.accept(&Vec::from_iter(in_one_place));

        let namesakes = self.namesakes();
        let is_plain = |&(row, student): &(usize, StudentId)| {
            self.is_unsuspected(row, student)
                && !self.has_another_account(row, student)
                && !self.has_other_identifiers(row, student)
        };
        let (plain, clashes): (Vec<_>, Vec<_>) = namesakes.into_iter().partition(is_plain);
        self.accept(&plain);
        clashes
            .into_iter()
            .for_each(|(row, student)| self.suspect(row, student));
    }

    fn namesakes(&self) -> Vec<(usize, StudentId)> {
        let mut by_name: BTreeMap<&String, Vec<StudentId>> = BTreeMap::new();
        self.free_students().for_each(|student| {
            by_name
                .entry(&self.name_keys[student.id.0])
                .or_default()
                .push(student.id)
        });
        let pairs_of = |row: usize| {
            by_name
                .get(&self.all[row].name_key)
                .into_iter()
                .flatten()
                .map(move |&student| (row, student))
        };
        self.open_rows().into_iter().flat_map(pairs_of).collect()
    }

    /// A name that was mistyped or cut short. In the same team it is the same student, and anywhere else it may be.
    fn by_similar_names(&mut self) {
        let present = self
            .free_students()
            .filter(|student| student.team().is_some());
        let present: Vec<(StudentId, NameWords)> = present
            .map(|student| (student.id, NameWords::of(&student.name)))
            .collect();
        let mut in_one_team = Vec::new();
        for row in self
            .open_rows()
            .into_iter()
            .filter(|&row| self.identities[row] == Identity::Unknown)
            .collect::<Vec<_>>()
        {
            for (student, words) in &present {
                if self.has_other_identifiers(row, *student)
                    || self.has_another_account(row, *student)
                    || !self.all[row].words.nearly_is(words)
                {
                    continue;
                }
                if self.all[row].row.team_name().is_some() && self.is_in_their_place(row, *student)
                {
                    in_one_team.push((row, *student));
                } else {
                    self.suspect(row, *student);
                }
            }
        }
        self.accept(&in_one_team);
    }

    /// Whether no identifier of the row points to somebody else.
    fn is_unsuspected(&self, row: usize, student: StudentId) -> bool {
        match &self.identities[row] {
            Identity::OneOf(candidates) => {
                let is_a_namesake =
                    |other: &StudentId| self.name_keys[other.0] == self.name_keys[student.0];
                candidates.difference(&self.taken).all(is_a_namesake)
            }
            _ => true,
        }
    }

    fn is_in_their_place(&self, row: usize, student: StudentId) -> bool {
        let (row, student) = (self.all[row].row, &self.people[student]);
        let team = student
            .listing
            .and_then(|listing| listing.team)
            .or(student.team())
            .map(|team| &self.people[team]);
        let sections = row.section.as_ref().zip(student.section.as_ref());
        let is_in_the_section = sections.map(|(one, other)| team_key(one) == team_key(other));
        match row.team_name().zip(team) {
            Some((name, team)) => {
                team_key(name) == team_key(team.listed_as.as_ref().unwrap_or(&team.name))
                    && is_in_the_section != Some(false)
            }
            None => {
                is_in_the_section == Some(true)
                    && (row.aliases.is_empty() || student.aliases.is_empty())
            }
        }
    }

    /// Canvas has one number for a person. Moodle has another for each assignment.
    fn has_another_account(&self, row: usize, student: StudentId) -> bool {
        let is_canvas = |account: &&Account| account.platform == Platform::Canvas;
        let known = self.people[student].accounts.iter().find(is_canvas);
        self.all[row]
            .account
            .iter()
            .find(is_canvas)
            .zip(known)
            .is_some_and(|(one, other)| one != other)
    }

    /// A gradebook and the teacher's own list may well have different ones for one person.
    fn has_other_identifiers(&self, row: usize, student: StudentId) -> bool {
        let (row, student) = (self.all[row].row, &self.people[student]);
        let kind = self.roster.kind();
        let is_one_source = student
            .listing
            .is_none_or(|listing| listing.gradebook == kind);
        let domain = |address: &str| address.rsplit('@').next().map(str::to_lowercase);
        let has_other_address =
            row.address()
                .zip(student.address.as_ref())
                .is_some_and(|(one, other)| {
                    !one.eq_ignore_ascii_case(other)
                        && (is_one_source || domain(&one) == domain(other))
                });
        let has_other_number = row
            .number
            .as_ref()
            .zip(student.number.as_ref())
            .is_some_and(|(one, other)| alias_key(one) != alias_key(other) && is_one_source);
        has_other_address || has_other_number
    }
}
