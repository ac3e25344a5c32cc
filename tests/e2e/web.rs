//! The spectator pages and the report.

use std::io::Write;
use std::net::TcpStream;

use rustix::process::Signal;

use crate::browser::{Browser, HOME, LEFT, address, get, http};
use crate::harness::{BINARY, Process, Scratch, TARGETS, assert_has, value, wait_for, wait_until};

const HOSTILE: &str = "</script><img src=x onerror=alert(1)>";
const SHORTENED: &str = "</script><img…rt(1)>";

#[test]
fn a_game_is_watched_to_its_end_through_a_restart_and_then_replayed() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let server = dir.serve("--seed 1 --web 0");
    let address = address(&server);
    browser.open(&format!("http://{address}/"));
    browser.shows("battleship join --team");
    let mut ana = dir.player("Ana");
    ana.token = value(&ana.raw(format!("HANDSHAKE={HOSTILE}\n")), "TOKEN").into();
    let ana = ana.place();
    let beto = dir.player("Beto").ready();
    browser.shows(&format!("{HOSTILE} vs Beto"));
    browser.click("a.teams");
    browser.shows(&format!("{SHORTENED} to fire"));
    for cell in ["K1", "J10"].iter() {
        ana.fire(cell);
    }
    beto.fire("J7");
    assert_has(
        &browser.shows("Beto fires at J7: sunk"),
        &["Beto to fire", "9 of 10 ships afloat"],
    );
    assert_eq!(
        (
            browser.count(".ship"),
            browser.count("img"),
            browser.console()
        ),
        (0, 0, vec![])
    );

    drop(server);
    browser.shows("Reconnecting");
    let _server = dir.serve(&format!("--web {address}"));
    beto.fire("J10");
    for cell in TARGETS.split(' ') {
        ana.fire(cell);
    }
    assert!(
        !browser
            .shows(&format!("{SHORTENED} wins (fleet sunk)"))
            .contains("Reconnecting")
    );
    browser.console();

    browser.click("a[href$=replay]");
    assert_has(
        &browser.shows("Move 23 of 23"),
        &["95%, 20 hits in 21 shots", "K1 is off the board"],
    );
    browser.eval(
        "const s = document.querySelector('[type=range]'); s.value = 5; s.dispatchEvent(new Event('input'))",
    );
    assert_has(&browser.text(), &["Move 5 of 23", "fires at B1: hit"]);
    assert_eq!(
        (browser.count(".ship"), browser.count(".board .hit")),
        (20, 2)
    );
    browser.press(LEFT);
    browser.shows("Move 4 of 23");
    browser.press(&format!("{HOME}+++ "));
    browser.shows("Move 23 of 23");
    browser.click("nav button");
    assert_has(
        &browser.shows("Jugada 23 de 23"),
        &["K1 está fuera del tablero", "1 acierto en 2 disparos"],
    );
    assert_eq!((browser.count("img"), browser.console()), (0, vec![]));
}

#[test]
fn a_tournament_is_shown_by_its_server_and_by_its_report() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let bots = format!(
        "[[bot]]\nname = '{HOSTILE}'\nbuiltin = 'hunter'\n[[bot]]\nname = 'Dice'\nbuiltin = 'random'\n"
    );
    dir.write(
        "t.toml",
        format!("seed = 1\n{bots}[[bot]]\nname = 'Broken'\ncommand = ['sh', '-c', 'pwd; exit 1']"),
    );
    let runner = dir.start("tournament t.toml --out out --no-sandbox --web 0");
    runner.says("stay up");
    let report = dir.path("out/report.html");
    for url in [
        format!("http://{}/standings", address(&runner)),
        format!("file://{}", report.display()),
    ] {
        browser.open(&url);
        assert_has(&browser.shows("30 of 30 games"), &[HOSTILE]);
        assert_eq!(
            (browser.count(".interval line"), browser.count("img")),
            (2, 0)
        );
        browser.click(".cross tr:last-child a");
        browser.shows("(forfeit: Broken crashed)");
        assert_eq!(browser.count(".games li"), 10);
        browser.click("a.teams");
        browser.holds("!document.querySelector('.games')");
        browser.shows("(forfeit: Broken crashed)");

        browser.click("nav a");
        browser.shows("Older");
        browser.click(".controls a");
        browser.shows("Newer");
        assert_eq!(browser.count(".games li"), 5);
        browser.eval("document.querySelector('input').focus()");
        browser.press("ONERROR");
        wait_until("the search", || browser.count(".games li") == 20);
        browser.click(".games li:last-child a.teams");
        assert_has(&browser.shows("Accuracy"), &[HOSTILE]);
        assert_eq!(
            (
                browser.count(".ship"),
                browser.count("img"),
                browser.console()
            ),
            (20, 0, vec![])
        );
    }
    let forfeited = get(&address(&runner), "/api/games/2");
    assert!(
        forfeited.contains("crashed") && !forfeited.contains("battleship-scratch-"),
        "a program's output names its folder"
    );
    runner.signal(Signal::INT);
    runner.succeeds();
}

