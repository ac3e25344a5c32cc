//! What a program may reach. Only Linux has a sandbox, which `docs/sandbox.md` describes.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::path::PathBuf;

use battleship_lang::Text;

pub use self::system::sandbox_obstacle;
pub(crate) use self::system::{
    Confinement, Confiner, SandboxTask, Volume, launch_confined, run_task,
};

/// Every program may read these.
pub(crate) const SYSTEM_FOLDERS: [&str; 9] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/snap",
];
/// Python's `multiprocessing` and C's `sem_open` keep their semaphores here.
#[cfg(target_os = "linux")]
pub(crate) const SHARED_MEMORY: &str = "/dev/shm";
/// Where a sandboxed program finds its workspace. It is the same in every game, so it tells nothing.
pub(crate) const WORKSPACE_AS_SEEN: &str = "/run/battleship";

/// How closely programs are held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// Each is in a sandbox of its own.
    Sandbox,
    /// Landlock keeps each to its own files, which is enough for trying one's own program.
    Landlock,
    /// They can reach all that the user can.
    Nothing,
}

/// How closely programs are to be held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WantedGuard {
    /// None may run outside a sandbox.
    Sandbox,
    /// Confine the program as closely as this machine can.
    Best,
    Nothing,
}

/// Why no sandbox can be made on this machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Obstacle {
    /// This is another system.
    NotLinux,
    /// The kernel is older than 5.14.
    OldKernel,
    /// This is a container that forbids namespaces.
    Container,
    /// AppArmor allows user namespaces only to root and to programs with a profile, as on Ubuntu 24.04.
    AppArmor,
    /// A setting of the kernel forbids user namespaces. This `NAME=VALUE` for `sysctl` allows them.
    Setting(&'static str),
    /// The system refused, in these words.
    Other(Text),
}

/// What one program may read, besides the system's folders.
#[cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "only Linux confines programs")
)]
#[derive(Default)]
pub(crate) struct Readable<'a> {
    /// Where its interpreter or its compiler is installed.
    pub(crate) runtimes: &'a [PathBuf],
    /// Its own files, and what the user has opened to it.
    pub(crate) given: &'a [PathBuf],
    /// The folders of its `PATH`, which may be reached through links.
    pub(crate) search_path: &'a [PathBuf],
}
