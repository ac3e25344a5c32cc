//! Players who are other Unix users, set up as `docs/server.md` says.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;

use crate::harness::{BINARY, Process, Scratch, assert_has};
use crate::outside::has;

const TEACHER: u32 = 61_000;
const ANA: u32 = 61_001;
const BETO: u32 = 61_002;

struct School(Scratch);

impl School {
    fn new() -> Option<Self> {
        let dir = Scratch::new();
        has("root setfacl").then(|| {
            // The checkout may be in a home folder that these users cannot enter.
            fs::copy(BINARY, dir.path("battleship")).unwrap();
            fs::set_permissions(dir.path(""), Permissions::from_mode(0o755)).unwrap();
            chown(dir.path(""), Some(TEACHER), Some(TEACHER)).unwrap();
            Self(dir)
        })
    }

    /// With the strictest umask, which must not hide anyone's files from the other end.
    fn shell(&self, user: u32, line: &str) -> Process {
        Process::start(
            self.0
                .command("/bin/sh")
                .args(["-ec", &format!("umask 077; {line}")])
                .uid(user)
                .gid(user),
        )
    }

    fn serve(&self, flags: &str) -> Process {
        let server = self.shell(TEACHER, &format!("exec ./battleship serve {flags}"));
        server.says("Ready");
        server
    }

    fn open_seats(&self) {
        for (seat, user) in [("first", ANA), ("second", BETO)] {
            let grant = format!(
                "setfacl -m u:{user}:rx {seat}; setfacl -m u:{user}:rwx,d:u:{TEACHER}:r {seat}/in; setfacl -m u:{user}:rwx {seat}/out"
            );
            self.shell(
                TEACHER,
                &format!("mkdir -m 700 {seat} {seat}/in {seat}/out; {grant}"),
            )
            .succeeds();
        }
    }
}

#[test]
fn a_class_shares_one_mailbox_and_cannot_read_the_state() {
    let Some(school) = School::new() else { return };
    school.shell(TEACHER, "mkdir -m 777 in out").succeeds();
    let _server = school.serve("");
    let ana = school.shell(ANA, "exec ./battleship join --team Ana");
    school
        .shell(BETO, "exec ./battleship join --team Beto")
        .succeeds();
    ana.succeeds();
    for line in [
        "cat .battleship/games.db",
        "ls .staging",
        "./battleship games",
    ] {
        school.shell(ANA, line).fails();
    }
}

#[test]
fn an_unwritable_out_folder_loses_nothing() {
    let Some(school) = School::new() else { return };
    let server = school.serve("");
    school
        .shell(TEACHER, "chmod 500 out; echo HANDSHAKE=Ana > in/Ana.in")
        .succeeds();
    server.says("Requests are kept");
    school
        .shell(TEACHER, "echo HANDSHAKE=Beto > in/Beto.in; chmod 700 out")
        .succeeds();
    for name in ["Ana", "Beto"].iter() {
        assert_has(&school.0.player(name).read(), &["ACCEPTED"]);
    }
    assert_eq!(server.output().matches("Requests are kept").count(), 1);
}

#[test]
fn a_request_that_the_server_may_not_remove_is_named() {
    let Some(school) = School::new() else { return };
    school.shell(0, "mkdir -m 1777 in").succeeds();
    let server = school.serve("");
    school
        .shell(ANA, "umask 022; echo HANDSHAKE=Ana > in/Ana.in")
        .succeeds();
    server.says("let the server's user remove it");
    school.shell(0, "chmod 555 in").succeeds();
    server.says("the clocks stand still");
    school.shell(0, "chmod 777 in").succeeds();
    assert_has(&school.0.player("Ana").read(), &["ACCEPTED"]);
}

#[test]
fn read_only_results_can_be_listed_and_merged() {
    let Some(school) = School::new() else { return };
    school.0.write(
        "t.toml",
        "[[bot]]\nname = 'A'\nbuiltin = 'hunter'\n[[bot]]\nname = 'B'\nbuiltin = 'random'\n",
    );
    school
        .shell(
            TEACHER,
            "./battleship tournament t.toml --out done; chmod -R a-w done",
        )
        .succeeds();
    assert_has(
        &school
            .shell(TEACHER, "./battleship games 10 --dir done")
            .succeeds(),
        &["Battle report"],
    );
    assert_has(
        &school
            .shell(TEACHER, "./battleship merge done --out all")
            .succeeds(),
        &["10 of 10 games"],
    );
}

#[test]
fn each_seat_is_closed_to_the_other() {
    let Some(school) = School::new() else { return };
    school.open_seats();
    let _server = school.serve("--dialect seats");
    school
        .shell(
            ANA,
            "echo HANDSHAKE=Ana > first/in/x.in; until cat first/out/FirstPlayer1.out; do sleep 0.01; done",
        )
        .succeeds();
    for line in [
        "cat first/out/FirstPlayer1.out",
        "ls first/in",
        "echo SURRENDER > first/in/x.in",
        "mv second/out second/old",
    ] {
        assert_has(&school.shell(BETO, line).fails(), &["ermission denied"]);
    }
    let ana = school.shell(
        ANA,
        "exec ./battleship join --dialect seats --seat first --team Ana",
    );
    school
        .shell(
            BETO,
            "exec ./battleship join --dialect seats --seat second --team Beto",
        )
        .succeeds();
    ana.succeeds();
}

#[test]
fn swapping_a_folder_for_a_link_leads_the_server_nowhere() {
    for folder in ["in", "out", ".staging"] {
        let Some(school) = School::new() else { return };
        school.open_seats();
        // A careless teacher lets the player write in the seat's own folder.
        let secrets = "mkdir secret; echo HANDSHAKE=Secret | tee secret/a.in secret/FirstPlayer1.out secret/9-a.in";
        school
            .shell(TEACHER, &format!("setfacl -m u:{ANA}:rwx first; {secrets}"))
            .succeeds();
        let server = school.serve("--dialect seats");
        let send = if folder == "in" {
            ""
        } else {
            "echo HANDSHAKE=Ana > first/in/x.in"
        };
        server.signal(rustix::process::Signal::STOP);
        school
            .shell(
                ANA,
                &format!("mv first/{folder} first/old; ln -s ../secret first/{folder}; {send}"),
            )
            .succeeds();
        server.signal(rustix::process::Signal::CONT);
        server.says("a real folder must be there");
        drop(server);
        school
            .shell(TEACHER, "exec ./battleship serve --dialect seats")
            .fails();
        assert_eq!(
            school
                .shell(TEACHER, "cat secret/*; ls -A secret | wc -l")
                .succeeds(),
            "HANDSHAKE=Secret\n".repeat(3) + "3\n"
        );
    }
}
