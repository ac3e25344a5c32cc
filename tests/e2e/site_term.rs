//! A class's site from its terminals: handing in, the kit, faults, copies, and a marking.

use std::fs;
use std::io::Cursor;

use rustix::process::Signal;
use serde_json::json;

use crate::class::player;
use crate::gradebooks::rows_by;
use crate::harness::{Process, assert_has, wait_until};
use crate::outside::has;
use crate::power_cut::Disk;
use crate::site::{
    KRAKENS, RunningSite, link_of, new_class, submit, with_a_class, with_a_longer_ladder,
};
use crate::students::{PLAY_TINY, codes, command, scratch, source, start, zip_of};

#[test]
fn a_team_takes_its_kit_hands_in_and_is_told_the_verdict() {
    let Some(dir) = with_a_longer_ladder() else {
        return;
    };
    assert_has(
        &start(&dir, "class links curso").fails(),
        &["class open curso"],
    );
    assert_has(
        &start(&dir, "class new curso").fails(),
        &["holds something else"],
    );
    let site = RunningSite::open(&dir, "curso --web 0");
    assert_has(
        &dir.run("class links curso"),
        &[
            "team,members,link,student,email,section\n",
            "Piratas,Ana Ruiz / Beto Paz,http://127.0.0.1:",
        ],
    );
    let link = link_of(&dir, "curso", "Piratas");
    let team = site.sign_in(&link);

    let kit = site.ask(
        "GET /kit?starter=python",
        &format!("{team}Accept-Language: es-PE,en\r\n"),
        b"",
    );
    zip::ZipArchive::new(Cursor::new(kit.body))
        .unwrap()
        .extract(dir.path("kit"))
        .unwrap();
    let statement = fs::read_to_string(dir.path("kit/enunciado.txt")).unwrap();
    assert_has(
        &statement,
        &[
            "3 columnas",
            "5 s por jugada",
            "Python 3.",
            "La nota es sobre 20",
        ],
    );
    assert_has(
        &fs::read_to_string(dir.path("kit/protocolo.md")).unwrap(),
        &["Peticiones"],
    );
    assert_has(
        &start(&dir, "check kit/bot.py --class kit/class.toml --games 1").succeeds(),
        &["on 3x3. Limits: 5 s for each move"],
    );
    assert_has(
        &start(&dir, "eval kit/bot.py --class kit/class.toml").succeeds(),
        &[
            "12 games",
            "of 8 points for “Shooting”; 8.0 of 8 points for “Plays”",
        ],
    );
    assert_has(
        &fs::read_to_string(dir.path("kit/escribir-un-bot.md")).unwrap(),
        &["](protocolo.md)"],
    );
    assert_has(
        &fs::read_to_string(dir.path("kit/bibliotecas.txt")).unwrap(),
        &["biblioteca estándar"],
    );

    dir.write("mine/tactics/aim.py", "");
    dir.write("mine/old.py", "HANDSHAKE, and private");
    dir.write(
        "mine/b.py",
        source(&format!("import tactics.aim\n{PLAY_TINY}")),
    );
    let output = start(&dir, &format!("submit {link} mine/b.py --measure")).succeeds();
    assert_has(&output, &["Piratas · v1: plays", "measured on 12 fleets"]);
    let download = site.ask("GET /teams/3/versions/1/download", &team, b"");
    let mut zip = zip::ZipArchive::new(Cursor::new(download.body)).unwrap();
    assert!(zip.len() == 2 && zip.by_name("tactics/aim.py").is_ok());

    dir.write("bot.py", source("start(); 1 / 0"));
    let output = start(&dir, &format!("submit {link} bot.py --lang es")).fails();
    assert_has(
        &output,
        &[
            "v2: falla al jugar",
            "| ZeroDivisionError",
            "juega con la versión 1",
        ],
    );
    let verdict = submit(&dir, &link, "def broken(:");
    assert_eq!(
        (
            [&verdict["plays"], &verdict["forfeits"], &verdict["chosen"]],
            codes(&verdict)
        ),
        ([&json!(false), &json!(1), &json!(1)], vec!["build-failed"])
    );

    site.post(&team, "/pick", "version=1");
    dir.write("bot.py", player("newer"));
    let output = start(&dir, &format!("submit {link} bot.py --measure")).succeeds();
    assert_has(
        &output,
        &[
            "v4: plays",
            "still plays with version 1",
            "measured on 12 fleets",
        ],
    );

    site.shows(&team, "/standings", "The ladder rests");
    assert!(!site.page(&team, "/").contains("provisional"));
    assert_eq!(
        fs::read_dir(dir.path("curso/.battleship/builds"))
            .unwrap()
            .count(),
        1
    );
    site.process.signal(Signal::TERM);
    site.process.succeeds();
    assert_eq!(fs::read_dir(dir.path("tmp")).unwrap().count(), 0);
}

