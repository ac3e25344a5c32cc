//! What a run does, and in which order.

mod simulation;

use std::collections::HashSet;
use std::fs;

use battleship_competition::{Stage, Work};
use battleship_ranking::PlayoffRules;
use battleship_store::{BuildId, Listing};

use self::simulation::Simulation;
use crate::Assessment;

fn is_a_game(work: Work) -> bool {
    matches!(work, Work::Game(_))
}

fn is_a_measure(work: Work) -> bool {
    matches!(work, Work::Measure { .. })
}

#[test]
fn builds_and_checks_come_first_and_a_second_run_does_nothing() {
    let mut class = Simulation::new("a b c d:broken", 2);
    class.workers.room.workers = 1;
    class.run();
    let mut stages: Vec<_> = class
        .progress
        .iter()
        .map(|progress| (progress.stage, progress.total))
        .collect();
    stages.dedup();
    assert_eq!(
        stages,
        [
            (Stage::Building, 4),
            (Stage::Checking, 3),
            (Stage::League, 6),
            (Stage::Measuring, 180)
        ]
    );
    class.run();
    assert_eq!(class.workers.started, []);
}

#[test]
fn a_sleeper_holds_up_nobody_and_is_named() {
    let mut class = Simulation::new("a b c d sleeper:sleeps", 10);
    class.workers.room.workers = 8;
    class.workers.longest_wait = 30;
    class.run();
    let of_the_others = [class.starts(is_a_game), class.starts(is_a_measure)].concat();
    let last_start = of_the_others
        .iter()
        .filter(|(_, teams)| !teams.contains(&"sleeper".into()))
        .map(|(second, _)| *second)
        .max();
    assert!(last_start < Some(100), "{last_start:?}");

    let end = class.workers.second;
    let (now, progress) = class
        .progress_by_second()
        .find(|(second, progress)| *second > 250 && !progress.waiting_for.is_empty())
        .unwrap();
    assert_eq!(progress.waiting_for, ["sleeper"]);
    let guess = progress.time_left.unwrap().as_secs() as f64 / (end - now) as f64;
    assert!((0.5..2.0).contains(&guess), "{guess}");
}

#[test]
fn the_time_left_counts_the_workers_that_have_just_ended_a_game() {
    let mut class = Simulation::new("a b c d e f", 20);
    class.workers.room.workers = 2;
    class.run();
    let end = class.workers.second;
    let guesses: Vec<f64> = class
        .progress_by_second()
        .filter(|(_, progress)| progress.stage == Stage::League)
        .filter_map(|(now, progress)| Some(progress.time_left?.as_secs_f64() / (end - now) as f64))
        .collect();
    assert!(
        guesses.len() > 100 && guesses.iter().all(|guess| (0.9..1.1).contains(guess)),
        "{guesses:?}"
    );
}

#[test]
fn a_slow_team_gets_no_more_than_its_share_of_the_workers_while_others_wait() {
    let mut class = Simulation::new("a b c d e sleeper:sleeps", 200);
    class.workers.room.workers = 12;
    class.run();
    let games = class.starts(is_a_game);
    let meanwhile = games
        .iter()
        .filter(|(second, _)| (101..200).contains(second));
    let (of_the_sleeper, of_the_others): (Vec<_>, Vec<_>) =
        meanwhile.partition(|(_, teams)| teams.contains(&"sleeper".into()));
    assert!(
        of_the_sleeper.len() <= 6 && of_the_others.len() > 500,
        "{} and {}",
        of_the_sleeper.len(),
        of_the_others.len()
    );
}

#[test]
fn a_program_that_always_forfeits_is_measured_only_four_times() {
    let mut class = Simulation::new("a b:numpy", 1);
    class.workers.room.workers = 100;
    class.run();
    let measures = |name| {
        class
            .starts(is_a_measure)
            .iter()
            .filter(|(_, teams)| *teams == [name])
            .count()
    };
    assert_eq!((measures("a"), measures("b")), (60, 4));
}

#[test]
fn each_program_is_measured_for_as_long_as_its_own_spread_needs_on_fleets_of_its_own() {
    let mut class = Simulation::new("a b:erratic", 1);
    class.tournament.fleets = 1000;
    let fleets = |class: &Simulation| -> Vec<u64> {
        let competition = class.competition();
        let teams = competition.teams().iter();
        teams
            .map(|team| competition.shooting_of(team).unwrap().fleets)
            .collect()
    };
    class.run();
    assert_eq!(fleets(&class), [100, 388]);
    assert!(class.starts(is_a_measure).len() <= 488 + class.workers.room.workers);

    class.hand_in("a:2 b:erratic");
    class.run();
    let seeds = [0, 1, 2].map(|build| class.competition().seed_of_fleets(BuildId(build)));
    assert_eq!(HashSet::from(seeds).len(), 3);
}

