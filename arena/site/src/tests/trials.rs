//! Runs and challenges: who waits for whom, what they cost, and what is kept of them.

use std::fs;

use battleship_competition::made_up::habit;
use battleship_competition::{TrialStage, Work};
use battleship_lang::{Explain, Lang};
use battleship_store::TRIALS_KEPT;

use super::test_class::{DAY, TestClass};
use crate::game_list::{GameFilter, GameList, Occasion, ResultFilter};
use crate::trials::{self, MOST_TRIALS_A_DAY, RunState, RunWish};
use crate::uploads::{Timing, Upload};
use crate::{Visitor, games, team_acts, views};

const ROSTER: &str = "student,team\nAna,Piratas\nBeto,Piratas\nCaro,Ñandúes\n";

impl TestClass {
    fn visitor(&self, word: &str) -> Visitor {
        Visitor::Student(self.student(word))
    }

    fn ask_for(&self, word: &str, code: &str, wish: RunWish) -> Result<u64, String> {
        let path = self.path("run.py");
        fs::write(&path, code).unwrap();
        let upload = Upload {
            path: &path,
            name: "run.py",
            entry: None,
            arrived: self.now,
            timing: Timing::default(),
        };
        let ticket = trials::ask_for_a_run(self, self.visitor(word), &upload, wish);
        fs::remove_file(path).unwrap();
        ticket.map_err(|refusal| refusal.explain(Lang::ENGLISH))
    }

    fn run(&self, word: &str, code: &str) -> u64 {
        self.ask_for(word, code, RunWish::Against(String::new()))
            .unwrap()
    }

    fn state_of_a_run(&self, word: &str, ticket: u64) -> Option<RunState> {
        let by = self.visitor(word);
        self.with(|class| trials::run(class, by, Some(ticket)))
            .unwrap()
            .map(|(_, state)| state)
    }

    fn finish(&mut self, word: &str, ticket: u64) -> trials::RunReport {
        for _ in 0..10_000 {
            if let RunState::Over(report) = self.state_of_a_run(word, ticket).unwrap() {
                return *report;
            }
            self.turn();
        }
        panic!("the run never ends");
    }

    fn challenge(&self, word: &str, version: &str, rival: &str, games: u64) -> Result<(), String> {
        let by = self.visitor(word);
        self.with(|class| trials::challenge(class, by, version, rival, games))
            .map_err(|refusal| refusal.explain(Lang::ENGLISH))
    }

    fn play_the_challenge(&mut self, word: &str, games: u64) {
        let team = self.team_of(word);
        for _ in 0..10_000 {
            if self
                .with(|class| trials::latest_challenge(class, team))
                .unwrap()
                .tally
                .games
                >= games
            {
                return;
            }
            self.turn();
        }
        panic!("the challenge never ends");
    }

    fn runs_begun(&self) -> Vec<u64> {
        let ticket = |(_, task): &(u64, battleship_competition::Task)| {
            if let Work::Run { ticket } = task.work {
                Some(ticket)
            } else {
                None
            }
        };
        self.workers.started.iter().filter_map(ticket).collect()
    }
}

#[test]
fn forty_teams_that_press_run_at_once_are_served_in_turn_however_often_some_press() {
    let names = Vec::from_iter((10..50).map(|number| format!("N{number}")));
    let rows = String::from_iter(names.iter().map(|name| format!("{name},{name}\n")));
    let mut class = TestClass::new(&format!("student,team\n{rows}Mate,N49\n"));
    names
        .iter()
        .for_each(|name| _ = class.upload(name, name).unwrap());
    class.judge();
    let order = Vec::from_iter(names.iter().rev());
    let press = |class: &mut TestClass, name: &str| {
        let ticket = class.run(name, name);
        class.workers.longest_wait = 0;
        class.turn();
        ticket
    };
    let mut tickets = Vec::from_iter(order.iter().map(|name| press(&mut class, name)));
    let of_a_teammate = press(&mut class, "Mate");
    assert_eq!(
        press(&mut class, order[20]),
        tickets[20],
        "a second press is the same run"
    );
    assert!(matches!(
        class.state_of_a_run(order[20], tickets[20]),
        Some(RunState::Unfinished(TrialStage::Waiting { ahead: 18 }))
    ));
    // The next run of a team that has been served comes after all who are waiting.
    class.workers.longest_wait = 1;
    class.finish(order[1], tickets[1]);
    tickets.extend([of_a_teammate, class.run(order[1], "again")]);
    class.finish(order[1], tickets[41]);
    assert_eq!(class.runs_begun(), tickets);
}

#[test]
fn a_run_waits_for_no_game_and_for_no_endless_run_and_a_new_press_ends_the_old_one() {
    let mut class = TestClass::new(ROSTER);
    class.workers.longest_wait = 1;
    class.upload("Caro", habit::SLEEPS).unwrap();
    class.judge();
    let endless = class.run("Caro", habit::SLEEPS);
    (0..5).for_each(|_| _ = class.turn());

    let began = class.workers.second;
    let own_endless = class.run("Ana", habit::SLEEPS);
    class.turn();
    let mended = class.run("Ana", "mended");
    class.finish("Ana", mended);
    assert!(class.workers.second - began <= 3);
    assert!(
        class.state_of_a_run("Ana", own_endless).is_none()
            && class.state_of_a_run("Ana", endless).is_none()
    );
    assert!(matches!(
        class.state_of_a_run("Caro", endless),
        Some(RunState::Unfinished(TrialStage::Playing))
    ));
}

