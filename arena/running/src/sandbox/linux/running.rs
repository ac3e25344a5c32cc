//! A sandboxed program as its supervisor holds it.
//!
//! The supervisor shares the program's IPC and network namespaces, to count what they hold. It stays outside the PID
//! namespace, where the program can neither see it nor signal it.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, fchown};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Arc, OnceLock};
use std::thread;

use battleship_findings::{BlockedAccess, Crash};
use battleship_lang::Explain;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};
use rustix::thread::UnshareFlags;

use super::calls::Calls;
use super::cgroup::Cgroup;
use super::held_memory::HeldMemory;
use super::init::{Init, Report};
use super::spec::SandboxSpec;
use super::syscalls::{fork_init, unshare};
use super::volume::{is_over_quota, usage_of};
use crate::launch_spec::LaunchSpec;
use crate::system::procfs::{self, Pages};
use crate::system::{Census, Launched, ProcessTree, RunningProgram, Tell, TreeEvent, reap_all};
use crate::{End, Usage};

struct Sandboxed {
    init: Pid,
    /// Unlike its id, this cannot come to mean another process.
    init_handle: OwnedFd,
    tree: ProcessTree,
    /// Until another thread takes them over.
    lines: Option<(OwnedFd, Calls)>,
    first_refusal: Arc<OnceLock<BlockedAccess>>,
    volume: File,
    copied: Usage,
    quota: Usage,
    memory_limit: u64,
    held_memory: Arc<HeldMemory>,
    cgroup: Option<Cgroup>,
}

pub(super) fn launch(launch: &LaunchSpec, spec: &SandboxSpec) -> Result<Launched, End> {
    try_launch(launch, spec).unwrap_or_else(|error| Err(End::NoSandbox(error.to_text())))
}

/// The outer error is the machine's.
fn try_launch(launch: &LaunchSpec, spec: &SandboxSpec) -> io::Result<Result<Launched, End>> {
    let memory_limit = launch.memory_mb << 20;
    spec.keeper.join()?;
    let volume = File::open(&spec.volume)?;
    let cgroup = spec
        .cgroups
        .as_ref()
        .map(|parent| parent.create(memory_limit))
        .transpose()?;
    unshare(UnshareFlags::NEWIPC | UnshareFlags::NEWNET | UnshareFlags::NEWUTS)?;
    // Every machine can look this name up without a network.
    rustix::system::sethostname(b"localhost")?;
    if let Some(owner) = spec.user {
        // Only its owner can open it again as `/dev/stdout`.
        fchown(io::stderr(), Some(owner.user), Some(owner.group))?;
    }
    let (own_end, inits_end) = socketpair(
        AddressFamily::UNIX,
        SocketType::SEQPACKET,
        SocketFlags::CLOEXEC,
        None,
    )?;
    let mut own_end = Some(own_end);
    let init = fork_init(|| {
        own_end = None;
        // If the supervisor has gone, nobody is left to tell.
        let _ = Init {
            launch,
            spec,
            cgroup: cgroup.as_ref(),
            supervisor: inits_end.as_fd(),
        }
        .run();
    })?;
    drop(inits_end);
    let reports = own_end.ok_or(io::ErrorKind::BrokenPipe)?;

    let report = Report::receive(reports.as_fd());
    let Some((Report::Started, Some(listener))) = report else {
        reap_all(init, |_| ());
        return match report {
            Some((Report::NotStarted(end), _)) => Ok(Err(end)),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        };
    };
    let held_memory = Arc::new(HeldMemory::new(memory_limit));
    let first_refusal = Arc::new(OnceLock::new());
    let own_device = volume.metadata()?.dev();
    let calls = Calls {
        listener,
        own_device,
        memory: held_memory.clone(),
        first_refusal: first_refusal.clone(),
    };
    let program = Sandboxed {
        init,
        init_handle: pidfd_open(init, PidfdFlags::empty())?,
        tree: ProcessTree::from_first(init, memory_limit),
        lines: Some((reports, calls)),
        first_refusal,
        volume,
        copied: spec.copied,
        quota: spec.quota,
        memory_limit,
        held_memory,
        cgroup,
    };
    Ok(Ok(Box::new(program)))
}

