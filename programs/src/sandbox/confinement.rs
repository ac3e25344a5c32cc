//! The sandbox as data: what this kernel can guard, and what one program is allowed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Every program may read these.
pub(crate) const SYSTEM_FOLDERS: [&str; 11] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/proc", "/sys", "/nix/store", "/snap"];
/// Python's `multiprocessing` and C's `sem_open` keep their semaphores here.
pub(crate) const SHARED_MEMORY: &str = "/dev/shm";
/// How the temporary folder of each run begins. No program sees into another run's.
pub(crate) const RUN_FOLDER_PREFIX: &str = "battleship-game-";

/// The sandbox that this machine allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    /// The Landlock ABI in use, from 1 to 6.
    pub level: u8,
    pub(crate) shared_memory: SharedMemory,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SharedMemory {
    /// Each program has its own, in a mount namespace.
    Private,
    /// All may use the machine's, though not list it.
    Common,
    /// The machine's holds something that no program may reach.
    Closed,
}

/// Something that a better sandbox would guard against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// A program can signal the user's other processes.
    Signals,
    /// It can use TCP.
    Network,
    /// It can empty the user's files.
    Truncation,
    /// It can leave files in `/dev/shm`, for other programs or later games.
    SharedMemory,
}

impl Sandbox {
    /// What it leaves unguarded.
    pub fn gaps(self) -> Vec<Gap> {
        let gaps = [
            (self.level < 6, Gap::Signals),
            (self.level < 4, Gap::Network),
            (self.level < 3, Gap::Truncation),
            (self.shared_memory == SharedMemory::Common, Gap::SharedMemory),
        ];
        gaps.into_iter().filter_map(|(applies, gap)| applies.then_some(gap)).collect()
    }

    /// Whether a program can rename a file from one of its folders into another.
    pub fn allows_moves(self) -> bool {
        self.level > 1
    }
}

/// What one program may reach, besides the system's folders.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Confinement {
    pub(crate) sandbox: Sandbox,
    pub(crate) writable: Vec<PathBuf>,
    /// Stands in for `/dev/shm`, where that is private.
    pub(crate) own_shared_memory: PathBuf,
    /// Keeps a workspace in sight that the private `/dev/shm` would hide.
    pub(crate) mount: Option<Mount>,
    pub(crate) readable: Vec<PathBuf>,
    /// Never readable, even inside a folder that is.
    pub(crate) secrets: Vec<PathBuf>,
    /// Holds every program's folders.
    pub(crate) run_folder: PathBuf,
}

/// A folder that shows in a second place, to one program alone.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Mount {
    pub(crate) folder: PathBuf,
    pub(crate) at: PathBuf,
}
