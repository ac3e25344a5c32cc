//! A student finds a rare crash, reads its game, and plays it again.

use std::fs;

use serde_json::Value;

use crate::harness::{CHECKOUT, Process, Scratch, assert_has};
use crate::site::{RunningSite, link_of, submit, with_a_class};
use crate::students::{command, json_of, scratch, source, start};

const STARTER: &str = include_str!("../../examples/python/bot.py");

/// The starter, which says what it does, and crashes at its sixth shot in about one game of four.
fn crasher() -> String {
    let crash = "        print('aiming at', x, y)\n        if len(fresh) == 95 and random.random() < 0.25: 1 / 0\n";
    STARTER.replace(
        "        fresh.remove",
        &format!("{crash}        fresh.remove"),
    )
}

/// Runs a command that the program has printed.
fn follow(dir: &Scratch, printed: &Value) -> Process {
    start(
        dir,
        printed
            .as_str()
            .unwrap()
            .strip_prefix("battleship ")
            .unwrap(),
    )
}

#[test]
fn a_rare_crash_is_kept_shown_and_repeated_until_it_is_mended() {
    let Some(dir) = scratch() else { return };
    dir.write("bot.py", crasher());
    let measure = json_of(&mut command(
        &dir,
        "eval bot.py --rules classic --games 12 --seed 1 --json",
    ));
    let failed = measure["failed_games"].as_array().unwrap();
    assert!((1..12).contains(&failed.len()), "{measure}");

    let transcript = follow(&dir, &failed[0]["show"]).succeeds();
    let lines: Vec<&str> = transcript.lines().collect();
    let first_print = lines
        .iter()
        .position(|line| line.contains("| aiming at"))
        .unwrap();
    assert!(
        lines[first_print..][..5]
            .iter()
            .any(|line| line.contains("> ATTACK=")),
        "{transcript}"
    );
    assert_has(
        &transcript,
        &["BATTLESHIP_SEED=", "PLACEFLEET=RANDOM", "ZeroDivisionError"],
    );

    assert_has(
        &follow(&dir, &failed[0]["repeat"]).fails(),
        &["the same as the first", "ZeroDivisionError"],
    );
    dir.write("bot.py", crasher().replace("1 / 0", "pass"));
    assert_has(
        &follow(&dir, &failed[0]["repeat"]).succeeds(),
        &["goes on where that one ended"],
    );
    dir.write(
        "bot.py",
        STARTER.replace("random.choice(near or fresh)", "fresh[0]"),
    );
    assert_has(
        &follow(&dir, &failed[0]["repeat"]).succeeds(),
        &["first differs at its shot 1"],
    );

    dir.write("bot.py", crasher());
    fs::create_dir(dir.path("debug")).unwrap();
    let server = start(
        &dir,
        &format!("serve --dir debug --replay {}", failed[0]["id"]),
    );
    server.says("Ready");
    let said = server.output();
    let seed = said
        .split_once("BATTLESHIP_SEED=")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    for _ in 0..2 {
        let mut by_hand = dir.command("python3");
        by_hand
            .arg("../bot.py")
            .current_dir(dir.path("debug"))
            .env("BATTLESHIP_SEED", seed);
        let output = by_hand.output().unwrap();
        let prints = String::from_utf8(output.stdout).unwrap();
        assert_eq!(prints.lines().count(), 6);
        assert!(
            prints.lines().all(|line| transcript.contains(line)),
            "{prints}"
        );
        assert_has(
            &String::from_utf8_lossy(&output.stderr),
            &["ZeroDivisionError"],
        );
    }
}

#[test]
fn every_starter_plays_a_game_again_shot_for_shot() {
    let Some(dir) = scratch().filter(|_| crate::outside::has("g++ javac node dotnet")) else {
        return;
    };
    for starter in [
        "cpp/bot.cpp",
        "java/Bot.java",
        "javascript/bot.mjs",
        "csharp/Bot.cs",
    ] {
        let (language, _) = starter.split_once('/').unwrap();
        let check = format!("check {CHECKOUT}/examples/{starter}");
        start(&dir, &format!("{check} --games 1 --out {language}")).succeeds();
        let again = start(&dir, &format!("{check} --replay 1 --from {language}")).succeeds();
        assert_has(&again, &["the same as the first"]);
    }
}

#[test]
fn a_forfeit_on_time_has_its_evidence_and_a_chatty_program_a_bounded_one() {
    let Some(dir) = scratch() else { return };
    let think = "def think(shot):\n    print('shot', shot, 'x' * 100_000)\n    if shot == 9: print('stuck'); time.sleep(600)";
    dir.write("bot.py", source(&format!("{think}\nplay(start())")));
    let check = json_of(&mut command(
        &dir,
        "check bot.py --move-timeout 1s --seed 1 --json",
    ));
    let transcript = follow(&dir, &check["failed_games"][0]["show"]).succeeds();
    assert_has(
        &transcript,
        &[
            "| stuck",
            "without the request that was due",
            "left out here",
        ],
    );
    assert!(transcript.len() < 200_000, "{}", transcript.len());
}

#[test]
fn a_game_from_the_classs_site_is_played_again_at_home() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    let team = site.sign_in(&link);
    let crasher = STARTER.replace(
        "        fresh.remove",
        "        print('my secret'); 1 / 0\n        fresh.remove",
    );
    for (source, path, is_a_forfeit) in [
        (&*crasher, "/teams/3/versions/1/forfeit", true),
        (STARTER, "/games/1/download", false),
    ] {
        submit(&dir, &link, source);
        if !is_a_forfeit {
            site.shows(&team, "/games?team=3", "/games/1/replay");
        }
        let file = site.page(&team, path);
        let id = serde_json::from_str::<Value>(&file).unwrap()["game"]["id"].clone();
        dir.write(&format!("downloads/game-{id}.json"), &file);
        dir.write("mine.py", source);
        let again = start(
            &dir,
            &format!("check mine.py --replay {id} --from downloads"),
        );
        let said = if is_a_forfeit {
            again.fails()
        } else {
            again.succeeds()
        };
        assert_has(&said, &["the same as the first"]);
        let transcript = dir.run(&format!("games {id} --transcript --dir downloads"));
        assert_eq!(
            transcript.contains("| my secret"),
            is_a_forfeit,
            "{transcript}"
        );
    }
    let other = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    assert_eq!(site.ask("GET /games/1/download", &other, b"").status, 404);
    assert_eq!(
        site.ask("GET /teams/3/versions/1/forfeit", &other, b"")
            .status,
        404
    );
}
