//! Values of a `bot.toml` or a tournament's file, in the ways that people type them.

use battleship_engine::any_spelling;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use toml::Value;

const SHELL_OPERATORS: [&str; 8] = ["&&", "||", "|", ";", "&", ">", ">>", "<"];

/// One of an enum's words, in any letter case.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent, bound(deserialize = "T: DeserializeOwned"))]
pub struct Keyword<T>(#[serde(deserialize_with = "any_spelling")] pub T);

/// A command, given as a list of words or as one line.
#[derive(Clone)]
pub struct CommandWords(pub Vec<String>);

impl<'de> Deserialize<'de> for CommandWords {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(line) => Ok(Self(split_command(&line))),
            list => Vec::deserialize(list).map(Self).map_err(D::Error::custom),
        }
    }
}

/// A line that only a shell can run, or with a quote left open, is handed to the system's shell.
fn split_command(line: &str) -> Vec<String> {
    if line.trim().contains(char::is_control) {
        // Splitting would hide the tab that `"{dir}\team.py"` holds, which is a mistake to report.
        return line.split(' ').map(String::from).collect();
    }
    // A backslash in such a line is a Windows path's, and not an escape.
    match shell_words::split(&line.replace('\\', "/")) {
        Ok(words)
            if !words
                .iter()
                .any(|word| SHELL_OPERATORS.contains(&word.as_str())) =>
        {
            words
        }
        _ => {
            let shell = if cfg!(windows) {
                ["cmd", "/c"]
            } else {
                ["sh", "-c"]
            };
            shell.into_iter().chain([line]).map(String::from).collect()
        }
    }
}
