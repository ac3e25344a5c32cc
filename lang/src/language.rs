//! The languages, one for each folder of `catalogues`.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use i18n_embed::LanguageLoader;
use i18n_embed::fluent::FluentLanguageLoader;
use i18n_embed::unic_langid::LanguageIdentifier;

#[derive(rust_embed::RustEmbed)]
#[folder = "catalogues"]
struct Catalogues;

/// Each is read when it is first used.
static CATALOGUES: LazyLock<BTreeMap<String, OnceLock<FluentLanguageLoader>>> =
    LazyLock::new(|| {
        let code_of = |path: &str| path.split('/').next().unwrap_or_default().to_owned();
        Catalogues::iter()
            .map(|path| (code_of(&path), OnceLock::new()))
            .collect()
    });

/// A language that has a catalogue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lang(&'static str);

impl Lang {
    pub const ENGLISH: Self = Self("en");
    pub const SPANISH: Self = Self("es");

    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUES.keys().map(|code| Self(code))
    }

    /// The system's language, or else English.
    pub fn from_locale() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        locale
            .split(['-', '_'])
            .next()
            .and_then(Self::of_code)
            .unwrap_or(Self::ENGLISH)
    }

    pub fn of_code(code: &str) -> Option<Self> {
        Self::all().find(|lang| lang.0.eq_ignore_ascii_case(code))
    }

    /// For a message with no variables, whose id is only known as the program runs.
    pub fn message(self, id: &str) -> Option<String> {
        self.catalogue().has(id).then(|| self.catalogue().get(id))
    }

    /// As in `es`.
    pub fn code(self) -> &'static str {
        self.0
    }

    /// For the macros.
    pub fn catalogue(self) -> &'static FluentLanguageLoader {
        CATALOGUES[self.0].get_or_init(|| {
            let loader = FluentLanguageLoader::new("battleship", Self::ENGLISH.identifier());
            loader
                .load_languages(&Catalogues, &[self.identifier()])
                .expect("a test loads every catalogue");
            // Terminals and replies would show the marks that isolate a variable.
            loader.set_use_isolating(false);
            loader
        })
    }

    pub(crate) fn identifier(self) -> LanguageIdentifier {
        self.0.parse().expect("a test loads every catalogue")
    }
}
