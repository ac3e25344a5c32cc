//! A cgroup for one program, in which the kernel counts all its memory and keeps it to its limit.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access, getxattr};
use serde::{Deserialize, Serialize};

const HIERARCHY: &str = "/sys/fs/cgroup";
/// The id of the supervisor follows.
const PREFIX: &str = "battleship-program-";
/// Where the processes of a delegated unit go, to make way for the programs' cgroups.
const OF_THE_RUNNER: &str = "battleship-runner";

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
        let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
        let parent = Self::among(Path::new(HIERARCHY), &memberships, is_delegated)?;
        access(&parent.folder, Access::WRITE_OK).ok()?;
        if parent.version == Version::Two && !limits_its_children(&parent.folder) {
            make_way(&parent.folder).ok()?;
        }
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
    fn among(hierarchy: &Path, memberships: &str, is_delegated: fn(&Path) -> bool) -> Option<Self> {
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
        let can_have_them = limits_its_children(&own)
            || (is_delegated(&own) && read(&own, "cgroup.controllers").contains("memory"));
        // A cgroup with processes in it can have no limited children, so a terminal's go beside it. They must not escape
        // a limit that was set on this run, nor a service, which systemd counts and stops by its cgroup.
        let may_be_left = read(&own, "memory.max").trim() == "max" && !is_a_service(&own);
        let folder = if can_have_them {
            &own
        } else {
            own.parent()
                .filter(|parent| may_be_left && limits_its_children(parent))?
        };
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

fn read(cgroup: &Path, name: &str) -> String {
    fs::read_to_string(cgroup.join(name)).unwrap_or_default()
}

fn limits_its_children(cgroup: &Path) -> bool {
    read(cgroup, "cgroup.subtree_control").contains("memory")
}

fn is_a_service(cgroup: &Path) -> bool {
    cgroup.extension().is_some_and(|kind| kind == "service")
}

/// Whether it is a unit's with `Delegate=`. systemd marks those since version 251. Before, it only gave them to their user.
fn is_delegated(cgroup: &Path) -> bool {
    let is_marked = |name: &&str| getxattr(cgroup, *name, &mut [0_u8; 8][..]).is_ok();
    let is_ours = |folder: &Path| access(folder, Access::WRITE_OK).is_ok();
    ["user.delegate", "trusted.delegate"].iter().any(is_marked)
        || (is_a_service(cgroup) && is_ours(cgroup) && !cgroup.parent().is_some_and(is_ours))
}

/// Moves a delegated cgroup's processes into a child of it, so that it can limit its other children.
fn make_way(cgroup: &Path) -> io::Result<()> {
    let child = cgroup.join(OF_THE_RUNNER);
    fs::create_dir_all(&child)?;
    for process in read(cgroup, "cgroup.procs").lines() {
        // It may have ended. If it has not, the last step fails.
        let _ = fs::write(child.join("cgroup.procs"), process);
    }
    fs::write(cgroup.join("cgroup.subtree_control"), "+memory")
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
    fn a_parent_is_found_that_lets_no_program_out_of_the_runs_own_limit_or_service() {
        let dir = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
            fs::write(dir.path().join(name), text).unwrap();
        };
        write("app/cgroup.subtree_control", "memory pids\n");
        write("app/terminal/memory.max", "max\n");
        write("app/job/memory.max", "1000000\n");
        let found = |memberships| {
            CgroupParent::among(dir.path(), memberships, |own| {
                own.ends_with("delegated.service")
            })
            .map(|parent| (parent.folder, parent.version))
        };
        assert_eq!(
            found("0::/app/terminal\n"),
            Some((dir.path().join("app"), Version::Two))
        );
        assert_eq!(found("0::/app/job\n"), None);

        for service in ["plain", "delegated"] {
            write(&format!("app/{service}.service/memory.max"), "max\n");
            write(
                &format!("app/{service}.service/cgroup.controllers"),
                "memory pids\n",
            );
        }
        assert_eq!(found("0::/app/plain.service\n"), None);
        let unit = dir.path().join("app/delegated.service");
        let inside = Some((unit.clone(), Version::Two));
        assert_eq!(found("0::/app/delegated.service\n"), inside);
        write("app/delegated.service/cgroup.procs", "42\n");
        make_way(&unit).unwrap();
        assert_eq!(read(&unit.join(OF_THE_RUNNER), "cgroup.procs"), "42");
        write(
            "app/delegated.service/battleship-runner/memory.max",
            "max\n",
        );
        assert_eq!(
            found("0::/app/delegated.service/battleship-runner\n"),
            inside
        );

        assert_eq!(
            found("5:pids:/a\n4:memory:/b\n0::/\n"),
            Some((dir.path().join("memory/b"), Version::One))
        );
    }
}
