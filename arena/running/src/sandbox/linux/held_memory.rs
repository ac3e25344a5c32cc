//! The memory that a program holds outside its processes' own pages. Without a cgroup, nothing else counts it.

use std::collections::HashSet;
use std::io;
use std::os::fd::OwnedFd;
use std::sync::Mutex;

use rustix::fs::{Mode, OFlags, fchmod, openat};
use rustix::mount::{
    FsMountFlags, FsOpenFlags, MountAttrFlags, fsconfig_create, fsconfig_set_string, fsmount,
    fsopen,
};
use rustix::param::page_size;

use super::volume::usage_of;
use crate::system::procfs::{self, LiveProcess};

/// What the kernel lets a socket's sender queue, by default.
const SOCKET_BYTES: u64 = 208 << 10;
/// What a System V message or semaphore takes in the kernel.
const IPC_ITEM_BYTES: u64 = 64;
const MAX_MEMORY_FILES: u32 = 4096;

pub(super) struct HeldMemory {
    limit: u64,
    /// A tmpfs that stands in for `memfd_create`, from the first call on. Its files can be counted wherever they go.
    files: Mutex<Option<OwnedFd>>,
    shared_mappings: Mutex<SharedMappings>,
}

/// The sizes of the anonymous shared mappings that it has asked for.
#[derive(Default, Clone, Copy)]
struct SharedMappings {
    largest: u64,
    total: u64,
}

impl HeldMemory {
    pub(super) fn new(limit: u64) -> Self {
        Self {
            limit,
            files: Mutex::default(),
            shared_mappings: Mutex::default(),
        }
    }

    pub(super) fn new_file(&self) -> io::Result<OwnedFd> {
        let mut files = self.files.lock().expect("a panic ends the process");
        let folder = match &*files {
            Some(folder) => folder,
            None => files.insert(self.new_tmpfs()?),
        };
        let file = openat(
            folder,
            ".",
            OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC,
            Mode::empty(),
        )?;
        fchmod(&file, Mode::from_raw_mode(0o777))?;
        Ok(file)
    }

    /// With room to spare, so that a program is seen to be over its limit before its writes fail.
    fn new_tmpfs(&self) -> io::Result<OwnedFd> {
        let settings = fsopen("tmpfs", FsOpenFlags::FSOPEN_CLOEXEC)?;
        fsconfig_set_string(&settings, "size", (2 * self.limit).to_string())?;
        fsconfig_set_string(&settings, "nr_inodes", MAX_MEMORY_FILES.to_string())?;
        fsconfig_create(&settings)?;
        Ok(fsmount(
            settings,
            FsMountFlags::FSMOUNT_CLOEXEC,
            MountAttrFlags::MOUNT_ATTR_NOSUID,
        )?)
    }

    pub(super) fn note_shared_mapping(&self, bytes: u64) {
        let mut mappings = self
            .shared_mappings
            .lock()
            .expect("a panic ends the process");
        *mappings = SharedMappings {
            largest: mappings.largest.max(bytes),
            total: mappings.total.saturating_add(bytes),
        };
    }

    pub(super) fn bytes_in_files(&self) -> u64 {
        let files = self.files.lock().expect("a panic ends the process");
        files
            .as_ref()
            .and_then(|folder| usage_of(folder).ok())
            .map_or(0, |usage| usage.bytes)
    }

    /// This process must be in the program's IPC and network namespaces.
    pub(super) fn bytes(&self, init: i32, processes: &[LiveProcess]) -> u64 {
        self.bytes_in_files()
            + self.bytes_in_shared_mappings(init, processes)
            + system_v_bytes()
            + socket_bytes()
    }

    /// Such a mapping keeps its pages even when no process has them mapped, and the kernel does not tell how many.
    /// They are no more than fit in it, and no more than the page faults that the program has made.
    fn bytes_in_shared_mappings(&self, init: i32, processes: &[LiveProcess]) -> u64 {
        let SharedMappings { largest, total } = *self
            .shared_mappings
            .lock()
            .expect("a panic ends the process");
        if total == 0 {
            return 0;
        }
        let mut still_mapped = HashSet::new();
        for process in processes {
            let maps = procfs::read(&format!("{}/maps", process.thread));
            let shared = maps.lines().filter(|line| {
                line.ends_with("/dev/zero (deleted)") || line.contains("[anon_shmem:")
            });
            still_mapped.extend(
                shared
                    .filter_map(|line| line.split_whitespace().nth(4))
                    .map(String::from),
            );
        }
        let faults: u64 = processes
            .iter()
            .map(|process| process.id)
            .chain([init])
            .map(procfs::page_faults)
            .sum();
        total
            .min(largest.saturating_mul(still_mapped.len() as u64))
            .min(faults * page_size() as u64)
    }
}

fn system_v_bytes() -> u64 {
    let total = |table: &str, columns: &[(&str, u64)]| {
        column_total(&procfs::read(&format!("sysvipc/{table}")), columns)
    };
    total("shm", &[("rss", 1), ("swap", 1)])
        + total("msg", &[("cbytes", 1), ("qnum", IPC_ITEM_BYTES)])
        + total("sem", &[("nsems", IPC_ITEM_BYTES)])
}

/// Sums the named columns of a table with a heading, each times its weight.
fn column_total(table: &str, columns: &[(&str, u64)]) -> u64 {
    let mut rows = table.lines();
    let weight = |heading| {
        columns
            .iter()
            .find(|&&(name, _)| name == heading)
            .map_or(0, |&(_, weight)| weight)
    };
    let weights: Vec<u64> = rows
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .map(weight)
        .collect();
    let cells = rows.flat_map(|row| row.split_whitespace().zip(&weights));
    cells
        .map(|(cell, weight)| cell.parse().unwrap_or(0) * weight)
        .sum()
}

fn socket_bytes() -> u64 {
    let figures = procfs::read("self/net/sockstat");
    let sockets = figures
        .lines()
        .find_map(|line| line.strip_prefix("sockets: used ")?.parse::<u64>().ok());
    sockets.unwrap_or(0) * SOCKET_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_found_by_their_headings() {
        let table =
            "  key  msqid  cbytes  qnum\n   -7      0     100     2\n    8      1      20     1\n";
        assert_eq!(
            column_total(table, &[("cbytes", 1), ("qnum", 64)]),
            120 + 3 * 64
        );
        assert_eq!(column_total("", &[("cbytes", 1)]), 0);
    }
}
