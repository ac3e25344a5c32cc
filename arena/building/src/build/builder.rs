//! Building a hand-in, unless it has been built before.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use battleship_files::ScratchFolder;
use battleship_findings::{BuildFault, BuildReport};
use battleship_lang::{Explain, Text};
use battleship_running::{Home, Host, HostOptions, Program, WantedGuard};

use super::attempts::Attempts;
use super::cache::{Built, Cache};
use super::csharp::has_an_sdk;
use super::limits::BUILD_LIMITS;
use super::portable::make_portable;
use super::products::{copy_file, copy_products};
use super::project::Project;
use super::recipe::{BuildPurpose, Instructions};
use super::recognise::recognise;
use super::step::StepRunner;
use super::tool_trial::{ToolTrial, tools_for};
use super::toolchain::{RustToolchain, Toolchains};
use crate::HandIn;
use crate::hand_in::Unusable;

/// Raised whenever a hand-in would be built in another way, so that no earlier build is taken for the new one.
const RECIPES_VERSION: u32 = 4;

/// Builds hand-ins, side by side if it is shared between threads.
pub struct Builder {
    host: Arc<Host>,
    cache: Cache,
    readable: Vec<PathBuf>,
    toolchains: Toolchains,
    rust: OnceLock<Option<RustToolchain>>,
    working_tools: Mutex<HashSet<&'static str>>,
}

impl Builder {
    /// Keeps up to `most_builds` in `cache`. Builds may read `readable` and the compilers, and never the `secrets`.
    pub fn new(
        cache: PathBuf,
        most_builds: usize,
        guard: WantedGuard,
        readable: Vec<PathBuf>,
        secrets: Vec<PathBuf>,
    ) -> io::Result<Self> {
        let host = Host::new(HostOptions {
            may_use_ram_disk: false,
            guard,
            quota: BUILD_LIMITS.disk,
            memory_mb: BUILD_LIMITS.memory_mb,
            secrets,
            leave_out: |_, _| false,
        })?;
        Ok(Self {
            host,
            cache: Cache {
                folder: cache,
                most_builds,
            },
            readable,
            toolchains: Toolchains::discover(),
            rust: OnceLock::new(),
            working_tools: Mutex::default(),
        })
    }

    /// Whether the tools that a lone source of this name needs are installed, and start in the sandbox.
    pub fn has_tools_for(&self, source_name: &str) -> io::Result<bool> {
        for &tool in tools_for(source_name) {
            if self.tool_trial().start(tool)?.is_err() || (tool == "dotnet" && !has_an_sdk()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn tool_trial(&self) -> ToolTrial<'_> {
        ToolTrial {
            host: &self.host,
            readable: &self.readable,
            toolchains: &self.toolchains,
            rust: &self.rust,
            passed: &self.working_tools,
        }
    }

    /// Builds it, unless files with this `fingerprint` have been built before. The error is a fault of the machine.
    pub fn build(
        &self,
        hand_in: &HandIn,
        fingerprint: &str,
        instructions: &Instructions,
        purpose: BuildPurpose,
    ) -> Result<Built, Text> {
        let inputs = format!(
            "{fingerprint} {:?} {instructions:?} {purpose:?} {RECIPES_VERSION} {}",
            hand_in.entry, self.toolchains.identity
        );
        let key = &blake3::hash(inputs.as_bytes()).to_hex()[..32];
        if let Some(built) = self.cache.find(key) {
            return Ok(Built {
                was_cached: true,
                ..built
            });
        }
        let scratch = ScratchFolder::new().map_err(|error| error.to_text())?;
        let mut report = BuildReport::default();
        let mut attempt = || {
            let mut project = make_portable(&hand_in.verified_copy(fingerprint, scratch.path())?)?;
            self.build_project(&mut project, instructions, purpose, key, &mut report)
        };
        match attempt() {
            Ok(Some(built)) => return Ok(built),
            Ok(None) => {}
            Err(Unusable::HandIn(fault)) => report.fault = Some(fault),
            Err(Unusable::Machine(cause)) => return Err(cause),
        }
        Ok(Built {
            report,
            folder: None,
            was_cached: false,
        })
    }

    /// `None` if no recipe works, which the `report` then explains.
    fn build_project(
        &self,
        project: &mut Project,
        instructions: &Instructions,
        purpose: BuildPurpose,
        key: &str,
        report: &mut BuildReport,
    ) -> Result<Option<Built>, Unusable<BuildFault>> {
        let of_the_machine = Unusable::<BuildFault>::machine;
        let recognised = recognise(project, instructions, purpose)?;
        report.repairs = project.repairs.clone();
        report.own_disk_path = recognised.own_disk_path;
        let installed = self.host.install(Program {
            command: Vec::new(),
            home: Home::Own(project.root().into()),
            readable: self.readable.clone(),
            is_trusted: false,
        });
        let attempts = Attempts {
            runner: StepRunner {
                project,
                installed,
                toolchains: &self.toolchains,
                rust: &self.rust,
                time_limit: BUILD_LIMITS.time,
            },
            tool_trial: self.tool_trial(),
            purpose,
            own_command: instructions.command.as_ref(),
        };
        let Some(workspace) = attempts
            .try_in_turn(&recognised.recipes, report)
            .map_err(of_the_machine)?
        else {
            return Ok(None);
        };
        let fill = |folder: &Path| {
            for name in &project.names {
                copy_file(&project.path_of(name), &folder.join(name))?;
            }
            copy_products(&workspace, folder)
        };
        Ok(Some(
            self.cache
                .add(key, report, fill)
                .map_err(of_the_machine)??,
        ))
    }
}
