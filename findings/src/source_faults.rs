//! Mistakes that can be pointed at in a program's source.

use battleship_lang::{Explain, Lang, tr};
use serde::{Deserialize, Serialize};

/// Something that only Windows has, or that only Visual C++ accepts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowsOnly {
    /// The error that shows it.
    pub line: String,
    /// As code, like `portable`.
    pub used: String,
    /// What to write instead. `None` if a bot can just do without.
    pub portable: Option<String>,
}

impl Explain for WindowsOnly {
    fn explain(&self, lang: Lang) -> String {
        let Self {
            line,
            used,
            portable,
        } = self;
        match portable {
            Some(portable) => tr!(lang, "finding-windows-only", used, portable, line),
            None => tr!(lang, "finding-windows-only-needless", used, line),
        }
    }
}

/// Where a program was when it failed, as its runtime or a build with sanitizers has shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailureSite {
    pub mishap: Mishap,
    /// Like `board.cpp:12`.
    pub place: String,
    /// The places of the calls that led there, the nearest first.
    pub callers: Vec<String>,
}

/// The line of its own source in which a run has failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FailingLine {
    pub file: String,
    /// Lines count from 1.
    pub number: usize,
    /// By which an editor knows whether the line has been changed since.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mishap {
    OutOfRange,
    BadPointer,
    FreedMemory,
    StackOverflow,
    DivisionByZero,
    Abort,
    /// Its time ran out there.
    Hang,
}

impl FailureSite {
    /// The `places` are those in the program's own files, the innermost first. `None` if there are none.
    pub fn of_stack(mishap: Mishap, places: impl Iterator<Item = String>) -> Option<Self> {
        const CALLERS_SHOWN: usize = 2;
        let mut places: Vec<String> = places.collect();
        places.dedup();
        let mut places = places.into_iter();
        Some(Self {
            mishap,
            place: places.next()?,
            callers: places.take(CALLERS_SHOWN).collect(),
        })
    }
}

impl Explain for FailureSite {
    fn explain(&self, lang: Lang) -> String {
        let place = match self.callers.join(", ") {
            callers if callers.is_empty() => self.place.clone(),
            callers => tr!(lang, "failed-at-called-from", place = self.place, callers),
        };
        match self.mishap {
            Mishap::OutOfRange => tr!(lang, "failed-at-out-of-range", place),
            Mishap::BadPointer => tr!(lang, "failed-at-bad-pointer", place),
            Mishap::FreedMemory => tr!(lang, "failed-at-freed-memory", place),
            Mishap::StackOverflow => tr!(lang, "failed-at-stack-overflow", place),
            Mishap::DivisionByZero => tr!(lang, "failed-at-division-by-zero", place),
            Mishap::Abort => tr!(lang, "failed-at-abort", place),
            Mishap::Hang => tr!(lang, "failed-at-hang", place),
        }
    }
}

/// Why a program could not read a file of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DataFault {
    /// The path is on its author's own disk.
    OwnDisk(String),
    /// The file is there, in another letter case or with other slashes.
    OtherSpelling {
        written: String,
        found: String,
    },
    Missing(String),
    /// It is not UTF-8, as this line of the program's output shows.
    Encoding(String),
}

impl Explain for DataFault {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::OwnDisk(path) => tr!(lang, "data-own-disk", path),
            Self::OtherSpelling { written, found } => {
                tr!(lang, "data-other-spelling", written, found)
            }
            Self::Missing(path) => tr!(lang, "data-missing", path),
            Self::Encoding(line) => tr!(lang, "data-encoding", line),
        }
    }
}
