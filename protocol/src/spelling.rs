//! The fixed words of the protocol, each in one table that serves printing and parsing.

use battleship_engine::{Fate, Reason, Reveal, Turns};

/// A type whose values are words on the wire.
pub trait Spelling: Copy + PartialEq + 'static {
    /// Every value and its word.
    const WORDS: &[(Self, &str)];

    fn word(self) -> &'static str {
        Self::WORDS
            .iter()
            .find(|(value, _)| *value == self)
            .map_or("", |(_, word)| word)
    }

    /// The value of a word, in any letter case.
    fn from_word(text: &str) -> Option<Self> {
        Self::WORDS
            .iter()
            .find(|(_, word)| word.eq_ignore_ascii_case(text))
            .map(|&(value, _)| value)
    }
}

impl Spelling for Fate {
    const WORDS: &[(Self, &str)] = &[
        (Self::Win, "WIN"),
        (Self::Loss, "LOSS"),
        (Self::Draw, "DRAW"),
    ];
}

impl Spelling for Reason {
    const WORDS: &[(Self, &str)] = &[
        (Self::Sunk, "SUNK"),
        (Self::LastShot, "LAST SHOT"),
        (Self::ShotLimit, "SHOT LIMIT"),
        (Self::Surrender, "SURRENDER"),
        (Self::Timeout, "TIMEOUT"),
        (Self::Withdrawn, "WITHDRAWN"),
    ];
}

impl Spelling for Turns {
    const WORDS: &[(Self, &str)] = &[
        (Self::HitAgain, "HIT AGAIN"),
        (Self::Alternate, "ALTERNATE"),
        (Self::Free, "FREE"),
    ];
}

impl Spelling for Reveal {
    const WORDS: &[(Self, &str)] = &[
        (Self::Nothing, "NOTHING"),
        (Self::Name, "NAME"),
        (Self::Cells, "CELLS"),
    ];
}

impl Spelling for bool {
    const WORDS: &[(Self, &str)] = &[(true, "YES"), (false, "NO")];
}
