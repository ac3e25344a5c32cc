//! Rules as a TOML file.

use serde::Serialize;

use crate::{Draft, Rules, RulesError, TomlText};

impl Rules {
    /// Reads and checks the text of a rules file.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        TomlText::new(text).parse::<Draft>()?.check()
    }

    /// These rules as a commented file to start from.
    #[doc(hidden)]
    pub fn to_toml(&self) -> String {
        let Draft { name, columns, rows, touch, turns, reveal, last_shot, shot_limit, smaller_fleet, ships } =
            self.draft();
        let (name, turns, reveal) = (value(name), value(turns), value(reveal));
        let mut text = format!(
            r#"# Battleship rules. Save this file, change it, and play it with --rules FILE.
name = {name}

# The board, from 2x2 to 26x26.
columns = {columns}
rows = {rows}

# false: ships may not touch, not even at their corners.
touch = {touch}

# "hit-again" (a hit fires again), "alternate", or "free" (anyone fires at any time).
turns = {turns}

# What a sinking tells: "nothing", the ship's "name", or its "cells".
reveal = {reveal}

# true: when the first player sinks the last ship, the second gets one more shot to draw.
last_shot = {last_shot}

# Shots for each player, or 0 for no limit. When both have used them up, it is a draw.
shot_limit = {shot_limit}

# true: in `battleship kata`, a player may leave ships out.
smaller_fleet = {smaller_fleet}

# The fleet: one [[ship]] for each kind, each with its own letter.
"#
        );
        let kinds = ships.iter().map(|kind| {
            let (letter, name, length, count) = (kind.letter, value(&kind.name), kind.length, kind.count);
            format!("[[ship]]\nletter = \"{letter}\"\nname = {name}\nlength = {length}\ncount = {count}\n")
        });
        text += &kinds.collect::<Vec<_>>().join("\n");
        text
    }
}

fn value(value: impl Serialize) -> String {
    toml::Value::try_from(value).map(|value| value.to_string()).unwrap_or_default()
}
