//! A cgroup for one program, in which the kernel counts all its memory and keeps it to its limit.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};
use serde::{Deserialize, Serialize};

const HIERARCHY: &str = "/sys/fs/cgroup";
/// The id of the supervisor follows.
const PREFIX: &str = "battleship-program-";

/// A cgroup in which this user may make others that limit memory.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct CgroupParent {
    folder: PathBuf,
    version: Version,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Version {
    One,
    Two,
}

/// Dropping it removes it, which works once it has no processes.
pub(super) struct Cgroup {
    folder: PathBuf,
    version: Version,
    events: Option<File>,
}

impl CgroupParent {
    /// Also removes the cgroups that killed supervisors have left there.
    pub(super) fn find() -> Option<Self> {
        let parent = Self::among(
            Path::new(HIERARCHY),
            &fs::read_to_string("/proc/self/cgroup").ok()?,
        )?;
        access(&parent.folder, Access::WRITE_OK).ok()?;
        for entry in fs::read_dir(&parent.folder).ok()?.flatten() {
            if let Some(supervisor) = entry.file_name().to_string_lossy().strip_prefix(PREFIX)
                && !Path::new("/proc").join(supervisor).exists()
            {
                // One that is still in use stays.
                let _ = fs::remove_dir(entry.path());
            }
        }
        Some(parent)
    }

    /// `memberships` has a line like `4:memory:/user.slice` for each hierarchy.
    fn among(hierarchy: &Path, memberships: &str) -> Option<Self> {
        let own_in = |controller: &str| {
            memberships.lines().find_map(|line| {
                line.split_once(':')?
                    .1
                    .strip_prefix(controller)?
                    .strip_prefix(":/")
            })
        };
        if let Some(own) = own_in("memory") {
            return Some(Self {
                folder: hierarchy.join("memory").join(own),
                version: Version::One,
            });
        }
        let own = hierarchy.join(own_in("")?);
        let read =
            |folder: &Path, name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        // A cgroup with processes in it can have no limited children, so ours go beside it, unless they would escape
        // a limit that was set on this run.
        let beside = own
            .parent()
            .filter(|_| read(&own, "memory.max").trim() == "max");
        let limits_its_children =
            |folder: &&Path| read(folder, "cgroup.subtree_control").contains("memory");
        let folder = [Some(own.as_path()), beside]
            .into_iter()
            .flatten()
            .find(limits_its_children)?;
        Some(Self {
            folder: folder.into(),
            version: Version::Two,
        })
    }

    pub(super) fn create(&self, memory_bytes: u64) -> io::Result<Cgroup> {
        let folder = self.folder.join(format!("{PREFIX}{}", std::process::id()));
        // A killed supervisor may have had this id.
        let _ = fs::remove_dir(&folder);
        fs::create_dir(&folder)?;
        let mut cgroup = Cgroup {
            folder,
            version: self.version,
            events: None,
        };
        let (limit, swap_limit, swap_bytes, events) = match self.version {
            Version::One => (
                "memory.limit_in_bytes",
                "memory.memsw.limit_in_bytes",
                memory_bytes,
                "memory.oom_control",
            ),
            Version::Two => ("memory.max", "memory.swap.max", 0, "memory.events"),
        };
        cgroup.write(limit, &memory_bytes.to_string())?;
        // A kernel without swap has no such file.
        let _ = cgroup.write(swap_limit, &swap_bytes.to_string());
        cgroup.events = Some(File::open(cgroup.folder.join(events))?);
        Ok(cgroup)
    }
}

impl Cgroup {
    /// Moves this process in. It must have one thread.
    pub(super) fn enter(&self) -> io::Result<()> {
        // Moving one thread needs no lock on all the machine's processes, which takes milliseconds to get.
        self.write(
            if self.version == Version::One {
                "tasks"
            } else {
                "cgroup.procs"
            },
            "0",
        )
    }

    /// Whether the kernel has killed one of its processes for want of memory.
    pub(super) fn has_run_out(&self) -> bool {
        let mut buffer = [0; 512];
        let length = self
            .events
            .as_ref()
            .and_then(|file| file.read_at(&mut buffer, 0).ok())
            .unwrap_or(0);
        let events = String::from_utf8_lossy(&buffer[..length]);
        events.lines().any(|line| {
            line.strip_prefix("oom_kill ")
                .is_some_and(|count| count != "0")
        })
    }

    fn write(&self, name: &str, value: &str) -> io::Result<()> {
        fs::write(self.folder.join(name), value)
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        // What is left goes with the next run.
        let _ = fs::remove_dir(&self.folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parent_is_found_that_lets_no_program_out_of_the_runs_own_limit() {
        let dir = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
            fs::write(dir.path().join(name), text).unwrap();
        };
        write("app/cgroup.subtree_control", "memory pids\n");
        write("app/terminal/memory.max", "max\n");
        write("app/job/memory.max", "1000000\n");
        let found = |memberships| {
            CgroupParent::among(dir.path(), memberships)
                .map(|parent| (parent.folder, parent.version))
        };
        assert_eq!(
            found("0::/app/terminal\n"),
            Some((dir.path().join("app"), Version::Two))
        );
        assert_eq!(found("0::/app/job\n"), None);
        assert_eq!(
            found("5:pids:/a\n4:memory:/b\n0::/\n"),
            Some((dir.path().join("memory/b"), Version::One))
        );
    }
}
