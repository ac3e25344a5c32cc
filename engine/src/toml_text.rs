//! Reading the TOML that people write.

use battleship_lang::{Explain, Lang, tr};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '´'];
/// The parser's messages about syntax that `in_plain_words` can translate.
const COMMON_SYNTAX: [&str; 3] = [
    "string values must be quoted",
    "duplicate key",
    "key with no value",
];

/// A mistake in a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineError<Mistake = TomlMistake> {
    line: usize,
    mistake: Mistake,
}

/// Why a file cannot be read. A `String` is the parser's message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TomlMistake {
    /// A Windows path between double quotes.
    Backslash,
    TypographicQuote(char),
    Syntax(String),
    Content(String),
}

impl<Mistake> LineError<Mistake> {
    /// What is wrong, without the number of its line.
    pub fn mistake(&self) -> &Mistake {
        &self.mistake
    }
}

impl<Mistake: Explain> Explain for LineError<Mistake> {
    fn explain(&self, lang: Lang) -> String {
        tr!(lang, "at-line", line = self.line, message = self.mistake)
    }
}

impl Explain for TomlMistake {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Backslash => tr!(lang, "toml-backslash"),
            Self::TypographicQuote(quote) => tr!(lang, "toml-typographic-quote", quote),
            Self::Syntax(message)
                if !COMMON_SYNTAX.iter().any(|start| message.starts_with(start)) =>
            {
                tr!(lang, "toml-syntax", words = in_plain_words(lang, message))
            }
            Self::Syntax(message) | Self::Content(message) => in_plain_words(lang, message),
        }
    }
}

/// The text of a TOML file.
pub struct TomlText(String);

impl TomlText {
    /// Text copied from a web page or a PDF has no-break spaces, which TOML does not allow.
    pub fn new(text: &str) -> Self {
        Self(text.replace('\u{a0}', " "))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LineError> {
        toml::from_str(&self.0).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let message = error.message().into();
            if self.0.parse::<toml::Table>().is_ok() {
                return self.mistake(offset, TomlMistake::Content(message));
            }
            let slip = self
                .0
                .lines()
                .nth(self.line_of(offset) - 1)
                .and_then(typing_slip);
            self.mistake(offset, slip.unwrap_or(TomlMistake::Syntax(message)))
        })
    }

    /// A mistake so many bytes into the text.
    pub fn mistake<Mistake>(&self, offset: usize, mistake: Mistake) -> LineError<Mistake> {
        LineError {
            line: self.line_of(offset),
            mistake,
        }
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self
            .0
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
    }
}

/// The likely cause of a line that is not TOML.
fn typing_slip(line: &str) -> Option<TomlMistake> {
    let line = line.split(" #").next().unwrap_or(line);
    if line
        .split('"')
        .skip(1)
        .step_by(2)
        .any(|quoted| quoted.contains('\\'))
    {
        return Some(TomlMistake::Backslash);
    }
    line.chars()
        .find(|c| TYPOGRAPHIC_QUOTES.contains(c))
        .map(TomlMistake::TypographicQuote)
}

fn in_plain_words(lang: Lang, message: &str) -> String {
    let jargon_and_ours = [
        ("expected u8", tr!(lang, "toml-whole-byte")),
        ("expected u32", tr!(lang, "toml-whole-number")),
        ("expected u64", tr!(lang, "toml-whole-number")),
        ("expected f64", tr!(lang, "toml-number")),
        ("expected a boolean", tr!(lang, "toml-boolean")),
        ("expected a string", tr!(lang, "toml-string")),
        ("expected a sequence", tr!(lang, "toml-list")),
        ("expected a character", tr!(lang, "toml-letter")),
        ("expected struct ", format!("{} ", tr!(lang, "toml-table"))),
        ("expected one of", tr!(lang, "toml-one-of")),
        ("expected literal string", tr!(lang, "toml-example")),
        (
            "string values must be quoted",
            tr!(lang, "toml-needs-quotes"),
        ),
        ("expected", tr!(lang, "toml-expected")),
        ("unknown field", tr!(lang, "toml-unknown-key")),
        ("unknown variant", tr!(lang, "toml-unknown-word")),
        ("missing field", tr!(lang, "toml-missing-key")),
        ("duplicate key", tr!(lang, "toml-doubled-key")),
        ("invalid type", tr!(lang, "toml-wrong-type")),
        ("invalid value", tr!(lang, "toml-wrong-value")),
        ("key with no value", tr!(lang, "toml-no-value")),
        (": string ", format!(": {} ", tr!(lang, "toml-found-text"))),
        (
            ": integer ",
            format!(": {} ", tr!(lang, "toml-found-number")),
        ),
        (
            ": floating point ",
            format!(": {} ", tr!(lang, "toml-found-number")),
        ),
        (": boolean ", ": ".into()),
        (": sequence", format!(": {}", tr!(lang, "toml-found-list"))),
        (": map", format!(": {}", tr!(lang, "toml-found-table"))),
        ("invalid length", tr!(lang, "toml-wrong-length")),
        ("` or `", format!("` {} `", tr!(lang, "toml-or"))),
        (" in `", format!(" {} `", tr!(lang, "toml-in"))),
    ];
    jargon_and_ours
        .iter()
        .fold(message.replace('\n', "; "), |message, (jargon, ours)| {
            message.replace(jargon, ours)
        })
}

/// For `deserialize_with`: reads an enum's word in any letter case, with spaces or underscores for its dashes.
pub fn any_spelling<'de, D: serde::Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    let word: String = Deserialize::deserialize(deserializer)?;
    T::deserialize(serde::de::value::StringDeserializer::new(
        word.trim().to_lowercase().replace([' ', '_'], "-"),
    ))
}