#[test]
fn the_last_tournament_plays_the_chosen_versions_in_shards_while_the_site_is_open() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    submit(&dir, &link, &player("first"));
    submit(&dir, &link, "def broken(:");
    let teacher = site.sign_in(&site.teachers_link);
    let download = zip_of(&[
        (
            "Caro Muñoz_13_assignsubmission_file/bot.py",
            player("caro").as_bytes(),
        ),
        (
            "Eva Sol_14_assignsubmission_file/bot.py",
            player("eva").as_bytes(),
        ),
    ]);
    for versions in ["New versions: 1.", "New versions: 0."] {
        let said = site
            .post_files(&teacher, "/teacher/import", &[("curso.zip", &download)])
            .text();
        assert_has(&said, &["from Moodle", "Eva Sol is of nobody", versions]);
    }
    site.shows(
        &teacher,
        &format!("/teams/{KRAKENS}"),
        "Plays with version 1",
    );

    let people = site.page(&teacher, "/teacher/people");
    let held = people
        .split('"')
        .find(|address| address.starts_with("/teacher/held/"))
        .unwrap();
    site.post(&teacher, held, "to=nowhere");
    for shard in [1, 2] {
        start(
            &dir,
            &format!("tournament curso --shard {shard}/2 --out shard{shard}"),
        )
        .succeeds();
    }
    dir.run("merge shard1 shard2 --out final");
    assert_has(
        &start(&dir, "tournament curso --out final").succeeds(),
        &["2 of 2 games", "The champion is"],
    );
    let grades = rows_by(&dir, "final/grades.csv", "name");
    let cells =
        |team: &str| ["student", "hand_in", "finished"].map(|column| grades[team][column].as_str());
    assert_eq!(
        (grades.len(), cells("Piratas"), cells("Ausentes")),
        (
            3,
            ["Ana Ruiz / Beto Paz", "v1 bot.py", "2"],
            ["Dani Gil", "", "0"]
        )
    );
    assert!(
        grades["Ausentes"]["problem"].starts_with("no-hand-in")
            && dir.path("final/marks.xlsx").exists()
    );
    assert_has(
        &start(&dir, "tournament curso --out curso").fails(),
        &["holds something else"],
    );
}

#[test]
fn a_backup_of_a_running_class_opens_with_its_links_versions_and_games() {
    let Some(dir) = with_a_longer_ladder() else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    submit(&dir, &link, &player("first"));
    let team = site.sign_in(&link);
    site.shows(&team, "/games", "/games/1/replay");
    dir.run("class backup curso copy");
    let game = site.page(&team, "/api/games/1");
    drop(site);
    fs::remove_dir_all(dir.path("curso")).unwrap();

    let site = RunningSite::open(&dir, "copy --web 0");
    assert_eq!(site.page(&team, "/api/games/1"), game);
    site.shows(&team, "/", "measured on 12 fleets");
    site.shows(&team, "/standings", "The ladder rests");
    assert!(!site.page(&team, "/").contains("provisional"));
    submit(&dir, &link_of(&dir, "copy", "Piratas"), &player("second"));
    site.shows(&team, "/", "Plays with version 2");
}

#[test]
fn no_power_cut_loses_an_upload_that_was_acknowledged() {
    let Some(dir) = scratch().filter(|_| has("root mkfs.ext4")) else {
        return;
    };
    let mut disk = Disk::new(&dir.path("disk"));
    new_class(&dir, "disk/curso", "--roster alumnos.csv");
    disk.write_everything_out();
    for version in 1..=3 {
        let site = RunningSite::open(&dir, "disk/curso --web 0");
        let team = site.sign_in(&link_of(&dir, "disk/curso", "Piratas"));
        assert_eq!(
            site.post_files(
                &team,
                "/upload",
                &[("bot.py", player(&format!("mark {version}")).as_bytes())]
            )
            .status,
            303
        );
        disk.lose_power();
        drop(site);
        disk.come_back();
    }
    let site = RunningSite::open(&dir, "disk/curso --web 0");
    let teacher = site.sign_in(&site.teachers_link);
    for version in 1..=3 {
        assert_has(
            &site.page(&teacher, &format!("/teacher/teams/3/source/{version}")),
            &[&format!("mark {version}")],
        );
    }
    site.shows(&teacher, "/teams/3", "Plays with version 3");
}

#[test]
fn a_fault_of_the_machine_is_the_teachers_news_and_nobodys_verdict() {
    let Some(dir) = with_a_class() else { return };
    dir.write("curso/.battleship/builds", "a file in the folder's place");
    let site = RunningSite::open(&dir, "curso --web 0");
    let team = site.sign_in(&link_of(&dir, "curso", "Piratas"));
    site.post_files(&team, "/upload", &[("bot.py", player("ana").as_bytes())]);
    site.shows(
        &site.sign_in(&site.teachers_link),
        "/",
        "A fault of the machine",
    );
    site.shows(&team, "/", "in the queue");
    fs::remove_file(dir.path("curso/.battleship/builds")).unwrap();
    site.shows(&team, "/", "Plays with version 1");
}

#[test]
fn the_demo_has_teams_that_play_and_leaves_nothing() {
    let Some(dir) = scratch() else { return };
    let site = RunningSite::of(Process::start(&mut command(&dir, "demo --class")));
    let output = site.process.output();
    assert!(!output.contains("your students"), "{output}");
    let team = site.sign_in(
        output
            .split_whitespace()
            .find(|word| word.contains("/enter/"))
            .unwrap(),
    );
    assert_has(&site.page(&team, "/"), &["Your team"]);
    wait_until("the teams", || {
        site.shows(&team, "/standings", "Corsarios")
            .contains("Armada")
    });
    site.shows(&site.sign_in(&site.teachers_link), "/", "IndexError");
    site.process.signal(Signal::INT);
    site.process.succeeds();
    assert_eq!(fs::read_dir(dir.path("tmp")).unwrap().count(), 0);
}
