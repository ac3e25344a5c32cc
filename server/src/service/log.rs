//! Log lines that hold players' text.

use battleship_engine::printable;
use battleship_protocol::redact;

/// Some players name their files after their token.
pub(super) fn for_log(line: &str) -> String {
    printable(&redact(line))
}
