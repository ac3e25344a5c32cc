//! Rosters as teachers save them.

use std::fs;

use battleship_lang::{Explain, Lang};

use super::*;

const CANVAS: &str = "Student,ID,SIS User ID,Section,Essay (7),Bot (8),Final Score\n,,,,,Manual Posting,\n\
    \x20   Points Possible,,,,10.00,\"50,00\",(read only)\n\"Ruiz, Ana\",101,,A,9,,90\n\"Paz Muñoz, Beto\",102,,A,,,\n\
    \"Sol, Caro\",103,,A,,,\n\"Student, Test\",999,,A,,,\n";
const MOODLE: &str = "Identificador;Nombre completo;Estado;Grupo;Calificación;Calificación máxima\n\
    Participante11;Ana Ruiz;;Piratas;;10,00\nParticipante12;Beto Paz;;Piratas;;10,00\nParticipante13;Ana Ruiz;;Krakens;;10,00\n";

fn read(content: impl AsRef<[u8]>) -> Result<Roster, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    Roster::read(file.path()).map_err(|error| error.explain(Lang::ENGLISH))
}

fn students(roster: &Roster) -> Vec<String> {
    let line =
        |student: &RosterRow| format!("{}/{}", student.name, student.team.as_deref().unwrap_or(""));
    roster.students.iter().map(line).collect()
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row(2, 1, ["Equipo", "Alumno/a"])
        .unwrap()
        .write_column(3, 2, ["Ana Ruiz", "Beto Muñoz"])
        .unwrap();
    sheet
        .merge_range(3, 1, 4, 1, "Ñus", &Default::default())
        .unwrap()
        .write(1_000_000, 16_000, "x")
        .unwrap();
    let utf16: Vec<u8> = "\u{feff}NAME\tTEAM\r\nAna Ruiz\tÑus\r\nBeto Muñoz\tÑus"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for content in [
        "student,team\nAna Ruiz,Ñus\nBeto Muñoz,Ñus\nBeto Muñoz,Ñus".into(),
        "Alumnos\n\n;;\nApellido(s);Nombre;Grupo;Equipo\n Ruiz ;Ana;1º B;Ñus\n;;;\nMuñoz;Beto;1º B;Ñus\n".into(),
        b"sep=;\r\nNombre y apellidos;Equipo\r\nAna  Ruiz;\xd1us\r\nBeto Mu\xf1oz;\xd1us\r\n".to_vec(),
        "```csv\nstudent,team\n---,---\nAna Ruiz,Ñus\nBeto Muñoz,Ñus\n```".into(),
        utf16,
        workbook.save_to_buffer().unwrap(),
    ] {
        let roster = read(content).unwrap();
        assert_eq!((students(&roster), roster.gradebook), (vec!["Ana Ruiz/Ñus".into(), "Beto Muñoz/Ñus".into()], None));
    }
    assert!(read("Ana Ruiz,Ñus").unwrap_err().contains("heading"));
    let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01,\x96\xe1\xfd";
    assert!(read(picture).unwrap_err().contains("neither a CSV"));
    assert!(read(b"PK\x03\x04broken").unwrap_err().contains("save it"));
}

#[test]
fn a_gradebook_knows_where_its_marks_go() {
    let canvas = read(CANVAS).unwrap();
    assert_eq!(
        students(&canvas),
        ["Ruiz, Ana/", "Paz Muñoz, Beto/", "Sol, Caro/"]
    );
    let canvas = canvas.gradebook.unwrap();
    assert_eq!(
        canvas.mark_column(Some("BOT")).unwrap(),
        MarkColumn {
            index: 5,
            most: 50.0
        }
    );
    assert_eq!(
        canvas.mark_column(None),
        Err(ColumnFault::WhichAssignment(vec![
            "Essay (7)".into(),
            "Bot (8)".into()
        ]))
    );
    let moodle = read(MOODLE).unwrap().gradebook.unwrap();
    assert_eq!(
        moodle.mark_column(None).unwrap(),
        MarkColumn {
            index: 4,
            most: 10.0
        }
    );
    assert!(
        read(MOODLE.replace("Calificación máxima", "Escala"))
            .unwrap()
            .gradebook
            .unwrap()
            .mark_column(None)
            .is_err()
    );
}

fn first(content: &str) -> RosterRow {
    read(content).unwrap().students.remove(0)
}

