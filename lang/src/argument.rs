//! What can stand for a message's variable.

use std::path::{self, Path};
use std::time::Duration;

pub use fluent_bundle::FluentValue;

use crate::{Explain, Lang, tr};

pub trait Argument {
    fn to_value(&self, lang: Lang) -> FluentValue<'static>;
}

impl<T: Explain> Argument for T {
    fn to_value(&self, lang: Lang) -> FluentValue<'static> {
        self.explain(lang).into()
    }
}

impl Argument for Path {
    fn to_value(&self, _: Lang) -> FluentValue<'static> {
        self.display().to_string().into()
    }
}

/// For types that are written alike in every language.
#[macro_export]
macro_rules! argument_as_displayed {
    ($($type:ty),*) => {
        $(impl $crate::Argument for $type {
            fn to_value(&self, _: $crate::Lang) -> $crate::FluentValue<'static> {
                self.to_string().into()
            }
        })*
    };
}

argument_as_displayed!(str, char, path::Display<'_>);

/// A message can choose a plural by these. Fluent rounds a number that has over 15 digits.
macro_rules! argument_as_number {
    ($($type:ty),*) => {
        $(impl Argument for $type {
            fn to_value(&self, _: Lang) -> FluentValue<'static> {
                if *self as f64 > 1e15 { self.to_string().into() } else { (*self).into() }
            }
        })*
    };
}

argument_as_number!(u8, u16, u32, u64, usize, i32);

/// A number, and how many decimals to show.
#[derive(Debug, Clone, Copy)]
pub struct Decimal(pub f64, pub usize);

impl Decimal {
    /// With no more decimals than it needs, up to two.
    pub fn brief(number: f64) -> Self {
        let hundredths = (number * 100.0).round() as u64;
        Self(
            number,
            usize::from(!hundredths.is_multiple_of(10))
                + usize::from(!hundredths.is_multiple_of(100)),
        )
    }
}

impl Explain for Decimal {
    fn explain(&self, lang: Lang) -> String {
        format!("{:.*}", self.1, self.0).replace('.', &tr!(lang, "decimal-mark"))
    }
}

/// In seconds.
impl Explain for Duration {
    fn explain(&self, lang: Lang) -> String {
        format!("{} s", self.as_millis() as f64 / 1000.0).replace('.', &tr!(lang, "decimal-mark"))
    }
}
