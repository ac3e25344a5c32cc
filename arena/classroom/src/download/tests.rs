//! Downloads as each gradebook lays them out.

use std::fs;
use std::io::Write;

use super::*;

const UUID: &str = "0b8f6c1e-7d2a-4c55-9a31-5e2f7c90ab14";

/// Each file is `NAME` or `NAME=CONTENT`. After `zip!`, the rest of a name is a zip's one entry.
fn find(files: &[&str], assignment: Option<&str>) -> Result<(Vec<String>, String), String> {
    let dir = tempfile::tempdir().unwrap();
    for file in files {
        let (name, content) = file.split_once('=').unwrap_or((file, "HANDSHAKE"));
        let (name, inner) = name.split_once('!').unwrap_or((name, ""));
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if inner.is_empty() {
            fs::write(path, content).unwrap();
        } else {
            let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
            for inner in inner.split('+') {
                zip.start_file(inner, zip::write::SimpleFileOptions::default())
                    .unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
            zip.finish().unwrap();
        }
    }
    let search = Search {
        path: dir.path(),
        out: &dir.path().join("results"),
        assignment,
        has_a_canvas_roster: false,
    };
    let download = Download::find(&search).map_err(|error| format!("{error:?}"))?;
    let line = |delivery: &Delivery| {
        let files = match &delivery.files {
            Ok(hand_in) => hand_in.names().collect::<Vec<_>>().join(" "),
            Err(Unusable::HandIn(fault)) => format!("{fault:?}"),
            Err(other) => panic!("{other:?}"),
        };
        format!("{}: {files}", delivery.owner.student)
    };
    let notes: Vec<String> = download.notes.iter().map(Text::to_string).collect();
    Ok((
        download.deliveries.iter().map(line).collect(),
        notes.join("\n"),
    ))
}

#[track_caller]
fn expect(files: &[&str], teams: &[&str], notes: &[&str]) {
    let (found, said) = find(files, None).unwrap();
    assert_eq!(found, teams);
    assert!(notes.iter().all(|note| said.contains(note)), "{said}");
}

#[test]
fn canvas_gives_files_their_names_back_and_everybody_a_row() {
    expect(
        &[
            "solcaro_LATE_345_6789_main-2.py",
            &format!("solcaro_LATE_345_6790_helper-{UUID}.py"),
            "los_piratas_101_6801_2026_1_bot.py",
            "grupo_13_103_6805_bot.py",
            "ruizana_12_link.html",
            "pazbeto_LATE_14_text.html",
            "notas.xlsx",
        ],
        &[
            "grupo_13: bot.py",
            "los_piratas: 2026_1_bot.py",
            "pazbeto: OnlyAText",
            "ruizana: OnlyALink",
            "solcaro: helper.py main.py",
        ],
        &["from Canvas, with 5", "notas.xlsx"],
    );
    expect(
        &[
            "anon_Xy3zA_9001_bot.py",
            "LATE_anon_b7Qq2_9002_bot.py",
            "anon_c0000_link.html",
        ],
        &[
            "anon_Xy3zA: bot.py",
            "anon_b7Qq2: bot.py",
            "anon_c0000: OnlyALink",
        ],
        &[],
    );
}

#[test]
fn a_download_is_of_canvas_only_if_all_of_it_fits() {
    let names = |files: &[&str]| find(files, None).unwrap().0.len();
    assert_eq!(names(&["bot_2026_101_ana.py", "bot_2026_102_luis.py"]), 2);
    assert_eq!(
        names(&[
            "ana_2026_101_a.py",
            "ana_2026_102_b.py",
            "luis_2026_103_a.py"
        ]),
        3
    );
    assert_eq!(
        names(&["submissions.zip!ruizana_12_901_a.py+ruizana_12_902_b.py"]),
        1
    );
    let (teams, notes) = find(
        &["ruizana_12_901_a.py", "pazbeto_13_902_a.py", "eva.py"],
        None,
    )
    .unwrap();
    assert!(
        teams[1].starts_with("pazbeto_13_902_a:") && notes.contains("but eva.py is not"),
        "{notes}"
    );
}

#[test]
fn moodle_has_one_row_for_a_group_whatever_its_layout() {
    expect(
        &[
            "Ana Ruiz_11_assignsubmission_file_/bot.py",
            "Ana Ruiz_11_assignsubmission_onlinetext_/onlinetext.html",
            "Beto Paz_12_assignsubmission_file_bot.py",
            "Caro Sol_13_assignsubmission_onlinetext/onlinetext.html",
            "Equipo A-Dani Gil_14_assignsubmission_file_/bot.py=a",
            "Equipo A-Eva García-López_15_assignsubmission_file_/bot.py=a",
            "G-1-Gil Mora_16_assignsubmission_file_/bot.py=copied",
            "G-2-Iris Mora_17_assignsubmission_file_/bot.py=copied",
            "Grupo por defecto_assignsubmission_file/bot.py",
            "grupo_7_18_assignsubmission_file_src/bot.py",
            "grupo_7_18_assignsubmission_file_Makefile",
        ],
        &[
            "Ana Ruiz: bot.py",
            "Beto Paz: bot.py",
            "Caro Sol: OnlyAText",
            "Equipo A: bot.py",
            "G-1-Gil Mora: bot.py",
            "G-2-Iris Mora: bot.py",
            "Grupo por defecto: bot.py",
            "grupo_7: Makefile src/bot.py",
        ],
        &["from Moodle", "Ana Ruiz_11_assignsubmission_onlinetext_"],
    );
}

#[test]
fn the_last_attempt_with_a_program_counts() {
    expect(
        &[
            "Lab_3_a_ruiz_attempt_2026-09-24-09-00-00.txt=Name: Ana Ruiz (a_ruiz)\r\nAssignment: Lab_3",
            "Lab_3_a_ruiz_attempt_2026-09-24-09-00-00_old.py",
            "Lab_3_a_ruiz_attempt_2026-10-01-08-00-00_new.py",
            "Lab_3_a_ruiz_attempt_2026-10-02-08-00-00_informe.pdf",
            "Lab_3_bpaz_intento_2026-10-01-08-00-00.txt=Nombre: Beto Paz (bpaz)",
        ],
        &["Ana Ruiz: new.py", "Beto Paz: OnlyAText"],
        &["from Blackboard", "old.py", "informe.pdf"],
    );
    expect(
        &[
            "397063-2557369 - Mary-Ann Smith - Sep 24, 2026 926 PM/new.py",
            "397063-2557369 - Mary-Ann Smith - Sep 24, 2026 1159 AM/old.py",
            "397064-2557369 - Beto Paz - 30 de abril de 2026 2359 - old.py",
            "397064-2557369 - Beto Paz - 1 de agosto de 2026 0901 - new.py",
            "index.html",
        ],
        &["Beto Paz: new.py", "Mary-Ann Smith: new.py"],
        &["from Brightspace", "index.html"],
    );
}

#[test]
fn teams_needs_the_assignment_only_if_it_has_several() {
    let files = [
        "Student Work/Submitted files/Ana Ruiz/Bot/Version 2/old.py",
        "Student Work/Submitted files/Ana Ruiz/Bot/Version 10/new.py",
        "Student Work/Working files/Ana Ruiz/Bot/draft.py",
        "Student Work/Submitted files/Beto Paz/Essay/Version 1/essay.docx",
    ];
    expect(
        &files[..3],
        &["Ana Ruiz: new.py"],
        &["from Teams", "Version 2", "Working files"],
    );
    assert!(find(&files, None).unwrap_err().contains("Bot, Essay"));
    assert_eq!(find(&files, Some("bot")).unwrap().0, ["Ana Ruiz: new.py"]);
}

#[test]
fn a_wrapper_is_opened_only_if_it_holds_a_class() {
    expect(
        &[
            "term/week 1/ana.py",
            "term/week 1/beto.py",
            "notas.xlsx",
            "results/x.py",
        ],
        &["ana: ana.py", "beto: beto.py"],
        &["notas.xlsx"],
    );
    expect(
        &["ana.zip!main.py+helper.py"],
        &["ana: helper.py main.py"],
        &["1 hand-in"],
    );
    expect(
        &["ana/main.py", "ana/helper.py=x = 1"],
        &["ana: helper.py main.py"],
        &[],
    );
    expect(
        &["curso.zip!Ana Ruiz_11_assignsubmission_file/bot.py"],
        &["Ana Ruiz: bot.py"],
        &[],
    );
}

#[test]
fn a_bad_entry_is_its_own_students_problem() {
    expect(
        &["curso.zip!Ana_11_assignsubmission_file/bot.py+Beto_12_assignsubmission_file/../../x.py"],
        &[
            "Ana: bot.py",
            "Beto: Escapes(\"Beto_12_assignsubmission_file/../../x.py\")",
        ],
        &["Beto_12"],
    );
}
