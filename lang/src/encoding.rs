//! From bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A short text fits many encodings. The detector takes a country's domain for a hint.
const LIKELY_COUNTRY: &[u8] = b"es";

/// Reads text in whichever encoding it was saved, without its byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector
        .guess(Some(LIKELY_COUNTRY), Utf8Detection::Allow)
        .decode(bytes)
        .0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_are_read_rightly_from_utf_8_utf_16_and_windows_1252() {
        let names = "España,ESPAÑA,Ñu,José,María,Perú,Málaga,Camión,Pingüinos,Águilas,Óscar,Íñigo,Ángel,¡Vamos!,¿Qué?,\
                     Barça,1º B,“ana”,A–B1–H,Ana\u{a0}Maria,\u{a0}B3,Öl,voilà,Ana’s,São João,5 €,Ana";
        for line in names.split(',').map(|name| format!("HANDSHAKE={name}\r\n")) {
            let marked = format!("\u{feff}{line}");
            for bytes in [
                line.clone().into_bytes(),
                marked.clone().into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                encoding_rs::WINDOWS_1252.encode(&line).0.into(),
            ] {
                assert_eq!(decode_text(&bytes), line, "{bytes:x?}");
            }
        }
    }
}