#[test]
fn a_placeholder_is_no_team() {
    let in_team = |team: &str| read(format!("Name,Team\nAna Ruiz,\"{team}\"\n")).unwrap();
    for placeholder in [
        "-",
        "--",
        "—",
        "?",
        "¿?",
        "N/A",
        "n.a.",
        "#N/A",
        "#N/D",
        "#¡REF!",
        "None",
        "NINGUNO",
        "(sin grupo)",
        "Sin equipo",
        "no group",
        "Pendiente",
        "TBD",
        "individual",
        "0",
        "Default group",
        "Grupo predeterminado",
        "Grupo por defecto",
        "Not a member of any group, so unable to make submissions.",
        "Member of more than one group, so unable to make submissions.",
        "No perteneces a ningún grupo, por lo que no es posible realizar entregas.",
        "No es miembro de ningún grupo, por lo que no puede hacer envíos.",
        "Miembro de más de un grupo, por lo que no puede añadir entregas.",
        "Miembro de más de un grupo, por lo que no puede hacer envíos.",
    ] {
        let roster = in_team(placeholder);
        assert!(!roster.names_teams(), "{placeholder}");
        assert_eq!(roster.students[0].team.as_deref(), Some(placeholder));
    }
    for team in [
        "Los Nadie",
        "NA Team",
        "007",
        "🦑",
        "None 🐍",
        "#1",
        "Grupo 0",
        "Ref",
        "X",
        ":)",
        "Ña",
    ] {
        assert_eq!(in_team(team).students[0].team_name(), Some(team));
    }
}

#[test]
fn a_heading_may_have_more_words() {
    assert_eq!(
        first(
            "Código de alumno,Apellidos del alumno,Nombre del alumno,N° de grupo,Correo institucional,Turno\n0451,Ruiz Gil,Ana,1,ana@x.es,Tarde"
        ),
        RosterRow {
            name: "Ana Ruiz Gil".into(),
            team: Some("1".into()),
            section: Some("Tarde".into()),
            id: None,
            number: Some("0451".into()),
            aliases: vec!["0451".into(), "ana@x.es".into()],
            row: 1,
        }
    );
    for name in [
        "Nombre del alumno",
        "Student's name",
        "NombreAlumno",
        "FULLNAME",
        "Apellido(s) y nombre(s)",
        "First and last name",
        "Alumno/a",
    ] {
        assert_eq!(
            first(&format!("Nombre del profesor,{name}\nEva,Ana Ruiz")).name,
            "Ana Ruiz",
            "{name}"
        );
    }
    for list in [
        "Name,First name,Last name\nAna Ruiz Gil,Ana,Ruiz Gil",
        "1er apellido,2º apellido,Nombres\nRuiz,Gil,Ana",
        "Apellido1,Apellido2,Nombre\nRuiz,Gil,Ana",
        "#;Alumno\n1;Ana Ruiz Gil",
        "Alumnos\nNombre,Notas\nAna Ruiz Gil,",
    ] {
        assert_eq!(first(list).name, "Ana Ruiz Gil", "{list}");
    }
    for headings in ["Apellidos, Nombre;Equipo", "Apellidos, Nombre;Nota"] {
        assert_eq!(first(&format!("{headings}\nRuiz, Ana;7")).name, "Ruiz, Ana");
    }
    for team in [
        "Nombre del equipo",
        "Nº equipo",
        "Team name",
        "Team number",
        "Team #",
        "group_name",
        "Project team",
        "Grupo de trabajo",
    ] {
        let ana = first(&format!("{team},Name\nRojo,Ana"));
        assert_eq!(
            (ana.name.as_str(), ana.team_name()),
            ("Ana", Some("Rojo")),
            "{team}"
        );
    }
    for address in [
        "Student email",
        "E-mail",
        "Dirección de correo",
        "Dirección Email",
        "Nombre de usuario",
        "SIS Login ID",
    ] {
        let ana = first(&format!("{address},Name\nana@x.es,Ana"));
        assert_eq!(
            (ana.aliases, ana.number),
            (vec!["ana@x.es".into()], None),
            "{address}"
        );
    }
    for number in [
        "DNI",
        "DNI/NIE",
        "NIA",
        "N° de matrícula",
        "ID number",
        "Número de ID",
        "SIS User ID",
        "Student ID",
        "Student number",
    ] {
        assert_eq!(
            first(&format!("{number},Name\n451,Ana")).number.as_deref(),
            Some("451"),
            "{number}"
        );
    }
}

#[test]
fn a_heading_about_something_else_is_passed_over() {
    for heading in [
        "Correo del profesor",
        "Team email",
        "Nota del grupo",
        "Team project (77)",
        "Team (77)",
        "Group work",
        "Team project",
        "Trabajo de grupo",
        "Team members",
        "Código del curso",
        "Código postal",
        "Dirección",
        "N°",
        "#",
    ] {
        let ana = first(&format!("{heading},Name\n9,Ana"));
        assert_eq!(
            (ana.name.as_str(), ana.team, ana.section, ana.aliases),
            ("Ana", None, None, vec![]),
            "{heading}"
        );
    }
    let list = read("ID,Apellido(s),Nombre,Sección,Nota (20)\n451,Ruiz,Ana,A,").unwrap();
    assert_eq!(list.gradebook, None);
}

