//! Single values, in the ways that people type them.

use std::ops::Range;
use std::time::Duration;

use battleship_engine::any_spelling;
use battleship_lang::{Text, text};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use toml::{Spanned, Value};

const LONGEST_TIME: Duration = Duration::from_secs(86_400);
const SHELL_OPERATORS: [&str; 8] = ["&&", "||", "|", ";", "&", ">", ">>", "<"];

/// Where a mistake is, and what it is.
pub(crate) type Mistake = (Range<usize>, Text);

/// One of an enum's words, in any letter case.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(transparent, bound(deserialize = "T: DeserializeOwned"))]
pub(crate) struct Keyword<T>(#[serde(deserialize_with = "any_spelling")] pub(crate) T);

/// A command, given as a list of words or as one line.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(crate) struct CommandWords(pub(crate) Vec<String>);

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
        Ok(words) if !words.iter().any(|word| SHELL_OPERATORS.contains(&word.as_str())) => words,
        _ => {
            let shell = if cfg!(windows) { ["cmd", "/c"] } else { ["sh", "-c"] };
            shell.into_iter().chain([line]).map(String::from).collect()
        }
    }
}

/// A list of texts, or one text by itself.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(crate) struct OneOrMore(pub(super) Vec<String>);

impl<'de> Deserialize<'de> for OneOrMore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(one) => Ok(Self(vec![one])),
            list => Vec::deserialize(list).map(Self).map_err(D::Error::custom),
        }
    }
}

/// The value of an optional key, if `read` accepts it.
pub(crate) fn optional<T, U>(
    key: &Option<Spanned<T>>,
    read: impl FnOnce(&T) -> Result<U, Text>,
) -> Result<Option<U>, Mistake> {
    key.as_ref().map(|key| read(key.get_ref()).map_err(|message| (key.span(), message))).transpose()
}

pub(crate) fn within(key: &str, low: u64, high: u64) -> impl Fn(&u64) -> Result<u64, Text> {
    move |&number| match (low..=high).contains(&number) {
        true => Ok(number),
        false => Err(text!("setting-out-of-range", key, low, high)),
    }
}

pub(crate) fn time_limit(key: &str) -> impl Fn(&Value) -> Result<Duration, Text> {
    move |value| {
        let time = parse_time(&value.as_str().map_or_else(|| value.to_string(), String::from));
        time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME)
            .ok_or_else(|| text!("setting-bad-time", key))
    }
}

/// A time with its unit, or a number of seconds. A decimal comma is as good as a point.
pub fn parse_time(text: &str) -> Option<Duration> {
    let text = text.trim().replace(',', ".");
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            humantime::parse_duration(&text).or_else(|_| humantime::parse_duration(&text.to_lowercase())).ok()
        }
    }
}
