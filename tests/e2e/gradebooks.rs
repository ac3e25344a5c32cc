//! From a gradebook's download and its list of students to the files that go back.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::Read;

use calamine::{Reader, Xlsx};

use crate::class::{class, player};
use crate::harness::{Process, Scratch, assert_has};
use crate::outside::has;
use crate::students::{PLAY_TINY, scratch, source, start, starter, zip_of};

const MARKS: &str = "[marks]\nout_of = 20\nplays = 8\nshooting = 8\nleague = 4\n";

/// The rows of a CSV, by what they have in the column `key`.
pub(crate) fn rows_by(
    dir: &Scratch,
    file: &str,
    key: &str,
) -> HashMap<String, HashMap<String, String>> {
    let rows = csv::Reader::from_path(dir.path(file))
        .unwrap()
        .into_deserialize::<HashMap<String, String>>();
    rows.map(Result::unwrap)
        .map(|row| (row[key].clone(), row))
        .collect()
}

/// The rows of a `marks.xlsx`, each by its headings. Of namesakes, it has the first.
pub(crate) fn marks_by_student(
    dir: &Scratch,
    file: &str,
) -> BTreeMap<String, HashMap<String, String>> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(dir.path(file)).unwrap();
    let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
    let headings = sheet.headers().unwrap();
    let mut marks = BTreeMap::new();
    for row in sheet.rows().skip(1) {
        let cells = headings
            .iter()
            .cloned()
            .zip(row.iter().map(ToString::to_string))
            .collect();
        marks.entry(row[0].to_string()).or_insert(cells);
    }
    marks
}

fn files_in_zip(dir: &Scratch, file: &str) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(fs::File::open(dir.path(file)).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let mut entry = zip.by_index(index).unwrap();
        let mut text = String::new();
        entry.read_to_string(&mut text).unwrap();
        (entry.name().unwrap().to_string(), text)
    };
    (0..count).map(read).collect()
}

#[test]
fn a_moodle_download_and_worksheet_become_marks_and_feedback() {
    let Some(dir) = class(&format!("games = 4\nroster = 'hoja.csv'\n{MARKS}")) else {
        return;
    };
    let good = player("ok");
    let folder = |name: &str| format!("entregas/{name}_assignsubmission_file_");
    dir.write(&format!("{}/bot.py", folder("Piratas-Ana Ruiz_11")), &good);
    dir.write(&format!("{}/bot.py", folder("Piratas-Beto Paz_12")), &good);
    dir.write(
        &format!("{}/mio.py", folder("Caro Muñoz_13")),
        format!("# All mine\n{good}"),
    );
    dir.write(
        &format!("{}/bot.toml", folder("Caro Muñoz_13")),
        "name = 'Ana Ruiz'",
    );
    dir.write(
        "entregas/Dani Gil_14_assignsubmission_onlinetext_/onlinetext.html",
        "https://example.org",
    );
    let students = [
        ("Ana Ruiz", "Piratas"),
        ("Beto Paz", "Piratas"),
        ("Caro Muñoz", "C"),
        ("Dani Gil", "D"),
        ("Eva Sol", "E"),
    ];
    let rows = students
        .iter()
        .zip(11..)
        .map(|((name, group), id)| format!("Participante{id};{name};{group};;10,00;-;=bien\r\n"));
    let headings = "Identificador;Nombre completo;Grupo;Calificación;Calificación máxima;Última modificación (calificación);Comentarios de retroalimentación";
    dir.write(
        "hoja.csv",
        format!("\u{feff}{headings}\r\n{}", rows.collect::<String>()),
    );

    let output = start(&dir, "tournament t.toml --out results --lang es").succeeds();
    assert_has(
        &output,
        &[
            "descarga de Moodle, con 3",
            "Piratas: el mismo código que Caro Muñoz",
            "nada:\n  Eva Sol",
            "sube primero la hoja",
            "\"classic\"",
        ],
    );
    let grades = rows_by(&dir, "results/grades.csv", "student");
    assert_eq!(grades.len(), 4);
    assert_eq!(
        [
            &grades["Caro Muñoz"]["name"],
            &grades["Caro Muñoz"]["flags"],
            &grades["Piratas"]["flags"]
        ],
        ["Caro Muñoz", "same-code-1", "same-code-1"]
    );
    assert!(
        grades["Dani Gil"]["problem"].starts_with("bad-hand-in")
            && grades["Eva Sol"]["problem"].starts_with("no-hand-in")
    );
    let mark: f64 = grades["Piratas"]["mark"].parse().unwrap();
    assert!((8.0..=20.0).contains(&mark), "{mark}");

    let sheet = rows_by(&dir, "results/gradebook/hoja.csv", "Identificador");
    let grade = |id: u32| {
        sheet[&format!("Participante{id}")]["Calificación"]
            .parse::<f64>()
            .unwrap()
    };
    assert!((grade(11) - mark / 2.0).abs() < 0.006 && grade(12) == grade(11));
    assert_eq!([grade(14), grade(15)], [0.0, 0.0]);
    assert_eq!(
        sheet["Participante11"]["Comentarios de retroalimentación"],
        "=bien"
    );

    let mut workbook: Xlsx<_> = calamine::open_workbook(dir.path("results/marks.xlsx")).unwrap();
    let marks = workbook.worksheet_range_at(0).unwrap().unwrap();
    let marks: Vec<Vec<String>> = marks
        .rows()
        .map(|row| row.iter().map(ToString::to_string).collect())
        .collect();
    assert_eq!(
        marks[0][..6],
        [
            "Estudiante",
            "Equipo",
            "Funciona (8)",
            "Puntería (8)",
            "Liga (4)",
            "Nota (20)"
        ]
    );
    assert_eq!(
        (marks.len(), &marks[2][..3], &marks[2][5]),
        (
            6,
            &["Beto Paz", "Piratas", "8"].map(String::from)[..],
            &mark.to_string()
        )
    );

    let pages = files_in_zip(&dir, "results/gradebook/feedback.zip");
    assert_eq!(pages.len(), 4);
    let (_, of_beto) = pages
        .iter()
        .find(|(name, _)| name == "Piratas-Beto Paz_12_assignsubmission_file_feedback.html")
        .unwrap();
    assert!(of_beto.contains(&format!("{mark} of 20")) && !of_beto.contains("same code"));
    assert!(dir.path("results/sources/Caro Muñoz/mio.py").exists());

    // Marks that are no longer asked for must not stay behind, ready to be imported.
    dir.write(
        "t.toml",
        fs::read_to_string(dir.path("t.toml"))
            .unwrap()
            .replace(MARKS, ""),
    );
    assert_has(
        &start(&dir, "tournament t.toml --out results").succeeds(),
        &["nothing to play"],
    );
    assert!(
        !dir.path("results/marks.xlsx").exists()
            && !dir.path("results/gradebook/hoja.csv").exists()
    );
}

