//! Every request takes effect once and gets one reply, wherever the server is killed.

use std::fs;
use std::io::Write;

use battleship_engine::Dice;
use rustix::process::Signal;

use crate::harness::{BINARY, Player, Process, Scratch, assert_has, value, wait_for, wait_until};
use crate::outside::{can, has};

fn can_trace() -> bool {
    has("strace") && can(std::process::Command::new("strace").args(["-o", "/dev/null", "true"]))
}

/// A mailbox that a stopped server left with three games, each with a held shot.
fn three_games() -> (Scratch, Vec<(Player, Player)>) {
    let dir = Scratch::new();
    let server = dir.serve("");
    let pairs: Vec<_> = (0..3)
        .map(|game| {
            (
                dir.player(&format!("A{game}")).ready(),
                dir.player(&format!("B{game}")).ready(),
            )
        })
        .collect();
    for (_, second) in &pairs {
        second.hold("ATTACK=A1");
    }
    server.signal(Signal::TERM);
    server.succeeds();
    (dir, pairs)
}

/// The server under `strace`, which kills it just before the nth such call of any of its threads.
fn doomed_server(dir: &Scratch, call: &str, nth: u32) -> Process {
    let inject = format!("inject={call}:signal=KILL:when={nth}");
    // With -D the server is our child.
    Process::start(dir.command("strace").args([
        "-D",
        "-f",
        "-o",
        "/dev/null",
        "-e",
        &inject,
        BINARY,
        "serve",
    ]))
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Arrival {
    BeforeTheStart,
    WhileItRuns,
}

/// Kills the server just before its nth call of each kind that changes a file, for every n.
#[test]
fn a_crash_at_every_step_loses_and_repeats_nothing() {
    if !can_trace() {
        return;
    }
    let (template, pairs) = three_games();
    // The first commits lengthen the store's log with pages of zeros. One crash among those stands for all.
    assert!(crash_and_recover(
        &template,
        &pairs,
        Arrival::BeforeTheStart,
        "write",
        30
    ));
    template.write(".battleship/games.db-wal", vec![0; 5 << 20]);
    for arrival in [Arrival::BeforeTheStart, Arrival::WhileItRuns] {
        for call in ["renameat,renameat2", "write", "pwrite64", "unlinkat"] {
            let crashes = (1..)
                .take_while(|&nth| crash_and_recover(&template, &pairs, arrival, call, nth))
                .count();
            assert!(
                crashes >= 6,
                "only {crashes} crashes at {call}, {arrival:?}"
            );
        }
    }
}

/// In each game a miss frees the held shot, and a new team joins. Returns whether the server got as far as that call.
fn crash_and_recover(
    template: &Scratch,
    pairs: &[(Player, Player)],
    arrival: Arrival,
    call: &str,
    nth: u32,
) -> bool {
    let dir = Scratch::new();
    assert!(
        dir.command("cp")
            .arg("-a")
            .arg(template.path("."))
            .arg(".")
            .status()
            .unwrap()
            .success()
    );
    let in_dir = |player: &Player| Player {
        mailbox: dir.path(""),
        ..player.clone()
    };
    let mut doomed = (arrival == Arrival::WhileItRuns).then(|| doomed_server(&dir, call, nth));
    if let Some(doomed) = &mut doomed {
        wait_until("a crash or a start", || {
            doomed.status().is_some() || doomed.output().contains("Ready")
        });
    }
    for (first, _) in pairs {
        in_dir(first).send("ATTACK=J10");
    }
    dir.write("in/New.in", "HANDSHAKE=New\n");
    let mut doomed = doomed.unwrap_or_else(|| doomed_server(&dir, call, nth));
    let is_done = || dir.path("out/New.out").exists() && dir.has_nothing_staged("");
    let crashed = wait_for("a crash or the end", || {
        doomed.status().map(|_| true).or(is_done().then_some(false))
    });
    drop(doomed);

    // A reply that was read before the restart must not come again after it.
    let players: Vec<Player> = pairs
        .iter()
        .flat_map(|(first, second)| [in_dir(first), in_dir(second)])
        .chain([dir.player("New")])
        .collect();
    let early: Vec<_> = players
        .iter()
        .map(|player| player.reply_path().exists().then(|| player.read()))
        .collect();
    let server = dir.serve("");
    let replies: Vec<String> = players
        .iter()
        .zip(early)
        .map(|(player, early)| early.unwrap_or_else(|| player.read()))
        .collect();
    for (pair, replies) in players.chunks_exact(2).zip(replies.chunks(2)) {
        assert_has(&replies[0], &["ATTACK\nSTATUS=ACCEPTED\nMESSAGE=FAILED\n"]);
        assert_has(&replies[1], &["ATTACK\nSTATUS=ACCEPTED\nMESSAGE=DAMAGED\n"]);
        assert_has(
            &pair[0].alias("Probe").ask("STATE"),
            &["\nSHOTS=J10:FAILED\nINCOMING=A1:DAMAGED\n"],
        );
    }
    let newcomer = Player {
        token: value(&replies[6], "TOKEN").into(),
        ..dir.player("Probe")
    };
    assert_has(&newcomer.ask("STATE"), &["PLACING"]);
    assert_eq!(
        fs::read_dir(dir.path("out")).unwrap().count(),
        0,
        "{call} {nth}: {}",
        server.output()
    );
    crashed
}

#[test]
fn many_players_finish_their_games_through_kill_after_kill() {
    for flags in ["", "--sync=off"] {
        let dir = Scratch::new();
        let mut dice = Dice::seeded(1);
        let mut kills = 0;
        let mut joins: Vec<Process> = (0..12)
            .map(|team| dir.start(&format!("join --team T{team} --bot hunter --seed {team}")))
            .collect();
        while joins.iter_mut().any(|join| join.status().is_none()) {
            let server = dir.serve(flags);
            let lines = 20 + dice.below(60);
            let enough = |log: &str| {
                log.split("Ready")
                    .nth(1)
                    .is_some_and(|log| log.lines().count() > lines)
            };
            wait_until("some requests", || {
                enough(&server.output()) || joins.iter_mut().all(|join| join.status().is_some())
            });
            kills += 1;
        }
        assert!(kills > 3);
        let told: usize = joins
            .into_iter()
            .map(Process::succeeds)
            .inspect(|told| assert!(!told.contains("rejected"), "{told}"))
            .map(|told| told.matches("\nShot ").count())
            .sum();
        let stored: usize = (1..=6)
            .map(|game| {
                dir.json(&format!("games {game} --json"))["moves"]
                    .as_array()
                    .unwrap()
                    .len()
            })
            .sum();
        assert_eq!(told, stored);
    }
}

#[test]
fn a_kill_during_the_very_first_start_does_not_stop_the_second() {
    if !can_trace() {
        return;
    }
    for nth in 1.. {
        let dir = Scratch::new();
        let mut doomed = doomed_server(&dir, "pwrite64", nth);
        if !wait_for("a crash or a start", || {
            doomed
                .status()
                .map(|_| true)
                .or(doomed.output().contains("Ready").then_some(false))
        }) {
            return assert!(nth > 3);
        }
        let _server = dir.serve("");
        dir.player("Ana").handshake("");
    }
}

#[test]
fn a_rewrite_just_after_the_claim_survives_a_kill() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, _) = dir.battle();
    let mut handle = ana.send_and_keep_open("STATE");
    assert_has(&ana.read(), &["YOUR TURN"]);
    server.signal(Signal::STOP);
    write!(handle, "TOKEN={}\nATTACK=A1\n", ana.token).unwrap();
    drop((handle, server));
    let _server = dir.serve("");
    assert_has(&ana.read(), &["DAMAGED"]);
}

#[test]
fn a_reply_that_a_power_cut_emptied_is_never_published() {
    let dir = Scratch::new();
    let server = dir.serve("--sync=off");
    let (ana, _) = dir.battle();
    drop(server);
    dir.write(".staging/1-Ana.out", "");
    let server = dir.serve("");
    server.says("out/Ana.out was lost");
    assert_has(&ana.alias("Probe").ask("STATE"), &["YOUR TURN"]);
    assert!(!ana.reply_path().exists());
}
