//! Reading Linux's `/proc` for the processes below this one.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use procfs_core::process::{Schedstat, Stat};
use procfs_core::{FromRead, MountEntry};

use super::{Census, ThreadTimes};

/// Every process below this one, parents first.
pub(crate) fn descendants() -> Vec<i32> {
    // A kernel can be built without these lists, and then every process must be asked for its parent.
    static HAS_LISTS: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    let by_parent = (!*HAS_LISTS).then(all_processes_by_parent);
    let this_process = rustix::process::getpid().as_raw_pid();
    let children_of = |parent: i32| match &by_parent {
        Some(by_parent) => by_parent.get(&parent).cloned().unwrap_or_default(),
        // The thread that started the program has ended, and the kernel hands all orphans to the first thread.
        None if parent == this_process => listed_children(parent, [parent]),
        None => listed_children(parent, threads_of(parent)),
    };
    let mut found = children_of(this_process);
    let mut next = 0;
    while let Some(&process) = found.get(next) {
        found.extend(children_of(process));
        next += 1;
    }
    found
}

fn listed_children(process: i32, threads: impl IntoIterator<Item = i32>) -> Vec<i32> {
    let lists: String = threads
        .into_iter()
        .map(|thread| read(&format!("{process}/task/{thread}/children")))
        .collect();
    lists
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .collect()
}

fn all_processes_by_parent() -> HashMap<i32, Vec<i32>> {
    let mut by_parent: HashMap<i32, Vec<i32>> = HashMap::new();
    for process in numbered_entries("/proc".into()) {
        if let Some(stat) = parse::<Stat>(&format!("{process}/stat")) {
            by_parent.entry(stat.ppid).or_default().push(process);
        }
    }
    by_parent
}

/// A process that has not ended, although its first thread may have.
pub(crate) struct LiveProcess {
    pub(crate) id: i32,
    /// One of its threads that has not ended. Only those tell of its memory.
    pub(crate) thread: i32,
}

/// Counts all but their memory.
pub(crate) fn census(processes: impl IntoIterator<Item = i32>) -> (Census, Vec<LiveProcess>) {
    let mut threads = Vec::new();
    let mut live = Vec::new();
    for process in processes {
        let mut live_thread = None;
        for thread in threads_of(process) {
            let path = format!("{process}/task/{thread}");
            let Some(stat) =
                parse::<Stat>(&format!("{path}/stat")).filter(|stat| stat.state != 'Z')
            else {
                continue;
            };
            live_thread.get_or_insert(thread);
            threads.extend(thread_times(&path, thread, &stat));
        }
        live.extend(live_thread.map(|thread| LiveProcess {
            id: process,
            thread,
        }));
    }
    (
        Census {
            processes: live.len(),
            memory_bytes: 0,
            threads,
        },
        live,
    )
}

fn thread_times(path: &str, id: i32, stat: &Stat) -> Option<ThreadTimes> {
    let times: Schedstat = parse(&format!("{path}/schedstat"))?;
    Some(ThreadTimes {
        id,
        running: Duration::from_nanos(times.sum_exec_runtime),
        waiting: Duration::from_nanos(times.run_delay),
        is_runnable: stat.state == 'R',
    })
}

/// Which pages of a process count as its memory. Those of files on a disk never do, as the kernel can drop them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pages {
    /// Its shared memory is counted elsewhere.
    Private,
    PrivateAndShared,
}

/// Pages that they share count once, if that decides whether they are over the `limit`.
pub(crate) fn memory_of(processes: &[LiveProcess], pages: Pages, limit: u64) -> u64 {
    /// Any descriptor beyond the first few may be one end of a full pipe.
    const FREE_DESCRIPTORS: u64 = 256;
    const KILOBYTES_PER_DESCRIPTOR: u64 = 4;

    let shared = |fields: &Fields, name| {
        if pages == Pages::Private {
            0
        } else {
            fields.number(name)
        }
    };
    let mut in_the_kernel = 0;
    let mut resident = Vec::new();
    for process in processes {
        let status = Fields::of(&format!("{}/status", process.thread));
        in_the_kernel += status.number("VmPTE");
        in_the_kernel +=
            status.number("FDSize").saturating_sub(FREE_DESCRIPTORS) * KILOBYTES_PER_DESCRIPTOR;
        resident
            .push(status.number("RssAnon") + status.number("VmSwap") + shared(&status, "RssShmem"));
    }
    // This sum counts a page once for each process that has it. The true figure is slow to get.
    let at_most = (in_the_kernel + resident.iter().sum::<u64>()) << 10;
    if at_most <= limit {
        return at_most;
    }
    let share = |(process, resident): (&LiveProcess, u64)| {
        let rollup = Fields::of(&format!("{}/smaps_rollup", process.thread));
        if rollup.0.is_empty() {
            return resident;
        }
        rollup.number("Pss_Anon") + rollup.number("SwapPss") + shared(&rollup, "Pss_Shmem")
    };
    (in_the_kernel + processes.iter().zip(resident).map(share).sum::<u64>()) << 10
}

/// A file with lines like `VmSwap:  12 kB`.
pub(crate) struct Fields(String);

impl Fields {
    pub(crate) fn of(path: &str) -> Self {
        Self(read(path))
    }

    /// 0 if it is not there.
    pub(crate) fn number(&self, name: &str) -> u64 {
        let value = self
            .0
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        value
            .and_then(|value| value.split_whitespace().next()?.parse().ok())
            .unwrap_or(0)
    }
}

/// Those of a process, and of the children that it has waited for.
pub(crate) fn page_faults(process: i32) -> u64 {
    parse::<Stat>(&format!("{process}/stat")).map_or(0, |stat| stat.minflt + stat.cminflt)
}

/// Where anything is mounted, for this process.
pub(crate) fn mount_points() -> Vec<PathBuf> {
    let mounts: Vec<MountEntry> = parse("self/mounts").unwrap_or_default();
    mounts
        .into_iter()
        .map(|mount| mount.fs_file.replace("\\040", " ").into())
        .collect()
}

/// Makes the kernel kill this process first, should the machine run out of memory between two looks.
pub(super) fn sacrifice_first(process: u32) {
    // It may have ended already.
    let _ = fs::write(format!("/proc/{process}/oom_score_adj"), "1000");
}

/// A program chooses its own name, which need not be UTF-8. So the file is made text before it is parsed.
fn parse<T: FromRead>(path: &str) -> Option<T> {
    T::from_read(read(path).as_bytes()).ok()
}

fn threads_of(process: i32) -> impl Iterator<Item = i32> {
    numbered_entries(format!("/proc/{process}/task"))
}

fn numbered_entries(folder: String) -> impl Iterator<Item = i32> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// A file below `/proc`. It is empty if its process has ended.
pub(crate) fn read(path: &str) -> String {
    // These files tell no size, so `fs::read` would ask for it in vain, and then read them in small pieces.
    let mut bytes = Vec::with_capacity(1024);
    let _ = fs::File::open(format!("/proc/{path}"))
        .and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
