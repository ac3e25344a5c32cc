//! Every request takes effect once and gets one reply, wherever the server is killed.

use std::fs;

use battleship_engine::Dice;
use rustix::process::Signal;

use crate::harness::{BINARY, Player, Process, Scratch, assert_has, value, wait_for, wait_until};
use crate::outside::{can, has};

fn can_trace() -> bool {
    has("strace") && can(std::process::Command::new("strace").args(["-o", "/dev/null", "true"]))
}

/// A mailbox that a stopped server left with a backlog: in each of three games, a miss that frees a held shot.
fn backlog() -> (Scratch, Vec<(Player, Player)>) {
    let dir = Scratch::new();
    let server = dir.serve("");
    let pairs: Vec<_> = (0..3)
        .map(|game| (dir.player(&format!("A{game}")).ready(), dir.player(&format!("B{game}")).ready()))
        .collect();
    pairs.iter().for_each(|(_, second)| second.hold("ATTACK=A1"));
    server.signal(Signal::TERM);
    server.succeeds();
    pairs.iter().for_each(|(first, _)| first.send("ATTACK=J10"));
    dir.write("in/New.in", "HANDSHAKE=New\n");
    (dir, pairs)
}

/// Kills the server just before its nth call of each kind that changes a file, for every n.
#[test]
fn a_crash_at_every_step_loses_and_repeats_nothing() {
    if !can_trace() {
        return;
    }
    let (template, pairs) = backlog();
    for call in ["renameat,renameat2", "write", "pwrite64", "unlinkat"] {
        let crashes = (1..).take_while(|&nth| crash_and_recover(&template, &pairs, call, nth)).count();
        assert!(crashes >= 4, "only {crashes} crashes at {call}");
    }
}

/// Says whether the server got as far as that call.
fn crash_and_recover(template: &Scratch, pairs: &[(Player, Player)], call: &str, nth: u32) -> bool {
    let dir = Scratch::new();
    assert!(dir.command("cp").arg("-a").arg(template.path(".")).arg(".").status().unwrap().success());
    let inject = format!("inject={call}:signal=KILL:when={nth}");
    // With -D the server is our child. Without -f only its main thread, which takes a backlog, is counted.
    let mut doomed =
        Process::start(dir.command("strace").args(["-D", "-o", "/dev/null", "-e", &inject, BINARY, "serve"]));
    let is_done =
        || dir.path("out/New.out").exists() && fs::read_dir(dir.path(".staging")).unwrap().count() == 1;
    let crashed =
        wait_for("a crash or the end", || doomed.status().map(|_| true).or(is_done().then_some(false)));
    drop(doomed);

    // A reply that was read before the restart must not come again after it.
    let in_dir = |player: &Player| Player { mailbox: dir.path(""), ..player.clone() };
    let players: Vec<Player> = pairs
        .iter()
        .flat_map(|(first, second)| [in_dir(first), in_dir(second)])
        .chain([dir.player("New")])
        .collect();
    let early: Vec<_> =
        players.iter().map(|player| player.reply_path().exists().then(|| player.read())).collect();
    let server = dir.serve("");
    let replies: Vec<String> =
        players.iter().zip(early).map(|(player, early)| early.unwrap_or_else(|| player.read())).collect();
    for (pair, replies) in players.chunks_exact(2).zip(replies.chunks(2)) {
        assert_has(&replies.concat(), &["MESSAGE=FAILED\nATTACK\nSTATUS=ACCEPTED\nMESSAGE=DAMAGED"]);
        assert_has(&pair[0].alias("Probe").ask("STATE"), &["\nSHOTS=J10:FAILED\nINCOMING=A1:DAMAGED\n"]);
    }
    let newcomer = Player { token: value(&replies[6], "TOKEN").into(), ..dir.player("Probe") };
    assert_has(&newcomer.ask("STATE"), &["PLACING"]);
    assert_eq!(fs::read_dir(dir.path("out")).unwrap().count(), 0, "{call} {nth}: {}", server.output());
    crashed
}

#[test]
fn many_players_finish_their_games_through_kill_after_kill() {
    for flags in ["", "--sync"] {
        let dir = Scratch::new();
        let (mut dice, mut kills) = (Dice::seeded(1), 0);
        let mut joins: Vec<Process> = (0..12)
            .map(|team| dir.start(&format!("join --team T{team} --bot hunter --seed {team}")))
            .collect();
        while joins.iter_mut().any(|join| join.status().is_none()) {
            let (server, lines) = (dir.serve(flags), 20 + dice.below(60));
            let enough = |log: &str| log.split("Ready").nth(1).is_some_and(|log| log.lines().count() > lines);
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
            .map(|game| dir.json(&format!("games {game} --json"))["moves"].as_array().unwrap().len())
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
        let inject = format!("inject=pwrite64:signal=KILL:when={nth}");
        let mut doomed = Process::start(dir.command("strace").args([
            "-D",
            "-o",
            "/dev/null",
            "-e",
            &inject,
            BINARY,
            "serve",
        ]));
        if !wait_for("a crash or a start", || {
            doomed.status().map(|_| true).or(doomed.output().contains("Ready").then_some(false))
        }) {
            return assert!(nth > 3);
        }
        let _server = dir.serve("");
        dir.player("Ana").handshake("");
    }
}