#[test]
fn only_what_tells_students_apart_is_an_alias() {
    let numbers = |cells: &[&str]| {
        let rows = cells
            .iter()
            .zip('a'..)
            .map(|(cell, name)| format!("{cell},{name}\n"));
        let roster = read(format!("Código,Name\n{}", rows.collect::<String>())).unwrap();
        Vec::from_iter(
            roster
                .students
                .into_iter()
                .flat_map(|student| student.aliases),
        )
    };
    assert!(numbers(&["1", "2", "3"]).is_empty());
    assert!(numbers(&["01", "02", "01", "", "02"]).is_empty());
    assert_eq!(
        numbers(&["451", "452", "-", "N/A", "0", "2.02E+11"]),
        ["451", "452"]
    );
    let ana = first(&CANVAS.replace("101,,", "101,1,"));
    assert_eq!(
        (ana.id, ana.aliases),
        (Some("101".into()), vec!["1".into()])
    );
}

#[test]
fn a_group_beside_a_team_is_the_section() {
    let place = |list| {
        let ana = first(list);
        format!(
            "{}/{}",
            ana.section.unwrap_or_default(),
            ana.team.unwrap_or_default()
        )
    };
    assert_eq!(place("Name,Group,Team\nAna,B,Rojo"), "B/Rojo");
    assert_eq!(place("Name,Group,Team\nAna,-,Rojo"), "/Rojo");
    assert_eq!(place("Name,Group,Team,Section\nAna,B,Rojo,2"), "2/Rojo");
    assert_eq!(place("Name,Grupo,Sección\nAna,B,2"), "2/B");
    assert_eq!(
        place("Name,Grupo de teoría,Grupo de prácticas\nAna,B,2"),
        "B/2"
    );
    assert_eq!(place("name,group_id,group_name\nAna,51,Rojo"), "/Rojo");
}