#[test]
fn an_update_names_every_change_and_plays_only_what_it_needs() {
    let mut class = Simulation::new("a b c d", 1);
    class.run();
    class.hand_in("a b:2 c e");
    class.tournament.games_per_pair = 2;
    class.run();
    assert_eq!(
        class.warnings[1..],
        [
            "b has changed, and plays its games again.",
            "e is new, and joins.",
            "d is no longer there, and is withdrawn."
        ]
    );
    assert_eq!(
        class.games(),
        "1ab! 2ac 3ad! 4bc! 5bd! 6cd! 7ab 8ae 9bc 10be 11ce 12ab 13ae 14bc 15be 16ce 17ac"
    );
    assert!(
        class
            .starts(is_a_measure)
            .iter()
            .all(|(_, teams)| *teams == ["b"] || *teams == ["e"])
    );
}

#[test]
fn more_fleets_keep_the_games_and_the_measures_so_far() {
    let mut class = Simulation::new("a b", 1);
    for (fleets, measured) in [(0, 0), (5, 10), (8, 6), (5, 0)] {
        class.tournament.fleets = fleets;
        class.run();
        assert_eq!(
            (class.games(), class.starts(is_a_measure).len()),
            ("1ab".into(), measured)
        );
    }
}

#[test]
fn a_team_that_is_named_plays_anew_with_the_same_files() {
    let mut class = Simulation::new("a b c", 1);
    class.run();
    class.options.again = vec!["c".into()];
    class.run();
    assert_eq!(class.games(), "1ab 2ac! 3bc! 4ac 5bc");
}

#[test]
fn a_team_that_lacked_a_library_plays_again_only_once_it_is_there() {
    let mut class = Simulation::new("a:numpy b c", 1);
    class.run();
    class.run();
    assert_eq!(
        (class.games(), class.warnings.len() - 1),
        ("1ab 2ac 3bc".into(), 0)
    );
    class.workers.has_the_library = true;
    class.run();
    assert_eq!(
        (class.games(), class.warnings[1].starts_with("a ")),
        ("1ab! 2ac! 3bc 4ab 5ac".into(), true)
    );
    assert_eq!(class.starts(is_a_measure).len(), 60);
}

#[test]
fn shards_share_out_the_games_and_the_measures_and_leave_the_playoff() {
    let shard = |share: &str| {
        let mut class = Simulation::new("a b c d", 1);
        class.tournament.playoff = Some(PlayoffRules { teams: 2, games: 1 });
        class.options.shard = battleship_ranking::Shard::parse(share);
        class.run();
        (class.games(), class.starts(is_a_measure).len())
    };
    assert_eq!(
        [shard("1/2"), shard("2/2")],
        [("1ab 3ad 5bd".into(), 120), ("2ac 4bc 6cd".into(), 120)]
    );
}

#[test]
fn the_games_of_a_series_and_of_a_match_are_played_in_order() {
    let mut class = Simulation::new("a b", 3);
    class.tournament.series = true;
    class.tournament.playoff = Some(PlayoffRules { teams: 2, games: 3 });
    class.run();
    let seconds: Vec<u64> = class
        .starts(is_a_game)
        .iter()
        .map(|(second, _)| *second)
        .collect();
    assert!(
        seconds.len() == 6 && seconds.is_sorted_by(|earlier, later| earlier < later),
        "{seconds:?}"
    );
}

#[test]
fn a_team_under_another_name_keeps_its_games_and_its_measure() {
    let mut class = Simulation::new("a b c", 1);
    class.run();
    class.options.update = false;
    fs::write(class.path("t.toml"), "submissions = 'class'\ngames = 1\nfleets = 60\n[[team]]\nhand_in = 'a'\nname = 'b'\n[[team]]\nhand_in = 'b'\nname = 'a'").unwrap();
    let text = fs::read_to_string(class.path("t.toml")).unwrap();
    class.tournament.teams =
        crate::Tournament::parse(&class.path("t.toml"), &text, &[], &|_, _| unreachable!())
            .unwrap()
            .teams;
    class.hand_in("a b z:c");
    class.run();
    assert_eq!(
        (class.games().as_str(), &class.workers.started[..]),
        ("1ab 2bz 3az", &[][..])
    );
    let listed = class
        .results()
        .reader()
        .list(Listing {
            exact_team: Some("z"),
            ..Listing::ALL
        })
        .unwrap();
    assert_eq!(listed.len(), 2);
}

#[test]
fn a_gradebooks_export_keeps_the_teams_of_the_roster_before_it() {
    let mut class = Simulation::new("ana caro", 1);
    class.tournament.roster = Some(class.path("list.csv"));
    for roster in [
        "Name,Email,Team\nAna Ruiz,ana@x.es,Rojo\nBeto Paz,beto@x.es,Rojo\nCaro Sol,caro@x.es,Azul\n",
        "Student,ID,SIS Login ID,Section\n\"Ruiz, Ana\",11,ana@x.es,A\n\"Paz, Beto\",12,beto@x.es,A\n\"Sol, Caro\",13,caro@x.es,A\n",
    ] {
        fs::write(class.path("list.csv"), roster).unwrap();
        class.run();
        let students = Assessment::of(&class.results()).unwrap().students;
        assert_eq!(
            Vec::from_iter(students.iter().map(|student| student.work)),
            [Some(0), Some(0), Some(1)]
        );
        assert!(
            class.warnings[0].contains("Email") || class.warnings[0].contains("Canvas"),
            "{:?}",
            class.warnings
        );
    }
}
