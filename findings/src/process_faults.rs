//! How a process fails to start, is refused something, or dies.

use std::process::ExitStatus;

use battleship_lang::{Explain, Lang, Text, tr};
use serde::{Deserialize, Serialize};

/// Each `String` is a word of the command, as its author wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StartFault {
    NoSuchCommand(String),
    Missing(String),
    /// It may not be run, or is a folder.
    NotExecutable(String),
    /// The script's `#!` line ends in a carriage return.
    WindowsLineEnds(String),
    NoInterpreter {
        script: String,
        interpreter: String,
    },
    /// It is neither a program for this system nor a script with a `#!` line.
    WrongFormat(String),
    /// The system would not start it, and said this.
    Refused(Text),
}

impl Explain for StartFault {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NoSuchCommand(word) if word.contains(' ') => {
                tr!(lang, "start-command-in-one-word", word)
            }
            Self::NoSuchCommand(word) => tr!(lang, "start-no-such-command", word),
            Self::Missing(word) => tr!(lang, "start-file-missing", word),
            Self::NotExecutable(word) => tr!(lang, "start-not-executable", word),
            Self::WindowsLineEnds(word) => tr!(lang, "start-windows-line-ends", word),
            Self::NoInterpreter {
                script,
                interpreter,
            } => {
                tr!(lang, "start-no-interpreter", script, interpreter)
            }
            Self::WrongFormat(word) => tr!(lang, "start-wrong-format", word),
            Self::Refused(cause) => tr!(lang, "start-refused", cause),
        }
    }
}

/// Something that a program asked for, and its sandbox refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BlockedAccess {
    Network,
    /// The system call of this name.
    Call(String),
    /// Code for another processor, such as a 32-bit program.
    ForeignCode,
}

impl Explain for BlockedAccess {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Network => tr!(lang, "finding-network"),
            Self::Call(call) => tr!(lang, "finding-system-call", call),
            Self::ForeignCode => tr!(lang, "finding-foreign-code"),
        }
    }
}

/// How a program ended without success.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crash {
    Code(i32),
    Signal(i32),
    /// Somebody else stopped or killed its supervisor.
    FromOutside,
}

impl From<ExitStatus> for Crash {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(signal);
        }
        status.code().map_or(Self::FromOutside, Self::Code)
    }
}

impl Explain for Crash {
    fn explain(&self, lang: Lang) -> String {
        // Windows tells by an exit code what Unix tells by a signal.
        const BAD_ACCESS: i32 = 0xC000_0005_u32.cast_signed();
        const STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();
        const DIVISION_BY_ZERO: i32 = 0xC000_0094_u32.cast_signed();
        const MISSING_DLL: i32 = 0xC000_0135_u32.cast_signed();
        match *self {
            Self::Signal(11) | Self::Code(BAD_ACCESS | STACK_OVERFLOW) => {
                tr!(lang, "crash-bad-access")
            }
            Self::Signal(8) | Self::Code(DIVISION_BY_ZERO) => tr!(lang, "crash-division-by-zero"),
            Self::Signal(6) => tr!(lang, "crash-abort"),
            Self::Code(MISSING_DLL) => tr!(lang, "crash-missing-dll"),
            Self::Signal(signal) => tr!(lang, "crash-signal", signal),
            Self::Code(code) => tr!(lang, "crash-exit-status", code),
            Self::FromOutside => tr!(lang, "crash-from-outside"),
        }
    }
}
