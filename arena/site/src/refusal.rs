//! Why a request changed nothing.

use battleship_competition::Error;
use battleship_games::MachineFault;
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_store::StoreError;

#[derive(Debug)]
pub enum Refusal {
    NoSuchThing,
    /// What was asked cannot be, for this reason.
    Mistake(Text),
    /// New settings have a mistake. A form shows only the `cause`.
    Setting {
        in_the_file: Text,
        cause: Text,
    },
    /// Every deadline has passed, and work is taken only if it is handed in as late.
    OnlyLate,
    /// The deadline has passed, or the team is excluded.
    Closed(Text),
    OverALimit(Text),
    /// Its cause is only for the teacher's page, as it may name paths.
    Machine(Text),
}

impl Explain for Refusal {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NoSuchThing => tr!(lang, "site-not-found"),
            Self::Mistake(why) | Self::Closed(why) | Self::OverALimit(why) => why.explain(lang),
            Self::Setting { in_the_file, .. } => in_the_file.explain(lang),
            Self::OnlyLate => tr!(lang, "site-only-late"),
            Self::Machine(_) => tr!(lang, "site-machine-failed"),
        }
    }
}

impl From<Text> for Refusal {
    fn from(mistake: Text) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<MachineFault> for Refusal {
    fn from(fault: MachineFault) -> Self {
        Self::Machine(fault.to_text())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        Self::Machine(error.to_text())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Mistake(mistake) => mistake.into(),
            Error::Setting { in_the_file, cause } => Self::Setting { in_the_file, cause },
            Error::Machine(fault) => fault.into(),
        }
    }
}

/// At a terminal, the teacher is told the cause too.
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Machine(cause) => cause.into(),
            other => other.to_text().into(),
        }
    }
}
