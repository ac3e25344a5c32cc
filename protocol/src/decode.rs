//! From the bytes that any editor saves to plain lines.

use battleship_lang::decode_text;

/// Reads a text in any encoding, and ends every line with LF.
pub fn decode(bytes: &[u8]) -> String {
    let text = decode_text(bytes);
    // C programs write their string's NUL, and `copy con` its Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1a']);
    if !text.contains(['\r', '\u{feff}']) {
        return text.into();
    }
    // Appending to a file can leave a byte-order mark in the middle.
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{feff}', "")
}
