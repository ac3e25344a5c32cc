//! Playing through the pages.

use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::browser::{Browser, DOWN, ENTER, RIGHT, address, get, http};
use crate::harness::{BINARY, Process, Scratch, assert_has, wait_for, wait_until};

/// Any shot at it is soon a win.
pub(crate) const SMALL_RULES: &str =
    "columns = 4\nrows = 4\n[[ship]]\nletter = 'A'\nlength = 3\ncount = 1\n";

fn new_secret() -> Value {
    static MADE: AtomicU64 = AtomicU64::new(0);
    json!(format!(
        "5ec2e7{:026x}",
        MADE.fetch_add(1, Ordering::Relaxed)
    ))
}

/// A player that asks what its page would.
pub(crate) struct Guest {
    address: String,
    secret: Value,
}

impl Guest {
    pub(crate) fn new(server: &Process) -> Self {
        Self::with_secret(server, new_secret())
    }

    pub(crate) fn with_secret(server: &Process, secret: Value) -> Self {
        Self {
            address: address(server),
            secret,
        }
    }

    /// The same tab, once its server has been started again.
    pub(crate) fn at(self, server: &Process) -> Self {
        Self::with_secret(server, self.secret)
    }

    fn post(&self, path: &str, mut body: Value) -> (String, Value) {
        body["secret"] = self.secret.clone();
        let (head, body) = http(
            &self.address,
            &format!("POST /api/play/{path}"),
            &self.address,
            &body.to_string(),
        );
        (head, serde_json::from_str(&body).unwrap_or_default())
    }

    pub(crate) fn begin(mut self, wish: Value) -> Self {
        self.secret = new_secret();
        let (head, answer) = self.post("begin", wish);
        assert_has(&format!("{head}{answer}"), &[" 200 "]);
        self
    }

    pub(crate) fn ask(&self, action: &str) -> Value {
        self.post("move", json!({ "action": action })).1
    }

    pub(crate) fn fire(&self, cell: &str) -> Value {
        self.post("move", json!({ "action": "fire", "cell": cell }))
            .1
    }

    /// Fires along the rows of a board of this size until the game is over.
    pub(crate) fn play_out(&self, size: u8) -> Value {
        for cell in (0..size * size)
            .map(|index| format!("{}{}", char::from(b'A' + index % size), index / size + 1))
        {
            wait_for("its turn", || {
                let phase = self.ask("look")["phase"].take();
                (phase == "ownTurn" || phase == "over").then_some(())
            });
            if self.fire(&cell)["phase"] == "over" {
                break;
            }
        }
        wait_for("the end", || {
            Some(self.ask("look")).filter(|battle| battle["phase"] == "over")
        })
    }
}

pub(crate) fn small_server(flags: &str) -> (Scratch, Process) {
    let dir = Scratch::new();
    dir.write("small.toml", SMALL_RULES);
    let server = dir.serve(&format!(
        "--web 0 --play --rules small.toml --seed 1 {flags}"
    ));
    (dir, server)
}

/// The page begins with a random fleet. This lays its ships across, two to every other row, the first at A1.
pub(crate) fn line_up_the_fleet(browser: &Browser) {
    browser.holds("document.querySelector('#begin')");
    browser.eval(
        "const draft = JSON.parse(sessionStorage.draft);
         draft.ships.sort((one, other) => one.letter.localeCompare(other.letter)).forEach((ship, place) =>
             Object.assign(ship, { left: (place % 2) * 5, top: place - (place % 2), width: ship.width * ship.height, height: 1 }));
         sessionStorage.draft = JSON.stringify(draft)",
    );
    browser.reload();
    browser.holds("document.querySelector('#begin')");
}

#[test]
fn a_person_places_fires_comes_back_after_a_restart_and_reviews() {
    for browser in Browser::each() {
        let dir = Scratch::new();
        dir.write("small.toml", SMALL_RULES.replace('4', "6"));
        let start = |address: &str| {
            let arguments = [
                "play",
                "--rules",
                "small.toml",
                "--bot",
                "random",
                "--web",
                address,
            ];
            Process::start(
                dir.command(BINARY)
                    .args(arguments)
                    .env("XDG_DATA_HOME", dir.path("data")),
            )
        };
        let program = start("0");
        let address = address(&program);
        browser.open(&format!("http://{address}/play"));
        browser.click("#shuffle");
        browser.click("#begin");
        browser.shows("Your turn");
        browser.click("#hint");
        browser.shows("The best cell is");
        browser.click("#cell-0-0");
        assert_has(
            &browser.shows("Player fires at A1"),
            &["1 × ship A of length 3"],
        );
        browser.press(&format!("{RIGHT}{DOWN}{ENTER}"));
        browser.shows("Player fires at B2");
        browser.holds("/^B2, (miss|hit)$/.test(document.activeElement.getAttribute('aria-label'))");

        drop(program);
        browser.shows("Reconnecting");
        let program = start(&address);
        program.says("Play at");
        browser.open(&format!("http://{address}/play"));
        browser.shows("Player fires at B2");
        browser.click("[name=cell]");
        browser.press(&format!("b2{ENTER}"));
        browser.holds("document.querySelector('[role=alert]')?.innerText.includes('B2')");
        browser.eval("window.confirm = () => true");
        browser.click("#surrender");
        browser.shows("You lose (surrender)");
        browser.click("#review");
        browser.shows("Review of Player");
        browser.back();
        browser.click("#rematch");
        browser.holds("document.querySelector('#begin')");
    }
}

