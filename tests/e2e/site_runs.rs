//! Runs from a terminal, the replay of a failed check, and a team's games as one file.

use serde_json::{Value, json};

use crate::class::player;
use crate::harness::assert_has;
use crate::outside::has;
use crate::site::{RunningSite, link_of, submit, with_a_class};
use crate::students::{NUMBERED_REPLIES, PLAY_TINY, command, json_of, source, start, starter};

#[test]
fn try_plays_one_game_on_the_site_and_hands_nothing_in() {
    let Some(dir) = with_a_class().filter(|_| has("g++")) else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    submit(
        &dir,
        &link_of(&dir, "curso", "Krakens"),
        &player("their-secret"),
    );

    dir.write(
        "bot.py",
        source(&format!("print('last words'); start(); [][0]\n{PLAY_TINY}")),
    );
    let failed = start(&dir, &format!("submit {link} bot.py --try")).fails();
    assert_has(
        &failed,
        &[
            "| last words",
            "| IndexError",
            "In plain words: A position",
            "Nothing has been handed in",
        ],
    );
    assert_has(
        &start(
            &dir,
            &format!("submit {link} bot.py --try --against nobody"),
        )
        .fails(),
        &["hunter", "Krakens"],
    );

    dir.write(
        "bot.py",
        source(&format!("{NUMBERED_REPLIES}\n{PLAY_TINY}")),
    );
    let played = dir.json(&format!(
        "submit {link} bot.py --try --against krakens --json"
    ));
    assert_has(
        played["result"].as_str().unwrap(),
        &["Shots fired by your program"],
    );
    let team = site.sign_in(&link);
    let game = site.page(&team, &format!("/api/games/{}", played["game"]));
    assert!(
        game.contains("Krakens") && game.contains("HANDSHAKE") && !game.contains("their-secret")
    );
    let of_the_rival = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    assert_eq!(
        site.ask(
            &format!("GET /api/games/{}", played["game"]),
            &of_the_rival,
            b""
        )
        .status,
        404
    );

    let cpp = starter("cpp/bot.cpp");
    let (before, after) = cpp.split_once("int main(").unwrap();
    let (parameters, body) = after.split_once('\n').unwrap();
    dir.write(
        "bot.cpp",
        format!("{before}int main({parameters}\nstd::vector<int> none; return none[7];\n{body}"),
    );
    let crashed = json_of(&mut command(
        &dir,
        &format!("submit {link} bot.cpp --try --json"),
    ));
    assert_eq!(
        crashed["failing_line"],
        json!({ "file": "bot.cpp", "number": before.lines().count() + 2 }),
        "{crashed}"
    );
    assert_has(
        &site.page(&team, "/"),
        &["20 hand-ins are left", "Nothing has been handed in"],
    );
}

#[test]
fn a_failed_check_has_a_replay_and_a_teams_games_come_in_one_file() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    let team = site.sign_in(&link);
    submit(
        &dir,
        &link,
        &source(&format!("think = lambda shot: 1 / (1 - shot)\n{PLAY_TINY}")),
    );
    assert_has(
        &site.page(&team, "/"),
        &["divided by zero", "/teams/3/versions/1#/games/0/replay"],
    );
    let page = site.page(&team, "/teams/3/versions/1");
    let report: Value = serde_json::from_str(
        page.split_once(r#"id="report" lang="en">"#)
            .unwrap()
            .1
            .split_once("</script>")
            .unwrap()
            .0,
    )
    .unwrap();
    let replay = &report["team"]["replays"][0]["game"];
    assert_eq!([&replay["id"], &report["team"]["forfeit"]["game"]], [0, 0]);
    assert_has(
        &replay["teams"]["first"]["transcript"].to_string(),
        &["ATTACK=A1", "ZeroDivisionError"],
    );

    dir.write("run.py", player("run"));
    dir.run(&format!("submit {link} run.py --try --against random"));
    submit(&dir, &link, &player("second"));
    site.shows(&team, "/games?version=v2", "Download these");
    dir.write("all.jsonl", site.page(&team, "/games/download"));
    dir.write(
        "runs.jsonl",
        site.page(&team, "/games/download?version=run"),
    );
    let games = dir.run("games --jsonl --dir all.jsonl");
    assert!(games.lines().count() > 2 && dir.run("games runs.jsonl --jsonl").lines().count() == 1);
    assert_eq!(
        dir.json("review --team piratas --dir all.jsonl --json")["games"],
        games.lines().count()
    );
    let newest: Value = serde_json::from_str(games.lines().next().unwrap()).unwrap();
    assert_eq!(
        dir.json(&format!(
            "check bot.py --replay {} --from all.jsonl --json",
            newest["id"]
        ))["replay"]["same"],
        true
    );
    assert_has(
        &dir.start("check bot.py --replay 99999 --from all.jsonl")
            .fails(),
        &["has no game 99999"],
    );
    assert_has(
        &dir.start("check bot.py --replay 99999").fails(),
        &["with --from"],
    );
}
