//! Rules as a TOML file.

use battleship_lang::{Lang, tr};
use serde::Serialize;

use crate::{Draft, Rules, RulesError, ShipKind, TomlText};

impl Rules {
    /// Reads and checks the text of a rules file.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        TomlText::new(text)
            .parse::<Draft>()
            .map_err(RulesError::Syntax)?
            .check()
    }
}

/// The `rules` as a commented file to start from.
pub fn rules_file(lang: Lang, rules: &Rules) -> String {
    let Draft {
        name,
        columns,
        rows,
        touch,
        turns,
        reveal,
        last_shot,
        shot_limit,
        smaller_fleet,
        ships,
    } = Draft::of(rules);
    let ships = ships.iter().map(
        |ShipKind {
             letter,
             name,
             length,
             count,
             ..
         }| {
            format!(
                "[[ship]]\nletter = \"{letter}\"\nname = {}\nlength = {length}\ncount = {count}",
                value(name)
            )
        },
    );
    let parts = [
        (
            tr!(lang, "rules-file-title"),
            format!("name = {}", value(name)),
        ),
        (
            tr!(lang, "rules-file-board"),
            format!("columns = {columns}\nrows = {rows}"),
        ),
        (tr!(lang, "rules-file-touch"), format!("touch = {touch}")),
        (
            tr!(lang, "rules-file-turns"),
            format!("turns = {}", value(turns)),
        ),
        (
            tr!(lang, "rules-file-reveal"),
            format!("reveal = {}", value(reveal)),
        ),
        (
            tr!(lang, "rules-file-last-shot"),
            format!("last_shot = {last_shot}"),
        ),
        (
            tr!(lang, "rules-file-shot-limit"),
            format!("shot_limit = {shot_limit}"),
        ),
        (
            tr!(lang, "rules-file-smaller-fleet"),
            format!("smaller_fleet = {smaller_fleet}"),
        ),
        (
            tr!(lang, "rules-file-ships"),
            ships.collect::<Vec<_>>().join("\n\n"),
        ),
    ];
    parts
        .map(|(comment, keys)| format!("# {comment}\n{keys}\n"))
        .join("\n")
}

fn value(value: impl Serialize) -> String {
    toml::Value::try_from(value)
        .map(|value| value.to_string())
        .unwrap_or_default()
}
