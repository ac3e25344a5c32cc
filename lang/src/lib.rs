//! The reader's language, for every crate that speaks to a person.
//!
//! Internal to `battleship`.

mod encoding;
mod system_error;
mod text;

use std::str::FromStr;

pub use encoding::decode_text;
pub use text::Text;

/// English or Spanish.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lang {
    /// English.
    En,
    /// Spanish.
    Es,
}

/// `format!` in the reader's language. It takes both texts, so a missing translation does not compile.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $english:literal, $spanish:literal $(,)?) => {
        match $lang {
            $crate::Lang::En => format!($english),
            $crate::Lang::Es => format!($spanish),
        }
    };
}

impl Lang {
    /// Spanish if the system's locale is, and English otherwise.
    pub fn from_locale() -> Self {
        let is_spanish = |locale: String| locale.split(['-', '_']).next() == Some("es");
        if sys_locale::get_locale().is_some_and(is_spanish) { Self::Es } else { Self::En }
    }

    /// `en` or `es`.
    pub fn code(self) -> &'static str {
        self.pick("en", "es")
    }

    /// One of two fixed texts.
    pub fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Self::En => english,
            Self::Es => spanish,
        }
    }
}

impl FromStr for Lang {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, &'static str> {
        [Self::En, Self::Es]
            .into_iter()
            .find(|lang| lang.code().eq_ignore_ascii_case(code))
            .ok_or("choose en or es")
    }
}
