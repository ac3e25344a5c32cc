//! `battleship serve`, on clean files.

use rustix::process::Signal;

use crate::harness::{BINARY, Process, Scratch, TARGETS, assert_has, value, wait_for};

#[test]
fn a_handshake_gets_a_token_and_the_rules() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let reply = dir.player("Ana").raw("HANDSHAKE=Royal Navy\n");
    let token = value(&reply, "TOKEN");
    let expected = format!(
        "HANDSHAKE\nSTATUS=ACCEPTED\nTOKEN={token}\nSCOPE=J-10\nMESSAGE=CONTINUE\n\
         FLEET=A:4x1,B:3x2,S:2x3,T:1x4\nTOUCH=YES\nTURNS=HIT AGAIN\nREVEAL=NOTHING\n"
    );
    assert_eq!((token.len(), &reply), (36, &expected));
    assert!(!dir.path("in/Ana.in").exists());
    server.says("Royal Navy");
    assert_has(
        &server.output(),
        &["course", &dir.path("in").display().to_string()],
    );
}

#[test]
fn a_rejection_names_its_cause_and_changes_nothing() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let ana = dir.player("Ana").handshake("");
    ana.ask("PLACEFLEET=A-B1-H");
    let before = ana.ask("STATE");
    for (action, message, detail) in [
        (
            "PLACEFLEET=S-B1-V",
            "BUSY",
            "S at B1 would overlap your A at B1",
        ),
        ("PLACEFLEET=A-A5-H", "COMPLETE", "B, B, S"),
        ("PLACEFLEET=B-I5-H", "OUTSIDE", "B-I5-H"),
        ("PLACEFLEET=Z-A5-H", "UNKNOWN SHIP", "A, B, S, T"),
        ("PLACEFLEET=S-A5", "MALFORMED", "-H or -V"),
        ("ATTACK=A1", "FLEET INCOMPLETE", "PLACEFLEET"),
        ("WAIT", "FLEET INCOMPLETE", "PLACEFLEET"),
    ] {
        let reply = ana.ask(action);
        assert_eq!(
            (value(&reply, "STATUS"), value(&reply, "MESSAGE")),
            ("REJECTED", message)
        );
        assert_has(value(&reply, "DETAIL"), &[detail]);
    }
    assert_has(&ana.raw("TOKEN=1\nSTATE\n"), &["MESSAGE=BAD TOKEN"]);
    assert_eq!(ana.ask("STATE"), before);
}

#[test]
fn json_is_answered_in_json() {
    let dir = Scratch::new();
    let _server = dir.serve("--tokens numeric");
    let ana = dir.player("Ana");
    let ask = |body: String| serde_json::from_str::<serde_json::Value>(&ana.raw(body)).unwrap();
    let token: i32 = ask(r#"{"handshake": "Ana"}"#.into())["token"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    let reply = ask(format!(r#"{{"token": {token}, "placefleet": "random"}}"#));
    assert_eq!(
        (&reply["action"], &reply["message"]),
        (&"PLACEFLEET".into(), &"FULL".into())
    );
    assert_eq!(reply["ships"].as_str().unwrap().split(',').count(), 10);
}

#[test]
fn shots_are_held_until_their_turn_and_a_reused_name_cancels_them() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, beto) = dir.battle();
    beto.hold("ATTACK=J10");
    server.says("waiting for Ana to fire");
    beto.hold("ATTACK=C5");
    beto.alias("Next").hold("WAIT");
    assert_has(&beto.alias("Again").fire("C5"), &["MESSAGE=REPEATED"]);
    assert_has(&ana.fire("A1"), &["MESSAGE=DAMAGED"]);
    assert_has(&ana.fire("A10"), &["MESSAGE=FAILED"]);
    assert_has(&beto.read(), &["MESSAGE=DESTROYED"]);
    assert_has(
        &beto.alias("Next").read(),
        &[
            "YOUR TURN",
            "\nSHOTS=C5:DESTROYED\n",
            "INCOMING=A1:DAMAGED,A10:FAILED",
        ],
    );
}

