//! All that there is to tell of a build.

use std::path::Path;

use battleship_lang::{Explain, Lang, Text, tr};
use serde::{Deserialize, Serialize};

use crate::{BuildFault, Finding};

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

impl Explain for Language {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::CMake => tr!(lang, "language-cmake"),
            Self::Make => tr!(lang, "language-make"),
            Self::Cpp => "C++".into(),
            Self::CSharp => "C#".into(),
            Self::C | Self::Python | Self::Java | Self::JavaScript | Self::Rust => {
                format!("{self:?}")
            }
            Self::Executable => tr!(lang, "language-executable"),
            Self::AsInstructed => tr!(lang, "language-as-instructed"),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    /// Starts the program, in its folder. Empty if it did not build.
    pub command: Vec<String>,
    pub fault: Option<BuildFault>,
    /// A tournament folder of format 2 has its builds' stories only in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub worded_story: Vec<Text>,
}

impl BuildReport {
    pub fn refused(fault: BuildFault) -> Self {
        Self {
            fault: Some(fault),
            ..Self::default()
        }
    }

    /// Why it did not build, or what had to be done to build it.
    pub fn findings(&self) -> Vec<Finding> {
        let first_error = |log: &String| {
            log.lines()
                .find(|line| line.contains("error"))
                .unwrap_or_default()
                .into()
        };
        let fault = self.fault.clone().map(Finding::NotBuilt);
        let headers = self
            .needed_headers
            .as_ref()
            .map(first_error)
            .map(Finding::MissingHeader);
        let project = self.bypassed.map(|_| Finding::ProjectFailed);
        [fault, headers, project].into_iter().flatten().collect()
    }

    /// The compiler's words that its author should read.
    pub fn telling_log(&self) -> &str {
        self.needed_headers.as_ref().unwrap_or(&self.log)
    }

    /// What was recognised, and which commands are run, one line each.
    pub fn story(&self, lang: Lang, was_cached: bool) -> Vec<String> {
        let Some(name) = self.bypassed.or(self.language) else {
            return self
                .worded_story
                .iter()
                .map(|line| line.explain(lang))
                .collect();
        };
        let earlier = if was_cached {
            tr!(lang, "build-cached")
        } else {
            String::new()
        };
        let mut lines = vec![tr!(lang, "build-recognised", name, earlier)];
        lines.extend(
            self.steps
                .iter()
                .map(|step| tr!(lang, "build-step", step = command_line(step))),
        );
        if self.fault.is_none() {
            lines.push(tr!(lang, "build-run", run = command_line(&self.command)));
        }
        lines
    }
}

/// A tool's own files are named without their folders, which are nothing to a student.
fn command_line(command: &[String]) -> String {
    let short = |word: &String| match Path::new(word) {
        path if path.is_absolute() => path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        _ if word.contains(' ') => shell_words::quote(word).into(),
        _ => word.clone(),
    };
    command.iter().map(short).collect::<Vec<String>>().join(" ")
}
