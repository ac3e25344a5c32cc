//! Live games on a class's site.

use serde_json::{Value, json};

use crate::connect::{connect, player_in};
use crate::harness::{BINARY, Player, Process, Scratch, assert_has, value, wait_for};
use crate::site::{RunningSite, link_of, submit, with_a_class};
use crate::students::{PLAY_TINY, command, source};

fn enter(dir: &Scratch, folder: &str, more: &str) -> Player {
    let player = player_in(dir, folder, "bot").handshake(more);
    player.ask("PLACEFLEET=RANDOM");
    player
}

/// Fires at these cells until the game is over, and returns the last reply.
fn fire_at(player: &Player, cells: &str) -> String {
    let mut reply = String::new();
    for cell in cells.split(' ') {
        reply = player.fire(cell);
        assert_has(&reply, &["ACCEPTED"]);
        if reply.contains("RESULT=") {
            break;
        }
    }
    reply
}

fn post_json(site: &RunningSite, cookie: &str, path: &str, body: &Value) -> (u16, Value) {
    let headers = format!("{cookie}Content-Type: application/json\r\n");
    let reply = site.ask(
        &format!("POST {path}"),
        &headers,
        body.to_string().as_bytes(),
    );
    (
        reply.status,
        serde_json::from_slice(&reply.body).unwrap_or_default(),
    )
}

#[test]
fn a_laptop_meets_a_bot_and_then_a_classmates_version_across_a_restart() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let [ana, caro, dani] =
        ["Piratas", "Krakens", "Ausentes"].map(|team| link_of(&dir, "curso", team));
    submit(
        &dir,
        &caro,
        &source(&format!("print('only-for-caro')\n{PLAY_TINY}")),
    );
    let relay = connect(&dir, &ana, "laptop", "");
    assert_has(&relay.output(), &["as Piratas", "It meets hunter"]);
    let state = enter(&dir, "laptop", "").ask("STATE=CLOCK");
    assert_has(&state, &["OPPONENT=Bot (hunter)", "SECONDS_LEFT=3"]);
    let refused = player_in(&dir, "laptop", "other").raw("HANDSHAKE=x\nOPPONENT=Ausentes\n");
    assert_has(&refused, &["REJECTED", "admiral, Krakens"]);

    let player = enter(&dir, "laptop", "OPPONENT=krakens\n");
    assert_eq!(value(&player.ask("WAIT"), "OPPONENT"), "Krakens");
    let address = site.address.clone();
    drop(site);
    let site = RunningSite::open(&dir, &format!("curso --web {address}"));
    assert_has(
        &fire_at(&player, "A1 A2 A3 B1 B2 B3 C1 C2 C3"),
        &["REASON=SUNK", "GAME=2"],
    );
    relay.says(&format!("{address}/live/games/2/replay"));

    let game = |link: &str| site.page(&site.sign_in(link), "/live/api/games/2");
    let has_parts =
        |link: &str| ["ATTACK=A1\\n", "only-for-caro"].map(|part| game(link).contains(part));
    assert!(
        has_parts(&ana) == [true, false] && has_parts(&caro)[1] && has_parts(&dani) == [false; 2],
        "{}",
        game(&ana)
    );
    assert!(!game(&ana).contains(&player.token));
    let cookie = site.sign_in(&ana);
    wait_for("its review", || {
        Some(site.ask("GET /live/api/games/2/review", &cookie, b""))
            .filter(|reply| reply.status == 200)
    });
    assert!(!site.page(&cookie, "/standings").contains("Piratas</a>"));
    dir.run("class backup curso copia");
    assert_has(
        &dir.run("games --dir copia/live-games"),
        &["Piratas", "Krakens"],
    );
}

#[test]
fn only_a_good_link_connects_and_it_meets_a_person_in_the_browser() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let ana = link_of(&dir, "curso", "Ana Ruiz");
    assert_has(
        &dir.start(&format!("connect {} --dir x", site.address))
            .fails(),
        &["your whole link"],
    );
    assert_has(
        &dir.start(&format!("connect {ana}0 --dir x")).fails(),
        &["has been replaced"],
    );
    let relay = connect(&dir, &ana, "laptop", "");
    let player = enter(&dir, "laptop", "MATCH=duelo\n");

    let caro = site.sign_in(&link_of(&dir, "curso", "Krakens"));
    let ships = Vec::from_iter(
        value(&player.ask("STATE"), "SHIPS")
            .split(',')
            .map(String::from),
    );
    let wish = json!({"secret": "s".repeat(32), "name": "Somebody else", "bot": null, "match": "Duelo", "ships": ships});
    let (_, battle) = post_json(&site, &caro, "/live/api/play/begin", &wish);
    assert_eq!(
        battle["names"],
        json!({"first": "Krakens", "second": "Piratas"})
    );

    site.post(
        &site.sign_in(&site.teachers_link),
        "/teacher/students/0/replace-link",
        "",
    );
    assert_has(&relay.fails(), &["has been replaced"]);
    let _relay = connect(&dir, &link_of(&dir, "curso", "Ana Ruiz"), "laptop", "");
    assert_eq!(value(&player.ask("STATE"), "OPPONENT"), "Krakens");
}

