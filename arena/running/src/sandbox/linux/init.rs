//! The first process in a sandbox. It shuts itself in, starts the program, and reaps it. When it ends, the kernel
//! kills all else in there.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;

use battleship_lang::Explain;
use rustix::fs::{Gid, Mode, OFlags, Uid, openat};
use rustix::io::Errno;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{self, DumpableBehavior, Pid, Resource, Signal, WaitOptions};
use rustix::thread::{self, CapabilitySet, CapabilitySets, UnshareFlags};
use serde::{Deserialize, Serialize};

use super::cgroup::Cgroup;
use super::owner::Owner;
use super::spec::SandboxSpec;
use super::syscalls::{close_all_but_standard_streams_on_exec, unshare};
use super::{filter, mounts};
use crate::End;
use crate::launch_spec::LaunchSpec;
use crate::supervisor::MAX_THREADS;
use crate::system::lower_limit;

/// Each is a small share of what the kernel allows a user, so that no program can use up another's.
const NAMESPACE_LIMITS: [(&str, u32); 3] = [
    ("max_user_namespaces", 0),
    ("max_inotify_instances", 32),
    ("max_inotify_watches", 512),
];
const PROCESS_LIMITS: [(Resource, u64); 6] = [
    // This counts threads too. It is a little over the limit, so that a program is seen to be over that.
    (Resource::Nproc, MAX_THREADS as u64 + 256),
    (Resource::Nofile, 4096),
    (Resource::Sigpending, 1024),
    (Resource::Msgqueue, 128 << 10),
    (Resource::Rtprio, 0),
    // Unlike 0, this also keeps a crash from the machine's crash reporter.
    (Resource::Core, 1),
];

/// What the init tells its supervisor.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Report {
    /// The filter's listener comes with this.
    Started,
    NotStarted(End),
    /// The program's first process has ended, with this status from `wait`.
    FirstEnded(i32),
}

pub(super) struct Init<'a> {
    pub(super) launch: &'a LaunchSpec,
    pub(super) spec: &'a SandboxSpec,
    pub(super) cgroup: Option<&'a Cgroup>,
    pub(super) supervisor: BorrowedFd<'a>,
}

impl Init<'_> {
    /// Fails if the supervisor has gone.
    pub(super) fn run(&self) -> io::Result<()> {
        let (first, listener) = match self.start() {
            Ok(started) => started,
            Err(end) => return Report::NotStarted(end).send(self.supervisor, None),
        };
        Report::Started.send(self.supervisor, Some(listener))?;
        loop {
            match process::wait(WaitOptions::empty()) {
                Ok(Some((ended, status))) if ended == first => {
                    Report::FirstEnded(status.as_raw()).send(self.supervisor, None)?;
                }
                Ok(_) | Err(Errno::INTR) => {}
                Err(_) => return Ok(()),
            }
        }
    }

    fn start(&self) -> Result<(Pid, OwnedFd), End> {
        let listener = self
            .shut_in()
            .map_err(|error| End::NoSandbox(error.to_text()))?;
        let first = self
            .launch
            .start(|command| command.process_group(0).spawn())?;
        Ok((Pid::from_child(&first), listener))
    }

    fn shut_in(&self) -> io::Result<OwnedFd> {
        process::setsid()?;
        close_all_but_standard_streams_on_exec()?;
        self.cgroup.map_or(Ok(()), Cgroup::enter)?;
        let proc = mounts::enter_new_root(self.spec)?;
        // Should the machine run out of memory between two looks, the kernel kills a program first.
        write_to(&proc, "self/oom_score_adj", "1000")?;
        self.spec.user.map_or(Ok(()), become_user)?;
        enter_own_user_namespace(&proc)?;
        for (resource, most) in PROCESS_LIMITS {
            lower_limit(resource, most)?;
        }
        drop_capabilities()?;
        // The program can then neither see this process nor trace it.
        process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        filter::install()
    }
}

/// It keeps its capabilities for now, as some systems allow no user namespace without them.
fn become_user(owner: Owner) -> io::Result<()> {
    let capabilities = thread::capabilities(None)?;
    thread::set_keep_capabilities(true)?;
    thread::set_thread_groups(&[])?;
    thread::set_thread_gid(Gid::from_raw(owner.group))?;
    thread::set_thread_uid(Uid::from_raw(owner.user))?;
    thread::set_capabilities(None, capabilities)?;
    // A change of user hands this process's files in `/proc` to root.
    Ok(process::set_dumpable_behavior(DumpableBehavior::Dumpable)?)
}

/// The other namespaces belong to an outer user namespace, so nothing in this one has any power over them.
fn enter_own_user_namespace(proc: &File) -> io::Result<()> {
    let outside = Owner::of_this_process();
    unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWCGROUP)?;
    write_to(proc, "self/setgroups", "deny")?;
    write_to(
        proc,
        "self/uid_map",
        &format!("{} {} 1", Owner::NOBODY.user, outside.user),
    )?;
    write_to(
        proc,
        "self/gid_map",
        &format!("{} {} 1", Owner::NOBODY.group, outside.group),
    )?;
    for (name, most) in NAMESPACE_LIMITS {
        write_to(proc, &format!("sys/user/{name}"), &most.to_string())?;
    }
    Ok(())
}

fn drop_capabilities() -> io::Result<()> {
    for capability in CapabilitySet::all().iter() {
        match thread::remove_capability_from_bounding_set(capability) {
            // This kernel does not have it.
            Err(Errno::INVAL) => {}
            other => other?,
        }
    }
    let none = CapabilitySet::empty();
    thread::set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )?;
    Ok(thread::set_no_new_privs(true)?)
}

fn write_to(proc: &File, name: &str, text: &str) -> io::Result<()> {
    File::from(openat(
        proc,
        name,
        OFlags::WRONLY | OFlags::CLOEXEC,
        Mode::empty(),
    )?)
    .write_all(text.as_bytes())
}

impl Report {
    fn send(&self, socket: BorrowedFd, file: Option<OwnedFd>) -> io::Result<()> {
        let files = Vec::from_iter(file.as_ref().map(AsFd::as_fd));
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(
            socket,
            &[IoSlice::new(&serde_json::to_vec(self)?)],
            &mut attached,
            SendFlags::NOSIGNAL,
        )?;
        Ok(())
    }

    /// Waits for the next, and the file that comes with it. `None` once the init has ended.
    pub(super) fn receive(socket: BorrowedFd) -> Option<(Self, Option<OwnedFd>)> {
        let mut bytes = vec![0; 64 << 10];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let receive = || {
            recvmsg(
                socket,
                &mut [IoSliceMut::new(&mut bytes)],
                &mut attached,
                RecvFlags::CMSG_CLOEXEC,
            )
        };
        let length = rustix::io::retry_on_intr(receive).ok()?.bytes;
        let file = attached.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        Some((serde_json::from_slice(&bytes[..length]).ok()?, file))
    }
}
