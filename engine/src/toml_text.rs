//! Reading the TOML that people write.

use battleship_lang::{Lang, Text, text, tr};
use serde::de::DeserializeOwned;

const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '´'];
/// The parser's words, and ours for them in English and in Spanish.
const PLAIN_WORDS: [(&str, &str, &str); 28] = [
    ("expected u8", "expected a whole number up to 255", "se esperaba un número entero hasta 255"),
    ("expected u32", "expected a whole number", "se esperaba un número entero"),
    ("expected u64", "expected a whole number", "se esperaba un número entero"),
    ("expected a boolean", "expected true or false", "se esperaba true o false"),
    ("expected a string", "expected a text in quotes", "se esperaba un texto entre comillas"),
    ("expected a sequence", "expected a list in brackets", "se esperaba una lista entre corchetes"),
    ("expected a character", "expected one letter in quotes", "se esperaba una letra entre comillas"),
    ("expected struct ", "expected a table: ", "se esperaba una tabla: "),
    ("expected one of", "expected one of", "se esperaba una de"),
    ("expected literal string", "as in name = \"Ana\"", "como en name = \"Ana\""),
    ("string values must be quoted", "a text needs quotes", "un texto necesita comillas"),
    ("expected", "expected", "se esperaba"),
    ("unknown field", "unknown field", "clave desconocida"),
    ("unknown variant", "unknown variant", "opción desconocida"),
    ("missing field", "missing field", "falta la clave"),
    ("duplicate key", "duplicate key", "clave repetida"),
    ("invalid type", "invalid type", "tipo no válido"),
    ("invalid value", "invalid value", "valor no válido"),
    ("key with no value", "key with no value", "clave sin valor"),
    (": string ", ": text ", ": el texto "),
    (": integer ", ": number ", ": el número "),
    (": floating point ", ": number ", ": el número "),
    (": boolean ", ": ", ": "),
    (": sequence", ": a list", ": una lista"),
    (": map", ": a table", ": una tabla"),
    ("invalid length", "invalid length", "longitud no válida"),
    ("` or `", "` or `", "` o `"),
    (" in `", " in `", " en `"),
];
/// The parser has dozens of other messages about syntax. In Spanish, one piece of advice stands for them all.
const TRANSLATED_SYNTAX: [&str; 3] = ["string values must be quoted", "duplicate key", "key with no value"];
const SPANISH_SYNTAX_ADVICE: &str = "no se entiende; escribe clave = valor, una por línea, pon los textos entre comillas y \
                                     cierra las comillas y los corchetes que abras";

/// A mistake in a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct LineError {
    line: usize,
    message: Text,
}

impl LineError {
    /// The line and the mistake, in both languages.
    #[doc(hidden)]
    pub fn text(&self) -> Text {
        Text::from_fn(|lang| {
            let (line, message) = (self.line, self.message.get(lang));
            tr!(lang, "line {line}: {message}", "línea {line}: {message}")
        })
    }
}

/// The text of a TOML file.
pub struct TomlText(String);

impl TomlText {
    /// Text copied from a web page or a PDF has no-break spaces, which TOML does not allow.
    pub fn new(text: &str) -> Self {
        Self(text.replace('\u{a0}', " "))
    }

    /// Reads it as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LineError> {
        toml::from_str(&self.0).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let is_syntax = self.0.parse::<toml::Table>().is_err();
            let slip =
                self.0.lines().nth(self.line_of(offset) - 1).filter(|_| is_syntax).and_then(typing_slip);
            self.mistake(offset, slip.unwrap_or_else(|| in_plain_words(error.message(), is_syntax)))
        })
    }

    /// A mistake so many bytes into it.
    pub fn mistake(&self, offset: usize, message: Text) -> LineError {
        LineError { line: self.line_of(offset), message }
    }

    /// What to say of a Windows path between double quotes.
    pub fn backslash_advice() -> Text {
        text!(
            "between double quotes a backslash begins an escape, like \\b or \\U, so this is not the path that you \
             meant; write / for each \\, or use 'single quotes'",
            "entre comillas dobles, una barra invertida empieza un escape, como \\b o \\U, así que esta no es la \
             ruta que querías; escribe / en lugar de cada \\, o usa 'comillas simples'"
        )
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// The likely cause of a line that is not TOML.
fn typing_slip(line: &str) -> Option<Text> {
    let line = line.split(" #").next().unwrap_or(line);
    if line.split('"').skip(1).step_by(2).any(|quoted| quoted.contains('\\')) {
        return Some(TomlText::backslash_advice());
    }
    let quote = line.chars().find(|c| TYPOGRAPHIC_QUOTES.contains(c))?;
    Some(text!(
        "{quote} is a typographic quote, as a word processor writes them; type a straight \" in its place",
        "{quote} es una comilla tipográfica, de las que pone un procesador de textos; escribe una \" recta en su lugar"
    ))
}

fn in_plain_words(message: &str, is_syntax: bool) -> Text {
    let has_spanish = !is_syntax || TRANSLATED_SYNTAX.iter().any(|start| message.starts_with(start));
    Text::from_fn(|lang| {
        if lang == Lang::Es && !has_spanish {
            return SPANISH_SYNTAX_ADVICE.into();
        }
        let replace = |message: String, &(jargon, en, es): &(&str, &str, &str)| {
            message.replace(jargon, lang.pick(en, es))
        };
        PLAIN_WORDS.iter().fold(message.replace('\n', "; "), replace)
    })
}

/// For `deserialize_with`: reads an enum's word in any letter case, with spaces or underscores for its dashes.
pub fn any_spelling<'de, D: serde::Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    let word: String = serde::Deserialize::deserialize(deserializer)?;
    T::deserialize(serde::de::value::StringDeserializer::new(
        word.trim().to_lowercase().replace([' ', '_'], "-"),
    ))
}
