//! The secret that names a player.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player's secret. It has no `Display`, so that it cannot slip into a log.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token(String);

impl Token {
    /// The token spelled like this.
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    /// Its spelling, for the player that owns it.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// `text` without anything shaped like a token: a UUID, or six digits and more.
pub fn redact(text: &str) -> String {
    redact_with(text, true)
}

/// For a program whose tokens are UUIDs. Its own numbers stay.
pub fn redact_uuids(text: &str) -> String {
    redact_with(text, false)
}

fn redact_with(text: &str, numbers_too: bool) -> String {
    const UUID: &[u8] = b"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    let fits = |(&shape, &byte): (&u8, &u8)| {
        if shape == b'-' {
            byte == b'-'
        } else {
            byte.is_ascii_hexdigit()
        }
    };
    let mut clean = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let digits = if numbers_too {
            rest.bytes().take_while(u8::is_ascii_digit).count()
        } else {
            0
        };
        let is_uuid = rest.len() >= UUID.len() && UUID.iter().zip(rest.as_bytes()).all(fits);
        if is_uuid || digits >= 6 {
            clean.push_str("***");
            rest = &rest[if is_uuid { UUID.len() } else { digits }..];
        } else {
            clean.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    clean
}
