//! Rosters as teachers save them, and whose each hand-in is.

use std::fs;

use battleship_lang::{Explain, Lang};
use battleship_store::{Account, Author, Owner, Platform};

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
        |student: &Student| format!("{}/{}", student.name, student.team.as_deref().unwrap_or(""));
    roster.students.iter().map(line).collect()
}

fn owner(name: &str, account: Option<(Platform, &str)>) -> Owner {
    let account = account.map(|(platform, id)| Account {
        platform,
        id: id.into(),
        attachment: None,
    });
    Owner {
        student: name.into(),
        hand_in: vec![name.into()],
        authors: vec![Author {
            name: name.into(),
            account,
        }],
        ..Owner::default()
    }
}

/// Each student's hand-ins by number, and the doubts.
fn matched(roster: &str, owners: &[Owner]) -> (String, Vec<Doubt>) {
    let matching = read(roster).unwrap().matching(&Vec::from_iter(owners));
    let numbers = matching
        .hand_ins
        .iter()
        .map(|own| own.iter().map(usize::to_string).collect::<String>());
    (numbers.collect::<Vec<_>>().join(","), matching.doubts)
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
        utf16,
        workbook.save_to_buffer().unwrap(),
    ] {
        let roster = read(content).unwrap();
        assert_eq!((students(&roster), roster.gradebook), (vec!["Ana Ruiz/Ñus".into(), "Beto Muñoz/Ñus".into()], None));
    }
    assert!(read("Ana Ruiz,Ñus").unwrap_err().contains("heading"));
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
    assert!(
        canvas
            .mark_column(None)
            .unwrap_err()
            .explain(Lang::ENGLISH)
            .contains("Essay (7), Bot (8)")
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

#[test]
fn a_gradebooks_number_decides_and_a_groups_number_is_not_taken_for_a_students() {
    let moodle = |name, id| owner(name, Some((Platform::Moodle, id)));
    assert_eq!(
        matched(
            MOODLE,
            &[moodle("Ana Ruiz", "13"), moodle("Piratas-Beto Paz", "12")]
        ),
        ("1,1,0".into(), vec![])
    );
    assert_eq!(
        matched(MOODLE, &[moodle("Krakens", "11")]),
        (",,0".into(), vec![])
    );
    assert_eq!(
        matched(MOODLE, &[moodle("Participante", "12")]),
        ("0,0,".into(), vec![])
    );

    let canvas = |name, id| owner(name, Some((Platform::Canvas, id)));
    assert_eq!(
        matched(
            CANVAS,
            &[canvas("pazmuozbeto", "102"), canvas("ruizana", "101")]
        ),
        ("1,0,".into(), vec![])
    );
    let of_the_group = vec![Doubt::UnknownMembers {
        hand_in: "los_piratas".into(),
    }];
    assert_eq!(
        matched(CANVAS, &[canvas("los_piratas", "103")]),
        (",,0".into(), of_the_group)
    );
}

#[test]
fn nobody_is_matched_by_a_guess() {
    let list = "name,team,email\nAna Ruiz,A,aruiz@x.es\nAna Ruiz,B,ana2@x.es\nBeto Paz,C,\nCaro Sol,C,\nDani Gil,,\n";
    let no_team = Doubt::NoTeam {
        student: "Dani Gil".into(),
    };
    assert_eq!(
        matched(
            list,
            &[
                owner("ARUIZ", None),
                owner("b", None),
                owner("paz_beto", None)
            ]
        ),
        ("0,1,2,2,".into(), vec![no_team])
    );

    let (found, doubts) = matched(
        list,
        &["Ana Ruiz", "beto", "Beto Paz", "Caro Sol", "Dani Gil"].map(|name| owner(name, None)),
    );
    assert_eq!(found, ",,23,23,4");
    assert!(
        matches!(
            doubts[..],
            [
                Doubt::Namesakes { .. },
                Doubt::Nobodys { .. },
                Doubt::SeveralHandIns { .. }
            ]
        ),
        "{doubts:?}"
    );

    let assigned = Owner {
        assigned: vec!["ana2@x.es".into(), "Gil, Dani".into(), "Eva".into()],
        ..owner("final", None)
    };
    assert_eq!(
        matched(list, &[assigned]),
        (
            ",0,,,0".into(),
            vec![Doubt::NoSuchStudent {
                typed: "Eva".into()
            }]
        )
    );
}