#[test]
fn a_canvas_download_and_export_become_marks_once_the_teacher_has_settled_the_doubts() {
    let settings = format!("games = 2\nroster = 'Grades.csv'\nassignment = 'bot'\n{MARKS}");
    let Some(dir) = class(&settings) else { return };
    let crashes_sometimes = source(&format!("def think(shot): assert shot < 3\n{PLAY_TINY}"));
    let download = zip_of(&[
        ("ruizana_101_9001_bot-1.py", player("ana").as_bytes()),
        ("ruizana_101_9002_old.py", crashes_sometimes.as_bytes()),
        ("grupo_13_LATE_102_9003_bot.py", player("group").as_bytes()),
        ("gildani_104_link.html", b"<a>"),
        ("soleva_105_9004_bot.py", player("eva").as_bytes()),
    ]);
    dir.write("entregas/submissions.zip", download);
    dir.write(
        "Grades.csv",
        "Student,ID,SIS User ID,Section,Essay (7),Bot (8)\n    Points Possible,,,,10.00,100.00\n\"Ruiz, Ana\",101,,A,9.5,\n\
         \"Paz, Beto\",102,,A,,\n\"Mora, Caro\",103,,A,,\n\"Gil, Dani\",104,,A,,\n\"Sol, Eva\",105,,A,,33\n",
    );
    let output = start(&dir, "tournament t.toml --out results").succeeds();
    assert_has(&output, &["from Canvas, with 4", "grupo_13 is a group"]);
    assert!(
        fs::read(dir.path("results/gradebook/Grades.csv"))
            .unwrap()
            .starts_with(b"Student,")
    );
    let marks = || rows_by(&dir, "results/gradebook/Grades.csv", "ID");
    assert_eq!(
        [&marks()["103"]["Bot (8)"], &marks()["104"]["Bot (8)"]],
        ["", "0.00"]
    );

    let tables = "[[team]]\nhand_in = 'grupo_13'\nname = 'Trece'\nstudents = ['Beto Paz', 'Caro Mora']\n\
        [[team]]\nhand_in = 'Ana Ruiz'\nentry = 'old.py'\n[[team]]\nhand_in = 'soleva'\nexclude = 'too late'";
    dir.write(
        "t.toml",
        fs::read_to_string(dir.path("t.toml")).unwrap() + tables,
    );
    assert_has(
        &start(&dir, "tournament t.toml --out results").fails(),
        &["--update"],
    );
    let output = start(&dir, "tournament t.toml --out results --update").succeeds();
    assert!(
        output.contains("soleva is excluded") && !output.contains("in doubt"),
        "{output}"
    );
    let marks = marks();
    assert!(
        marks["103"]["Bot (8)"].parse::<f64>().unwrap() >= 40.0
            && marks["102"]["Bot (8)"] == marks["103"]["Bot (8)"]
    );
    assert!(!marks["101"].contains_key("Essay (7)"));
    assert_eq!(
        [&marks["105"]["Bot (8)"], &marks[""]["Bot (8)"]],
        ["33", "100.00"]
    );

    let grades = rows_by(&dir, "results/grades.csv", "student");
    assert_eq!(
        grades["ruizana"]["hand_in"],
        "ruizana_101_9001_bot-1.py | ruizana_101_9002_old.py"
    );
    assert!(
        grades["ruizana"]["fleets_forfeited"] != "0"
            && grades["soleva"]["problem"].ends_with("too late"),
        "{grades:?}"
    );
    let mut names: Vec<String> = files_in_zip(&dir, "results/gradebook/feedback.zip")
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            "grupo_102_9003_feedback.html",
            "ruizana_101_9001_feedback.html"
        ]
    );
    assert!(
        !dir.path("results/teams/soleva.html").exists()
            && !dir.path("results/sources/grupo_13").exists()
    );
}

