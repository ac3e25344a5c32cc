//! From the bytes that any editor saves to plain text.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a byte-order mark, or else Windows-1252, and ends every line with LF.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // C programs write their string's NUL, and `copy con` its Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1a']);
    if !text.contains(['\r', '\u{feff}']) {
        return text.into();
    }
    // Appending to a file can leave a byte-order mark in the middle.
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}
