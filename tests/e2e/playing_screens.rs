//! What the page for playing says follows from the game, and what a person does happens once.

use serde_json::json;

use crate::browser::{Browser, ENTER, address};
use crate::browser_play::{Guest, SMALL_RULES, line_up_the_fleet, small_server};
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
    browser.reload();
    browser.shows("Waiting for an opponent");
    Guest::new(&server).begin(json!({ "name": "Beto", "match": "cup", "ships": ["A-A1-H"] }));
    browser.shows("Player vs Beto");
    assert_eq!(dir.json("games --json").as_array().unwrap().len(), 1);
}

#[test]
fn a_closed_tab_stops_waiting_and_two_tabs_of_one_name_meet_and_keep_their_labels() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let (_dir, server) = small_server("--turns alternate");
    browser.new_window();
    open(&browser, &server);
    wait_under_a_match(&browser, "cup");
    browser.close_window();
    server.says("leaves without a game");

    // They have the same fleet too.
    open(&browser, &server);
    line_up_the_fleet(&browser);
    wait_under_a_match(&browser, "cup");
    browser.new_window();
    open(&browser, &server);
    line_up_the_fleet(&browser);
    browser.click("[name=match]");
    browser.press(&format!("cup{ENTER}"));
    browser.shows("Player (you) vs Player");
    browser.eval("window.confirm = () => true");
    browser.click("#surrender");
    browser.click("#review");
    // This tab came second, and has lost.
    assert_has(
        &browser.shows("Review of Player"),
        &["Player vs Player (you)", "Player wins"],
    );
    browser.click("nav button");
    assert!(!browser.shows("Gana Player").contains("(you)"));
}

#[test]
fn a_player_who_comes_back_is_told_of_the_game_that_was_lost_meanwhile() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let (_dir, server) = small_server("--turns alternate --move-timeout 8s");
    let play = format!("http://{}/play", address(&server));
    browser.new_window();
    open(&browser, &server);
    wait_under_a_match(&browser, "cup");
    Guest::new(&server).begin(json!({ "name": "Beto", "match": "cup", "ships": ["A-A1-H"] }));
    browser.shows("Your turn");
    browser.close_window();
    server.says("TIMEOUT");
    browser.open(&play);
    browser.shows("You lose (time ran out)");
    browser.click("#rematch");
    browser.holds("document.querySelector('#begin')");
}

#[test]
fn on_a_short_phone_a_ship_follows_a_finger_and_nothing_lies_under_the_buttons() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = Scratch::new();
    let server = dir.serve("--web 0 --play --rules course");
    browser.be_a_phone(360, 600);
    open(&browser, &server);
    line_up_the_fleet(&browser);
    // Further than a finger moves before the browser takes it for scrolling, and onto another ship.
    browser.drag_a_finger("#cell-0-0", "#cell-0-6");
    browser.holds("document.querySelector('.misplaced.selected')?.getAttribute('y') > 6");
    let label = |cell| {
        browser.eval(&format!(
            "return document.querySelector('{cell}').ariaLabel"
        ))
    };
    assert_has(
        &label("#cell-0-6").to_string(),
        &["A7, ship A of length 4, selected"],
    );
    // It lies on top, so it is the one that the finger takes again.
    browser.drag_a_finger("#cell-0-6", "#cell-0-0");
    browser.shows("ship A of length 4, selected: A1–D1");
    // Its Spanish is longer.
    for _ in 0..2 {
        browser.click("nav button");
        assert!(browser.is_in_view("figcaption"));
    }

    browser.click("#shuffle");
    browser.holds("!document.querySelector('.misplaced, .selected')");
    browser.eval("const list = document.querySelector('[name=bot]'); list.value = 'random'; list.dispatchEvent(new Event('change'))");
    browser.click("#begin");
    browser.shows("Your turn");
    assert!(browser.is_in_view(".own figcaption"));

    // The answer to a shot is held back, and the player fires again.
    browser.eval(
        "const real = fetch, released = new Promise((go) => (window.release = go));
         window.fetch = async (path, options) => {
             if (options?.body?.includes('fire')) await released;
             return real(path, options);
         }",
    );
    browser.click("#cell-4-4");
    browser.click("#cell-5-5");
    assert_eq!(browser.count(".pending"), 1);
    browser.eval("release()");
    browser.shows("at E5");
    browser.shows("Fire within");
    browser.click("#cell-4-4");
    browser.shows("You have already fired at E5.");
    browser.shows("Fire within");
    assert!(!server.output().contains("ATTACK=F6"));
    browser.reload();
    browser.holds("document.activeElement.id === 'cell-4-4'");

    browser.eval("window.confirm = () => true");
    browser.click("#surrender");
    browser.shows("You lose");
    browser.open(&format!(
        "http://{}/games/1/replay?review=1&move=0",
        address(&server)
    ));
    browser.holds("document.querySelector('.chances')");
    browser.shows("Move 1 of");
    assert!(browser.is_in_view("figure:not(.aside) .board"));
    browser.open(&format!("http://{}/games/1/replay", address(&server)));
    browser.holds("document.querySelectorAll('.board').length === 2");
    browser.click("nav button");
    browser.shows("Reproducir");
    for (width, height) in [(360, 600), (390, 700), (390, 844)] {
        browser.be_a_phone(width, height);
        browser.holds(&format!("innerHeight === {height}"));
        assert!(browser.is_in_view("figure + figure .board"), "{height}");
    }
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
    let colour = |part: &str| {
        browser.eval(&format!(
            "return getComputedStyle(document.querySelector('{part}')).color"
        ))
    };
    let of_an_own_hit = colour(".news .hit");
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
    assert_ne!(colour(".news :is(.hit, .sunk)"), of_an_own_hit);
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
