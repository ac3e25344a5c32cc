//! All that there is to tell of a build.

use std::path::Path;

use battleship_lang::{Explain, Lang, Text, tr};
use serde::{Deserialize, Serialize};

use crate::{BuildFault, DataFault, Finding, Repair};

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
    /// C#, with its `.csproj`.
    DotNet,
    Rust,
    /// It is ready to run.
    Executable,
    /// Its author has said how to build it and run it.
    AsInstructed,
}

impl Language {
    /// The languages that a teacher can allow.
    pub const NAMED: [Self; 7] = [
        Self::Python,
        Self::Cpp,
        Self::C,
        Self::Java,
        Self::JavaScript,
        Self::CSharp,
        Self::Rust,
    ];

    /// One of the [`NAMED`](Self::NAMED), as people spell it.
    pub fn called(name: &str) -> Option<Self> {
        let name = match &*name.trim().to_lowercase() {
            "cpp" => "c++".into(),
            "csharp" => "c#".into(),
            "js" | "node" => "javascript".into(),
            other => other.to_owned(),
        };
        Self::NAMED
            .into_iter()
            .find(|language| language.explain(Lang::ENGLISH).to_lowercase() == name)
    }

    /// With none, all are allowed. A project counts as the languages that it builds.
    pub fn is_among(self, allowed: &[Self]) -> bool {
        let counts_as = match self {
            Self::CMake | Self::Make => &[Self::Cpp, Self::C][..],
            Self::DotNet => &[Self::CSharp],
            _ => &[self],
        };
        allowed.is_empty() || counts_as.iter().any(|language| allowed.contains(language))
    }
}

impl Explain for Language {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::CMake => tr!(lang, "language-cmake"),
            Self::Make => tr!(lang, "language-make"),
            Self::Cpp => "C++".into(),
            Self::CSharp => "C#".into(),
            Self::DotNet => tr!(lang, "language-dotnet"),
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
    /// Why its sources failed too, without their project, if that is another fault.
    pub fallback: Option<BuildFault>,
    pub repairs: Vec<Repair>,
    /// Those of the compiler that could explain a crash or a hang.
    pub warnings: Vec<String>,
    /// A path in its source that leads to its author's own disk.
    pub own_disk_path: Option<String>,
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
        let faults = [
            self.fault.clone().map(Finding::NotBuilt),
            self.fallback.clone().map(Finding::FallbackFailed),
        ];
        let headers = self
            .needed_headers
            .as_ref()
            .map(first_error)
            .map(Finding::MissingHeader);
        let project = self.bypassed.map(|_| Finding::ProjectFailed);
        let repairs = self.repairs.iter().cloned().map(Finding::Repaired);
        faults
            .into_iter()
            .chain([headers, project])
            .flatten()
            .chain(repairs)
            .collect()
    }

    /// What the build has shown that may explain a forfeit, whose `findings` name no cause.
    pub fn suspicions(&self, findings: &[Finding]) -> Vec<Finding> {
        if !findings.first().is_some_and(Finding::leaves_the_cause_open) {
            return Vec::new();
        }
        let path = self
            .own_disk_path
            .clone()
            .map(|path| Finding::DataFile(DataFault::OwnDisk(path)));
        path.into_iter()
            .chain(self.warnings.iter().cloned().map(Finding::CompilerWarning))
            .collect()
    }

    /// Its own findings with those of its `games`. After a forfeit, the cause of that comes first.
    pub fn findings_with(&self, games: &[Finding], has_forfeited: bool) -> Vec<Finding> {
        if has_forfeited {
            [&self.suspicions(games), games, &self.findings()].concat()
        } else {
            [&self.findings(), games].concat()
        }
    }

    /// The compiler's words that its author should read, if any.
    pub fn telling_log(&self) -> &str {
        self.needed_headers
            .as_ref()
            .filter(|_| self.bypassed.is_none())
            .unwrap_or(&self.log)
    }

    /// Whether its [log](Self::telling_log) holds errors.
    pub fn has_errors(&self) -> bool {
        self.fault.is_some() || self.bypassed.is_some() || self.needed_headers.is_some()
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
pub fn command_line(command: &[String]) -> String {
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

/// Build tools print much before anything goes wrong. Python names the error last, after the lines that show it.
pub fn first_telling_line(log: &str) -> usize {
    let first_error = log
        .lines()
        .position(|line| line.to_lowercase().contains("error"));
    first_error.unwrap_or(0).saturating_sub(3)
}
