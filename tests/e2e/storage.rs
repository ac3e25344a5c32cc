//! Full disks, and databases that are old, new or damaged.

use std::fs;
use std::io::Write;

use rustix::process::Signal;

use crate::harness::{CHECKOUT, Player, Scratch, assert_has, wait_until};
use crate::outside::{Mount, has};

const DATABASE: &str = ".battleship/games.db";

fn sample_file(sample: &str, name: &str) -> Vec<u8> {
    fs::read(format!("{CHECKOUT}/tests/formats/{sample}/{name}")).unwrap()
}

fn version_1() -> Vec<u8> {
    sample_file("v1", "games.db")
}

#[test]
fn a_full_disk_loses_nothing() {
    if !has("root") {
        return;
    }
    for (mailbox, state) in [("small", "state"), ("box", "small")] {
        let dir = Scratch::new();
        let Some(_mount) = Mount::new(
            dir.command("mount")
                .args(["-t", "tmpfs", "-o", "size=2m", "tmpfs"]),
            &dir.path("small"),
        ) else {
            return;
        };
        let server = dir.serve(&format!("--dir {mailbox} --state {state}"));
        let [ana, beto] = ["Ana", "Beto"].map(|name| {
            Player {
                mailbox: dir.path(mailbox),
                ..dir.player(name)
            }
            .ready()
        });
        beto.hold("ATTACK=A1");
        server.signal(Signal::TERM);
        server.succeeds();

        let server = dir.serve(&format!("--dir {mailbox} --state {state}"));
        fs::write(
            ana.mailbox.join("draft"),
            format!("TOKEN={}\nATTACK=J10\n", ana.token),
        )
        .unwrap();
        let mut filler = fs::File::create(dir.path("small/filler")).unwrap();
        while filler.write_all(&[1; 4096]).is_ok() {}
        fs::rename(ana.mailbox.join("draft"), ana.request_path()).unwrap();
        server.says("Requests are kept");
        assert!(!ana.reply_path().exists());

        filler.set_len(0).unwrap();
        assert_has(&(ana.read() + &beto.read()), &["FAILED", "DAMAGED"]);
        server.says("carrying on");
        assert_eq!(server.output().matches("Requests are kept").count(), 1);
    }
}

#[test]
fn clocks_stop_while_players_cannot_write_or_the_server_cannot_take() {
    for is_full in [true, false] {
        let dir = Scratch::new();
        let mut tmpfs = dir.command("mount");
        tmpfs.args(["-t", "tmpfs", "-o", "size=1m", "tmpfs"]);
        let Some(_mount) = has("root")
            .then(|| Mount::new(&mut tmpfs, &dir.path("box")))
            .flatten()
        else {
            return;
        };
        let server = dir.serve("--dir box --state state --move-timeout 3s");
        let [ana, _] = ["Ana", "Beto"].map(|name| {
            Player {
                mailbox: dir.path("box"),
                ..dir.player(name)
            }
            .ready()
        });
        // A second server, with a longer clock that is not stopped, shows when Ana's would have run out.
        let _timer = dir.serve("--dir timer --wait-timeout 4s");
        let timer = Player {
            mailbox: dir.path("timer"),
            ..dir.player("Timer")
        }
        .ready();

        wait_until("old requests to go", || dir.has_nothing_staged("box"));
        if is_full {
            let mut filler = fs::File::create(dir.path("box/filler")).unwrap();
            while filler.write_all(&[1; 4096]).is_ok() {}
        } else {
            assert!(
                dir.command("chattr")
                    .args(["+i", "box/in"])
                    .status()
                    .unwrap()
                    .success()
            );
        }
        server.says("the clocks stand still");
        assert_has(&timer.ask("WAIT"), &["TIMEOUT"]);

        if is_full {
            fs::remove_file(dir.path("box/filler")).unwrap();
        } else {
            assert!(
                dir.command("chattr")
                    .args(["-i", "box/in"])
                    .status()
                    .unwrap()
                    .success()
            );
        }
        assert_has(&ana.fire("A1"), &["DAMAGED"]);
    }
}

#[test]
fn a_store_that_is_taken_away_stops_the_server_and_its_games_are_saved() {
    let accidents: [&dyn Fn(&Scratch); 4] = [
        &|dir| fs::remove_dir_all(dir.path("box/.battleship")).unwrap(),
        &|dir| fs::rename(dir.path("box"), dir.path("moved")).unwrap(),
        &|dir| fs::remove_file(dir.path("box/.battleship/games.db-wal")).unwrap(),
        &|dir| {
            dir.write("copy", version_1());
            fs::rename(dir.path("copy"), dir.path("box").join(DATABASE)).unwrap();
        },
    ];
    for accident in accidents {
        let dir = Scratch::new();
        let server = dir.serve("--dir box");
        let [ana, _] = ["Ana", "Beto"].map(|name| {
            Player {
                mailbox: dir.path("box"),
                ..dir.player(name)
            }
            .ready()
        });
        ana.fire("A1");
        accident(&dir);
        assert_has(
            &server.fails(),
            &[
                "games.db was deleted or replaced",
                "--state box/.battleship-rescued-1",
            ],
        );
        let _server = dir.serve("--dir box --state box/.battleship-rescued-1");
        assert_has(&ana.ask("STATE"), &["SHOTS=A1:DAMAGED"]);
    }
}

