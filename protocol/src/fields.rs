//! The layer that requests and replies share: a file as a list of keys and values.

use std::fmt::{self, Write};

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»')];

/// How a file is spelled. A reply has the format of its request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// `KEY=value` lines.
    Text,
    /// One JSON object.
    Json,
}

/// A line, or a member of a JSON object.
#[derive(Debug)]
pub(crate) struct Field {
    /// In capitals.
    pub(crate) key: String,
    /// Empty for a bare key.
    pub(crate) value: String,
}

impl Field {
    fn new(key: &str, value: &str) -> Self {
        let key = key.trim().to_uppercase();
        let is_place = key.starts_with("PLACE") && key.replace(['_', '-', ' '], "") == "PLACEFLEET";
        Self {
            key: if is_place { "PLACEFLEET".into() } else { key },
            value: value.into(),
        }
    }
}

impl Format {
    pub(crate) fn of(text: &str) -> Self {
        if text.trim_start().starts_with('{') {
            Self::Json
        } else {
            Self::Text
        }
    }

    /// Only JSON can fail: any line of text is some key.
    pub(crate) fn read(self, text: &str) -> Result<Vec<Field>, serde_json::Error> {
        match self {
            Self::Text => Ok(text.lines().filter_map(read_line).collect()),
            Self::Json => serde_json::from_str(text).map(|Members(fields)| fields),
        }
    }

    /// A value of `None` is a bare key.
    pub(crate) fn write(self, fields: &[(&str, Option<String>)]) -> String {
        let mut text = String::with_capacity(128);
        for (index, (key, value)) in fields.iter().enumerate() {
            let opening = if index == 0 { "{" } else { ", " };
            let _ = match (self, value) {
                (Self::Text, Some(value)) => writeln!(text, "{key}={value}"),
                (Self::Text, None) => writeln!(text, "{key}"),
                (Self::Json, _) => {
                    let value = value.as_deref().map_or(Value::Bool(true), Value::from);
                    write!(text, "{opening}\"{}\": {value}", key.to_lowercase())
                }
            };
        }
        if self == Self::Json {
            text += "}\n";
        }
        text
    }
}

fn read_line(line: &str) -> Option<Field> {
    let line = line.trim();
    // In `"TOKEN"="1"` the outer quotes are not a pair.
    let quoted_key = line
        .split_once('=')
        .is_some_and(|(key, _)| unquote(key) != key.trim());
    let line = if quoted_key {
        line
    } else {
        between_quotes(line).map_or(line, |(inner, _)| inner.trim())
    };
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    (!line.is_empty() && !line.starts_with('#')).then(|| Field::new(unquote(key), unquote(value)))
}

fn between_quotes(text: &str) -> Option<(&str, char)> {
    QUOTES
        .iter()
        .find_map(|&(open, close)| Some((text.strip_prefix(open)?.strip_suffix(close)?, close)))
}

/// The team `"A" y "B"` keeps its quotes.
fn unquote(text: &str) -> &str {
    let text = text.trim();
    between_quotes(text)
        .filter(|&(inner, close)| !inner.contains(close))
        .map_or(text, |(inner, _)| inner.trim())
}

/// A JSON object read member by member, because a map would hide a doubled key.
struct Members(Vec<Field>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            self.0.push(match value {
                // What a struct's unused members turn into.
                Value::Null | Value::Bool(false) => continue,
                Value::Bool(true) => Field::new(&key, ""),
                Value::Number(number) => Field::new(&key, &number.to_string()),
                Value::String(text) => Field::new(&key, text.trim()),
                Value::Array(_) | Value::Object(_) => {
                    return Err(Error::custom(format!(
                        "{} holds a list or an object",
                        crate::quote::quote(&key)
                    )));
                }
            });
        }
        Ok(self)
    }
}