#[test]
fn the_result_is_repeated_after_the_end() {
    let dir = Scratch::new();
    let _server = dir.serve("--rules no-touch");
    let (ana, beto) = dir.battle();
    beto.hold("ATTACK=A1");
    let last = TARGETS
        .split(' ')
        .map(|cell| ana.fire(cell))
        .fold(String::new(), |_, reply| reply);
    assert_has(
        &last,
        &["MESSAGE=WINNER", "SUNK=T-J7-H", "RESULT=WIN", "REASON=SUNK"],
    );
    assert_has(&beto.read(), &["MESSAGE=GAMEOVER", "RESULT=LOSS"]);
    assert_has(
        &beto.ask("STATE"),
        &["RESULT=LOSS", "OPPONENT=Ana", "J7:DESTROYED:T-J7-H"],
    );
    assert_has(&ana.ask("PLACEFLEET=RANDOM"), &["ACCEPTED", "WINNER"]);
}

#[test]
fn the_first_players_reply_waits_for_a_last_shot_that_could_draw() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let (ana, beto) = dir.battle();
    for player in [&ana, &beto] {
        for cell in TARGETS.replace("J7", "J10").split(' ') {
            player.fire(cell);
        }
    }
    ana.hold("ATTACK=J7");
    for reply in [beto.fire("J7"), ana.read()] {
        assert_has(
            &reply,
            &["MESSAGE=GAMEOVER", "RESULT=DRAW", "REASON=LAST SHOT"],
        );
    }
}

#[test]
fn teams_meet_by_match_name_and_the_earlier_handshake_fires_first() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    let teams = [("P", "x"), ("Q", "y"), ("R", "X"), ("S", "Y")];
    let [p, q, r, s] =
        teams.map(|(team, room)| dir.player(team).handshake(&format!("MATCH={room}\n")));
    let [_r, q, p, _s] = [r, q, p, s].map(|team| team.place());
    assert_has(&p.ask("STATE"), &["YOUR TURN", "OPPONENT=R"]);
    assert_has(&q.ask("STATE"), &["YOUR TURN", "OPPONENT=S"]);
}

#[test]
fn the_built_in_bot_bot_plays_under_any_turns() {
    for turns in ["hit-again", "alternate", "free"] {
        let dir = Scratch::new();
        let _server = dir.serve(&format!("--opponent hunter --turns {turns}"));
        let ana = dir.player("Ana").ready();
        let mut cells =
            ('A'..='J').flat_map(|column| (1..=10).map(move |row| format!("{column}{row}")));
        assert!(cells.any(|cell| ana.fire(&cell).contains("RESULT=")));
        assert!(value(&ana.ask("STATE"), "INCOMING").split(',').count() >= 19);
    }
}

#[test]
fn a_silent_player_loses_on_time() {
    let dir = Scratch::new();
    let _server = dir.serve("--wait-timeout 100ms");
    assert_has(
        &dir.player("Ana").ready().fire("A1"),
        &["GAMEOVER", "RESULT=LOSS", "REASON=TIMEOUT"],
    );
    assert_eq!(dir.json("games --json"), serde_json::json!([]));
}

#[test]
fn a_program_started_again_withdraws_its_earlier_self() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, beto) = dir.battle();
    beto.handshake("");
    assert_has(&ana.fire("A1"), &["WINNER", "REASON=WITHDRAWN"]);
    server.says("started again");
}

#[test]
fn a_signal_stops_it_cleanly_and_games_resume() {
    let dir = Scratch::new();
    let mut server = dir.serve("");
    let (ana, beto) = dir.battle();
    beto.hold("ATTACK=A1");
    assert_has(&dir.start("serve").fails(), &["already"]);
    for signal in [Signal::INT, Signal::TERM] {
        server.signal(signal);
        assert_has(&server.succeeds(), &["Stopped"]);
        assert_has(&dir.start("serve --rules classic").fails(), &["--fresh"]);
        server = dir.serve("");
        assert_has(&server.output(), &["Ana", "Beto"]);
    }
    ana.fire("A10");
    assert_has(&beto.read(), &["DAMAGED"]);
    drop(server);
    let _server = dir.serve("--rules classic --fresh");
    assert_has(
        &ana.ask("STATE"),
        &["GAMEOVER", "RESULT=DRAW", "REASON=WITHDRAWN"],
    );
}

