//! The seats dialect.

use crate::harness::{FLEET, Scratch, assert_has, take, value};

/// A client of the course's server: one request name, and numbered replies.
struct Seat<'a> {
    dir: &'a Scratch,
    folder: &'static str,
    sent: u32,
    token: String,
}

impl<'a> Seat<'a> {
    fn new(dir: &'a Scratch, folder: &'static str) -> Self {
        Self {
            dir,
            folder,
            sent: 0,
            token: "123456".into(),
        }
    }

    fn raw(&mut self, body: &str) -> String {
        self.dir
            .write(&format!("{}/in/action.in", self.folder), body);
        self.sent += 1;
        let name = if self.folder == "first" {
            "First"
        } else {
            "Second"
        };
        take(&self.dir.path(&format!(
            "{}/out/{name}Player{}.out",
            self.folder, self.sent
        )))
    }

    fn ask(&mut self, action: &str) -> String {
        self.raw(&format!("TOKEN={}\n{action}", self.token))
    }

    fn start(mut self, ships: usize) -> Self {
        self.sent = 0;
        self.token = value(&self.raw("HANDSHAKE=Team"), "TOKEN").into();
        for ship in FLEET.split(' ').take(ships) {
            assert!(
                self.ask(&format!("PLACEFLEET={ship}"))
                    .starts_with("PLACEFEET\nSTATUS=ACCEPTED\n")
            );
        }
        self
    }
}

#[test]
fn old_clients_get_the_old_spellings_and_leniencies() {
    let dir = Scratch::new();
    let server = dir.serve("--dialect seats");
    let mut second = Seat::new(&dir, "second").start(10);
    let mut first = Seat::new(&dir, "first");
    assert_has(&first.ask("ATTACK=A1"), &["HANDCHECK MISSED"]);
    dir.write("first/out/FirstPlayer2.out", "stale");
    let mut first = first.start(9);
    assert!(first.token.parse::<i32>().unwrap() >= 100_000);
    assert_has(
        &first.raw(&format!("TOKEN={}\nSTATE", second.token)),
        &["ID DOES NOT MATCH"],
    );

    assert_has(&first.ask("ATTACK=A1"), &["DAMAGED"]);
    assert_has(&first.ask("ATTACK=A1"), &["ACCEPTED", "FAILED"]);
    drop(server);
    assert_has(&dir.start("serve").fails(), &["seats dialect", "--fresh"]);
    let _server = dir.serve("--dialect seats");
    assert_has(&second.ask("ATTACK=A0"), &["ACCEPTED", "FAILED"]);
    assert_has(&first.ask("STATE"), &["YOUR TURN"]);

    first.start(0);
    assert_has(&second.ask("STATE"), &["WINNER", "WITHDRAWN"]);
    assert_eq!(
        dir.json("games 1 --json")["moves"],
        serde_json::json!(["1 A1", "1 wasted A1", "2 wasted A0"])
    );
    assert_has(&dir.run("games 1"), &["the server placed them"]);
}

#[test]
fn join_plays_from_either_seat_game_after_game() {
    let dir = Scratch::new();
    let _server = dir.serve("--dialect seats");
    for game in 1..=2 {
        let beto = dir.start("join --dialect seats --seat second --team Beto");
        beto.says("Step 3");
        assert_has(
            &dir.start("join --dialect seats --seat second --team Late")
                .fails(),
            &["has the second seat"],
        );
        dir.run("join --dialect seats --seat first --team Ana");
        beto.succeeds();
        assert_eq!(
            dir.json(&format!("games {game} --json"))["names"]["first"],
            "Ana"
        );
    }
}
