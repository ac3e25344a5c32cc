//! The bracket and the teams' pages, in a browser.

use crate::browser::{Browser, address};
use crate::class::{class, player};
use crate::harness::assert_has;
use crate::playoff::with_a_final;
use crate::students::start;

#[test]
fn the_bracket_gives_no_result_away_before_it_is_shown() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let dir = with_a_final("playoff_games = 3");
    let runner = dir.start("tournament t.toml --out out --web 0");
    runner.says("stay up");
    let output = runner.output();
    let champion = output
        .split_once("The champion is ")
        .unwrap()
        .1
        .split(['.', '\n'])
        .next()
        .unwrap();
    for url in [
        format!("http://{}", address(&runner)),
        format!("file://{}#", dir.path("out/report.html").display()),
    ] {
        browser.open(&format!("{url}/"));
        browser.holds("document.querySelector('a.teams')?.id === 'game-60'");
        browser.click("nav a[href*=final]");
        browser.shows("Next: ");
        let hidden_teams = || browser.text().matches('?').count();
        assert_eq!(
            (
                browser.count(".winner"),
                browser.count(".match a"),
                hidden_teams()
            ),
            (3, 0, 3)
        );

        browser.press(" ");
        browser.holds("document.querySelectorAll('.match a').length === 1");
        browser.click(".controls a");
        assert!(!browser.shows("Game 62 ·").contains("wins"));
        assert_eq!(browser.count("a[href$=replay]"), 0);
        browser.back();
        // The game that was watched is counted.
        browser.holds("document.querySelectorAll('.match a').length === 2");
        browser.click("#show-round");
        assert_eq!(
            (hidden_teams(), browser.text().contains("champion")),
            (0, false)
        );
        browser.click("#show-round");
        browser.shows(&format!("The champion is {champion}"));
        // After a rehearsal, the projector's link begins at the seeds.
        browser.open(&format!("{url}/standings"));
        browser.open(&format!("{url}/final"));
        browser.shows("Next: ");
        assert_eq!(browser.count(".match a"), 0);
        browser.click("#show-round");
        browser.click("#start-again");
        browser.holds("!document.querySelector('.match a')");
    }
}

#[test]
fn a_teams_page_opens_by_itself_in_both_languages() {
    let (Some(browser), Some(dir)) = (
        Browser::start(),
        class("games = 8\n[[bot]]\nname = 'House'\nbuiltin = 'random'"),
    ) else {
        return;
    };
    dir.write("entregas/ana.py", player("ana"));
    dir.write("entregas/broken.py", "def <img src=x>(:");
    start(&dir, "tournament t.toml --out results --lang es").succeeds();
    let open = |team: &str| {
        browser.open(&format!(
            "file://{}",
            dir.path(&format!("results/teams/{team}.html")).display()
        ))
    };
    // The page is in its reader's language, not in the teacher's.
    open("broken");
    browser.shows("This is about broken.py");
    browser.click("nav button");
    assert_has(
        &browser.shows("no dio un programa"),
        &["build-failed", "<img src=x>"],
    );
    open("ana");
    assert_has(
        &browser.shows("Resultados por rival"),
        &["House", "Puesto ", "disparos para hundir"],
    );
    assert_eq!(browser.count(".board .chances"), 2);
    browser.click("nav button");
    browser.shows("Games worth watching");
    browser.click("a[href$=replay]");
    browser.click("[role=switch]");
    browser.shows("Review of ana");
    assert_eq!(browser.console(), Vec::<serde_json::Value>::new());
}
