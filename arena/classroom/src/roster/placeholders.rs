//! What people and programs put in a cell when they have nothing to put there.

use battleship_protocol::search_key;

use crate::names::squashed;

/// Not every symbol, as a team may have only an emoji for a name.
const PUNCTUATION: &str = "-‐‑‒–—―−_.,…?¿!¡/\\*#()[]<>'\"";
const NO_VALUE: &[&str] = &[
    "",
    "na",
    "nd",
    "sn",
    "sd",
    "no",
    "none",
    "null",
    "nan",
    "unknown",
    "pending",
    "tbd",
    "tba",
    "unassigned",
    "notassigned",
    "notapplicable",
    "ninguno",
    "ninguna",
    "noaplica",
    "notiene",
    "pendiente",
    "sinasignar",
    "noasignado",
    "porasignar",
    "pordefinir",
    "sindefinir",
    "porconfirmar",
    "sindatos",
    "nogroup",
    "nogroups",
    "noteam",
    "singrupo",
    "sinequipo",
    "sinpareja",
    "nohaygrupos",
    "defaultgroup",
    "grupopredeterminado",
    "grupopordefecto",
];
/// A spreadsheet's errors, after their `#`.
const FORMULA_ERRORS: &[&str] = &[
    "ref", "value", "valor", "name", "nombre", "div0", "num", "nulo",
];
/// How Moodle's sentences for a student in no group, or in several, begin. Their ends vary.
const NOT_IN_ONE_GROUP: &[&str] = &[
    "notamemberofanygroup",
    "memberofmorethanonegroup",
    "nopertenecesaningungrupo",
    "noperteneceaningungrupo",
    "noesmiembrodeningungrupo",
    "miembrodemasdeungrupo",
];
const WORKS_ALONE: &[&str] = &["individual", "alone", "solo", "sola", "sg"];
const POINTS_ROW: &[&str] = &["pointspossible", "puntosposibles"];
/// Canvas sorts by the last word, as if it were a surname.
const TEST_STUDENT: &[&str] = &[
    "teststudent",
    "studenttest",
    "estudiantedeprueba",
    "pruebaestudiantede",
    "depruebaestudiante",
];

fn without_punctuation(cell: &str) -> String {
    // `Ña` is not `N/A`.
    search_key(&cell.replace(['ñ', 'Ñ'], "ny"))
        .replace(|c: char| c.is_whitespace() || PUNCTUATION.contains(c), "")
}

pub(super) fn is_no_value(cell: &str) -> bool {
    let key = without_punctuation(cell);
    NO_VALUE.contains(&key.as_str())
        || (cell.starts_with('#') && FORMULA_ERRORS.contains(&key.as_str()))
        || NOT_IN_ONE_GROUP.iter().any(|start| key.starts_with(start))
}

/// With a decimal point or a comma. `None` if it is no number.
pub(super) fn number_in(cell: &str) -> Option<f64> {
    cell.trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// A formula that looks up an empty cell gives 0.
pub(super) fn is_no_value_or_zero(cell: &str) -> bool {
    is_no_value(cell) || number_in(cell) == Some(0.0)
}

pub(crate) fn is_no_team(cell: &str) -> bool {
    is_no_value_or_zero(cell) || WORKS_ALONE.contains(&without_punctuation(cell).as_str())
}

pub(super) fn is_no_identifier(cell: &str) -> bool {
    // A spreadsheet saves a long number as `2.02E+11`, which many students then share.
    is_no_value_or_zero(cell)
        || (cell.contains('+') && number_in(cell).is_some() && cell.contains(['E', 'e']))
}

pub(super) fn is_the_points_row(name: &str) -> bool {
    POINTS_ROW.contains(&squashed(name).as_str())
}

pub(super) fn is_no_student(name: &str) -> bool {
    name.is_empty() || is_the_points_row(name) || TEST_STUDENT.contains(&squashed(name).as_str())
}
