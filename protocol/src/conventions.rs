//! What a player expects of its server, beyond the rules.

use serde::{Deserialize, Serialize};

use crate::Dialect;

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
        if dialect.spec().numeric_tokens {
            Self::Numeric
        } else {
            Self::Uuid
        }
    }
}

/// How a program is spoken to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conventions {
    pub dialect: Dialect,
    pub tokens: Tokens,
}

impl Conventions {
    /// Whichever is not chosen is the usual one.
    pub fn chosen(dialect: Option<Dialect>, tokens: Option<Tokens>) -> Self {
        let dialect = dialect.unwrap_or_default();
        Self {
            dialect,
            tokens: tokens.unwrap_or(Tokens::usual_in(dialect)),
        }
    }

    pub fn in_other_dialect(self) -> Self {
        let dialect = if self.dialect == Dialect::Seats {
            Dialect::Standard
        } else {
            Dialect::Seats
        };
        Self::chosen(Some(dialect), None)
    }
}
