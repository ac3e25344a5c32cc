//! What a heading says that its column holds.
//!
//! Every word of it must be known, so that `Correo del profesor` and `Nota del grupo` are passed over.

use std::collections::BTreeSet;

use battleship_protocol::search_key;

use crate::names::squashed;

/// In a CSV that is split by the wrong separator, they are left inside the headings.
pub(super) const SEPARATORS: [char; 3] = [';', '\t', '|'];
const LONGEST_HEADING: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    FullName,
    /// This and the next are a given name beside a surname, and else a whole name.
    StudentsName,
    Name,
    GivenName,
    Surname,
    Team,
    TeamId,
    Group,
    GroupId,
    Section,
    Address,
    UserName,
    SchoolNumber,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Team,
    Group,
    Section,
    Class,
    Mail,
    Address,
    User,
    Sis,
    Id,
    Surname,
    First,
    Last,
    Second,
    Full,
    Name,
    Number,
    Student,
    /// Before a team's word in English, and after it in Spanish: `Group work` is an assignment.
    EnglishPurpose,
    SpanishPurpose,
    Filler,
}

const WORDS: &[(Word, &str)] = &[
    (Word::Team, "team teams equipo equipos pareja"),
    (Word::Group, "group groups grupo grupos"),
    (
        Word::Section,
        "section sections seccion secciones turno paralelo comision",
    ),
    (Word::Class, "class clase teoria"),
    (Word::Mail, "email mail correo"),
    (Word::Address, "address direccion"),
    (Word::User, "user usuario login"),
    (Word::Sis, "sis"),
    (
        Word::Id,
        "id codigo cod dni nie nif nia niu matricula carnet carne cedula rut legajo expediente",
    ),
    (Word::Surname, "surname surnames apellido apellidos"),
    (Word::First, "first given primer pila"),
    (Word::Last, "last family"),
    (Word::Second, "1 2 1er 2do segundo paterno materno"),
    (Word::Full, "full completo completos"),
    (Word::Name, "name names nombre nombres"),
    (Word::Number, "number numero num nro no n"),
    (
        Word::Student,
        "student students alumno alumna alumnos alumnas alumnado estudiante estudiantes member miembro integrante",
    ),
    (Word::EnglishPurpose, "project lab work"),
    (
        Word::SpanishPurpose,
        "proyecto laboratorio trabajo practica practicas",
    ),
    (
        Word::Filler,
        "of the and your s e de del la el los y o a as tu su assigned asignado electronico institutional institucional \
        school university universitario corporativo escolar",
    ),
];

/// Words that are often written as one.
const JOINED: &[(&str, &str)] = &[
    ("fullname", "full name"),
    ("firstname", "first name"),
    ("givenname", "given name"),
    ("lastname", "last name"),
    ("familyname", "family name"),
    ("studentname", "student name"),
    ("studentid", "student id"),
    ("teamname", "team name"),
    ("groupname", "group name"),
    ("username", "user name"),
    ("userid", "user id"),
    ("idnumber", "id number"),
    ("emailaddress", "email address"),
    ("nombrecompleto", "nombre completo"),
    ("nombreequipo", "nombre equipo"),
    ("apellido1", "apellido 1"),
    ("apellido2", "apellido 2"),
    ("dni", "dni"),
];

/// `None` if one of them is unknown.
fn words_of(heading: &str) -> Option<Vec<Word>> {
    let mut spaced = String::new();
    for c in heading.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    // `D.N.I.` and `Full Name` alike.
    let whole = squashed(heading);
    let key = if JOINED.iter().any(|(joined, _)| *joined == whole) {
        whole
    } else {
        search_key(&spaced)
    };
    let meaning = |word| {
        WORDS
            .iter()
            .find(|(_, spellings)| spellings.split(' ').any(|known| known == word))
    };
    key.split(|c: char| !c.is_alphanumeric() || "ºª".contains(c))
        .filter(|word| !word.is_empty())
        .flat_map(|word| {
            JOINED
                .iter()
                .find(|(joined, _)| *joined == word)
                .map_or(word, |(_, apart)| apart)
                .split(' ')
        })
        .map(|word| meaning(word).map(|(meaning, _)| *meaning))
        .filter(|word| *word != Some(Word::Filler))
        .collect()
}

pub(super) fn role_of(heading: &str) -> Option<Role> {
    use Word::*;
    if heading.len() > LONGEST_HEADING
        || heading.trim().contains(SEPARATORS)
        || assignment_title(heading).is_some()
    {
        return None;
    }
    let mut words = words_of(heading)?;
    // `Student group` and `Grupo del alumno` are groups, and `Team members` is not.
    if let Some(team) = words.iter().position(|word| matches!(word, Team | Group)) {
        let after = words.split_off(team);
        words.retain(|word| !matches!(word, EnglishPurpose | Student));
        let is_of_the_student = squashed(heading).contains("del");
        words.extend(
            after
                .into_iter()
                .filter(|word| *word != SpanishPurpose && !(is_of_the_student && *word == Student)),
        );
        if words.contains(&Student) {
            return None;
        }
    }
    let mut words = BTreeSet::from_iter(words);
    let is_a_students = words.remove(&Student);
    Some(match Vec::from_iter(words)[..] {
        [] if is_a_students => Role::FullName,
        [Full, Name]
        | [Surname, Name]
        | [Surname, Full, Name]
        | [First, Last, Name]
        | [Surname, First, Name] => Role::FullName,
        [Name] if is_a_students => Role::StudentsName,
        [Name] => Role::Name,
        [First, Name] => Role::GivenName,
        [Surname] | [Surname, First | Second | Full] | [Last, Name] => Role::Surname,
        [Team] | [Team, Name | Number] => Role::Team,
        [Team, Id] => Role::TeamId,
        [Group] | [Group, Name | Number] => Role::Group,
        [Group, Id] => Role::GroupId,
        [Section | Class] | [Section, Name | Number | Class] | [Group, Class] => Role::Section,
        [Mail] | [Mail, Address] => Role::Address,
        [Id] | [Id, Number] | [Sis, Id] => Role::SchoolNumber,
        [Number] if is_a_students => Role::SchoolNumber,
        [User, Sis, Id] if !squashed(heading).contains("login") => Role::SchoolNumber,
        [User] | [User, Name | Id] | [User, Sis, Id] => Role::UserName,
        _ => return None,
    })
}

/// Canvas heads an assignment's column like `Lab 3 (1234)`.
pub(super) fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}

/// For a gradebook's own headings, which never have more words. The `names` are squashed.
pub(super) fn find(headings: &[String], names: &[&str]) -> Option<usize> {
    headings
        .iter()
        .position(|heading| names.contains(&squashed(heading).as_str()))
}
