//! axe-core finds nothing wrong with any page.

use std::fs;

use crate::browser::{Browser, address};
use crate::class::{class, player};
use crate::harness::CHECKOUT;
use crate::outside::skip;
use crate::site::{RunningSite, link_of, submit, with_a_class};
use crate::students::{PLAY_TINY, source, start};

struct Checker {
    browser: Browser,
    script: String,
}

impl Checker {
    fn start() -> Option<Self> {
        let Ok(script) = fs::read_to_string(format!(
            "{CHECKOUT}/ui/web/node_modules/axe-core/axe.min.js"
        )) else {
            skip("axe-core, from `npm ci` in ui/web");
            return None;
        };
        Some(Self {
            browser: Browser::start()?,
            script,
        })
    }

    /// Once the page shows the `text`.
    #[track_caller]
    fn passes(&self, text: &str) {
        self.browser.shows(text);
        self.browser.holds("document.getAnimations().every((one) => one.playState !== 'running' || one.effect.getTiming().iterations > 9)");
        self.browser.eval(&self.script);
        let faults = self.browser.eval(
            "return axe.run().then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))",
        );
        assert_eq!(faults, serde_json::json!([]), "on the page with {text}");
    }

    #[track_caller]
    fn pages_pass(&self, base: &str, pages: &[(&str, &str)]) {
        for (path, text) in pages {
            self.browser.open(&format!("{base}{path}"));
            self.passes(text);
        }
    }
}

#[test]
fn the_pages_of_a_player_and_of_a_tournament() {
    let settings = "games = 2\nplayoff = 2\n[[bot]]\nname = 'House'\nbuiltin = 'random'";
    let (Some(checker), Some(dir)) = (Checker::start(), class(settings)) else {
        return;
    };
    let browser = &checker.browser;
    let program = dir.start("play --web 0");
    checker.pages_pass(
        &format!("http://{}", address(&program)),
        &[
            ("/", "No games yet"),
            ("/lab", "Connected"),
            ("/play", "Your fleet"),
        ],
    );
    browser.click("#begin");
    browser.click("#hint");
    checker.passes("The best cell is");
    browser.eval("window.confirm = () => true");
    browser.click("#surrender");
    checker.passes("You lose");

    dir.write("entregas/ana.py", player("hello"));
    dir.write("entregas/beto.py", source("start(); sys.exit(3)"));
    let runner = start(&dir, "tournament t.toml --out o --web 0");
    runner.says("stay up");
    let pages = [
        ("/standings", "Rating"),
        ("/", "House"),
        ("/games/1/replay", "Move"),
        ("/final", "House"),
        ("/nowhere", "no such page"),
    ];
    checker.pages_pass(&format!("http://{}", address(&runner)), &pages);
    let files = [
        ("report.html", "Rating"),
        ("teams/ana.html", "ana"),
        ("teams/beto.html", "beto"),
    ];
    checker.pages_pass(&format!("file://{}/", dir.path("o").display()), &files);
}

#[test]
fn the_pages_of_a_classs_site() {
    let (Some(checker), Some(dir)) = (Checker::start(), with_a_class()) else {
        return;
    };
    let site = RunningSite::open(&dir, "curso --web 0");
    let link = link_of(&dir, "curso", "Piratas");
    submit(&dir, &link, &source(PLAY_TINY));
    site.shows(&site.sign_in(&link), "/games?team=3", "/games/1/replay");
    let base = link.split_once("/enter/").unwrap().0;
    checker.pages_pass(base, &[("/", "link")]);
    checker.pages_pass(&link, &[("", "Run files")]);
    checker.browser.click("#run-button");
    checker.passes("Shots fired");
    let pages = [
        ("/standings", "Piratas"),
        ("/games", "Piratas"),
        ("/games/1/replay?review", "Piratas"),
        ("/teams/3/versions/1", "Piratas"),
        ("/live/play", "Piratas"),
        ("/lessons/count", "Count placements"),
        ("/protocol", "HANDSHAKE"),
        ("/marks", "not been published"),
    ];
    checker.pages_pass(base, &pages);
    checker.pages_pass(&site.teachers_link, &[("", "Krakens")]);
    let pages = [
        ("/teams/3", "Piratas"),
        ("/teacher/log", "Log"),
        ("/live/lab", "Start rounds"),
        ("/teacher/people", "Students: 4"),
        ("/teacher/students/0", "Their link"),
        ("/teacher/teams/3/source/1", "CELLS"),
        ("/teacher/final", "Krakens"),
        ("/teacher/final/students/0", "Set this"),
        ("/teacher/settings", "Add a milestone"),
    ];
    let teacher = site.sign_in(&site.teachers_link);
    site.post(&teacher, "/teacher/final", "");
    site.shows(&teacher, "/teacher/final", "marks.xlsx");
    checker.pages_pass(base, &pages);
}
