//! What the page for playing says follows from the game, and what a person does happens once.

use serde_json::json;

use crate::browser::{Browser, ENTER, address};
use crate::browser_play::{Guest, SMALL_RULES, small_server};
use crate::harness::{Process, Scratch, assert_has};

fn open(browser: &Browser, server: &Process) {
    browser.open(&format!("http://{}/play", address(server)));
    browser.holds("document.querySelector('#begin')");
}

fn wait_under_a_match(browser: &Browser, name: &str) {
    browser.click("[name=match]");
    browser.press(&format!("{name}{ENTER}"));
    browser.shows(&format!("the match name “{name}”"));
}

fn own_ships(browser: &Browser) -> Vec<String> {
    let cells = "return [...document.querySelectorAll('[aria-label*=\"ship A\"][id^=cell-]')].map((cell) => cell.ariaLabel.slice(0, 2))";
    serde_json::from_value(browser.eval(cells)).unwrap()
}

#[test]
fn a_wait_that_ends_is_no_game_and_the_fleet_outlives_it_and_a_reload() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let (dir, server) = small_server("");
    open(&browser, &server);
    let ships = own_ships(&browser);
    assert_eq!(ships.len(), 3);
    open(&browser, &server);
    assert_eq!(own_ships(&browser), ships);
    wait_under_a_match(&browser, "cup");
    browser.shows("The wait ends in");
    browser.click("#withdraw");
    assert!(!browser.shows("there was no game").contains("You lose"));
    assert_eq!(own_ships(&browser), ships);

    browser.click("#begin");
    browser.shows("Waiting for an opponent");
    browser.new_window();
    open(&browser, &server);
    browser.eval("document.querySelector('[name=match]').select()");
    browser.press(&format!("cup{ENTER}"));
    browser.shows("Waiting for an opponent");
    Guest::new(&server).begin(json!({ "name": "Beto", "match": "cup", "ships": ["A-A1-H"] }));
    browser.shows("Player vs Beto");
    assert_eq!(dir.json("games --json").as_array().unwrap().len(), 1);
}

#[test]
fn a_hit_the_clock_the_last_shot_and_a_rematch_are_each_said_on_a_phone() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    dir.write(
        "r.toml",
        format!("turns = 'hit-again'\nlast_shot = true\n{SMALL_RULES}"),
    );
    let server = dir.serve("--web 0 --play --rules r.toml --move-timeout 55s");
    browser.resize(500, 720);
    open(&browser, &server);
    let ships = own_ships(&browser);
    wait_under_a_match(&browser, "cup");
    let wish = json!({ "name": "B".repeat(64), "match": "cup", "ships": ["A-A1-H"] });
    let beto = Guest::new(&server).begin(wish.clone());
    browser.shows("Your turn");
    browser.shows("Fire within");
    browser.click("#cell-0-0");
    browser.shows("Hit! You fire again");
    browser.click("#cell-3-3");
    browser.shows("You win if");
    browser.click("#cell-2-2");
    browser.shows("Wait for your turn");
    let water = ["A1", "D4"]
        .into_iter()
        .find(|cell| !ships.contains(&cell.to_string()))
        .unwrap();
    for cell in [&ships[0], &ships[1], water] {
        beto.fire(cell);
    }
    assert!(!browser.shows("Your turn").contains("Wait for your turn"));
    browser.click("#cell-1-0");
    browser.shows("Hit! You fire again");
    browser.click("#cell-2-0");
    assert_has(
        &browser.shows("has one last shot"),
        &["If that shot misses, you win"],
    );
    browser.holds("document.documentElement.scrollWidth <= innerWidth");
    beto.fire(&ships[2]);
    browser.shows("Draw");
    beto.begin(wish);
    browser.shows("is waiting for a rematch");

    browser.click("#rematch");
    browser.holds("document.querySelector('#begin')");
    browser.eval("document.body.dataset.settling = ''; document.querySelector('#begin').click(); delete document.body.dataset.settling");
    browser.click("#shuffle");
    assert_eq!(server.output().matches("HANDSHAKE").count(), 3);
}

#[test]
fn a_touch_opens_the_game_that_it_began_on_while_the_list_changes() {
    for browser in Browser::each() {
        let (_dir, server) = small_server("");
        let begin = |name: &str| {
            Guest::new(&server).begin(json!({ "name": name, "bot": "random", "ships": ["A-A1-H"] }))
        };
        let _guests = ["Ana", "Beto", "Caro"].map(begin);
        browser.resize(500, 900);
        browser.open(&format!("http://{}/", address(&server)));
        browser.shows("Caro");
        // The new list is held back until the finger is down.
        browser.eval(
            "const real = fetch, down = new Promise((go) => addEventListener('pointerdown', go));
             window.fetch = async (...request) => {
                 const reply = await real(...request);
                 if ((await reply.clone().text()).includes('Dani')) await (window.held = down);
                 return reply;
             }",
        );
        begin("Dani");
        browser.holds("window.held");
        browser.stroke("touch", &["#game-2"]);
        browser.holds("location.pathname.startsWith('/games/2')");
    }
}
