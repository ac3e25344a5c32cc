//! What some tests need from the machine. Without it they say that they were skipped, which CI does not allow.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::harness::Process;

/// Whether every one of `programs` is installed. `root` stands for being root.
pub(crate) fn has(programs: &str) -> bool {
    let is_there = |program: &str| match program {
        "root" => rustix::process::geteuid().is_root(),
        _ => std::env::split_paths(&std::env::var_os("PATH").unwrap())
            .any(|folder| folder.join(program).exists()),
    };
    programs
        .split(' ')
        .all(|program| is_there(program) || skip(program))
}

/// Whether this user can make the sandbox that tournaments need.
pub(crate) fn has_sandbox() -> bool {
    static HAS_NAMESPACES: LazyLock<bool> = LazyLock::new(|| {
        let namespaces = [
            "--user",
            "--map-root-user",
            "--net",
            "--pid",
            "--fork",
            "--mount-proc",
            "true",
        ];
        Command::new("unshare")
            .args(namespaces)
            .output()
            .is_ok_and(|output| output.status.success())
    });
    *HAS_NAMESPACES || skip("user namespaces")
}

pub(crate) fn has_landlock() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset
        .handle_access(AccessFs::Refer)
        .and_then(Ruleset::create)
        .is_ok()
        || skip("Landlock")
}

/// Whether this command works here, as a mount may not in a container.
pub(crate) fn can(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success()) || skip(&format!("{command:?}"))
}

pub(crate) fn skip(lack: &str) -> bool {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    assert!(
        std::env::var_os("BATTLESHIP_NO_SKIP").is_none(),
        "{test} needs {lack}"
    );
    // `eprintln!` would be swallowed, as the test passes.
    let _ = writeln!(std::io::stderr(), "skipped {test}: it needs {lack}");
    false
}

/// Unmounts when dropped.
pub(crate) struct Mount(PathBuf);

impl Mount {
    /// Runs `command` with `at` as its last argument.
    pub(crate) fn new(command: &mut Command, at: &Path) -> Option<Self> {
        std::fs::create_dir_all(at).unwrap();
        can(command.arg(at)).then(|| Self(at.into()))
    }
}

impl Drop for Mount {
    fn drop(&mut self) {
        Process::start(Command::new("umount").arg("--lazy").arg(&self.0)).succeeds();
    }
}
