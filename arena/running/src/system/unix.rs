//! Holding on to every process of a program, on Unix.
//!
//! On Linux this process adopts the program's orphans, so none escapes by leaving its process group. Other systems
//! have only that group, and no census.

use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

#[cfg(target_os = "linux")]
use super::procfs::{self, Pages, descendants, sacrifice_first};
use super::{Census, RunningProgram, Tell, TreeEvent};

/// Outside a sandbox, this stops one huge write between two looks at the folder.
const MAX_FILE_BYTES: u64 = 1 << 30;
/// A program that forks faster than it can be stopped is over its limit of processes anyway.
const MAX_PAUSE_ROUNDS: usize = 10;

/// On Linux this works even if the file has been replaced since the run began.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}

pub(crate) fn keep_from_the_terminal(_helper: &mut Command) {}

/// Ctrl-C is for the runner, which lets running games end.
pub(crate) fn leave_the_terminal() {
    // This fails only for a group's leader, which is out of the terminal's reach already.
    let _ = process::setsid();
}

/// Outside a sandbox, a program can stop its own supervisor, which would hang the run.
pub(crate) fn wake_up(supervisor: &Child) {
    // It may have ended already.
    let _ = process::kill_process(Pid::from_child(supervisor), Signal::CONT);
}

pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

/// A program can swap a file for a link, or for a pipe whose opening would never end.
pub(crate) fn open_plain_file(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags};
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
}

/// For this process and all that it starts, for good.
pub(crate) fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(
        process::getrlimit(resource)
            .maximum
            .map_or(most, |allowed| allowed.min(most)),
    );
    Ok(process::setrlimit(
        resource,
        Rlimit {
            current: most,
            maximum: most,
        },
    )?)
}

/// Waits until this process has no children left, and tells of their ends.
pub(crate) fn reap_all(first: Pid, tell: impl Fn(TreeEvent)) {
    loop {
        match process::wait(WaitOptions::empty()) {
            Ok(Some((ended, status))) if ended == first => {
                tell(TreeEvent::FirstEnded(ExitStatus::from_raw(status.as_raw())));
            }
            Ok(_) | Err(Errno::INTR) => {}
            Err(_) => break,
        }
    }
    // Where orphans are not adopted, they are still in the group.
    while cfg!(not(target_os = "linux")) && process::test_kill_process_group(first).is_ok() {
        thread::sleep(Duration::from_millis(10));
    }
    tell(TreeEvent::AllEnded);
}

pub(crate) fn is_wrong_format(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::NOEXEC)
}

pub(crate) struct ProcessTree {
    first: Pid,
    memory_limit: u64,
}

impl ProcessTree {
    /// Starts the one program of this process.
    pub(crate) fn spawn(command: &mut Command, memory_limit: u64) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        lower_limit(Resource::Fsize, MAX_FILE_BYTES)?;
        lower_limit(Resource::Core, 0)?;
        Ok(Self::from_first(
            Pid::from_child(&command.process_group(0).spawn()?),
            memory_limit,
        ))
    }

    /// `first` is this process's only child, and leads a group.
    pub(crate) fn from_first(first: Pid, memory_limit: u64) -> Self {
        Self {
            first,
            memory_limit,
        }
    }

    fn signal(&self, processes: &[i32], signal: Signal) {
        // Any of them may have ended already.
        let _ = process::kill_process_group(self.first, signal);
        for id in processes.iter().copied().filter_map(Pid::from_raw) {
            let _ = process::kill_process(id, signal);
        }
    }
}

impl RunningProgram for ProcessTree {
    /// The calling thread must not be confined.
    fn follow(&mut self, tell: Tell) {
        let first = self.first;
        sacrifice_first(first.as_raw_pid().unsigned_abs());
        thread::spawn(move || reap_all(first, tell));
    }

    fn census(&self) -> Census {
        census(self.memory_limit)
    }

    fn pause(&mut self) {
        // A process can fork between being listed and being stopped, so this repeats until the list stays the same.
        let mut stopped = Vec::new();
        for _ in 0..MAX_PAUSE_ROUNDS {
            self.signal(&stopped, Signal::STOP);
            let found = descendants();
            if found == stopped {
                return;
            }
            stopped = found;
        }
    }

    #[cfg(target_os = "linux")]
    fn interrupt(&mut self) {
        let named = |id| {
            let command = procfs::read(&format!("{id}/cmdline"));
            let name = Path::new(command.split('\0').next()?)
                .file_name()?
                .to_str()?;
            Some((Pid::from_raw(id)?, signal_for_stacks(name)))
        };
        let processes: Vec<_> = descendants().into_iter().filter_map(named).collect();
        // The end of a script that has started a runtime would end that too, before it has answered.
        let has_a_runtime = processes.iter().any(|(_, signal)| signal.is_some());
        // Each process gets one signal, as a second would cut its report short.
        for (id, signal) in processes {
            if let Some(signal) = signal.or((!has_a_runtime).then_some(Signal::ABORT)) {
                let _ = process::kill_process(id, signal);
            }
        }
    }

    fn resume(&mut self) {
        self.signal(&descendants(), Signal::CONT);
    }

    fn kill(&mut self) {
        self.signal(&descendants(), Signal::KILL);
    }
}

/// The one on which the runtime of this name prints its stacks. Its environment has it listen for that.
#[cfg(target_os = "linux")]
fn signal_for_stacks(executable: &str) -> Option<Signal> {
    match executable {
        "java" => Some(Signal::QUIT),
        "node" | "nodejs" => Some(Signal::INT),
        _ => executable.starts_with("python").then_some(Signal::ABORT),
    }
}

#[cfg(target_os = "linux")]
fn census(memory_limit: u64) -> Census {
    let (census, processes) = procfs::census(descendants());
    Census {
        memory_bytes: procfs::memory_of(&processes, Pages::PrivateAndShared, memory_limit),
        ..census
    }
}

#[cfg(not(target_os = "linux"))]
fn descendants() -> Vec<i32> {
    Vec::new()
}

#[cfg(not(target_os = "linux"))]
fn census(_memory_limit: u64) -> Census {
    Census::default()
}

#[cfg(not(target_os = "linux"))]
fn sacrifice_first(_process: u32) {}
