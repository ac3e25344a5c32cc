//! Running recipes, in a copy of the hand-in and within limits.

use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, io};

use battleship_files::ScratchFolder;
use battleship_findings::{BuildFault, BuildReport, StartFault};
use battleship_lang::{Explain, Text};

use super::cache::{Built, Cache};
use super::native::{COPY, may_lack_a_header};
use super::recipe::{Instructions, OUTPUT, Recipe, Words};
use super::recognise::recognise;
use super::toolchain::{RustToolchain, Toolchains};
use crate::hand_in::{Unusable, is_executable_file, make_runnable};
use crate::host::Tooling;
use crate::pattern::pattern;
use crate::start_fault::may_run;
use crate::{
    End, HandIn, Home, Host, HostOptions, Installed, Program, Usage, WantedGuard, Workspace,
    is_clutter_name,
};

/// What each step of a build may use.
pub struct BuildLimits {
    /// Less its waits for a core.
    pub time: Duration,
    /// For all its processes.
    pub memory_mb: u64,
    /// For what it writes.
    pub disk: Usage,
}

/// Far more than a student's project needs.
pub const BUILD_LIMITS: BuildLimits = BuildLimits {
    time: Duration::from_secs(180),
    memory_mb: 2048,
    disk: Usage {
        entries: 50_000,
        bytes: 1 << 30,
    },
};
const INSPECT_EVERY: Duration = Duration::from_millis(500);
/// How compilers and build tools say that a library is not there.
const MISSING_DEPENDENCY: &str = r"(?m)^.*(fatal error: .*(No such file|not found)|cannot find -l|Could not find a package|Could NOT find|Could not resolve host|no matching package|offline mode|package \S+ does not exist|error CS0246.*using directive).*$";
/// A linker removes what it could not finish, so afterwards the disk may have some room again.
const FULL_DISK: &str = "No space left on device|Disk quota exceeded|not enough space on the disk";
/// Folders of a build's intermediate files.
const INTERMEDIATE: [&str; 5] = ["deps", "build", "incremental", ".fingerprint", "_deps"];

