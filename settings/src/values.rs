//! Single values, in the ways that people type them.

use std::ops::Range;
use std::time::Duration;

use battleship_lang::{Text, text};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use toml::{Spanned, Value};

const LONGEST_TIME: Duration = Duration::from_secs(86_400);

/// Where a mistake is, and what it is.
pub type Mistake = (Range<usize>, Text);

/// A list of texts, or one text by itself.
pub struct OneOrMore(pub Vec<String>);

impl<'de> Deserialize<'de> for OneOrMore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(one) => Ok(Self(vec![one])),
            list => Vec::deserialize(list).map(Self).map_err(D::Error::custom),
        }
    }
}

/// The value of an optional key, if `read` accepts it.
pub fn optional<T, U>(
    key: &Option<Spanned<T>>,
    read: impl FnOnce(&T) -> Result<U, Text>,
) -> Result<Option<U>, Mistake> {
    key.as_ref()
        .map(|key| read(key.get_ref()).map_err(|message| (key.span(), message)))
        .transpose()
}

pub fn within(key: &str, low: u64, high: u64) -> impl Fn(&u64) -> Result<u64, Text> {
    move |&number| {
        if (low..=high).contains(&number) {
            Ok(number)
        } else {
            Err(text!("setting-out-of-range", key, low, high))
        }
    }
}

pub fn time_limit(key: &str) -> impl Fn(&Value) -> Result<Duration, Text> {
    move |value| {
        let time = parse_time(
            &value
                .as_str()
                .map_or_else(|| value.to_string(), String::from),
        );
        time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME)
            .ok_or_else(|| text!("setting-bad-time", key))
    }
}

/// A time with its unit, or a number of seconds. A decimal comma is as good as a point.
pub fn parse_time(text: &str) -> Option<Duration> {
    let text = text.trim().replace(',', ".");
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text)
            .or_else(|_| humantime::parse_duration(&text.to_lowercase()))
            .ok(),
    }
}
