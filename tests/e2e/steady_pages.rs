//! The pages stay steady and true while the games behind them change.

use std::fs;

use rustix::process::Signal;

use crate::browser::{Browser, END, HOME, RIGHT, TAB, address, get};
use crate::harness::{Scratch, TARGETS, assert_has, take, value};
use crate::standings::builtins;

#[test]
fn clicks_and_the_keyboard_work_while_games_run() {
    for browser in Browser::each() {
        let dir = Scratch::new();
        let server = dir.serve("--seed 1 --web 0 --rules classic --turns alternate");
        let url = format!("http://{}/", address(&server));
        let join = |team: &str, room| {
            dir.start(&format!(
                "join --team {team}{room} --match {room} --bot random --pace 1s --quiet"
            ))
        };
        let mut teams = Vec::new();
        for room in 1..=4 {
            teams.extend([join("a", room), join("b", room)]);
            server.says(&format!("game {room} begins"));
        }
        for game in 1..=4 {
            browser.open(&url);
            browser.click(&format!("#game-{game}"));
            browser.shows(&format!("Game {game} ·"));
            browser.holds(&format!("document.title.includes('a{game}')"));
        }
        browser.open(&url);
        browser.shows("Playing now");
        browser.eval("window.link = document.querySelector('#game-4'); link.focus()");
        teams.extend([join("a", 5), join("b", 5)]);
        browser.shows("a5");
        browser.holds("document.activeElement === link");
        browser.press(&TAB.repeat(2));
        browser.holds("document.activeElement.id === 'game-3'");
    }
}

#[test]
fn a_replay_keeps_still_and_shows_its_review() {
    for browser in Browser::each() {
        let dir = Scratch::new();
        let server = dir.serve("--seed 1 --web 0");
        let [mut first, mut second] = ["one", "two"].map(|file| dir.player(file));
        for player in [&mut first, &mut second] {
            player.token = value(
                &player.raw(format!("HANDSHAKE={}\n", "Player".repeat(10))),
                "TOKEN",
            )
            .into();
        }
        let first = first.place();
        let second = second.place();
        for cell in ["A1", "J10"] {
            first.fire(cell);
        }
        second.fire("J10");
        for cell in TARGETS.split(' ').filter(|&cell| cell != "A1") {
            first.fire(cell);
        }
        assert_has(&dir.run("games"), &["Player, the first team, wins"]);
        browser.open(&format!("http://{}/games/1/replay/", address(&server)));
        browser.shows("Player (1st) wins");
        browser.click("#back");
        let places = || [".board", ".controls button"].map(|selector| browser.place_of(selector));
        let before = places();
        browser.press(&format!("{HOME}+{RIGHT}"));
        browser.shows("Move 1 of 22");
        assert_eq!(places(), before);

        browser.click("[role=switch]");
        assert_has(
            &browser.shows("The likeliest cell was"),
            &["Review of Player"],
        );
        assert_eq!(
            (browser.count(".chances .best"), browser.count(".chances")),
            (1, 1)
        );
        browser.click("nav button");
        // A review counts the move that it speaks of, which is the next.
        browser.shows("Jugada 2 de 22");
        browser.holds("document.querySelector('select').value === '2×'");
        browser.press(END);
        browser.shows("Jugada 22 de 22");
        browser.click("#back");
        browser.holds("location.search.includes('move=21')");
        browser.open(browser.eval("return location.href").as_str().unwrap());
        browser.holds("document.querySelector('.best')");
        browser.shows("Jugada 22 de 22");
        browser.press(" ");
        browser.holds("!document.querySelector('.best')");

        browser.resize(500, 700);
        browser.holds(
            "document.querySelector('.controls').getBoundingClientRect().bottom <= innerHeight + 1",
        );
        assert!(browser.place_of(".controls button")[3] >= 44);
    }
}

#[test]
fn a_page_notices_a_hung_server_and_a_new_store() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let play = |loser: &str| {
        let server = dir.serve("");
        let (ana, beto) = dir.battle();
        if loser == "Ana" { ana } else { beto }.ask("SURRENDER");
        server.signal(Signal::TERM);
        server.succeeds();
    };
    play("Ana");
    let web = dir.start("web . --web 0");
    browser.open(&format!("http://{}/games/1", address(&web)));
    browser.shows("Beto wins");
    web.signal(Signal::STOP);
    browser.shows("Reconnecting");
    web.signal(Signal::CONT);
    browser.holds("!document.querySelector('[role=alert]')");
    fs::remove_dir_all(dir.path(".battleship")).unwrap();
    play("Beto");
    browser.shows("Ana wins");
}