/// Builds hand-ins, side by side if it is shared between threads.
pub struct Builder {
    host: Arc<Host>,
    cache: Cache,
    readable: Vec<PathBuf>,
    toolchains: Toolchains,
    rust: OnceLock<Option<RustToolchain>>,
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
        })
    }

    /// Builds it, unless files with this `fingerprint` have been built before. The error is a fault of the machine.
    pub fn build(
        &self,
        hand_in: &HandIn,
        fingerprint: &str,
        instructions: &Instructions,
    ) -> Result<Built, Text> {
        let inputs = format!(
            "{fingerprint} {:?} {} {}",
            hand_in.entry,
            env!("CARGO_PKG_VERSION"),
            self.toolchains.identity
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
            let hand_in = hand_in.verified_copy(fingerprint, scratch.path())?;
            let recipes = recognise(&hand_in, instructions)?;
            self.try_recipes(&hand_in, &recipes, key, &mut report)
        };
        match attempt() {
            Ok(built) => Ok(built),
            Err(Unusable::HandIn(fault)) => Ok(Built {
                report: BuildReport {
                    fault: Some(fault),
                    ..report
                },
                folder: None,
                was_cached: false,
            }),
            Err(Unusable::Machine(cause)) => Err(cause),
        }
    }

    /// If none works, the fault and the log are those of the first language's last attempt.
    fn try_recipes(
        &self,
        hand_in: &HandIn,
        recipes: &[Recipe],
        key: &str,
        report: &mut BuildReport,
    ) -> Result<Built, Unusable<BuildFault>> {
        let of_the_machine = Unusable::<BuildFault>::machine;
        let clean_copy = ScratchFolder::new().map_err(of_the_machine)?;
        let home = Home::Own(clean_copy.path().into());
        hand_in.copy_to(home.path())?;
        let installed = self.host.install(Program {
            command: Vec::new(),
            home,
            readable: self.readable.clone(),
            is_trusted: false,
        });

        let mut fault = BuildFault::NotRecognised;
        let mut last_log = String::new();
        for recipe in recipes {
            if recipe.adds_headers && !may_lack_a_header(&last_log) {
                continue;
            }
            let is_first_language =
                *report.language.get_or_insert(recipe.language) == recipe.language;
            let workspace = installed.take_workspace("build").map_err(of_the_machine)?;
            let earlier_log = std::mem::take(&mut last_log);
            report.steps.extend(
                recipe
                    .steps
                    .iter()
                    .map(|step| step.iter().map(|word| word.replace(COPY, ".")).collect()),
            );
            match self.follow(recipe, &installed, &workspace, &mut last_log)? {
                Ok(command) => {
                    report.needed_headers = recipe.adds_headers.then_some(earlier_log);
                    report.bypassed = report
                        .language
                        .replace(recipe.language)
                        .filter(|_| !is_first_language);
                    report.command = command;
                    if is_first_language {
                        report.log = last_log;
                    }
                    let fill = |folder: &Path| {
                        hand_in
                            .copy_to(folder)
                            .and_then(|()| copy_products(&workspace, folder))
                    };
                    return Ok(self
                        .cache
                        .add(key, report, fill)
                        .map_err(of_the_machine)??);
                }
                Err(fault @ BuildFault::OverLimits { .. }) => return Err(fault.into()),
                // Without its build tool, the compiler's own errors say more.
                Err(new) if is_first_language || matches!(fault, BuildFault::MissingTool(_)) => {
                    (fault, report.log) = (new, last_log.clone())
                }
                Err(_) => {}
            }
        }
        Err(fault.into())
    }

    /// Returns the command that starts the program. The outer error is ours, and the inner one the hand-in's.
    fn follow(
        &self,
        recipe: &Recipe,
        installed: &Installed,
        workspace: &Workspace,
        log: &mut String,
    ) -> io::Result<Result<Words, BuildFault>> {
        let copy = workspace.working();
        let output = workspace.working().join(OUTPUT);
        fs::create_dir_all(&output)?;
        for (name, text) in &recipe.helper_files {
            fs::write(output.join(name), text)?;
        }
        if let Some((source, new_name)) = &recipe.renamed {
            fs::rename(copy.join(source), copy.join(new_name))?;
        }
        for step in &recipe.steps {
            if let Err(fault) = self.run_step(step, installed, workspace, log)? {
                return Ok(Err(fault));
            }
        }
        Ok(recipe
            .command
            .clone()
            .map_or_else(|| new_executable(workspace), Ok))
    }

    fn run_step(
        &self,
        step: &Words,
        installed: &Installed,
        workspace: &Workspace,
        log: &mut String,
    ) -> io::Result<Result<(), BuildFault>> {
        let copy = workspace
            .location
            .as_seen(workspace.working())
            .to_string_lossy()
            .replace('\\', "/");
        let mut command: Words = step.iter().map(|word| word.replace(COPY, &copy)).collect();
        let mut tooling = Tooling {
            readable: self.toolchains.readable.clone(),
            environment: self.toolchains.environment.clone(),
        };
        if let Some(tool) = command
            .first_mut()
            .filter(|tool| ["cargo", "rustc"].contains(&tool.as_str()))
            && let Some(rust) = self.rust.get_or_init(RustToolchain::discover)
        {
            *tool = rust.tool(tool);
            rust.add_to(&mut tooling.readable, &mut tooling.environment);
        }
        let (wake, woken) = channel();
        let launched =
            installed.launch_tool(workspace, command, tooling, move || _ = wake.send(()))?;
        let mut supervisor = match launched {
            Ok(supervisor) => supervisor,
            Err(StartFault::NoSuchCommand(tool)) => return Ok(Err(BuildFault::MissingTool(tool))),
            Err(fault) => {
                *log = format!("{fault:?}");
                return Ok(Err(BuildFault::Failed));
            }
        };
        let began = Instant::now();
        while woken.recv_timeout(INSPECT_EVERY).is_err() && !supervisor.has_ended() {
            if began.elapsed() > BUILD_LIMITS.time + supervisor.excused_time()
                || workspace.exceeds(BUILD_LIMITS.disk)
            {
                break;
            }
        }
        let exit = supervisor.finish();
        *log = workspace.shorten_paths(&exit.first_output);
        Ok(match (exit.end, pattern(MISSING_DEPENDENCY).find(log)) {
            (End::NoSandbox(cause), _) => return Err(io::Error::other(cause)),
            (End::Failed(_), _)
                if let Some(line) = pattern(FULL_DISK).find(log)
                    && workspace.has_less_room_than(BUILD_LIMITS.disk.bytes) =>
            {
                return Err(io::Error::new(
                    io::ErrorKind::StorageFull,
                    Text::untranslated(line.as_str()),
                ));
            }
            (End::Exited, _) if !workspace.exceeds(BUILD_LIMITS.disk) => Ok(()),
            (End::Failed(_), _) if log.contains("No CMAKE_CXX_COMPILER") => {
                Err(BuildFault::MissingTool("g++".into()))
            }
            (End::Failed(_), Some(line)) => {
                Err(BuildFault::MissingDependency(line.as_str().trim().into()))
            }
            // Thousands of errors are still errors.
            (End::Failed(_) | End::NotStarted(_) | End::OutputFlood, _) => Err(BuildFault::Failed),
            _ => Err(BuildFault::OverLimits {
                seconds: BUILD_LIMITS.time.as_secs(),
                memory_mb: BUILD_LIMITS.memory_mb,
                disk_mb: BUILD_LIMITS.disk.bytes >> 20,
            }),
        })
    }
}

/// What a build has made, less its intermediate files.
fn products(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let is_intermediate = |path: &Path| {
        let mut parts = path.iter().map(|part| part.to_string_lossy());
        parts.any(|part| {
            is_clutter_name(&part) || (path.starts_with(OUTPUT) && INTERMEDIATE.contains(&&*part))
        })
    };
    workspace
        .new_files(BUILD_LIMITS.disk.entries)
        .into_iter()
        .map(|file| file.path)
        .filter(move |path| !is_intermediate(path))
}

fn new_executable(workspace: &Workspace) -> Result<Words, BuildFault> {
    let executables =
        products(workspace).filter(|path| is_executable_file(&workspace.working().join(path)));
    let mut names: Words = executables
        .map(|path| path.to_string_lossy().replace('\\', "/"))
        .collect();
    let is_for_tests = |name: &String| name.to_lowercase().contains("test");
    if !names.iter().all(is_for_tests) {
        names.retain(|name| !is_for_tests(name));
    }
    match &names[..] {
        [] => Err(BuildFault::NoEntryPoint),
        [only] => Ok(vec![format!("./{only}")]),
        _ => Err(BuildFault::SeveralEntryPoints(names)),
    }
}

fn copy_products(workspace: &Workspace, folder: &Path) -> io::Result<()> {
    for path in products(workspace) {
        let copy = folder.join(&path);
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        // Its mode stays behind, as a build must not make a file that runs with the teacher's rights.
        let mut product = fs::File::open(workspace.working().join(path))?;
        io::copy(&mut product, &mut fs::File::create(&copy)?)?;
        if is_executable_file(&copy) || (cfg!(unix) && may_run(&product.metadata()?)) {
            make_runnable(&copy)?;
        }
    }
    Ok(())
}
