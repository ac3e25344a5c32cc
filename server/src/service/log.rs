//! Log lines that hold players' text.

use battleship_engine::printable;
use battleship_protocol::redact;

/// Some players name their files after their token. The number of a game, with which a line may begin, is none.
pub(super) fn for_log(line: &str) -> String {
    let rest = line.strip_prefix("game ").map_or(line, |rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
    });
    format!(
        "{}{}",
        &line[..line.len() - rest.len()],
        printable(&redact(rest))
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_token_is_hidden_and_a_games_number_is_not() {
        assert_eq!(
            super::for_log("game 1234567 begins: 7654321 against B"),
            "game 1234567 begins: *** against B"
        );
    }
}
