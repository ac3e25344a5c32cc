//! `connect` to a plain server.

use std::fs;
use std::time::Duration;

use battleship_engine::Dice;
use rustix::process::Signal;

use crate::browser::address;
use crate::harness::{
    BINARY, FLEET, Player, Process, Scratch, TARGETS, assert_has, take, value, wait_until,
};
use crate::unsteady_line::UnsteadyLine;

/// Once it is connected.
#[track_caller]
pub(crate) fn connect(dir: &Scratch, address: &str, folder: &str, flags: &str) -> Process {
    let relay = dir.start(&format!("connect {address} --dir {folder} {flags}"));
    relay.says("/lab");
    relay
}

pub(crate) fn player_in(dir: &Scratch, folder: &str, name: &str) -> Player {
    Player {
        mailbox: dir.path(folder),
        ..dir.player(name)
    }
}

fn files_in(dir: &Scratch, folder: &str) -> usize {
    fs::read_dir(dir.path(folder)).unwrap().count()
}

#[test]
fn two_laptops_with_one_file_name_play_and_are_told_where_to_watch() {
    let dir = Scratch::new();
    let server = dir.serve("--dir server --web 0 --play");
    let address = address(&server);
    assert_has(
        &server.output(),
        &[&format!("battleship connect http://{address}\n")],
    );
    let relay = connect(&dir, &address, "one", "");
    let _other = connect(
        &dir,
        &format!("http://{address}/play"),
        "two",
        "--tokens numeric --lang es",
    );
    let [ana, beto] = ["one", "two"].map(|folder| player_in(&dir, folder, "bot").ready());
    beto.token.parse::<i32>().unwrap();
    assert_has(&beto.fire("K1"), &["fuera"]);
    assert_has(
        &Player {
            token: beto.token.clone(),
            ..ana.clone()
        }
        .ask("STATE"),
        &["BAD TOKEN"],
    );
    beto.hold("WAIT");
    for cell in TARGETS.split(' ') {
        ana.fire(cell);
    }
    assert_has(&beto.read(), &["RESULT=LOSS"]);

    relay.says(&format!("http://{address}/games/1/replay"));
    let printed = relay.output();
    assert_has(
        &printed,
        &[
            "in/bot.in > TOKEN=***  ATTACK=A1",
            "out/bot.out < ATTACK  STATUS=ACCEPTED  MESSAGE=DAMAGED",
            "/games/1\n",
        ],
    );
    assert!(!printed.contains(&ana.token));
    assert_has(
        &dir.run("games 1 --transcript --dir server"),
        &["> HANDSHAKE=bot", "> ATTACK=K1", "< MESSAGE=WINNER"],
    );
}

#[test]
fn every_request_takes_effect_once_over_a_bad_line_and_through_kills_of_both_ends() {
    let dir = Scratch::new();
    let serve = |port: &str| {
        dir.serve(&format!(
            "--dir server --web {port} --play --turns alternate"
        ))
    };
    let mut server = serve("0");
    let address = address(&server);
    let line = UnsteadyLine::to(&address, 7);
    let folders = ["one", "two"];
    let mut relays = folders.map(|folder| connect(&dir, &line.address, folder, ""));
    let players = folders.map(|folder| player_in(&dir, folder, "bot").ready());
    let water = [2, 4, 8, 9, 10]
        .iter()
        .flat_map(|row| ('A'..='J').map(move |column| format!("{column}{row}")));
    let water = Vec::from_iter(water);
    let mut dice = Dice::seeded(7);
    for cell in &water {
        // The second one's shot is held, so its reply takes the other way back.
        for player in players.iter().rev() {
            player.send(&format!("ATTACK={cell}"));
            std::thread::sleep(Duration::from_micros(dice.seed() % 3000));
            match dice.seed() as usize % 12 {
                victim @ (0 | 1) => {
                    relays[victim].signal(Signal::KILL);
                    wait_until("its end", || relays[victim].status().is_some());
                    relays[victim] = connect(&dir, &line.address, folders[victim], "");
                }
                2 => {
                    drop(server);
                    server = serve(&address);
                }
                _ => {}
            }
        }
        for player in &players {
            assert_eq!(
                player.read(),
                "ATTACK\nSTATUS=ACCEPTED\nMESSAGE=FAILED\nGAME=1\n",
                "{cell}"
            );
        }
    }
    let shots = Vec::from_iter(water.iter().map(|cell| format!("{cell}:FAILED"))).join(",");
    for (player, folder) in players.iter().zip(folders) {
        assert_eq!(value(&player.alias("last").ask("STATE"), "SHOTS"), shots);
        assert_eq!(
            files_in(&dir, &format!("{folder}/out")),
            0,
            "a reply has come twice"
        );
    }
    players[0].ask("SURRENDER");
    // A shot that was played twice would have been rejected the second time.
    assert_eq!(
        dir.json("games 1 --json --dir server")["remarks"],
        serde_json::json!({"first": {}, "second": {}})
    );
    assert!(line.cuts() > 20, "{}", line.cuts());
}

