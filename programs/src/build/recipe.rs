//! A way to build a program, and what came of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Where builds put what they make, inside the copy.
pub(super) const OUTPUT: &str = ".build";

pub(super) type Words = Vec<String>;

pub(super) fn words<const N: usize>(words: [&str; N]) -> Words {
    words.map(String::from).into()
}

/// What a hand-in was recognised as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    CMake,
    Make,
    Cpp,
    C,
    Python,
    Java,
    JavaScript,
    CSharp,
    Rust,
    /// It is ready to run.
    Executable,
    /// Its author has said how to build it and run it.
    AsInstructed,
}

/// What a hand-in's author says about it.
#[derive(Debug, Clone, Default)]
pub struct Instructions {
    /// Builds it.
    pub build: Option<Vec<String>>,
    /// Starts it.
    pub command: Option<Vec<String>>,
}

#[derive(Debug, Clone)]
pub(super) struct Recipe {
    pub(super) language: Language,
    /// Written into the output folder first: names and contents.
    pub(super) helper_files: Vec<(&'static str, String)>,
    /// A source file that is first copied under another name.
    pub(super) renamed: Option<(String, String)>,
    pub(super) steps: Vec<Words>,
    /// `None` for whichever executable the steps make.
    pub(super) command: Option<Words>,
    /// It includes the common standard headers in every source file.
    pub(super) adds_headers: bool,
}

impl Recipe {
    pub(super) fn new(language: Language, steps: Vec<Words>, command: Option<Words>) -> Self {
        Self { language, helper_files: Vec::new(), renamed: None, steps, command, adds_headers: false }
    }
}

/// Why there is no program.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BuildFault {
    /// It has no source in a language that we know.
    NotRecognised,
    /// Each of these could be the program.
    SeveralEntryPoints(Vec<String>),
    /// It has source in this language, and nothing that starts.
    NoEntryPoint,
    /// This compiler or interpreter is not installed.
    MissingTool(String),
    /// It needs something that this machine lacks, as this line of the log shows.
    MissingDependency(String),
    /// A step failed, and the log says why.
    Failed,
    /// A step used too much time, memory, disk or output.
    OverLimits,
    /// Our own folders failed, in the system's words.
    MachineFault(battleship_lang::Text),
    /// A name or a mode among its files or its products kept them from being copied, in these words.
    Uncopyable(battleship_lang::Text),
}

/// All that there is to tell of a build.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct BuildReport {
    /// `None` if it was not recognised.
    pub language: Option<Language>,
    /// The commands that were run, in all attempts.
    pub steps: Vec<Vec<String>>,
    /// How the failing step's output began, or else the last step's.
    pub log: String,
    /// How the first attempt's output began, if it built only with the common standard headers included.
    pub needed_headers: Option<String>,
    /// The tool whose project failed, if its sources were then built without it.
    pub bypassed: Option<Language>,
    /// Starts it, in its folder. Empty if it did not build.
    pub command: Vec<String>,
    /// The folder with its files and what was made of them.
    #[serde(skip)]
    pub folder: PathBuf,
    /// Whether an earlier run built it.
    #[serde(skip)]
    pub was_cached: bool,
    /// Why it did not build.
    #[serde(skip)]
    pub fault: Option<BuildFault>,
}