#[test]
fn the_log_shows_no_token_no_ship_and_no_control_code() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let ana = dir.player("Ana").handshake("");
    ana.ask("PLACEFLEET=T-J7-H");
    ana.ask("PLACEFLEET=T-J7-H");
    ana.alias(&ana.token).ask("STATE");
    let detail = ana.raw(format!("TOKEN {}\nSTATE\n", ana.token));
    ana.alias("red\x1b[31m").ask("SURRENDER");
    let log = wait_for("the log", || {
        Some(server.output()).filter(|log| log.contains("SURRENDER"))
    });
    assert!(
        !detail.contains(&ana.token) && !log.contains(&ana.token),
        "{detail}{log}"
    );
    assert!(
        !log.contains("J7-H") && !log.contains("at J7") && !log.contains('\x1b'),
        "{log}"
    );
}

#[test]
fn under_nohup_it_outlives_its_terminal() {
    let dir = Scratch::new();
    let server = Process::start(dir.command("nohup").args([BINARY, "serve"]));
    server.says("Ready");
    server.signal(Signal::HUP);
    dir.battle();
}

#[test]
fn only_the_flag_turns_details_into_spanish_and_readers_get_their_own_language() {
    for (flags, detail) in [
        ("", "K1 is off the board"),
        ("--lang es", "K1 está fuera del tablero"),
    ] {
        let dir = Scratch::new();
        let mut serve = dir.command(BINARY);
        let server = Process::start(
            serve
                .arg("serve")
                .args(flags.split_whitespace())
                .env("LC_ALL", "es_PE.UTF-8"),
        );
        server.says("Ctrl-C");
        let (ana, _) = dir.battle();
        assert_has(
            &ana.fire("K1"),
            &["MESSAGE=OUTSIDE\n", &format!("DETAIL={detail}")],
        );
        ana.ask("SURRENDER");
        assert_has(
            &dir.run("games 1 --lang en"),
            &["OUTSIDE: K1 is off the board"],
        );
        assert_has(
            &dir.run("games 1 --lang es"),
            &["OUTSIDE: K1 está fuera del tablero"],
        );
        assert_eq!(
            dir.json("games 1 --json --lang es")["remarks"]["first"]["rejections"][0],
            serde_json::json!({
                "request": "ATTACK", "message": "OUTSIDE", "detail": "K1 is off the board; fire within A1 to J10",
            })
        );
    }
}

#[test]
fn a_team_that_shakes_hands_in_a_loop_locks_nobody_out() {
    for places_its_fleet in [false, true] {
        let dir = Scratch::new();
        let server = dir.serve("--max-players 10");
        for number in 0..15 {
            let mut player = dir.player(&format!("try{number}"));
            let reply = player.raw("HANDSHAKE=Buggy\nMATCH=own\n");
            assert_eq!(reply.contains("TOO MANY"), number >= 10);
            if places_its_fleet && number < 10 {
                player.token = value(&reply, "TOKEN").into();
                player.ask("PLACEFLEET=RANDOM");
            }
        }
        let (ana, _) = dir.battle();
        assert_has(&ana.fire("A1"), &["DAMAGED"]);
        assert_eq!(
            server
                .output()
                .matches("the team Buggy has 10 of its players")
                .count(),
            1
        );
    }
}

#[test]
fn names_must_be_visible_and_match_names_meet_however_an_accent_is_encoded() {
    let dir = Scratch::new();
    let _server = dir.serve("");
    assert_has(
        &dir.player("Ana").raw("HANDSHAKE=\u{200b}\n"),
        &["BAD NAME", "only invisible characters"],
    );
    let ana = dir.player("Ana").handshake("MATCH=Per\u{fa}\n").place();
    dir.player("Beto").handshake("MATCH=peru\u{301}\n").place();
    assert_has(&ana.ask("STATE"), &["OPPONENT=Beto"]);
}
