//! The keeper on other systems: no sandbox, no memory cap, and only the program's first process is stopped.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread::JoinHandle;
use std::time::Duration;

use super::LaunchSpec;

pub(crate) fn sandbox_is_available() -> Result<(), String> {
    Err("this is not Linux".into())
}

pub(super) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(super) fn own_process_group(_: &mut Command) {}

pub(super) fn spawn(mut command: Command, _: &LaunchSpec) -> io::Result<Child> {
    command.spawn()
}

pub(super) fn census() -> (usize, u64) {
    (0, 0)
}

pub(super) fn kill_all(child: &mut Child) {
    let _ = child.kill().and_then(|()| child.wait());
}

/// A surviving grandchild could keep the pipe open for ever.
pub(super) fn output_after_kill(tail: JoinHandle<String>) -> String {
    std::thread::sleep(Duration::from_millis(20));
    if tail.is_finished() { tail.join().unwrap_or_default() } else { String::new() }
}
