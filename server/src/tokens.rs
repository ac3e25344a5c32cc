//! Making tokens. They come from the system's randomness, never from a game's seed.

use battleship_protocol::Token;
use battleship_protocol::Tokens;
use uuid::Uuid;

/// A token of this `kind` for which `in_use` does not hold.
pub(crate) fn new_token(kind: Tokens, in_use: impl Fn(&Token) -> bool) -> Token {
    const LOWEST: u128 = 100_000;
    const HIGHEST: u128 = i32::MAX as u128;
    loop {
        let random = Uuid::new_v4();
        let token = Token::new(&match kind {
            Tokens::Uuid => random.to_string(),
            Tokens::Numeric => (LOWEST + random.as_u128() % (HIGHEST - LOWEST + 1)).to_string(),
            Tokens::Practice => return Token::new("12930400"),
        });
        if !in_use(&token) {
            return token;
        }
    }
}
