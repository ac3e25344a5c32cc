//! Asking for a built-in bot in the handshake, and being told the game's number.

use std::fs;

use crate::browser_play::Guest;
use crate::harness::{CHECKOUT, Player, Process, Scratch, assert_has, value};
use crate::students::{BUILT_IN, program, scratch, start};
use crate::tournaments::standings;

#[test]
fn any_server_plays_the_bot_that_is_asked_for_and_tells_the_games_number() {
    let dir = Scratch::new();
    let server = dir.serve("--opponent random");
    let ana = dir.player("Ana").handshake("opponent = Admiral\n");
    assert!(!ana.ask("STATE").contains("GAME="));
    drop(server);
    let _server = dir.serve("");
    assert!(ana.ask("PLACEFLEET=RANDOM").ends_with("\nGAME=1\n"));
    assert_has(
        &ana.ask("STATE"),
        &["YOUR TURN", "OPPONENT=Bot (admiral)", "GAME=1"],
    );
    for request in ["ATTACK=A1", "ATTACK=A1", "SURRENDER", "STATE"] {
        assert_eq!(value(&ana.ask(request), "GAME"), "1", "{request}");
    }
    assert_eq!(
        dir.json("games 1 --json")["names"]["second"],
        "Bot (admiral)"
    );
    dir.run("join --team Beto --opponent hunter");
    assert_eq!(
        dir.json("games 2 --json")["names"]["second"],
        "Bot (hunter)"
    );
}

#[test]
fn a_seat_keeps_its_side_against_a_bot() {
    let dir = Scratch::new();
    let _server = dir.serve("--dialect seats");
    dir.run("join --dialect seats --seat second --team Beto --opponent density");
    assert_eq!(
        dir.json("games 1 --json")["names"]["first"],
        "Bot (density)"
    );
}

#[test]
fn a_tournament_says_who_meets_whom() {
    let Some(dir) = scratch() else { return };
    let wish = "token = ask('HANDSHAKE=x\\nOPPONENT=random').split('\\n')[2] + '\\n'\n\
                assert 'GAME' not in ask(token + 'PLACEFLEET=RANDOM')\nplay(token)";
    dir.write(
        "t.toml",
        format!(
            "games = 2\n{BUILT_IN}{}{}",
            program(&dir, "a", wish),
            program(&dir, "b", wish)
        ),
    );
    start(&dir, "tournament t.toml --out results").succeeds();
    assert!(
        standings(&dir, "results")
            .iter()
            .all(|row| row["games"] == 4 && row["forfeits"] == 0)
    );
}

/// `tests/formats/README.md` says what the store holds.
#[test]
fn unfinished_games_from_the_browser_of_format_1_go_on() {
    let dir = Scratch::new();
    let sample = format!("{CHECKOUT}/tests/formats/v1-pages");
    Process::start(dir.command("cp").args(["-r", &sample, ".battleship"])).succeeds();
    let tokens: serde_json::Value =
        serde_json::from_slice(&fs::read(dir.path(".battleship/tokens.json")).unwrap()).unwrap();
    assert_eq!(dir.json("games 2 --json")["ending"]["reason"], "surrender");
    let server = dir.serve("--web 0 --play");
    let player = |name: &str| Player {
        token: tokens[name].as_str().unwrap().into(),
        ..dir.player(name)
    };
    assert_has(&player("Ana").fire("J10"), &["FAILED", "GAME=1"]);
    assert_has(&player("Beto").read(), &["DESTROYED"]);

    let guest = |name: &str| Guest::with_secret(&server, tokens[name].clone());
    assert_eq!(
        guest("Carla").ask("look")["shots"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    let end = guest("Carla").play_out(10);
    assert_eq!(
        (&end["game"], &end["verdict"]["reason"]),
        (&3.into(), &"sunk".into())
    );
    assert_eq!(guest("Dani").fire("J10")["phase"], "othersTurn");
    assert_eq!(guest("Bot (expert)").ask("look")["phase"], "ownTurn");
}
