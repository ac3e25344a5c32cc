use std::collections::{BTreeSet, HashMap};

use battleship_engine::{Dice, Draft, Fleet, PlaceError, Rules, Ship};

use crate::draft;

fn all_layouts(fleet: &Fleet, found: &mut BTreeSet<BTreeSet<Ship>>) {
    let Some(kind) = fleet.missing().next() else {
        found.insert(fleet.ships().iter().copied().collect());
        return;
    };
    for ship in fleet.rules().positions(kind) {
        let mut next = fleet.clone();
        if next.place(ship.into()).is_ok() {
            all_layouts(&next, found);
        }
    }
}

fn layouts(rules: &Rules) -> BTreeSet<BTreeSet<Ship>> {
    let mut found = BTreeSet::new();
    all_layouts(&Fleet::empty(rules), &mut found);
    found
}

#[test]
fn counts_of_legal_fleets_match_known_numbers() {
    // Domino tilings of 2x4 and 4x3, and four kings that do not attack each other on 4x4.
    assert_eq!(layouts(&draft(2, 4, &[(2, 4)]).check().unwrap()).len(), 5);
    assert_eq!(layouts(&draft(4, 3, &[(2, 6)]).check().unwrap()).len(), 11);
    assert_eq!(
        layouts(
            &Draft {
                touch: false,
                ..draft(4, 4, &[(1, 4)])
            }
            .check()
            .unwrap()
        )
        .len(),
        79
    );
}

#[test]
fn random_fleets_are_uniform() {
    for touch in [true, false] {
        let rules = Draft {
            touch,
            ..draft(4, 3, &[(3, 1), (1, 2)])
        }
        .check()
        .unwrap();
        let legal = layouts(&rules);
        let each = 200;
        let mut seen: HashMap<BTreeSet<Ship>, f64> = HashMap::new();
        let mut dice = Dice::seeded(1);
        for _ in 0..legal.len() * each {
            *seen
                .entry(
                    Fleet::random(&rules, &mut dice)
                        .ships()
                        .iter()
                        .copied()
                        .collect(),
                )
                .or_default() += 1.0;
        }
        assert_eq!(seen.keys().cloned().collect::<BTreeSet<_>>(), legal);
        let chi_squared: f64 = seen
            .values()
            .map(|count| (count - each as f64).powi(2) / each as f64)
            .sum();
        let freedom = legal.len() as f64 - 1.0;
        assert!(
            chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} for {freedom}"
        );
    }
}

#[test]
fn crowded_rules_still_get_a_legal_fleet() {
    let rules = draft(8, 8, &[(4, 6), (2, 18), (1, 3)]).check().unwrap();
    let fleet = Fleet::random(&rules, &mut Dice::seeded(1));
    assert!(Fleet::of(&rules, fleet.placements()).unwrap().is_complete());
}

#[test]
fn filling_starts_anew_only_if_the_rest_cannot_fit() {
    let rules = Draft {
        touch: false,
        ..draft(3, 3, &[(3, 1), (1, 1)])
    }
    .check()
    .unwrap();
    let filled = |ship: &str| {
        Fleet::of(&rules, [ship.parse().unwrap()])
            .unwrap()
            .filled(&mut Dice::seeded(1))
    };
    assert_eq!(filled("B-A1").ships()[0].to_string(), "B-A1-H");
    assert!(
        filled("B-B2").is_complete() && filled("B-B2").ship_at("B2".parse().unwrap()).is_none()
    );
}

#[test]
fn each_illegal_ship_has_its_own_error() {
    let mut fleet = Fleet::empty(&Rules::preset("no-touch").unwrap());
    let carrier = fleet.place("A-B1-H".parse().unwrap()).unwrap();
    for (text, error) in [
        ("S-A5", PlaceError::NoOrientation),
        ("Z-A5-H", PlaceError::UnknownShip),
        ("A-A0-H", PlaceError::KindComplete),
        ("B-I5-H", PlaceError::Outside),
        ("S-A1-H", PlaceError::Overlaps(carrier)),
        ("T-F2", PlaceError::Touches(carrier)),
    ] {
        assert_eq!(fleet.place(text.parse().unwrap()), Err(error), "{text}");
    }
}

#[test]
fn a_fleet_file_names_what_is_wrong() {
    let rules = Rules::preset("solo").unwrap();
    let error = |text| {
        battleship_engine::read_fleet(&rules, text)
            .unwrap_err()
            .to_string()
    };
    assert!(
        battleship_engine::read_fleet(&rules, "# mine\nP-A1-H\n\na-a2-h, \"L-A3-H\" # small\n")
            .is_ok()
    );
    assert!(error("P-A1-H\nA-B1-V").starts_with("line 2: A-B1-V: it would overlap P-A1-H"));
    assert!(error("P-A1-H").ends_with("A, L"));
}
