//! Telling Windows' two old encodings apart. Notepad writes Windows-1252, and cmd.exe's `echo` code page 850.

use encoding_rs::WINDOWS_1252;
use oem_cp::code_table::DECODING_TABLE_CP850;

/// The accented letters of the western languages that use these encodings.
const LETTERS: &str = "áéíóúüñçàèìòùâêîôûãõäëïöåøæß";

/// The reading that looks more like words. Where the bytes do not tell, it is Windows-1252.
pub(crate) fn decode_legacy(bytes: &[u8]) -> String {
    let windows = WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    let console = oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP850);
    if plausibility(&console) > plausibility(&windows) { console } else { windows }
}

fn plausibility(text: &str) -> usize {
    let padded: Vec<char> = format!(" {text} ").chars().collect();
    padded
        .array_windows()
        .filter(|[_, this, _]| !this.is_ascii())
        .map(|&[before, this, after]| fit(before, this, after))
        .sum()
}

/// How well `this` suits its neighbours, from 0 to 2.
fn fit(before: char, this: char, after: char) -> usize {
    let is_a_letter = this.to_lowercase().all(|lower| LETTERS.contains(lower));
    let is_in_a_word = before.is_alphabetic() || after.is_alphabetic();
    let fits = match this {
        '\u{a0}' => return 1,
        'à' => !after.is_alphabetic(),
        _ if is_a_letter && this.is_uppercase() => is_in_a_word && !before.is_lowercase(),
        _ if is_a_letter => is_in_a_word && !after.is_uppercase(),
        '¡' | '¿' | '“' | '‘' | '«' | '£' => !before.is_alphanumeric(),
        '”' | '»' | '…' | '€' | 'ª' | 'º' | '°' => !after.is_alphabetic(),
        _ => "’–—".contains(this),
    };
    2 * usize::from(fits)
}

#[cfg(test)]
mod tests {
    use oem_cp::code_table::ENCODING_TABLE_CP850;

    use super::*;

    #[test]
    fn names_survive_both_encodings() {
        let names = "España,ESPAÑA,Ñu,José,María,Perú,Málaga,Camión,Pingüinos,Águilas,Óscar,Íñigo,Ángel,¡Vamos!,¿Qué?,Barça,1º B";
        for line in names.split(',').map(|name| format!("HANDSHAKE={name}\r\n")) {
            assert_eq!(decode_legacy(&WINDOWS_1252.encode(&line).0), line);
            assert_eq!(
                decode_legacy(&oem_cp::encode_string_checked(&line, &ENCODING_TABLE_CP850).unwrap()),
                line
            );
        }
        for line in [
            "“ana”",
            "A–B1–H",
            "Ana\u{a0}Maria",
            "ATTACK=\u{a0}B3",
            "Öl",
            "voilà",
            "Ana’s",
            "São João",
            "5 €",
        ] {
            assert_eq!(decode_legacy(&WINDOWS_1252.encode(line).0), line);
        }
    }
}