#[test]
fn only_the_staff_lead_rounds_in_which_absent_teams_play_too() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    let [ana, caro, dani] =
        ["Piratas", "Krakens", "Ausentes"].map(|team| link_of(&dir, "curso", team));
    for link in [&caro, &dani] {
        submit(&dir, link, &source(PLAY_TINY));
    }
    let teacher = site.sign_in(&site.teachers_link);
    let lab = |cookie: &str, order: Value| {
        let request = json!({"key": "", "running": [], "showing": [], "shown": [], "order": order});
        post_json(&site, cookie, "/live/api/lab", &request)
    };
    let start = json!({"order": "start", "with_absent_teams": true});
    assert_eq!(lab(&site.sign_in(&ana), start.clone()).0, 403);
    lab(&teacher, start);
    lab(&teacher, json!({"order": "play", "round": 1}));
    let duel = wait_for("a duel", || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        lab(&teacher, Value::Null).1["games"].get(0).cloned()
    });
    assert_has(&duel.to_string(), &["Krakens", "Ausentes", "sunk"]);

    let relay = connect(&dir, &ana, "laptop", "");
    let player = enter(&dir, "laptop", "");
    relay.says("started rounds");
    assert_eq!(
        lab(&teacher, Value::Null).1["laptops"],
        json!([{"name": "Piratas", "doing": "waiting"}])
    );
    lab(&teacher, json!({"order": "play", "round": 2}));
    assert!(["Krakens", "Ausentes"].contains(&value(&player.ask("WAIT"), "OPPONENT")));
}

#[test]
fn players_who_think_keep_nobody_from_a_classmates_version() {
    let Some(dir) = with_a_class() else { return };
    let site = RunningSite::open(&dir, "curso --web 0");
    submit(&dir, &link_of(&dir, "curso", "Krakens"), &source(PLAY_TINY));
    let _relay = connect(
        &dir,
        &link_of(&dir, "curso", "Piratas"),
        "laptop",
        "--against Krakens",
    );
    // More than any machine has places for.
    let players = Vec::from_iter(
        (0..26).map(|number| player_in(&dir, "laptop", &format!("bot{number}")).handshake("")),
    );
    for action in ["PLACEFLEET=RANDOM", "WAIT"] {
        players
            .iter()
            .for_each(|player| assert_has(&player.ask(action), &["ACCEPTED"]));
    }
    for player in &players {
        assert_has(
            &fire_at(player, "A1 A2 A3 B1 B2 B3 C1 C2 C3"),
            &["REASON=SUNK"],
        );
    }
    drop(site);
}

#[test]
fn the_site_offers_its_program_and_tells_the_teacher_what_it_lacks() {
    let Some(dir) = with_a_class() else { return };
    std::fs::create_dir(dir.path("bin")).unwrap();
    Process::start(dir.command("cp").args([BINARY, "bin/battleship"])).succeeds();
    let usual = command(&dir, "");
    let mut open = dir.command(dir.path("bin/battleship"));
    open.envs(
        usual
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let site = RunningSite::of(Process::start(
        open.args("class open curso --web 0".split(' ')),
    ));
    let link = link_of(&dir, "curso", "Piratas");
    let (teacher, ana) = (site.sign_in(&site.teachers_link), site.sign_in(&link));
    assert_has(&site.process.output(), &["Put battleship.exe"]);
    assert_has(&site.page(&teacher, "/"), &["no battleship.exe"]);
    assert_has(
        &site.page(&ana, "/"),
        &[
            &format!("./battleship connect {link}"),
            "no battleship for Windows",
        ],
    );
    let download = site.ask("GET /program/battleship", &ana, b"").body;
    assert!(download == std::fs::read(BINARY).unwrap());

    dir.write("bin/battleship.exe", "MZ");
    assert!(!site.page(&teacher, "/").contains("no battleship.exe"));
    assert_has(&site.page(&ana, "/"), &["/program/battleship.exe"]);
    assert_eq!(site.page(&ana, "/program/battleship.exe"), "MZ");
}