#[test]
fn the_guards_hold_and_no_secret_is_served() {
    let dir = Scratch::new();
    let server = dir.serve("--seed 1 --web 0");
    let address = address(&server);
    assert!(address.starts_with("127.0.0.1:"));
    let mut stalled = TcpStream::connect(&address).unwrap();
    write!(
        stalled,
        "GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    )
    .unwrap();
    let (ana, beto) = dir.battle();
    ana.ask("PLACEFLEET=T-J7");
    ana.fire("J10");

    let running: serde_json::Value = serde_json::from_str(&get(&address, "/api/games/1")).unwrap();
    assert_eq!(
        running.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["ending", "id", "moves", "names", "rules", "turn"]
    );
    beto.ask("SURRENDER");
    for path in [
        "/",
        "/assets/main.js",
        "/api/games",
        "/api/games/1",
        "/api/games/99999999999999999999",
        "/api/games?page=-1",
        "/api/standings",
        "/../.battleship/games.db",
    ] {
        let (head, body) = http(&address, &format!("GET {path}"), "localhost", "");
        assert_has(
            &head,
            &["content-security-policy: default-src 'none'", "nosniff"],
        );
        assert!(
            [
                &ana.token,
                &beto.token,
                dir.path("").to_str().unwrap().trim_end_matches('/'),
                "SQLite"
            ]
            .iter()
            .all(|secret| !body.contains(secret)),
            "{path}"
        );
    }
    for host in [
        "evil.example",
        "127.0.0.1.evil.example",
        "localhost.evil.example:80",
    ] {
        assert_has(&http(&address, "GET /api/games", host, "").0, &[" 403 "]);
    }
    assert_has(
        &http(&address, "POST /api/games", "[::1]:1", "").0,
        &[" 405 "],
    );
    assert_has(
        &dir.start(&format!("web --web {address}")).fails(),
        &["choose another port"],
    );

    drop(server);
    let stored = dir.start("web . --web 0");
    assert_has(
        &get(&crate::browser::address(&stored), "/api/games?team=ANA"),
        &["\"surrender\""],
    );
}

#[test]
fn the_demo_plays_slowly_enough_to_watch_and_leaves_nothing() {
    let dir = Scratch::new();
    let demo = Process::start(
        dir.command(BINARY)
            .args(["demo", "--web"])
            .env("TMPDIR", dir.path("")),
    );
    let address = address(&demo);
    let game = wait_for("a shot", || {
        Some(get(&address, "/api/games/1")).filter(|game| game.contains("\"moves\":[{"))
    });
    assert_has(&game, &["\"ending\":null"]);
    demo.signal(Signal::TERM);
    demo.fails();
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 0);
}

#[test]
fn spectators_never_take_the_referees_last_file_descriptors() {
    let dir = Scratch::new();
    let line = "ulimit -n 256; exec \"$0\" serve --web 0";
    let server = Process::start(dir.command("sh").args(["-c", line, BINARY]));
    server.says("Ready");
    let address = address(&server).parse().unwrap();
    // Those that find no room wait in the system's queue, until that is full too.
    let connect =
        |_| TcpStream::connect_timeout(&address, std::time::Duration::from_millis(20)).ok();
    let _crowd: Vec<_> = (0..300).filter_map(connect).collect();
    let (ana, _) = dir.battle();
    assert_has(&ana.fire("A1"), &["DAMAGED"]);
}
