//! Reading the TOML that people write.

use serde::de::DeserializeOwned;

/// A mistake in a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct LineError {
    line: usize,
    message: String,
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
            let mut message = error.message().replace('\n', "; ");
            for (jargon, plain) in [("u8", " up to 255"), ("u32", ""), ("u64", "")] {
                message = message
                    .replace(&format!("expected {jargon}"), &format!("expected a whole number{plain}"));
            }
            self.mistake(error.span().map_or(0, |span| span.start), message)
        })
    }

    /// A mistake so many bytes into it.
    pub fn mistake(&self, offset: usize, message: String) -> LineError {
        LineError { line: 1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count(), message }
    }
}