#[test]
fn a_refusal_names_the_headings() {
    let refusal = |list| read(list).unwrap_err();
    assert!(refusal("Name,Team,Equipo\nAna,A,B").contains(r#""Team", "Equipo""#));
    assert!(
        refusal("Curso 2026\nPersona;Equipo;Nota\nAna;A;7;x")
            .contains(r#""Persona", "Equipo", "Nota""#)
    );
    assert!(refusal("Name,Team\n").contains(r#""Name", "Team""#));
    assert!(refusal("Team,Student 1,Student 2\nA,Ana,Beto").contains("Student 2"));
    assert!(refusal("").contains("empty"));
    assert!(refusal(&"x".repeat(100_000)).len() < 300);
}

#[test]
fn a_roster_says_which_columns_it_used() {
    let used = |list, lang| read(list).unwrap().columns.explain(lang);
    assert_eq!(
        used(
            "ID,Last name,First name,Group,Team,Email\n1,Ruiz,Ana,B,Rojo,a@x.es",
            Lang::ENGLISH
        ),
        r#"Read as a list of students: the name from "First name", "Last name"; the team from "Team"; the section from "Group"; the address, number or user name from "Email"."#
    );
    assert_eq!(
        used(CANVAS, Lang::ENGLISH),
        r#"Read as Canvas's gradebook: the name from "Student"; no column of teams; the section from "Section"; the address, number or user name from "ID", "SIS User ID"."#
    );
}

#[test]
fn a_workbooks_number_reads_as_it_is_shown() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    let padded = rust_xlsxwriter::Format::new().set_num_format("000");
    sheet.write_row(0, 0, ["Name", "Team", "DNI"]).unwrap();
    sheet.write_column(1, 0, ["Ana", "Beto", "Caro"]).unwrap();
    sheet.write_with_format(1, 1, 7, &padded).unwrap();
    sheet.write(2, 1, "007").unwrap();
    sheet.write(3, 1, 7).unwrap();
    sheet.write(1, 2, 202_612_345_678_901.0).unwrap();
    let roster = read(workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(students(&roster), ["Ana/007", "Beto/007", "Caro/7"]);
    assert_eq!(roster.students[0].aliases, ["202612345678901"]);
}

#[test]
fn a_gradebook_that_a_script_has_rewritten_reads_the_same() {
    let roster =
        read("Bot (8),Section,SIS User ID,ID,Student\n10,,,,Points Possible\n,A,451.0,101.0,Ana")
            .unwrap();
    let ana = &roster.students[0];
    assert_eq!(
        (ana.id.as_deref(), ana.number.as_deref()),
        (Some("101"), Some("451"))
    );
    assert_eq!(
        roster.gradebook.unwrap().mark_column(None),
        Ok(MarkColumn {
            index: 0,
            most: 10.0
        })
    );
}

#[test]
fn canvass_test_student_is_skipped() {
    for name in [
        "Student, Test",
        "Test Student",
        "prueba, Estudiante de",
        "Estudiante de prueba",
    ] {
        assert_eq!(
            read(CANVAS.replace("Student, Test", name))
                .unwrap()
                .students
                .len(),
            3,
            "{name}"
        );
    }
    let in_parts = "LastName,FirstName,ID,SIS Login ID,Section,Bot (8)\n    Points Possible,,,,,10\nprueba,Estudiante de,9,f0,A,\nRuiz,Ana,101,a,A,";
    assert_eq!(students(&read(in_parts).unwrap()), ["Ana Ruiz/"]);
}

#[test]
fn a_row_pasted_twice_is_one_student() {
    let count = |list| read(list).unwrap().students.len();
    assert_eq!(count("Name,Team\nAna Ruiz,A\nAna  Ruiz ,A"), 1);
    assert_eq!(
        count("ID,Name,Email\n1,Ana Ruiz,a@x.es\n2,Ana Ruiz,a@x.es"),
        1
    );
    assert_eq!(count("N°,Name\n1,Luis Soto\n2,Luis Soto"), 2);
    assert_eq!(
        read(format!("{CANVAS}\"Sol, Caro\",103,,A,,,\n")).map(|roster| roster
            .gradebook
            .unwrap()
            .rows
            .len()),
        Ok(7)
    );
}

#[test]
fn canvas_says_who_is_excused_or_has_a_mark() {
    let standing = |cell: &str| {
        let roster = read(CANVAS.replace("A,9,,90", &format!("A,9,\"{cell}\",90"))).unwrap();
        let gradebook = roster.gradebook.unwrap();
        assert_eq!(
            gradebook.standing(usize::MAX, None),
            GradebookEntry::default()
        );
        gradebook.standing(
            roster.students[0].row,
            gradebook.mark_column(Some("Bot")).ok(),
        )
    };
    for cell in ["EX", " ex", "Excused"] {
        assert_eq!(
            standing(cell),
            GradebookEntry {
                is_excused: true,
                ..GradebookEntry::default()
            }
        );
    }
    for cell in ["", "-", "N/A", "0", "0.00", "0,00"] {
        assert_eq!(standing(cell), GradebookEntry::default(), "{cell}");
    }
    for cell in ["17.50", "0,5", "-1", "B+"] {
        assert_eq!(standing(cell).mark.as_deref(), Some(cell));
    }
}

#[test]
fn moodle_says_who_has_submitted() {
    for (status, expected) in [
        (
            "Submitted for grading - 2 hours late - Graded",
            (true, false, false),
        ),
        ("Enviado para calificar", (true, false, false)),
        (
            "No submission - Assignment is overdue by: 2 days",
            (false, false, false),
        ),
        ("Sin entrega", (false, false, false)),
        ("No entregado", (false, false, false)),
        ("Draft (not submitted)", (false, true, false)),
        (
            "Borrador (no enviado) - Plazo ampliado hasta: lunes",
            (false, true, true),
        ),
        (
            "No submission - Extension granted until: Monday",
            (false, false, true),
        ),
        (
            "Sin entrega - Se otorgó extensión hasta: lunes",
            (false, false, true),
        ),
        ("Reopened", (false, false, true)),
        ("Reabierto", (false, false, true)),
    ] {
        for heading in ["Status", "Estado", "Estatus"] {
            let worksheet = MOODLE
                .replace("Estado", heading)
                .replace("Ruiz;;", &format!("Ruiz;{status};"));
            let standing = read(worksheet)
                .unwrap()
                .gradebook
                .unwrap()
                .standing(1, None);
            assert_eq!(
                (
                    standing.has_submitted,
                    standing.has_a_draft,
                    standing.has_an_extension
                ),
                expected,
                "{status}"
            );
        }
    }
}

#[test]
fn a_roster_stored_without_sections_still_opens() {
    let stored = r#"{"students":[{"name":"Ana","team":null,"id":"11","aliases":["a"],"row":1}],
        "gradebook":{"kind":"Moodle","file_name":"x","rows":[]}}"#;
    let roster: Roster = serde_json::from_str(stored).unwrap();
    assert_eq!(roster.columns, UsedColumns::default());
    assert_eq!(
        roster.gradebook.unwrap().mark_column(None),
        Err(ColumnFault::NoPoints)
    );
}
