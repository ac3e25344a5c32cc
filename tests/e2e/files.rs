//! Files as people and programs write them, and odd things in the mailbox.

use std::fs::{self, File};
use std::io::Write;

use rustix::process::Signal;

use crate::harness::{FLEET, Scratch, assert_has, value, wait_until};

#[test]
fn a_notepad_file_is_read_as_the_clean_one() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let ana = dir.player("Ana").ready();
    dir.write(
        "in/Beto.IN.txt",
        b"# mi equipo\r\nhandshake = \"Ca\xf1onero Per\xfa\"",
    );
    let mut beto = dir.player("Beto");
    beto.token = value(&beto.read(), "TOKEN").to_uppercase();
    beto.ask("place_fleet = random");
    assert_eq!(value(&ana.ask("STATE"), "OPPONENT"), "Cañonero Perú");
}

#[test]
fn a_file_that_is_still_being_written_is_not_cut_short() {
    for flags in ["", "--poll"] {
        let dir = Scratch::new();
        let _server = dir.serve(flags);
        let (ana, beto) = dir.battle();
        ana.send("");
        beto.ask("STATE");
        let mut file = File::options()
            .append(true)
            .open(ana.request_path())
            .unwrap();
        file.write_all(b"ATTACK=A1").unwrap();
        // A second writer's close is as good as a stale event.
        drop(
            File::options()
                .append(true)
                .open(ana.request_path())
                .unwrap(),
        );
        beto.ask("STATE");
        file.write_all(b"0\n").unwrap();
        ana.read();
        assert_eq!(value(&ana.ask("STATE"), "SHOTS"), "A10:FAILED");
    }
}

#[test]
fn a_rewrite_through_a_handle_that_outlived_the_claim_is_not_lost() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let (ana, _) = dir.battle();
    let mut handle = ana.send_and_keep_open("STATE");
    assert_has(&ana.read(), &["YOUR TURN"]);
    write!(handle, "TOKEN={}\nATTACK=A1\n", ana.token).unwrap();
    assert_has(&ana.read(), &["DAMAGED"]);
}

#[test]
fn a_line_end_added_after_the_reply_makes_no_second_request() {
    let dir = Scratch::new();
    let _server = dir.serve("--turns free");
    let (ana, _) = dir.battle();
    let mut file = File::create(ana.request_path()).unwrap();
    write!(file, "TOKEN={}\nATTACK=A1", ana.token).unwrap();
    assert_has(&ana.read(), &["DAMAGED"]);
    file.write_all(b"\n").unwrap();
    drop(file);
    wait_until("the request to be retired", || dir.has_nothing_staged(""));
    ana.alias("Probe").ask("STATE");
    assert!(!ana.request_path().exists() && !ana.reply_path().exists());
}

#[test]
fn a_backlog_keeps_its_natural_order_even_where_one_file_must_wait() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let ana = dir.player("Ana").handshake("");
    drop(server);
    for (ship, step) in FLEET.split(' ').zip(2..) {
        dir.write(
            &format!("in/step{step}.in"),
            format!(
                "TOKEN={}\nPLACEFLEET={ship}{}",
                ana.token,
                if step == 4 { "" } else { "\n" }
            ),
        );
    }
    let server = dir.serve("");
    assert_has(&ana.alias("step11").read(), &["MESSAGE=FULL"]);
    assert_eq!(value(&ana.ask("STATE"), "SHIPS"), FLEET.replace(' ', ","));
    server.says("step4.in had to wait");
}

#[test]
fn odd_entries_are_named_once_and_never_read() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, _) = dir.battle();
    dir.write("outside", "HANDSHAKE=Outside\n");
    for name in [
        "in/empty.in",
        "in/notes.txt",
        "in/.hidden.in",
        "in/folder.in/file",
    ]
    .iter()
    {
        dir.write(name, "");
    }
    std::os::unix::fs::symlink(dir.path("outside"), dir.path("in/link.in")).unwrap();
    std::os::unix::fs::symlink(dir.path("outside"), ana.reply_path()).unwrap();
    assert!(
        dir.command("mkfifo")
            .arg("in/pipe.in")
            .status()
            .unwrap()
            .success()
    );

    ana.send("ATTACK=A1");
    wait_until("the link to be replaced", || !ana.reply_path().is_symlink());
    assert_has(&ana.read(), &["DAMAGED"]);
    assert_eq!(
        fs::read_to_string(dir.path("outside")).unwrap(),
        "HANDSHAKE=Outside\n"
    );
    for name in ["empty.in", "notes.txt", "folder.in", "link.in", "pipe.in"].iter() {
        server.says(&format!("in/{name} is not taken"));
    }
    dir.write("in/later.txt", "");
    server.says("later.txt");
    assert_eq!(server.output().matches("is not taken").count(), 6);
}

#[test]
fn something_in_the_way_of_one_reply_holds_up_only_that_one() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, beto) = dir.battle();
    dir.write("out/Ana.out/file", "");
    ana.send("ATTACK=J10");
    server.says("out/Ana.out cannot be replaced");
    assert_has(&beto.fire("A1"), &["DAMAGED"]);
    fs::remove_dir_all(ana.reply_path()).unwrap();
    assert_has(&ana.read(), &["FAILED"]);
}

#[test]
fn deleted_folders_come_back_for_server_and_client() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let ana = dir.start("join --team Ana");
    ana.says("Step 3");
    wait_until("the first shot to be taken", || {
        ana.output().contains("Waiting")
    });
    for folder in ["in", "out"] {
        // The client may put its lock file back in the middle of this.
        wait_until("the removal", || {
            fs::remove_dir_all(dir.path(folder)).is_ok()
        });
        wait_until(folder, || dir.path(folder).is_dir());
    }
    dir.run("join --team Beto");
    ana.succeeds();
}

#[test]
fn each_limit_has_its_refusal() {
    let dir = Scratch::new();
    let _server = dir.serve("--max-players 1");
    let ana = dir.player("Ana").handshake("");
    File::create(ana.request_path())
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    assert_has(&ana.read(), &["TOO LARGE", "16 KiB"]);
    assert_has(
        &ana.raw(format!("{{\"state\": {}", "[".repeat(10_000))),
        &["MALFORMED", "flat"],
    );
    assert_has(&ana.raw("HANDSHAKE=Other\n"), &["TOO MANY", "limit of 1 "]);
    ana.ask("SURRENDER");
    dir.player("Beto").handshake("");
}

#[test]
fn a_flood_does_not_starve_the_others() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, beto) = dir.battle();
    server.signal(Signal::STOP);
    for number in 0..3000 {
        beto.alias(&format!("flood{number}")).send("STATE");
    }
    ana.alias("last").send("ATTACK=A1");
    server.signal(Signal::CONT);
    server.says("flood2999: STATE");
    server.says("last: ATTACK");
    let log = server.output();
    assert!(
        log[..log.find("last: ATTACK").unwrap()]
            .matches("flood")
            .count()
            < 1500
    );
    assert_eq!(log.matches(": STATE").count(), 3000);
}