#[test]
fn a_run_is_no_version_has_a_limit_of_its_own_and_only_its_team_sees_it() {
    let mut class = TestClass::new(ROSTER);
    let [team, other] = ["Ana", "Caro"].map(|word| class.team_of(word));
    let first = class.run("Ana", "first");
    let played = class.finish("Ana", first).played;
    let again = class
        .ask_for("Beto", "changed", RunWish::Again(first))
        .unwrap();
    let repeated = class.finish("Beto", again).played.trial;
    assert_eq!(
        (repeated.seed, repeated.side, repeated.rival),
        (played.trial.seed, played.trial.side, played.trial.rival)
    );
    let view = class.with(|class| views::team(class, team)).unwrap();
    assert_eq!((view.versions.len(), view.uploads_left), (0, 3));

    class.restart();
    let id = class.finish("Ana", first).game.unwrap().id;
    assert_eq!(
        [Some(team), Some(other), None]
            .map(|reader| class.with(|class| games::game(class, id, reader).is_ok())),
        [true, false, false]
    );
    assert!(
        class
            .ask_for("Caro", "", RunWish::Again(first))
            .unwrap_err()
            .contains("no longer kept")
    );
    assert!(GameList::of(&class, team, false).unwrap().games.is_empty());

    for number in 0..2 * TRIALS_KEPT + 10 {
        let ticket = class.run(
            "Ana",
            if number <= TRIALS_KEPT {
                "plays"
            } else {
                habit::DOES_NOT_BUILD
            },
        );
        class.finish("Ana", ticket);
    }
    assert_eq!(
        GameList::of(&class, team, true).unwrap().games.len(),
        TRIALS_KEPT
    );
    assert!(
        class
            .with(|class| class.results().reader().find(id))
            .unwrap()
            .is_none()
    );

    let refusal = (0..MOST_TRIALS_A_DAY).find_map(|number| {
        class
            .ask_for(
                "Ana",
                &number.to_string(),
                RunWish::Against("expert".into()),
            )
            .err()
    });
    assert!(refusal.unwrap().contains("has 0 left"));
    class.upload("Ana", "still").unwrap();
    // That is after the deadline too.
    class.now += DAY;
    class.run("Ana", "tomorrow");
}

#[test]
fn a_challenge_counts_for_nothing_goes_on_after_a_restart_and_can_meet_an_older_version() {
    let mut class = TestClass::new(ROSTER);
    let team = class.team_of("Ana");
    assert!(
        class
            .challenge("Ana", "v1", "expert", 2)
            .unwrap_err()
            .contains("handed in")
    );
    for (word, code) in [("Ana", "old"), ("Ana", "new"), ("Caro", "rival")] {
        class.upload(word, code).unwrap();
        class.judge();
    }
    while class.turn() || !class.with(|class| class.is_resting()) {}
    let ladder = |class: &TestClass| {
        class
            .with(|class| views::team(class, team))
            .unwrap()
            .row
            .unwrap()
            .tally
    };
    let before = ladder(&class);
    assert!(
        class
            .challenge("Ana", "v2", "nobody", 2)
            .unwrap_err()
            .contains("Piratas v1, Ñandúes")
    );

    // Its build has been removed by now.
    class.challenge("Ana", "v2", "V1", 6).unwrap();
    class.play_the_challenge("Ana", 2);
    class.challenge("Beto", "v2", "v1", 6).unwrap();
    class.restart();
    class.play_the_challenge("Ana", 6);
    class.challenge("Ana", "v1", "nandues", 4).unwrap();
    class.play_the_challenge("Ana", 4);
    while class.turn() || !class.with(|class| class.is_resting()) {}
    assert_eq!(ladder(&class), before);

    let list = GameList::of(&class, team, true).unwrap();
    let challenges = |version: &str, opponent: &str, result| {
        let filter = GameFilter {
            version: version.into(),
            opponent: opponent.into(),
            result,
        };
        list.games
            .iter()
            .filter(|game| game.occasion == Occasion::Challenge && filter.passes(game))
            .count()
    };
    let found = [
        challenges("", "", ResultFilter::Any),
        challenges("v1", "", ResultFilter::Any),
        challenges("", "v1", ResultFilter::Lost),
        challenges("", "", ResultFilter::Failed),
    ];
    assert_eq!(found, [10, 4, 3, 0]);
    assert!(
        GameList::of(&class, class.team_of("Caro"), true)
            .unwrap()
            .games
            .iter()
            .all(|game| game.occasion == Occasion::Ladder)
    );
}

#[test]
fn a_trial_whose_rival_stops_playing_says_so_and_holds_up_nothing() {
    let mut class = TestClass::new(ROSTER);
    ["Ana", "Caro"]
        .into_iter()
        .for_each(|word| _ = class.upload(word, word).unwrap());
    class.judge();
    class.turn();
    let ([team, rival], ana) = (
        ["Ana", "Caro"].map(|word| class.team_of(word)),
        class.visitor("Ana"),
    );
    let ticket = class
        .ask_for("Ana", "", RunWish::Against("Ñandúes".into()))
        .unwrap();
    class.challenge("Ana", "v1", "Ñandúes", 2).unwrap();
    class
        .with(|class| team_acts::exclude(class, Visitor::Teacher, rival, "copy"))
        .unwrap();
    let of_a_teammate = class.run("Beto", "");
    class.finish("Beto", of_a_teammate);
    let refusal = class
        .with(|class| trials::run(class, ana, Some(ticket)))
        .err()
        .unwrap();
    assert!(
        refusal
            .explain(Lang::ENGLISH)
            .contains("does not play just now")
    );
    assert!(
        class
            .with(|class| trials::latest_challenge(class, team))
            .unwrap()
            .is_stopped
    );

    class
        .with(|class| team_acts::readmit(class, Visitor::Teacher, rival))
        .unwrap();
    class.play_the_challenge("Ana", 2);
}
