use battleship_engine::{Aim, Draft, PRESETS, Placement, Rules, RulesError};
use battleship_lang::Lang;

use crate::draft;

#[test]
fn every_preset_survives_its_own_file() {
    for name in PRESETS {
        let rules = Rules::preset(name).unwrap();
        assert_eq!(rules.name(), name);
        assert_eq!(
            Rules::from_toml(&battleship_engine::rules_file(Lang::SPANISH, &rules)),
            Ok(rules)
        );
    }
}

#[test]
fn a_mistake_in_a_file_names_its_line() {
    let error = Rules::from_toml("columns = 5\nrows = 5\ntuch = true\n")
        .unwrap_err()
        .to_string();
    assert!(error.starts_with("line 3: unknown field `tuch`"), "{error}");
}

#[test]
fn impossible_rules_are_refused() {
    assert_eq!(
        draft(1, 27, &[(1, 1)]).check(),
        Err(RulesError::Size(1, 27))
    );
    assert_eq!(draft(5, 5, &[]).check(), Err(RulesError::NoShips));
    assert_eq!(
        draft(5, 5, &[(0, 1)]).check(),
        Err(RulesError::EmptyKind('A'))
    );
    let apart = |draft| Draft {
        touch: false,
        ..draft
    };
    // The last two have room enough by area: only a search shows that they do not fit.
    for crowded in [
        draft(5, 5, &[(255, 1)]),
        draft(3, 3, &[(2, 5)]),
        draft(6, 6, &[(4, 9)]),
        apart(draft(4, 4, &[(1, 5)])),
    ] {
        assert!(matches!(crowded.check(), Err(RulesError::CannotFit(_))));
    }
    assert!(draft(26, 26, &[(4, 169)]).check().is_err());
}

#[test]
fn a_fleet_that_just_fits_is_accepted() {
    assert!(draft(6, 6, &[(4, 8), (2, 2)]).check().is_ok());
    assert!(
        Draft {
            touch: false,
            ..draft(7, 7, &[(4, 1), (3, 2), (2, 3), (1, 4)])
        }
        .check()
        .is_ok()
    );
}

#[test]
fn typing_is_forgiven_but_never_guessed_at() {
    for text in ["B3", "b3", "B-3", " B 3 ", "B03", "B – 3"] {
        assert_eq!(text.parse::<Aim>().unwrap().to_string(), "B3");
    }
    for text in ["", "B", "3", "3B", "BB3", "B3 B4", "B1 0", "B3.5", "Ñ3"] {
        assert!(text.parse::<Aim>().is_err(), "{text}");
    }
    for text in ["A-B1-H", "a - b 01 - horizontal", "A—B-1—H", "A B1 H"] {
        assert_eq!(text.parse::<Placement>().unwrap().to_string(), "A-B1-H");
    }
    for text in ["A-B1-D", "AB1H", "A-B1-H-V", "B1-H"] {
        assert!(text.parse::<Placement>().is_err(), "{text}");
    }
}
