//! Running one step of a build, in the sandbox and within its limits.

use std::io;
use std::sync::mpsc::channel;
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use battleship_findings::{BuildFault, StartFault};
use battleship_lang::Text;
use battleship_running::{End, ExitReport, Installed, Tooling, Workspace, is_interrupted};
use regex_lite::Regex;

use super::BUILD_LIMITS;
use super::errors::{fault_in, first_error};
use super::project::Project;
use super::recipe::{COPY, OUTPUT, Words};
use super::toolchain::{RustToolchain, Toolchains};
use crate::pattern::pattern;

const INSPECT_EVERY: Duration = Duration::from_millis(500);
/// A linker removes what it could not finish, so afterwards the disk may have some room again.
static FULL_DISK: LazyLock<Regex> = LazyLock::new(|| {
    pattern("No space left on device|Disk quota exceeded|not enough space on the disk")
});

pub(super) struct StepRunner<'a> {
    pub(super) project: &'a Project,
    pub(super) installed: Installed,
    pub(super) toolchains: &'a Toolchains,
    pub(super) rust: &'a OnceLock<Option<RustToolchain>>,
    pub(super) time_limit: Duration,
}

impl StepRunner<'_> {
    /// Adds its output to the `log`. The outer error is ours, and the inner one the hand-in's.
    pub(super) fn run(
        &self,
        step: &Words,
        workspace: &Workspace,
        log: &mut String,
    ) -> io::Result<Result<(), BuildFault>> {
        let copy = workspace
            .working_as_seen()
            .to_string_lossy()
            .replace('\\', "/");
        let mut command: Words = step.iter().map(|word| word.replace(COPY, &copy)).collect();
        let mut tooling = Tooling {
            readable: self.toolchains.readable.clone(),
            environment: self.toolchains.environment.clone(),
        };
        tooling.environment.push((
            "DOTNET_CLI_HOME".into(),
            format!("{copy}/{OUTPUT}/deps").into(),
        ));
        if let Some(tool) = command
            .first_mut()
            .filter(|tool| ["cargo", "rustc"].contains(&tool.as_str()))
            && let Some(rust) = self.rust.get_or_init(RustToolchain::discover)
        {
            *tool = rust.tool(tool);
            rust.add_to(&mut tooling.readable, &mut tooling.environment);
        }
        let (wake, woken) = channel();
        let mut supervisor =
            match self
                .installed
                .launch_tool(workspace, command, tooling, move || _ = wake.send(()))?
            {
                Ok(supervisor) => supervisor,
                Err(StartFault::NoSuchCommand(tool)) => {
                    return Ok(Err(BuildFault::MissingTool(tool)));
                }
                Err(fault) => return Ok(Err(BuildFault::CannotStart(fault))),
            };
        let began = Instant::now();
        while woken.recv_timeout(INSPECT_EVERY).is_err() && !supervisor.has_ended() {
            if is_interrupted() {
                supervisor.finish();
                return Err(io::ErrorKind::Interrupted.into());
            }
            if began.elapsed() > self.time_limit + supervisor.excused_time()
                || workspace.exceeds(BUILD_LIMITS.disk)
            {
                break;
            }
        }
        let exit = supervisor.finish();
        let output = with_plain_quotes(&workspace.shorten_paths(&telling_output(&exit)));
        *log += &output;
        Ok(match exit.end {
            End::NoSandbox(cause) => return Err(io::Error::other(cause)),
            End::Failed(_)
                if let Some(line) = FULL_DISK.find(&output)
                    && workspace.has_less_room_than(BUILD_LIMITS.disk.bytes) =>
            {
                return Err(io::Error::new(
                    io::ErrorKind::StorageFull,
                    Text::untranslated(line.as_str()),
                ));
            }
            End::Exited if !workspace.exceeds(BUILD_LIMITS.disk) => Ok(()),
            End::NotStarted(fault) => Err(BuildFault::CannotStart(fault)),
            // Thousands of errors are still errors.
            End::Failed(_) | End::OutputFlood => Err(fault_in(&output, self.project)),
            _ => Err(BuildFault::OverLimits {
                seconds: self.time_limit.as_secs(),
                memory_mb: BUILD_LIMITS.memory_mb,
                disk_mb: BUILD_LIMITS.disk.bytes >> 20,
            }),
        })
    }
}

/// Its start, and its end too if warnings have pushed the errors out of that.
fn telling_output(exit: &ExitReport) -> String {
    let first_output = exit.output.beginning();
    let output = exit.output.ending();
    if first_output.ends_with(&output) || first_error(&first_output).contains("error") {
        first_output
    } else {
        format!("{first_output}\n…\n{output}")
    }
}

/// In a UTF-8 locale, GCC curls its quotes.
fn with_plain_quotes(output: &str) -> String {
    output.replace(['‘', '’'], "'")
}
