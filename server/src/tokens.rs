//! Making tokens. They come from the system's randomness, never from a game's seed.

use battleship_protocol::{Dialect, Token};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// What tokens look like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tokens {
    /// A version 4 UUID.
    Uuid,
    /// From 100000 to 2147483647, for clients that keep it in an `int`.
    Numeric,
    /// Always `12930400`, the token in `manual/`.
    #[serde(skip)]
    Practice,
}

impl Tokens {
    /// What the clients of a dialect expect.
    pub fn usual_in(dialect: Dialect) -> Self {
        if dialect.spec().numeric_tokens { Self::Numeric } else { Self::Uuid }
    }

    /// A token for which `in_use` does not hold.
    pub(crate) fn issue(self, in_use: impl Fn(&Token) -> bool) -> Token {
        const LOWEST: u128 = 100_000;
        const HIGHEST: u128 = i32::MAX as u128;
        loop {
            let random = Uuid::new_v4();
            let token = Token::new(&match self {
                Self::Uuid => random.to_string(),
                Self::Numeric => (LOWEST + random.as_u128() % (HIGHEST - LOWEST + 1)).to_string(),
                Self::Practice => return Token::new("12930400"),
            });
            if !in_use(&token) {
                return token;
            }
        }
    }
}
