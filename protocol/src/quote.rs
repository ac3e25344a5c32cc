//! Showing a player what it wrote.

use battleship_engine::printable;

use crate::redact;

/// A player's own text, fit for a `DETAIL`: short, printable and without a token.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = printable(&redact(text));
    let more = if text.chars().count() > LONGEST {
        "..."
    } else {
        ""
    };
    format!("\"{text:.LONGEST$}{more}\"")
}
