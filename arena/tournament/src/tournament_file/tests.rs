//! Mistakes in a tournament's file, and values as people type them.

use std::time::Duration;

use battleship_lang::{Explain, Lang, Text};

use super::*;

const TWO_BOTS: &str =
    "[[bot]]\nname = 'Hunter'\nbuiltin = 'hunter'\n[[bot]]\nname = 'Ñu'\nbuiltin = 'random'\n";

fn parse(text: &str, known_teams: &[String]) -> Result<Tournament, String> {
    let load_rules =
        |name: &str, _: &Path| Rules::preset(name).ok_or(Text::untranslated("no preset"));
    Tournament::parse(Path::new("t.toml"), text, known_teams, &load_rules)
        .map_err(|error| error.explain(Lang::ENGLISH))
}

#[test]
fn a_mistake_names_its_line_and_its_remedy() {
    let setting = |line: &str| format!("{line}\n{TWO_BOTS}");
    let named = |name: &str| format!("{TWO_BOTS}[[bot]]\nname = '{name}'\nbuiltin = 'expert'");
    let third = |keys: &str| format!("{TWO_BOTS}[[bot]]\nname = 'X'\n{keys}");
    for (text, complaint) in [
        (setting("\ngames = 0"), "line 2: give games from 1"),
        (setting("rules = 'clasic'"), "line 1: no preset"),
        (
            setting("move_timeout = 'soon'"),
            "line 1: give move_timeout",
        ),
        (
            setting("rules = ‘classic’"),
            "line 1: ‘ is a typographic quote",
        ),
        (
            format!("{TWO_BOTS}[marks]\nout_of = 20\nplays = 8\nshooting = 8.5"),
            "line 7: the parts add up to 16.5",
        ),
        (
            format!("{TWO_BOTS}[marks]\nplays = nan"),
            "line 7: give each",
        ),
        (
            setting("fleets = 0\nmarks = { shooting = 1 }"),
            "line 2: `shooting` needs",
        ),
        (
            setting("submissions = '.'\n[[team]]\nhand_in = 'ana'\nexclude = true"),
            "line 4: give the reason",
        ),
        (named("hunter"), "line 8: two bots"),
        (named("\u{200b}"), "line 8: the name has only invisible"),
        (named("Hun\u{ad}ter"), "\"Hun\\u{ad}ter\" look the same"),
        (named("N\u{303}u"), "how an accent is encoded"),
        (String::new(), "from 2 to"),
        (third("builtin = 'genius'"), "line 9: unknown variant"),
        (third("comand = ['x']"), "line 9: unknown field `comand`"),
        (
            third("command = ['x']\ndir = 'nowhere'"),
            "line 10: \"nowhere\"",
        ),
        (third(""), "line 7: X has nothing to run"),
        (
            third("dir = '.'\ncommand = [\"python3\", \"{dir}\\bot.py\"]"),
            "line 10: between double quotes a backslash",
        ),
        (
            third("dir = '.'\ncommand = \"python3 {dir}\\team.py\""),
            "line 10: between double quotes a backslash",
        ),
        (
            third("command = 'x'\ndir = \"C:\\Users\\Ana\""),
            "line 10: between double quotes a backslash",
        ),
        (
            third("command = 'x'\ndir = \"teams\\navy\""),
            "line 10: between double quotes a backslash",
        ),
        (
            third("command = [“python3”, “bot.py”]"),
            "line 9: “ is a typographic quote",
        ),
    ] {
        let message = parse(&text, &[]).unwrap_err();
        assert!(message.contains(complaint), "{message}");
    }
}

#[test]
fn teams_that_a_competition_has_already_keep_names_that_look_alike() {
    let text = format!("{TWO_BOTS}[[bot]]\nname = 'N\u{303}u'\nbuiltin = 'expert'");
    assert!(parse(&text, &["Ñu".into()]).is_err());
    assert!(parse(&text, &["Ñu".into(), "N\u{303}u".into()]).is_ok());
}

#[test]
fn values_may_be_typed_as_people_type_them() {
    for (time, turns, command) in [
        ("'7500ms'", "hit-again", "['join', 'A B']"),
        ("7.5", "HIT AGAIN", "\"join 'A B'\""),
        ("'7,5'", "Hit_Again", "'join \"A B\"'"),
    ] {
        let text = format!(
            "rules = 'classic'\nmove_timeout = {time}\nturns = '{turns}'\n{TWO_BOTS}[[bot]]\nname = 'X'\ncommand = {command}"
        );
        let Tournament {
            conditions, bots, ..
        } = parse(&text, &[]).unwrap();
        assert_eq!(
            (conditions.move_timeout, conditions.rules.turns()),
            (Duration::from_millis(7500), Turns::HitAgain)
        );
        assert!(
            matches!(&bots[2].1, ListedBot::Command { table, .. } if table.command == ["join", "A B"])
        );
    }
}
