//! Holding on to every process of a program, on Linux.

use std::collections::HashMap;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, io, thread};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

pub(crate) use super::sandbox::is_available as sandbox_is_available;
use super::{LaunchSpec, sandbox};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// This works even if the file has been replaced since the tournament began.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub(super) fn own_process_group(command: &mut Command) {
    command.process_group(0);
}

pub(super) fn spawn(mut command: Command, orders: &LaunchSpec) -> io::Result<Child> {
    process::set_child_subreaper(Some(process::getpid()))?;
    // Runtimes reserve more than they use. This only stops what would outrun the census.
    let data = (orders.memory_mb << 21).max(1 << 30);
    for (resource, most) in [(Resource::Data, data), (Resource::Fsize, MAX_FILE_BYTES), (Resource::Core, 0)] {
        let most = Some(process::getrlimit(resource).maximum.map_or(most, |allowed| allowed.min(most)));
        process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // Landlock binds one thread and its children, so the keeper itself stays free, and out of their reach.
    let confined = || {
        if orders.sandbox {
            sandbox::confine(orders)?;
        }
        command.spawn()
    };
    thread::scope(|scope| scope.spawn(confined).join()).unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
}

struct Process {
    id: i32,
    is_zombie: bool,
    resident_pages: u64,
}

fn descendants() -> Vec<Process> {
    let mut by_parent: HashMap<i32, Vec<Process>> = HashMap::new();
    for (parent, process) in fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| stat(entry.file_name().to_str()?.parse().ok()?))
    {
        by_parent.entry(parent).or_default().push(process);
    }
    let mut found = by_parent.remove(&process::getpid().as_raw_pid()).unwrap_or_default();
    let mut next = 0;
    while let Some(process) = found.get(next) {
        found.extend(by_parent.remove(&process.id).unwrap_or_default());
        next += 1;
    }
    found
}

/// A process and its parent.
fn stat(id: i32) -> Option<(i32, Process)> {
    let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The name before these fields is the program's choice, brackets and all.
    let text = String::from_utf8_lossy(&bytes);
    let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
    let is_zombie = *fields.first()? == "Z" && *fields.get(17)? == "1";
    Some((
        fields.get(1)?.parse().ok()?,
        Process { id, is_zombie, resident_pages: fields.get(21)?.parse().ok()? },
    ))
}

/// How many processes the program has, and how many bytes of memory they use.
pub(super) fn census() -> (usize, u64) {
    let mut living = descendants();
    living.retain(|process| !process.is_zombie);
    (
        living.len(),
        living.iter().map(|process| process.resident_pages).sum::<u64>() * rustix::param::page_size() as u64,
    )
}

/// Every orphan becomes our child, so when we have no children, none is left anywhere.
pub(super) fn kill_all(child: &mut Child) {
    if matches!(child.try_wait(), Ok(None)) {
        let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill().and_then(|()| child.wait());
    }
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for id in descendants().iter().filter_map(|process| Pid::from_raw(process.id)) {
                let _ = process::kill_process(id, Signal::KILL);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Every writer is dead, so the pipe is at its end.
pub(super) fn output_after_kill(tail: JoinHandle<String>) -> String {
    tail.join().unwrap_or_default()
}