#[test]
fn a_laptop_that_sleeps_or_loses_its_server_goes_on_and_a_copy_of_its_folder_is_another() {
    let dir = Scratch::new();
    let server = dir.serve("--dir server --web 0 --play --turns alternate");
    let address = address(&server);
    let relay = connect(&dir, &address, "one", "");
    let (ana, beto) = (
        player_in(&dir, "server", "Ana").ready(),
        player_in(&dir, "one", "Beto").ready(),
    );
    beto.hold("ATTACK=A1");
    relay.signal(Signal::STOP);
    ana.fire("J10");
    drop(server);
    relay.signal(Signal::CONT);
    relay.says("The line is down");
    let server = dir.serve(&format!(
        "--dir server --web {address} --play --turns alternate"
    ));
    relay.says("The line is up");
    assert_has(&beto.read(), &["DAMAGED"]);

    Process::start(dir.command("cp").args(["-a", "one", "copy"])).succeeds();
    let _copy = connect(&dir, &address, "copy", "");
    assert_has(
        &Player {
            mailbox: dir.path("copy"),
            ..beto.clone()
        }
        .ask("STATE"),
        &["BAD TOKEN"],
    );
    assert_has(&beto.ask("STATE"), &["THEIR TURN"]);

    drop(server);
    let _new = dir.serve(&format!("--dir another --web {address} --play"));
    relay.says("start it again");
    beto.ready();
}

#[test]
fn it_makes_no_folder_and_gives_the_cause_when_it_is_refused() {
    let dir = Scratch::new();
    let watching = dir.serve("--dir a --web 0");
    let playing = dir.serve("--dir b --web 0 --play");
    let refusal = |address: &str, flags: &str| {
        let mut relay = dir.start(&format!("connect {address} --dir laptop {flags}"));
        wait_until("its end", || relay.status().is_some());
        assert_eq!(
            (relay.status().unwrap().code(), dir.path("laptop").exists()),
            (Some(1), false)
        );
        relay.output()
    };
    let gone = address(&watching);
    assert_has(&refusal(&gone, "--lang es"), &["solo para mirar", "--play"]);
    assert_has(
        &refusal(&address(&playing), "--against nobody"),
        &["no opponent is called", "hunter"],
    );
    assert_has(&refusal("ftp://x", ""), &["no server's address"]);
    drop(watching);
    assert_has(&refusal(&gone, ""), &["does not answer", "0.0.0.0"]);
    assert_has(
        &dir.start(&format!("connect {} --dir b", address(&playing)))
            .fails(),
        &["/b; stop it"],
    );
}

#[test]
fn the_courses_clients_meet_though_both_have_the_first_seat() {
    let dir = Scratch::new();
    let server = dir.serve("--dir server --web 0 --play");
    let _relays =
        ["one", "two"].map(|folder| connect(&dir, &address(&server), folder, "--dialect seats"));
    let ask = |folder: &str, number: usize, text: &str| {
        dir.write(&format!("{folder}/first/in/action{number}.in"), text);
        take(&dir.path(&format!("{folder}/first/out/FirstPlayer{number}.out")))
    };
    assert_has(&ask("one", 1, "TOKEN=123456\nSTATE"), &["HANDCHECK MISSED"]);
    dir.write("one/first/out/FirstPlayer7.out", "old");
    let token: i32 = value(&ask("one", 1, "HANDSHAKE=Ana"), "TOKEN")
        .parse()
        .unwrap();
    assert_eq!(files_in(&dir, "one/first/out"), 0);
    let ship = FLEET.split(' ').next().unwrap();
    assert_has(
        &ask("one", 2, &format!("TOKEN={token}\nPLACEFLEET={ship}")),
        &["PLACEFEET\n"],
    );
    let other = Process::start(
        dir.command(BINARY)
            .args("join --dir two --dialect seats --seat first --team Beto".split(' ')),
    );
    assert_has(
        &ask("one", 3, &format!("TOKEN={token}\nATTACK=K11")),
        &["ACCEPTED", "FAILED"],
    );
    assert_has(
        &ask("one", 4, &format!("TOKEN={token}\nSTATE")),
        &["OPPONENT=Beto"],
    );
    ask("one", 5, &format!("TOKEN={token}\nSURRENDER"));
    other.succeeds();
}

#[test]
fn it_names_the_mistakes_that_it_can_see() {
    let dir = Scratch::new();
    let server = dir.serve("--dir server --web 0 --play");
    let relay = connect(&dir, &address(&server), "laptop", "--against random");
    let ana = player_in(&dir, "laptop", "Ana").ready();
    for cell in ["A0", "A1", "A1", "A1"] {
        ana.fire(cell);
    }
    dir.write("laptop/bin/Debug/in/Ana.in", "HANDSHAKE=Ana\n");
    dir.write("laptop/config.h.in", "#define X\n");
    dir.write("laptop/in/Beto.in", "HANDSHAKE=Beto\n");
    relay.says("[wrong-folder]");
    relay.says("[unread-reply]");
    let printed = relay.output();
    assert_has(&printed, &["[rows-from-zero]", "bin/Debug/in/Ana.in"]);
    assert_eq!(
        (
            printed.matches("[repeated-shot").count(),
            printed.contains("config.h")
        ),
        (1, false),
        "{printed}"
    );
}
