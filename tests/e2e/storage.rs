//! Full disks, and databases that are old, new or damaged.

use std::fs;
use std::io::Write;

use rustix::process::Signal;

use crate::harness::{CHECKOUT, Player, Scratch, assert_has};
use crate::outside::{Mount, has};

const DATABASE: &str = ".battleship/games.db";

fn version_1() -> Vec<u8> {
    fs::read(format!("{CHECKOUT}/tests/formats/v1/games.db")).unwrap()
}

#[test]
fn a_full_disk_loses_nothing() {
    if !has("root") {
        return;
    }
    for (mailbox, state) in [("small", "state"), ("box", "small")] {
        let dir = Scratch::new();
        let Some(_mount) = Mount::new(
            dir.command("mount").args(["-t", "tmpfs", "-o", "size=2m", "tmpfs"]),
            &dir.path("small"),
        ) else {
            return;
        };
        let server = dir.serve(&format!("--dir {mailbox} --state {state}"));
        let [ana, beto] =
            ["Ana", "Beto"].map(|name| Player { mailbox: dir.path(mailbox), ..dir.player(name) }.ready());
        beto.hold("ATTACK=A1");
        server.signal(Signal::TERM);
        server.succeeds();

        let server = dir.serve(&format!("--dir {mailbox} --state {state}"));
        fs::write(ana.mailbox.join("draft"), format!("TOKEN={}\nATTACK=J10\n", ana.token)).unwrap();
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
fn a_damaged_or_newer_database_is_refused_and_left_untouched() {
    let changed = |change: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = version_1();
        change(&mut bytes);
        bytes
    };
    for (bytes, cause) in [
        (b"these are my notes, not a database".repeat(9), "is damaged"),
        (changed(&|bytes| bytes.truncate(10_000)), "is damaged"),
        (changed(&|bytes| bytes[16_384..20_480].fill(0xff)), "is damaged"),
        (changed(&|bytes| bytes[63] = 99), "format version 99, which is newer"),
    ] {
        let dir = Scratch::new();
        dir.write(DATABASE, &bytes);
        assert_has(&dir.start("serve --fresh").fails(), &[cause, "games.db"]);
        assert!(fs::read(dir.path(DATABASE)).unwrap() == bytes);
    }
}

/// `tests/formats/README.md` says what the database holds.
#[test]
fn format_version_1_opens_whole_and_plays_on() {
    let dir = Scratch::new();
    dir.write(DATABASE, version_1());
    let fixture = |name: &str| -> serde_json::Value {
        serde_json::from_slice(&fs::read(format!("{CHECKOUT}/tests/formats/v1/{name}.json")).unwrap())
            .unwrap()
    };
    let tokens = fixture("tokens");
    let player = |name: &str| Player { token: tokens[name].as_str().unwrap().into(), ..dir.player(name) };
    let server = dir.serve("");
    assert_has(
        &server.output(),
        &[
            "game 2: Ana against Beto",
            "game 3: Hugo against House",
            "Placing, who is placing",
            "Waiting, who is waiting",
        ],
    );
    assert_eq!(dir.json("games 1 --json"), fixture("game-1"));
    assert_eq!(dir.json("games --json").as_array().unwrap().len(), 3);

    assert_has(&player("Winner").ask("STATE"), &["WINNER", "OPPONENT=Cañón"]);
    assert_has(&player("Quitter").ask("STATE"), &["GAMEOVER", "SURRENDER", "SHIPS=A-A1-H\n"]);
    assert_has(&player("Placing").ask("PLACEFLEET=S-A1-V"), &["BUSY"]);
    assert_has(&player("Hugo").fire("A1"), &["REPEATED"]);
    assert_has(&player("Ana").fire("J10"), &["FAILED"]);
    assert_has(&player("Beto").read(), &["\"message\": \"DESTROYED\""]);
    player("Beto").ask("SURRENDER");
    assert_eq!(dir.json("games 2 --json")["moves"], serde_json::json!(["1 A1", "1 J10", "2 J7"]));
    dir.player("Late").handshake("MATCH=Final\n").place();
    assert_has(&player("Waiting").read(), &["YOUR TURN", "OPPONENT=Late"]);
    assert_eq!(dir.json("games --json")[0]["id"], 4);
}
