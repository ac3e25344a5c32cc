//! What was done to the copy of a hand-in, so that it works here as it does for its author.

use battleship_lang::{Explain, Lang, tr};
use serde::{Deserialize, Serialize};

/// A repair costs nothing, and never changes what a program does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repair {
    /// This file was made UTF-8.
    Encoding(String),
    /// This script or Makefile had Windows' line ends.
    LineEnds(String),
    Renamed {
        from: String,
        to: String,
    },
    /// An include or an import in `file` was led to the file that it means.
    Reference {
        file: String,
        written: String,
        found: String,
    },
    /// A data file was also put where the program looks for it.
    DataFile {
        written: String,
        found: String,
    },
    /// A call in `file` that only tidies Windows' console was emptied.
    ConsoleCommand {
        file: String,
        command: String,
    },
    /// This header of Windows was replaced by a small one of ours.
    WindowsHeader(String),
    /// The compiler was given these flags, because of this error.
    Flags {
        flags: String,
        error: String,
    },
    /// It was built without optimisation, as a function at this place can end without a `return`.
    MissingReturn(String),
    /// The command of its `bot.toml` names what only its author's build makes.
    Command {
        written: String,
        run: String,
    },
}

impl Repair {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Encoding(_) | Self::LineEnds(_) => "file-converted",
            Self::Renamed { .. } => "file-renamed",
            Self::Reference { .. } => "include-mended",
            Self::DataFile { .. } => "data-file-copied",
            Self::ConsoleCommand { .. } | Self::WindowsHeader(_) => "windows-replaced",
            Self::Flags { .. } => "flags-added",
            Self::MissingReturn(_) => "missing-return",
            Self::Command { .. } => "command-mended",
        }
    }
}

impl Explain for Repair {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Encoding(file) => tr!(lang, "repair-encoding", file),
            Self::LineEnds(file) => tr!(lang, "repair-line-ends", file),
            Self::Renamed { from, to } => tr!(lang, "repair-renamed", from, to),
            Self::Reference {
                file,
                written,
                found,
            } => tr!(lang, "repair-reference", file, written, found),
            Self::DataFile { written, found } => tr!(lang, "repair-data-file", written, found),
            Self::ConsoleCommand { file, command } => {
                tr!(lang, "repair-console-command", file, command)
            }
            Self::WindowsHeader(header) => tr!(lang, "repair-windows-header", header),
            Self::Flags { flags, error } => tr!(lang, "repair-flags", flags, error),
            Self::MissingReturn(place) => tr!(lang, "repair-missing-return", place),
            Self::Command { written, run } => tr!(lang, "repair-command", written, run),
        }
    }
}