#[test]
fn the_real_starter_is_measured_as_the_starter_and_flagged() {
    let Some(dir) = scratch() else { return };
    dir.write("entregas/ana.py", starter("python/bot.py"));
    dir.write(
        "t.toml",
        "submissions = 'entregas'\nrules = 'classic'\nseed = 1\n[marks]\nplays = 4\nshooting = 6",
    );
    let output = start(&dir, "tournament t.toml --out results").succeeds();
    assert!(!output.contains("little room"), "{output}");
    let row = &rows_by(&dir, "results/grades.csv", "name")["ana"];
    assert_eq!(
        ["level", "flags", "rating"].map(|column| &row[column]),
        ["starter", "starter", ""],
        "{row:?}"
    );
    assert!(
        (4.0..4.6).contains(&row["mark"].parse::<f64>().unwrap()),
        "{row:?}"
    );
    assert!(
        (row["shots"].parse::<f64>().unwrap() - 63.7).abs() < 2.0,
        "{row:?}"
    );
}

#[test]
fn the_guides_command_finds_a_copy_with_other_names() {
    let Some(dir) = class("games = 1").filter(|_| has("compare50")) else {
        return;
    };
    let original = source(PLAY_TINY);
    dir.write("entregas/ana.py", &original);
    dir.write(
        "entregas/beto.py",
        [b"# a\xf1o\n", original.replace("token", "clave").as_bytes()].concat(),
    );
    start(&dir, "tournament t.toml --out week1").succeeds();
    dir.run("init");
    let command = "compare50 week1/sources/* -d examples/python -o similar";
    assert!(
        include_str!("../../docs/tournaments.md").contains(command)
            && include_str!("../../docs/es/torneos.md").contains("compare50 semana1/sources/*")
    );
    Process::start(dir.command("sh").args(["-c", command])).succeeds();
    assert_has(
        &fs::read_to_string(dir.path("similar/match_1.html")).unwrap(),
        &["ana.py", "beto.py"],
    );

    for (term, team) in [("2026", "ana"), ("curso", "beto")] {
        fs::create_dir_all(dir.path(&format!("{term}/marks/Final/sources"))).unwrap();
        fs::rename(
            dir.path(&format!("week1/sources/{team}")),
            dir.path(&format!("{term}/marks/Final/sources/{team}")),
        )
        .unwrap();
    }
    fs::remove_dir_all(dir.path("similar")).unwrap();
    let command = "compare50 curso/marks/Final/sources/* -a 2026/marks/Final/sources/* -d examples/python -o similar";
    assert!(include_str!("../../docs/site.md").contains(command));
    Process::start(dir.command("sh").args(["-c", command])).succeeds();
    assert_has(
        &fs::read_to_string(dir.path("similar/match_1.html")).unwrap(),
        &["ana.py", "beto.py"],
    );
}