#[test]
fn a_copy_over_the_store_is_noticed_and_left_as_it_is_but_a_backup_is_no_accident() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, _) = dir.battle();
    for (mode, cell) in [("PASSIVE", "A1"), ("TRUNCATE", "B1")] {
        let backup = rusqlite::Connection::open(dir.path(DATABASE)).unwrap();
        backup
            .query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |_| Ok(()))
            .unwrap();
        assert_has(&ana.fire(cell), &["DAMAGED"]);
    }
    dir.write(DATABASE, version_1());
    ana.send("ATTACK=C1");
    assert_has(&server.fails(), &["deleted or replaced"]);
    assert!(!ana.reply_path().exists() && fs::read(dir.path(DATABASE)).unwrap() == version_1());
}

#[test]
fn an_emptied_or_missing_database_beside_its_log_is_refused_by_every_command() {
    for is_missing in [false, true] {
        let dir = Scratch::new();
        let server = dir.serve("");
        dir.battle();
        drop(server);
        dir.write(DATABASE, "");
        if is_missing {
            fs::remove_file(dir.path(DATABASE)).unwrap();
        }
        let files =
            || [DATABASE, ".battleship/games.db-wal"].map(|name| fs::read(dir.path(name)).ok());
        let before = files();
        for command in ["serve", "games", "web"] {
            assert_has(
                &dir.start(command).fails(),
                &["games.db is damaged", "cut short"],
            );
            assert!(files() == before, "{command}");
        }
    }
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_untouched() {
    let changed = |change: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = version_1();
        change(&mut bytes);
        bytes
    };
    for (bytes, cause) in [
        (
            b"these are my notes, not a database".repeat(9),
            "is damaged",
        ),
        (changed(&|bytes| bytes.truncate(10_000)), "is damaged"),
        (
            changed(&|bytes| bytes[16_384..20_480].fill(0xff)),
            "is damaged",
        ),
        (
            changed(&|bytes| bytes[63] = 99),
            "format version 99, which is newer",
        ),
    ] {
        let dir = Scratch::new();
        dir.write(DATABASE, &bytes);
        assert_has(&dir.start("serve --fresh").fails(), &[cause, "games.db"]);
        assert!(fs::read(dir.path(DATABASE)).unwrap() == bytes);
    }
}

#[test]
fn format_version_1_opens_whole_and_plays_on() {
    opens_whole_and_plays_on("v1", "House", "is off the board");
}

#[test]
fn format_version_2_opens_whole_and_plays_on() {
    opens_whole_and_plays_on("v2", "Bot (hunter)", "fuera del tablero");
}

/// `tests/formats/README.md` says what each sample holds. The first has its `rejection` only in English words.
fn opens_whole_and_plays_on(sample: &str, bot_name: &str, rejection: &str) {
    let dir = Scratch::new();
    dir.write(DATABASE, sample_file(sample, "games.db"));
    let fixture = |name: &str| -> serde_json::Value {
        serde_json::from_slice(&sample_file(sample, &format!("{name}.json"))).unwrap()
    };
    let tokens = fixture("tokens");
    let player = |name: &str| Player {
        token: tokens[name].as_str().unwrap().into(),
        ..dir.player(name)
    };
    let server = dir.serve("");
    assert_has(
        &server.output(),
        &[
            "game 2: Ana against Beto",
            &format!("game 3: Hugo against {bot_name}"),
            "Placing, who is placing",
            "Waiting, who is waiting",
        ],
    );
    assert_eq!(dir.json("games 1 --json"), fixture("game-1"));
    assert_has(&dir.run("games 1 --lang es"), &["fue rechazado", rejection]);
    assert_eq!(dir.json("games --json").as_array().unwrap().len(), 3);

    assert_has(
        &player("Winner").ask("STATE"),
        &["WINNER", "OPPONENT=Cañón"],
    );
    assert_has(
        &player("Quitter").ask("STATE"),
        &["GAMEOVER", "SURRENDER", "SHIPS=A-A1-H\n"],
    );
    assert_has(&player("Placing").ask("PLACEFLEET=S-A1-V"), &["BUSY"]);
    assert_has(&player("Hugo").fire("A1"), &["REPEATED"]);
    assert_has(&player("Hugo").fire("J10"), &["ACCEPTED"]);
    assert_has(&player("Hugo").ask("WAIT"), &["YOUR TURN"]);
    assert_has(&player("Ana").fire("J10"), &["FAILED"]);
    assert_has(&player("Beto").read(), &["\"message\": \"DESTROYED\""]);
    player("Beto").ask("SURRENDER");
    assert_eq!(
        dir.json("games 2 --json")["moves"],
        serde_json::json!(["1 A1", "1 J10", "2 J7"])
    );
    dir.player("Late").handshake("MATCH=Final\n").place();
    assert_has(&player("Waiting").read(), &["YOUR TURN", "OPPONENT=Late"]);
    assert_eq!(dir.json("games --json")[0]["id"], 4);
}
