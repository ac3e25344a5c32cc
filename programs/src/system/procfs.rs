//! Reading Linux's `/proc` for the processes below this one.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use super::{Census, ThreadTimes};

/// Every process below this one, parents first.
pub(super) fn descendants() -> Vec<i32> {
    // A kernel can be built without these lists, and then every process must be asked for its parent.
    static HAS_LISTS: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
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
    let lists: String =
        threads.into_iter().map(|thread| read(&format!("{process}/task/{thread}/children"))).collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

fn all_processes_by_parent() -> HashMap<i32, Vec<i32>> {
    let mut by_parent: HashMap<i32, Vec<i32>> = HashMap::new();
    for process in numbered_entries("/proc".into()) {
        if let Some(stat) = Stat::of(&process.to_string()) {
            by_parent.entry(stat.parent).or_default().push(process);
        }
    }
    by_parent
}

pub(super) fn census(memory_limit: u64) -> Census {
    let mut census = Census::default();
    let mut resident = Vec::new();
    for process in descendants() {
        let Some(stat) = Stat::of(&process.to_string()).filter(|stat| stat.state != 'Z' || stat.threads > 1)
        else {
            continue;
        };
        census.processes += 1;
        census.threads.extend(threads_of(process).filter_map(|thread| thread_times(process, thread)));
        resident.push((process, stat.resident_pages * rustix::param::page_size() as u64));
    }
    census.memory_bytes = resident.iter().map(|(_, bytes)| bytes).sum();
    // That sum counts a shared page once for each process. The true figure is slow to get.
    if census.memory_bytes > memory_limit {
        let shares = resident.iter().map(|&(process, bytes)| proportional_memory(process).unwrap_or(bytes));
        census.memory_bytes = shares.sum();
    }
    census
}

fn proportional_memory(process: i32) -> Option<u64> {
    let rollup = read(&format!("{process}/smaps_rollup"));
    let kilobytes = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? << 10)
}

fn thread_times(process: i32, id: i32) -> Option<ThreadTimes> {
    let (thread, nanos) =
        (format!("{process}/task/{id}"), |text: &str| text.parse().ok().map(Duration::from_nanos));
    let figures = read(&format!("{thread}/schedstat"));
    let mut figures = figures.split(' ');
    let (running, waiting) = (nanos(figures.next()?)?, nanos(figures.next()?)?);
    Some(ThreadTimes { id, running, waiting, is_runnable: Stat::of(&thread)?.state == 'R' })
}

/// Makes the kernel kill this process first, should the machine run out of memory between two looks.
pub(super) fn sacrifice_first(process: u32) {
    // It may have ended already.
    let _ = fs::write(format!("/proc/{process}/oom_score_adj"), "1000");
}

struct Stat {
    state: char,
    parent: i32,
    threads: u32,
    resident_pages: u64,
}

impl Stat {
    fn of(process_or_thread: &str) -> Option<Self> {
        let text = read(&format!("{process_or_thread}/stat"));
        // The name before these fields is the program's choice, brackets and all.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        Some(Self {
            state: fields.first()?.chars().next()?,
            parent: fields.get(1)?.parse().ok()?,
            threads: fields.get(17)?.parse().ok()?,
            resident_pages: fields.get(21)?.parse().ok()?,
        })
    }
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

/// Empty if the process has ended.
fn read(path: &str) -> String {
    // These files tell no size, so `fs::read` would ask for it in vain, and then read them in small pieces.
    let mut bytes = Vec::with_capacity(1024);
    let _ =
        fs::File::open(format!("/proc/{path}")).and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