/// Answers the program's calls and passes the init's reports on, until the init has ended.
fn serve(reports: &OwnedFd, calls: &Calls, tell: &Tell) {
    loop {
        let mut sources =
            [reports, &calls.listener].map(|source| PollFd::new(source, PollFlags::IN));
        // A signal that interrupts this only ends the wait early.
        let _ = poll(&mut sources, None);
        let [report, call] = sources.map(|source| source.revents());
        if call.contains(PollFlags::IN) {
            calls.answer_next();
        }
        // The listener hangs up when the last process is ending, a little before the init's socket does.
        if !report.is_empty() || call.contains(PollFlags::HUP) {
            let Some((Report::FirstEnded(status), _)) = Report::receive(reports.as_fd()) else {
                return;
            };
            tell(TreeEvent::FirstEnded(ExitStatus::from_raw(status)));
        }
    }
}

impl Sandboxed {
    fn added_files(&self) -> Usage {
        let used = usage_of(&self.volume).unwrap_or_default();
        Usage {
            entries: used.entries.saturating_sub(self.copied.entries),
            bytes: used.bytes.saturating_sub(self.copied.bytes),
        }
    }
}

impl RunningProgram for Sandboxed {
    fn follow(&mut self, tell: Tell) {
        let Some((reports, calls)) = self.lines.take() else {
            return;
        };
        let init = self.init;
        thread::spawn(move || {
            serve(&reports, &calls, &tell);
            reap_all(init, tell);
        });
    }

    fn census(&self) -> Census {
        let init = self.init.as_raw_pid();
        let (mut census, processes) =
            procfs::census(procfs::descendants().into_iter().filter(|&id| id != init));
        if self.cgroup.is_none() {
            let held = self.added_files().bytes + self.held_memory.bytes(init, &processes);
            let room = self.memory_limit.saturating_sub(held);
            census.memory_bytes = held + procfs::memory_of(&processes, Pages::Private, room);
        }
        census
    }

    fn pause(&mut self) {
        self.tree.pause();
    }

    fn interrupt(&mut self) {
        self.tree.interrupt();
    }

    fn resume(&mut self) {
        self.tree.resume();
    }

    fn kill(&mut self) {
        // It may have ended already.
        let _ = pidfd_send_signal(&self.init_handle, Signal::KILL);
    }

    fn has_quick_limits(&self) -> bool {
        true
    }

    fn broken_limit(&self) -> Option<End> {
        if is_over_quota(self.added_files(), self.quota) {
            return Some(End::FileFlood);
        }
        let is_over_memory = match &self.cgroup {
            Some(cgroup) => cgroup.has_run_out(),
            None => self.held_memory.bytes_in_files() > self.memory_limit,
        };
        is_over_memory.then_some(End::MemoryFlood)
    }

    fn refusal(&self, end: &End) -> Option<BlockedAccess> {
        if *end == End::Failed(Crash::Signal(libc::SIGSYS)) {
            return Some(BlockedAccess::ForeignCode);
        }
        self.first_refusal
            .get()
            .cloned()
            .or_else(|| has_tried_the_network().then_some(BlockedAccess::Network))
    }
}

/// The kernel counts each attempt that found no route, and the sandbox has none.
fn has_tried_the_network() -> bool {
    let figures = procfs::read("self/net/snmp");
    let mut rows = figures.lines().map(str::split_whitespace);
    let mut columns = rows
        .next()
        .into_iter()
        .flatten()
        .zip(rows.next().into_iter().flatten());
    columns.any(|(name, count)| name == "OutNoRoutes" && count != "0")
}