#[test]
fn a_new_tab_is_offered_the_unfinished_game() {
    for browser in Browser::each() {
        let (_dir, server) = small_server("");
        let open_in_a_new_window = || {
            browser.new_window();
            browser.open(&format!("http://{}/play", address(&server)));
            browser.holds("document.querySelector('#begin')");
        };
        open_in_a_new_window();
        assert_eq!(browser.count("#resume"), 0);
        browser.click("#begin");
        browser.shows("Waiting for an opponent");
        open_in_a_new_window();
        browser.eval("document.querySelector('[name=name]').select()");
        browser.press(&format!("Eva{ENTER}"));
        browser.shows("Player to fire");
        browser.open("about:blank");
        open_in_a_new_window();
        browser.click("#resume");
        browser.shows("Player to fire");
        browser.eval("window.confirm = () => true");
        browser.click("#surrender");
        browser.click("#rematch");
        browser.holds("document.querySelector('#begin')");
        assert_eq!(browser.count("#resume"), 0);
    }
}

#[test]
fn the_games_of_play_web_are_kept_under_state() {
    let dir = Scratch::new();
    dir.write("small.toml", SMALL_RULES);
    let program = dir.start("play --web 0 --rules small.toml --state mine");
    Guest::new(&program)
        .begin(json!({ "name": "Ana", "bot": "random", "ships": ["A-A1-H"] }))
        .play_out(4);
    program.says("battleship games --state \"mine\"");
    assert_has(&dir.run("review 1 --state mine"), &["Ana"]);
}

#[test]
fn other_rules_give_up_an_unfinished_game_only_on_request() {
    let dir = Scratch::new();
    dir.write("small.toml", SMALL_RULES);
    let start = |flags: &str| dir.start(&format!("play --web 0 --state mine {flags}"));
    let program = start("--rules small.toml");
    Guest::new(&program).begin(json!({ "name": "Ana", "bot": "random", "ships": ["A-A1-H"] }));
    wait_until("the game is stored", || {
        dir.run("games --state mine").contains("running")
    });
    drop(program);
    assert_has(
        &start("--rules classic").fails(),
        &["unfinished", "--fresh"],
    );
    assert_has(&dir.run("games --state mine"), &["Ana", "running"]);
    let program = start("--rules classic --fresh");
    program.says("Ctrl-C");
    assert!(!dir.run("games --state mine").contains("running"));
}

#[test]
fn a_ship_is_dragged_tapped_and_turned_on_a_phone() {
    for browser in Browser::each() {
        let (_dir, server) = small_server("");
        browser.resize(500, 800);
        browser.open(&format!("http://{}/play", address(&server)));
        let on_the_ship = "[aria-label*='ship A']";
        line_up_the_fleet(&browser);
        browser.stroke("mouse", &[on_the_ship]);
        browser.shows("selected: A1–C1");
        browser.stroke("mouse", &[on_the_ship, "#cell-0-3"]);
        browser.shows("A4–C4");
        browser.stroke("touch", &[on_the_ship, "#cell-1-2"]);
        browser.shows("B3–D3");
        browser.click("#cell-0-0");
        browser.shows("A1–C1");
        browser.press(ENTER);
        browser.shows("A1–A3");
        browser.holds("document.documentElement.scrollWidth <= innerWidth");
        browser.click("nav button");
        browser.click("#begin");
        browser.shows("Esperando a un rival");
    }
}