#[test]
fn an_empty_page_and_a_free_game_say_what_is_true() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let server = dir.serve("--seed 1 --web 0 --dialect seats --turns free");
    let url = format!("http://{}", address(&server));
    browser.open(&url);
    let page = browser.shows("battleship join");
    let commands = page
        .lines()
        .filter_map(|line| line.strip_prefix("battleship "));
    let _teams: Vec<_> = commands
        .map(|command| dir.start(&format!("{command} --pace 1s")))
        .collect();
    browser.click("a.teams");
    browser.shows("Both may fire");
    for (path, text) in [
        ("/games/0", "no game with this number."),
        ("/nowhere", "no such page"),
        ("/play", "only shows games"),
    ] {
        browser.open(&format!("{url}{path}"));
        browser.shows(text);
    }
}

#[test]
fn every_running_game_is_listed() {
    let dir = Scratch::new();
    let server = dir.serve("--seed 1 --web 0");
    for number in 0..60 {
        dir.player(&format!("team{number}"))
            .handshake("")
            .ask("PLACEFLEET=RANDOM");
    }
    assert_eq!(
        get(&address(&server), "/api/games")
            .matches("\"ending\":null")
            .count(),
        30
    );
}

#[test]
fn the_standings_of_a_large_class_lead_to_the_right_games_and_back() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let names: Vec<String> = (1..30)
        .map(|number| format!("Equipo {number}"))
        .chain(["Águilas".into()])
        .collect();
    let field: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), "random")).collect();
    dir.write(
        "t.toml",
        format!("seed = 1\nrules = 'solo'\ngames = 1\n{}", builtins(&field)),
    );
    let runner = dir.start("tournament t.toml --out out --web 0");
    runner.says("stay up");
    for url in [
        format!("http://{}", address(&runner)),
        format!("file://{}#", dir.path("out/report.html").display()),
    ] {
        browser.open(&format!("{url}/standings"));
        browser.shows("435 of 435");
        browser.eval("document.querySelector('.both-ways').scrollTop = 9999");
        assert_eq!(
            browser.place_of(".cross th")[1],
            browser.place_of(".both-ways")[1]
        );
        browser.click(".cross tr:last-child a");
        browser.holds("document.querySelectorAll('.games li').length === 1 && scrollY === 0");
        browser.back();
        browser.holds("document.querySelector('.cross') && scrollY > 500");

        browser.click("[id='team-Equipo 1']");
        browser.shows("Older");
        browser.holds(
            "[...document.querySelectorAll('.teams')].every((link) => /Equipo 1( |$)/.test(link.innerText))",
        );
        browser.click("input");
        browser.press("aguilas ");
        browser.holds("document.querySelectorAll('.teams').length === 25 && [...document.querySelectorAll('.teams')].every((link) => link.innerText.includes('Águilas'))");
        browser.open(&format!("{url}/games/436"));
        browser.shows("There is no game with this number.");
    }
}

#[test]
fn the_seventh_window_works_too_and_shows_the_servers_notes() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let server = dir.serve("--seed 1 --web 0 --dialect seats --turns free");
    let url = format!("http://{}", address(&server));
    for _ in 0..7 {
        browser.new_window();
        browser.open(&url);
        browser.shows("No games yet");
    }
    let ask = |seat: &str, reply: &str, request: String| {
        dir.write(&format!("{seat}/in/request.in"), request);
        take(&dir.path(&format!("{seat}/out/{reply}.out")))
    };
    for (seat, name) in [("first", "FirstPlayer"), ("second", "SecondPlayer")] {
        let token = value(
            &ask(seat, &format!("{name}1"), format!("HANDSHAKE={seat}\n")),
            "TOKEN",
        )
        .to_owned();
        ask(
            seat,
            &format!("{name}2"),
            format!("TOKEN={token}\nATTACK=A1\n"),
        );
        if seat == "second" {
            ask(
                seat,
                &format!("{name}3"),
                format!("TOKEN={token}\nSURRENDER\n"),
            );
        }
    }
    browser.click("a.teams[href$=replay]");
    browser.shows("first fired with ships missing, and the server placed them.");
}

#[test]
fn a_full_report_says_that_it_lacks_a_game() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let bots = builtins(&[("A", "random"), ("B", "random")]);
    dir.write("t.toml", format!("games = 2\nseed = 1\n{bots}"));
    dir.run("tournament t.toml --out out");
    let whole = fs::read_to_string(dir.path("out/report.html")).unwrap();
    let (before_the_games, rest) = whole.split_once(r#"{"lines""#).unwrap();
    let after_the_games = &rest[rest.find(']').unwrap()..];
    dir.write("full.html", format!("{before_the_games}{after_the_games}"));
    browser.open(&format!(
        "file://{}#/games/2/replay",
        dir.path("full.html").display()
    ));
    browser.shows("This file does not hold this game");
    browser.click("nav a");
    browser.shows("This report has no room for the replays of the last 2 ");
}
