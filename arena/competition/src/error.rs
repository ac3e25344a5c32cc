//! Why a tournament or a class cannot start or go on.

use std::path::Path;

use battleship_engine::LineError;
use battleship_games::MachineFault;
use battleship_lang::{Explain, Lang, Text, text};
use battleship_store::StoreError;

/// A program's own faults are findings, and never one of these.
#[derive(Debug)]
pub enum Error {
    /// What the teacher has asked for cannot be, for this reason.
    Mistake(Text),
    /// A mistake in a file of settings.
    Setting {
        /// The `cause`, after the file's name and the line.
        in_the_file: Text,
        cause: Text,
    },
    Machine(MachineFault),
}

impl Error {
    pub fn in_file(file: &Path, cause: &dyn Explain) -> Self {
        text!("in-file", file, cause = cause.to_text()).into()
    }

    pub fn in_settings(file: &Path, error: &LineError<impl Explain>) -> Self {
        Self::Setting {
            in_the_file: text!("in-file", file, cause = error.to_text()),
            cause: error.mistake().to_text(),
        }
    }

    /// The `folder` was begun with `what`.
    pub fn needs_update(folder: &Path, what: Text) -> Self {
        text!("tournament-needs-update", folder, what).into()
    }

    pub fn no_tournament(folder: &Path) -> Self {
        text!("tournament-not-there", folder).into()
    }

    pub fn folder_in_use(folder: &Path) -> Self {
        text!("class-folder-in-use", folder).into()
    }
}

impl Explain for Error {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Mistake(mistake)
            | Self::Setting {
                in_the_file: mistake,
                ..
            } => mistake.explain(lang),
            Self::Machine(fault) => fault.explain(lang),
        }
    }
}

impl From<Text> for Error {
    fn from(mistake: Text) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<MachineFault> for Error {
    fn from(fault: MachineFault) -> Self {
        Self::Machine(fault)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Machine(error.into())
    }
}
