//! All that a person reads. `catalogues/` has a folder for each language, and [`tr!`] words one of its messages.
//!
//! A crate that uses the macros needs an `i18n.toml`, by which the build checks each message and its variables.
//!
//! Internal to `battleship`.

mod argument;
mod encoding;
mod language;
mod template;
mod text;

pub use argument::{Argument, Decimal, FluentValue};
pub use encoding::decode_text;
pub use i18n_embed_fl::fl;
pub use language::Lang;
pub use template::Piece;
pub use text::{Explain, Text};

/// A message in the reader's language: `tr!(lang, "games-title", id, began = date(started))`.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports, reason = "some messages have no variable")]
        use $crate::Argument as _;
        let lang: $crate::Lang = $lang;
        $crate::fl!(lang.catalogue(), $id $(, $name = $crate::value_of!($name $(= $value)?).to_value(lang))*)
    }};
}

/// A message and a line end.
#[macro_export]
macro_rules! trln {
    ($($message:tt)*) => {
        $crate::tr!($($message)*) + "\n"
    };
}

/// A message whose reader is not known yet, as a [`Text`].
#[macro_export]
macro_rules! text {
    ($($message:tt)*) => {
        $crate::Text::from_fn(|lang| $crate::tr!(lang, $($message)*))
    };
}

/// In a message's variables, `name` is short for `name = name`.
#[macro_export]
macro_rules! value_of {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}