#[test]
fn people_meet_by_match_name_and_see_only_their_own_fleet() {
    let (dir, server) = small_server("--turns alternate");
    let wish = |name, ship| json!({ "name": name, "match": "Final", "ships": [ship] });
    let ana = Guest::new(&server).begin(wish("Ana", "A-A1-H"));
    assert_has(
        &ana.fire("A1").to_string(),
        &["Wait for your turn", "Espera tu turno"],
    );
    let beto = Guest::new(&server).begin(wish("Beto", "A-D2-V"));
    assert_eq!(beto.ask("look")["phase"], "othersTurn");
    assert_eq!(
        ana.fire("D2")["fleet"],
        json!([{ "letter": "A", "left": 0, "top": 0, "width": 3, "height": 1 }])
    );
    assert_eq!(
        beto.ask("look")["incoming"],
        json!([{ "column": 3, "row": 1, "outcome": "hit" }])
    );
    for seen in [
        ana.ask("look").to_string(),
        get(&ana.address, "/api/games/1"),
        get(&ana.address, "/api/games/1/review"),
    ] {
        assert!(
            !seen.contains(r#""height":3"#) && !seen.contains("percents"),
            "{seen}"
        );
    }
    assert_has(&beto.ask("hint").to_string(), &["against a built-in bot"]);
    beto.ask("surrender");
    assert_eq!(
        (
            &ana.ask("look")["verdict"]["fate"],
            &ana.ask("look")["game"]
        ),
        (&json!("win"), &json!(1))
    );

    let ana = ana.begin(wish("Ana", "A-A1-H"));
    let program = dir.start("join --team Armada --match final");
    server.says("game 2 begins");
    assert_eq!(ana.play_out(4)["game"], 2);
    program.succeeds();
    let secret = ana.secret.as_str().unwrap();
    assert!(!server.output().contains(secret));
    for file in fs::read_dir(dir.path(".battleship/pages"))
        .unwrap()
        .flatten()
    {
        assert!(!format!("{file:?}{}", fs::read_to_string(file.path()).unwrap()).contains(secret));
    }
    assert_eq!(
        fs::read_dir(dir.path("in"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_file())
            .count(),
        0
    );
}

#[test]
fn a_bot_plays_to_the_end_under_each_kind_of_turns() {
    for turns in ["hit-again", "alternate", "free"] {
        let (_dir, server) = small_server(&format!("--turns {turns}"));
        let ana = Guest::new(&server)
            .begin(json!({ "name": "Ana", "bot": "expert", "ships": ["A-A1-H"] }));
        // No ship covers both D4 and A1, so she misses once and the bot gets a turn, wherever it hides.
        assert_eq!(ana.fire("D4")["shots"].as_array().unwrap().len(), 1);
        let end = ana.play_out(4);
        assert!(end["game"] == 1 && end["incoming"] != json!([]), "{end}");
    }
}

#[test]
fn a_click_is_one_request_and_one_look() {
    let (_dir, server) = small_server("--turns alternate");
    let ana =
        Guest::new(&server).begin(json!({ "name": "Ana", "bot": "expert", "ships": ["A-A1-H"] }));
    ana.ask("look");
    // The log has a line for each reply, a moment after it is out.
    let replies = || server.output().matches(" -> ").count();
    wait_for("the log", || (replies() == 4).then_some(()));
    assert_eq!(ana.fire("D4")["incoming"].as_array().unwrap().len(), 1);
    ana.ask("surrender");
    server.says("STATE -> GAMEOVER");
    // If the bot has not fired by the first look, a wait and a second look follow.
    assert!(
        [4 + 2 + 2, 4 + 4 + 2].contains(&replies()),
        "{}",
        server.output()
    );
}

#[test]
fn admiral_remembers_over_rematches_and_a_restart() {
    let dir = Scratch::new();
    dir.write("small.toml", SMALL_RULES.replace('4', "6"));
    let flags = "--play --rules small.toml --turns alternate --seed 1 --web";
    let server = dir.serve(&format!("{flags} 0"));
    let wish = json!({ "name": "Ana", "bot": "admiral", "ships": ["A-D6-H"] });
    let mut ana = Guest::new(&server);
    for _ in 0..6 {
        ana = ana.begin(wish.clone());
        ana.play_out(6);
    }
    drop(server);
    let server = dir.serve(&format!("{flags} {}", ana.address));
    address(&server);
    let mut shots = 0;
    for _ in 0..4 {
        ana = ana.begin(wish.clone());
        shots += ana.play_out(6)["incoming"].as_array().unwrap().len();
    }
    // Without its memory, it needs about ten shots a game.
    assert!(shots <= 20, "{shots}");
}

#[test]
fn what_may_not_be_done_is_refused() {
    let (dir, server) = small_server("");
    let guest = Guest::new(&server);
    let wish = |name: &str, ship| json!({ "name": name, "bot": "random", "ships": [ship] });
    for (body, status) in [
        (wish("Ana\nMATCH=x", "A-A1-H"), " 422 "),
        (wish("Ana", "A-C1-H"), " 422 "),
        (json!({ "name": "Ana", "ships": [] }), " 422 "),
        (wish(&"a".repeat(40_000), "A-A1-H"), " 413 "),
    ] {
        assert_has(&guest.post("begin", body).0, &[status]);
    }
    let from_elsewhere = format!("{}\r\nOrigin: http://other.example", guest.address);
    assert_has(
        &http(
            &guest.address,
            "POST /api/play/begin",
            &from_elsewhere,
            &wish("Ana", "A-A1-H").to_string(),
        )
        .0,
        &[" 403 "],
    );
    let guessing = Guest {
        secret: json!("../games.db"),
        ..guest
    };
    assert_has(&guessing.ask("look").to_string(), &["no longer knows"]);
    drop(server);

    let server = dir.serve("--web 0");
    assert_has(
        &Guest::new(&server).post("begin", wish("Ana", "A-A1-H")).0,
        &[" 404 "],
    );
    assert_has(&dir.run("games"), &["No games"]);
    assert_has(
        &dir.start("serve --web 0 --play --dialect seats").fails(),
        &["leave out --play"],
    );
}
