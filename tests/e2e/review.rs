//! `review`.

use crate::harness::{FLEET, Scratch, TARGETS, assert_has};

#[test]
fn each_shot_has_its_chance_and_the_costliest_habits_name_a_move() {
    let dir = Scratch::new();
    let _server = dir.serve("--rules no-touch --turns free");
    let (ana, beto) = dir.battle();
    // Ana wounds a ship and leaves it, and then fires at its corner, where no ship may be.
    for cell in ["A1", "J10", "B2"]
        .into_iter()
        .chain(TARGETS.split(' ').skip(1))
    {
        ana.fire(cell);
        beto.fire("J9");
    }
    let review = dir.json("review 1 --json");
    let shots = review["players"][0]["shots"].as_array().unwrap();
    assert_eq!(
        (
            &review["players"][0]["name"],
            shots.len(),
            &shots[2]["cell"]
        ),
        (&"Ana".into(), 22, &"B2".into())
    );
    assert!(shots[1]["best_cell"] == "B1" || shots[1]["best_cell"] == "A2");
    for (number, shot) in shots.iter().enumerate() {
        let chance = shot["chance"].as_f64().unwrap();
        let best = shot["best_chance"].as_f64().unwrap();
        assert!(
            (chance == 0.0) == (number == 2) && chance <= best && best <= 1.0,
            "{shot}"
        );
    }
    let words = [
        "1. 1 miss where no ship could be",
        "See move 4: B2 had 0%",
        "once in 700 times",
        "Luck or hiding favoured Ana",
    ];
    assert_has(&dir.run("review 1"), &words);
    assert_has(
        &dir.run("review 1 --lang es"),
        &["Mira la jugada 4", "azar"],
    );
}

#[test]
fn a_team_that_repeats_its_fleet_can_be_predicted_and_one_that_does_not_cannot() {
    let dir = Scratch::new();
    dir.write("fleet.txt", FLEET.replace(' ', "\n"));
    let _server = dir.serve("--opponent random --seed 1");
    dir.run("join --team Ana --bot random --games 8 --seed 1 --quiet --fleet fleet.txt");
    dir.run("join --team Anabel --bot density --games 8 --seed 2 --quiet");
    for (team, placing, opening) in [("ana", true, false), ("Anabel", false, true)] {
        let review = dir.json(&format!("review --team {team} --json"));
        assert_eq!(
            (&review["games"], &review["placing"]["predictable"]),
            (&8.into(), &placing.into()),
            "{team}"
        );
        assert_eq!(review["opening"]["predictable"], opening, "{team}");
    }
    for (lang, map) in [("en", "Where it places"), ("es", "Cada cifra")] {
        let review = dir.run(&format!("review --team Ana --lang {lang}"));
        assert_eq!(review.matches(map).count(), 1, "{review}");
    }
    assert_has(
        &dir.run("review --team Ana"),
        &[
            "Where it places",
            " 1 9 9 9 9 - 9 9 9 - -",
            "The fleets can be predicted",
        ],
    );
    assert_has(&dir.start("review --team Nobody").fails(), &["Ana, Anabel"]);
}

#[test]
fn a_stalled_game_can_be_seen_once_its_server_has_stopped() {
    let dir = Scratch::new();
    let server = dir.serve("");
    let (ana, _) = dir.battle();
    ana.fire("A1");
    for command in ["games", "replay", "review"] {
        assert_has(
            &dir.start(&format!("{command} 1")).fails(),
            &["still running"],
        );
    }
    drop(server);
    assert_has(&dir.run("games 1"), &["x A A A"]);
    assert_has(&dir.run("replay 1"), &["Ana fires at A1"]);
    assert_eq!(
        dir.json("review 1 --json")["players"][0]["shots"][0]["cell"],
        "A1"
    );
}
