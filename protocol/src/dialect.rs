//! The ways in which servers differ, as a table.

use battleship_engine::{BySide, Side};
use serde::{Deserialize, Serialize};

/// Which server's dialect is spoken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// One mailbox for everybody, and replies named after their requests.
    #[default]
    Standard,
    /// The course's own server: a mailbox for each seat, and numbered replies.
    Seats,
}

/// A dialect's spellings and leniencies.
#[derive(Debug)]
pub struct DialectSpec {
    pub name: &'static str,
    /// The first line of a reply to a placement.
    pub place_header: &'static str,
    /// The rejection of a token in a mailbox where nobody has shaken hands.
    pub no_handshake: &'static str,
    /// The rejection of any other wrong token.
    pub bad_token: &'static str,
    /// Tokens fit a 32-bit `int` unless told otherwise.
    pub numeric_tokens: bool,
    /// Replies are named by [`Dialect::numbered_name`], and a handshake starts the count again.
    pub numbers_replies: bool,
    /// The first shot places any missing ships at random.
    pub places_missing_ships: bool,
    /// A shot off the board or at an old cell is a miss, not a rejection.
    pub wastes_bad_shots: bool,
}

impl Dialect {
    /// Its row of the table.
    pub fn spec(self) -> &'static DialectSpec {
        match self {
            Self::Standard => &DialectSpec {
                name: "standard",
                place_header: "PLACEFLEET",
                no_handshake: "BAD TOKEN",
                bad_token: "BAD TOKEN",
                numeric_tokens: false,
                numbers_replies: false,
                places_missing_ships: false,
                wastes_bad_shots: false,
            },
            Self::Seats => &DialectSpec {
                name: "seats",
                place_header: "PLACEFEET",
                no_handshake: "HANDCHECK MISSED",
                bad_token: "ID DOES NOT MATCH",
                numeric_tokens: true,
                numbers_replies: true,
                places_missing_ships: true,
                wastes_bad_shots: true,
            },
        }
    }

    /// How the names of a seat's replies begin.
    pub fn seat_name(seat: Side) -> &'static str {
        BySide::new("FirstPlayer", "SecondPlayer")[seat]
    }

    /// The NAME of the reply to a seat's `number`th request.
    pub fn numbered_name(seat: Side, number: u64) -> String {
        format!("{}{number}", Self::seat_name(seat))
    }
}
