//! Putting errors, findings and remarks into words.

use std::collections::BTreeMap;
use std::{fmt, io};

use crate::{Lang, tr};

/// Data that can be told to a person.
pub trait Explain {
    /// For a fault, its cause and its remedy.
    fn explain(&self, lang: Lang) -> String;

    fn to_text(&self) -> Text {
        Text::from_fn(|lang| self.explain(lang))
    }
}

/// The same words in every language, by its code. As an error, it is English.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Text(BTreeMap<String, String>);

impl Text {
    /// Calls `word` once for each language.
    pub fn from_fn(word: impl Fn(Lang) -> String) -> Self {
        Self(
            Lang::all()
                .map(|lang| (lang.code().into(), word(lang)))
                .collect(),
        )
    }

    /// Words that we have in one language only, such as the system's.
    pub fn untranslated(words: impl fmt::Display) -> Self {
        Self::from_fn(|_| words.to_string())
    }

    /// A text that was stored before `lang` had a catalogue is given in English.
    pub fn get(&self, lang: Lang) -> &str {
        self.0
            .get(lang.code())
            .or(self.0.get(Lang::ENGLISH.code()))
            .map_or("", String::as_str)
    }
}

impl Explain for Text {
    fn explain(&self, lang: Lang) -> String {
        self.get(lang).into()
    }
}

/// A rare error keeps the system's own words in every language, as they are all that says what happened.
impl Explain for io::Error {
    fn explain(&self, lang: Lang) -> String {
        match self
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<Text>())
        {
            Some(text) => text.explain(lang),
            None => tr!(
                lang,
                "system-error",
                kind = format!("{:?}", self.kind()),
                words = self.to_string()
            ),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.get(Lang::ENGLISH))
    }
}

impl std::error::Error for Text {}
