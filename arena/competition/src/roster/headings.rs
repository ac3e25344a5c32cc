//! Which column of a roster holds what. Headings are compared by their letters and digits alone.

use super::{GradebookKind, squashed};

const FULL_NAME: &[&str] = &[
    "fullname",
    "nombrecompleto",
    "student",
    "studentname",
    "students",
    "alumno",
    "alumna",
    "alumnoa",
    "alumnos",
    "alumnado",
    "estudiante",
    "estudiantes",
    "nombreyapellidos",
    "nombreyapellido",
    "apellidosynombre",
    "apellidosynombres",
    "apellidoynombre",
    "apellidosnombre",
    "nombredelalumno",
    "nombredelestudiante",
    "member",
    "miembro",
    "integrante",
];
const GIVEN_NAME: &[&str] = &["firstname", "givenname", "name", "nombre", "nombres"];
const SURNAME: &[&str] = &[
    "lastname",
    "surname",
    "familyname",
    "apellido",
    "apellidos",
    "primerapellido",
    "segundoapellido",
    "apellido1",
    "apellido2",
    "apellidopaterno",
    "apellidomaterno",
];
/// A list that has both means a class's section by the latter.
const TEAM: &[&str] = &[
    "team",
    "teamname",
    "equipo",
    "nombredelequipo",
    "nombreequipo",
    "pareja",
];
pub(super) const GROUP: &[&str] = &[
    "group",
    "grupo",
    "groupname",
    "nombredelgrupo",
    "groups",
    "grupos",
];
const ALIAS: &[&str] = &[
    "id",
    "studentid",
    "username",
    "user",
    "usuario",
    "nombredeusuario",
    "email",
    "emailaddress",
    "mail",
    "correo",
    "correoelectronico",
    "direcciondecorreo",
    "sisuserid",
    "sisloginid",
    "idnumber",
    "numerodeid",
    "dni",
    "nia",
    "matricula",
    "codigo",
];
const IDENTIFIER: &[&str] = &["identifier", "identificador"];
const SECTION: &[&str] = &["section", "seccion"];
pub(super) const GRADE: &[&str] = &["grade", "calificacion"];
pub(super) const MAXIMUM: &[&str] = &["maximumgrade", "calificacionmaxima"];
const SCALE: &[&str] = &["scale", "escala"];
pub(super) const COMMENTS: &[&str] = &["feedbackcomments", "comentariosderetroalimentacion"];

pub(super) struct Columns {
    pub(super) kind: Option<GradebookKind>,
    /// The parts of a name, in the order in which it is said.
    pub(super) name: Vec<usize>,
    pub(super) team: Option<usize>,
    /// The gradebook did not export it, and might not take it back.
    pub(super) is_team_added: bool,
    pub(super) id: Option<usize>,
    pub(super) aliases: Vec<usize>,
}

impl Columns {
    /// `None` unless one of the `headings` is a name's.
    pub(super) fn of(headings: &[String]) -> Option<Self> {
        let first = |names| find(headings, names);
        let is_of_moodle = first(GRADE).and(first(MAXIMUM).or(first(SCALE))).is_some();
        let is_of_canvas = first(SECTION)
            .and(
                first(&["sisloginid", "sisuserid"])
                    .or(headings.iter().position(|heading| heading.ends_with(')'))),
            )
            .is_some();
        let (kind, id) = match (first(IDENTIFIER), first(&["id"])) {
            (Some(id), _) if is_of_moodle => (Some(GradebookKind::Moodle), Some(id)),
            (_, Some(id)) if is_of_canvas => (Some(GradebookKind::Canvas), Some(id)),
            _ => (None, None),
        };
        let in_parts: Vec<usize> = first(GIVEN_NAME)
            .into_iter()
            .chain(all(headings, SURNAME))
            .collect();
        let name = match first(FULL_NAME) {
            Some(full) if in_parts.len() < 2 => vec![full],
            // Under anonymous marking, Moodle has only the identifier.
            _ if in_parts.is_empty() => vec![id?],
            _ => in_parts,
        };
        Some(Self {
            kind,
            name,
            team: first(TEAM).or(first(GROUP)),
            is_team_added: first(TEAM).is_some() || kind == Some(GradebookKind::Canvas),
            id,
            aliases: all(headings, ALIAS).collect(),
        })
    }

    pub(super) fn count(&self) -> usize {
        self.name.len() + self.team.iter().len() + self.id.iter().len() + self.aliases.len()
    }
}

pub(super) fn find(headings: &[String], names: &[&str]) -> Option<usize> {
    all(headings, names).next()
}

fn all(headings: &[String], names: &[&str]) -> impl Iterator<Item = usize> {
    (0..headings.len()).filter(|&column| names.contains(&squashed(&headings[column]).as_str()))
}
