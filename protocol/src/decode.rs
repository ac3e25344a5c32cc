//! From the bytes that any editor saves to plain text.

use encoding_rs::Encoding;

use crate::code_page::decode_legacy;

/// Reads UTF-8, UTF-16 with a byte-order mark, or else Windows-1252 or code page 850, and ends every line with LF.
pub fn decode(bytes: &[u8]) -> String {
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => str::from_utf8(bytes).map_or_else(|_| decode_legacy(bytes).into(), Into::into),
    };
    // C programs write their string's NUL, and `copy con` its Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1a']);
    if !text.contains(['\r', '\u{feff}']) {
        return text.into();
    }
    // Appending to a file can leave a byte-order mark in the middle.
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}
