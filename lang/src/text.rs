//! A text whose reader is not known yet.

use std::fmt;

use crate::Lang;

/// The same words in both languages. As an error, or through `Display`, it is English.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Text {
    /// In English.
    pub en: String,
    /// In Spanish.
    pub es: String,
}

/// `format!` in both languages, which gives a [`Text`].
#[macro_export]
macro_rules! text {
    ($english:literal, $spanish:literal $(,)?) => {
        $crate::Text { en: format!($english), es: format!($spanish) }
    };
}

impl Text {
    /// Calls `word` once for each language.
    pub fn from_fn(word: impl Fn(Lang) -> String) -> Self {
        Self { en: word(Lang::En), es: word(Lang::Es) }
    }

    /// Words that we have in one language only, such as the system's.
    pub fn untranslated(words: impl fmt::Display) -> Self {
        Self::from_fn(|_| words.to_string())
    }

    /// Words an error of the system as the `cause` of one of ours.
    pub fn around(cause: &std::io::Error, word: impl Fn(Lang, &str) -> String) -> Self {
        let cause = Self::from(cause);
        Self::from_fn(|lang| word(lang, cause.get(lang)))
    }

    /// In the reader's language.
    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.es)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.en)
    }
}

impl std::error::Error for Text {}
