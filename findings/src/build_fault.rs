//! Why a hand-in gives no program. A fault of the machine is never one of these.

use battleship_engine::LineError;
use battleship_lang::{Explain, Lang, Text, tr};
use serde::{Deserialize, Serialize};

use crate::{StartFault, WindowsOnly};

/// Why a hand-in cannot even be looked at. A number is the limit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HandInFault {
    /// The team has handed in nothing at all.
    Nothing,
    Empty,
    /// A link was handed in to the gradebook, and no file.
    OnlyALink,
    /// A text was typed into the gradebook, and no file handed in.
    OnlyAText,
    /// An archive of this kind, and not a zip.
    OtherArchive(String),
    /// This entry would land outside its folder.
    Escapes(String),
    /// This entry is a link.
    Link(String),
    TooManyFiles(usize),
    TooDeep(usize),
    TooLongAPath(usize),
    TooDeeplyZipped(usize),
    TooLarge(u64),
    /// It is damaged, encrypted or packed in a rare way, in the zip reader's words.
    BadZip(String),
    /// The hand-in cannot be read, for this cause.
    Unreadable(Text),
}

impl Explain for HandInFault {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Nothing => tr!(lang, "marks-no-hand-in"),
            Self::Empty => tr!(lang, "hand-in-empty"),
            Self::OnlyALink => tr!(lang, "hand-in-only-a-link"),
            Self::OnlyAText => tr!(lang, "hand-in-only-a-text"),
            Self::OtherArchive(kind) => tr!(lang, "hand-in-other-archive", kind),
            Self::Escapes(entry) => tr!(lang, "hand-in-escapes", entry = format!("{entry:.200}")),
            Self::Link(entry) => tr!(lang, "hand-in-link", entry = format!("{entry:.200}")),
            Self::TooManyFiles(most) => tr!(lang, "hand-in-too-many-files", most),
            Self::TooDeep(most) => tr!(lang, "hand-in-too-deep", most),
            Self::TooLongAPath(most) => tr!(lang, "hand-in-long-path", most),
            Self::TooDeeplyZipped(most) => tr!(lang, "hand-in-too-deeply-zipped", most),
            Self::TooLarge(bytes) => tr!(lang, "hand-in-too-large", most = bytes >> 20),
            Self::BadZip(cause) => tr!(lang, "hand-in-bad-zip", cause),
            Self::Unreadable(cause) => tr!(lang, "hand-in-unreadable", cause),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuildFault {
    HandIn(HandInFault),
    /// The teacher has left it out, for this reason.
    Excluded(String),
    /// A mistake in its `bot.toml`.
    Settings(LineError),
    /// It has no source in a language that we know. These are its first files.
    NotRecognised(Vec<String>),
    /// Its program is in this Jupyter notebook.
    Notebook(String),
    SeveralEntryPoints(Vec<String>),
    NoEntryPoint,
    /// This compiler or interpreter is not installed.
    MissingTool(String),
    /// This one is installed, and does not start in the sandbox.
    UnusableTool {
        tool: String,
        error: String,
    },
    /// It needs something that this machine lacks, as this line of the log shows.
    MissingDependency(String),
    /// It needs this file of its own, which was not handed in.
    ForgottenFile(String),
    WindowsOnly(WindowsOnly),
    /// A step failed, with this first error.
    Failed(String),
    /// A step's own command could not be started.
    CannotStart(StartFault),
    OverLimits {
        seconds: u64,
        memory_mb: u64,
        disk_mb: u64,
    },
    /// A name or a mode among its files or its products kept them from being copied, in the system's words.
    Uncopyable(Text),
}

impl BuildFault {
    /// Whether there is a program to speak of, which a PDF or a RAR is not.
    pub(crate) fn is_about_a_program(&self) -> bool {
        !matches!(
            self,
            Self::HandIn(_) | Self::NotRecognised(_) | Self::Notebook(_)
        )
    }

    /// Whether a compiler, an interpreter or a build tool could not be used, whatever the program.
    pub fn is_about_a_tool(&self) -> bool {
        matches!(self, Self::MissingTool(_) | Self::UnusableTool { .. })
    }

    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::HandIn(HandInFault::Nothing) => "no-hand-in",
            Self::HandIn(_) => "bad-hand-in",
            Self::Excluded(_) => "excluded",
            Self::Settings(_) => "bad-bot-toml",
            Self::NotRecognised(_) => "not-recognised",
            Self::Notebook(_) => "notebook",
            Self::WindowsOnly(_) => "windows-only",
            Self::SeveralEntryPoints(_) => "several-entry-points",
            Self::NoEntryPoint => "no-entry-point",
            Self::MissingTool(_) | Self::UnusableTool { .. } => "missing-compiler",
            Self::MissingDependency(_) => "missing-dependency",
            Self::ForgottenFile(_) => "missing-file",
            Self::Failed(_) | Self::CannotStart(_) | Self::Uncopyable(_) => "build-failed",
            Self::OverLimits { .. } => "build-over-limits",
        }
    }
}

impl Explain for BuildFault {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::HandIn(fault) => fault.explain(lang),
            Self::Excluded(reason) => tr!(lang, "hand-in-excluded", reason),
            Self::Settings(cause) => tr!(lang, "in-file", file = "bot.toml", cause),
            Self::NotRecognised(names) => {
                tr!(lang, "build-not-recognised", names = names.join(", "))
            }
            Self::Notebook(name) => tr!(lang, "build-notebook", name),
            Self::WindowsOnly(found) => found.explain(lang),
            Self::CannotStart(fault) => tr!(lang, "build-cannot-start", fault),
            Self::SeveralEntryPoints(names) => {
                tr!(
                    lang,
                    "build-several-entry-points",
                    names = names[..names.len().min(8)].join(", ")
                )
            }
            Self::NoEntryPoint => tr!(lang, "build-no-entry-point"),
            Self::MissingTool(tool) => tr!(lang, "build-missing-tool", tool),
            Self::UnusableTool { tool, error } => tr!(lang, "build-unusable-tool", tool, error),
            Self::MissingDependency(line) => {
                tr!(
                    lang,
                    "build-missing-dependency",
                    line = format!("{line:.200}")
                )
            }
            Self::ForgottenFile(file) => {
                tr!(lang, "build-forgotten-file", file = format!("{file:.200}"))
            }
            Self::Failed(error) if error.is_empty() => tr!(lang, "build-failed-silently"),
            Self::Failed(error) => tr!(lang, "build-failed", error),
            Self::OverLimits {
                seconds,
                memory_mb,
                disk_mb,
            } => {
                tr!(
                    lang,
                    "build-over-limits",
                    seconds,
                    memory = memory_mb,
                    disk = disk_mb
                )
            }
            Self::Uncopyable(cause) => tr!(lang, "build-uncopyable", cause),
        }
    }
}
