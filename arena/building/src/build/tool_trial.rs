//! Whether a compiler or an interpreter starts in the sandbox at all. A version manager's shim or a snap may not.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use battleship_files::ScratchFolder;
use battleship_findings::BuildFault;
use battleship_lang::{Explain, Lang};
use battleship_running::{Home, Host, Program};

use super::errors::first_error;
use super::project::Project;
use super::recipe::words;
use super::sources::Family;
use super::step::StepRunner;
use super::toolchain::{RustToolchain, TOOLS, Toolchains};

/// These come with one of the [`TOOLS`], but may each be a shim of their own.
const COMPANIONS: [&str; 3] = ["java", "cargo", "python"];
const TIME_TO_START: Duration = Duration::from_secs(30);

pub(super) struct ToolTrial<'a> {
    pub(super) host: &'a Arc<Host>,
    pub(super) readable: &'a [PathBuf],
    pub(super) toolchains: &'a Toolchains,
    pub(super) rust: &'a OnceLock<Option<RustToolchain>>,
    /// One that has failed is tried again, as the teacher may have mended it.
    pub(super) passed: &'a Mutex<HashSet<&'static str>>,
}

impl ToolTrial<'_> {
    /// The fault of the first tool that these `words` name, and that is installed and does not start.
    pub(super) fn unusable_among<'w>(
        &self,
        words: impl Iterator<Item = &'w str>,
    ) -> io::Result<Option<BuildFault>> {
        let named: HashSet<_> = words
            .flat_map(|word| word.split([' ', ':']))
            .filter_map(|word| Path::new(word).file_name()?.to_str())
            .collect();
        for tool in TOOLS
            .into_iter()
            .chain(COMPANIONS)
            .filter(|tool| named.contains(tool))
        {
            if let Err(fault @ BuildFault::UnusableTool { .. }) = self.start(tool)? {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }

    /// Has it print its version in an empty folder, so that no hand-in can be why it fails. The outer error is ours.
    pub(super) fn start(&self, tool: &'static str) -> io::Result<Result<(), BuildFault>> {
        let passed = || self.passed.lock().expect("a panic ends the process");
        if passed().contains(tool) {
            return Ok(Ok(()));
        }
        let empty = ScratchFolder::new()?;
        let runner = StepRunner {
            project: &Project::new(empty.path(), BTreeSet::new(), None),
            installed: self.host.install(Program {
                command: Vec::new(),
                home: Home::Own(empty.path().into()),
                readable: self.readable.into(),
                is_trusted: false,
            }),
            toolchains: self.toolchains,
            rust: self.rust,
            time_limit: TIME_TO_START,
        };
        let question = match tool {
            "java" | "javac" => "-version",
            // Its version is that of the SDK, which a finished program does not need.
            "dotnet" => "--list-runtimes",
            _ => "--version",
        };
        let workspace = runner.installed.take_workspace("build")?;
        let mut log = String::new();
        let error = match runner.run(&words([tool, question]), &workspace, &mut log)? {
            Ok(()) => {
                passed().insert(tool);
                return Ok(Ok(()));
            }
            Err(missing @ BuildFault::MissingTool(_)) => return Ok(Err(missing)),
            Err(BuildFault::CannotStart(fault)) => fault.explain(Lang::ENGLISH),
            Err(_) => first_error(&log),
        };
        Ok(Err(BuildFault::UnusableTool {
            tool: tool.into(),
            error,
        }))
    }
}

/// Those that build and run a lone source of this name.
pub(super) fn tools_for(source_name: &str) -> &'static [&'static str] {
    match Family::of(source_name) {
        Some(Family::Native) if source_name.ends_with(".c") => &["gcc"],
        Some(Family::Native) => &["g++"],
        Some(Family::Java) => &["javac", "java"],
        Some(Family::CSharp) => &["dotnet"],
        Some(Family::Rust) => &["rustc"],
        Some(Family::Python) => &["python3"],
        Some(Family::JavaScript) => &["node"],
        None => &[],
    }
}
