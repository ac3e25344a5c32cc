//! Answering the system calls that the filter puts to the supervisor.
//!
//! A program can change a call's paths and descriptors while the call waits. So a call that depends on them is never
//! let through: the supervisor makes it, on what it has checked.

use std::ffi::{CStr, CString, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, OnceLock};

use battleship_findings::BlockedAccess;
use rustix::fs::inotify::{self, WatchFlags};
use rustix::fs::{Mode, OFlags, ResolveFlags, fstat, openat2};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};

use super::filter::REFUSED;
use super::held_memory::HeldMemory;
use super::syscalls::{Answer, HeldCall, answer_call, receive_call};
use crate::system::procfs::Fields;

pub(super) struct Calls {
    pub(super) listener: OwnedFd,
    /// The device of the program's volume.
    pub(super) own_device: u64,
    pub(super) memory: Arc<HeldMemory>,
    pub(super) first_refusal: Arc<OnceLock<BlockedAccess>>,
}

impl Calls {
    /// Answers the call that is waiting.
    pub(super) fn answer_next(&self) {
        // Either step fails if a signal has interrupted the call, which is then made again.
        let Ok(call) = receive_call(self.listener.as_fd()) else {
            return;
        };
        let answer = self.answer(&call).unwrap_or_else(|error| {
            Answer::Fail(Errno::from_io_error(&error).unwrap_or(Errno::INVAL))
        });
        let _ = answer_call(self.listener.as_fd(), &call, answer);
    }

    fn answer(&self, call: &HeldCall) -> io::Result<Answer> {
        Ok(match call.number {
            libc::SYS_inotify_add_watch => self.watch_own_file(call)?,
            libc::SYS_memfd_create => Answer::File {
                file: self.memory.new_file()?,
                close_on_exec: call.arguments[1] & u64::from(libc::MFD_CLOEXEC) != 0,
            },
            libc::SYS_mmap => {
                self.memory.note_shared_mapping(call.arguments[1]);
                Answer::GoOn
            }
            libc::SYS_socket => self.refuse(BlockedAccess::Network),
            other => {
                let name = REFUSED
                    .iter()
                    .find(|&&(number, _)| number == other)
                    .map_or("?", |(_, name)| name);
                self.refuse(BlockedAccess::Call(name.into()))
            }
        })
    }

    fn refuse(&self, refusal: BlockedAccess) -> Answer {
        self.first_refusal.get_or_init(|| refusal);
        Answer::Fail(Errno::PERM)
    }

    /// A watch on a file of the system would show when another program opens it.
    fn watch_own_file(&self, call: &HeldCall) -> io::Result<Answer> {
        let [instance, path_address, events, ..] = call.arguments;
        let events = WatchFlags::from_bits_retain(events as u32);
        let link_flags = if events.contains(WatchFlags::DONT_FOLLOW) {
            OFlags::NOFOLLOW
        } else {
            OFlags::empty()
        };
        let file = open_as(
            call.thread,
            &read_text(call.thread, path_address)?,
            link_flags,
        )?;
        if fstat(&file)?.st_dev != self.own_device {
            return Ok(self.refuse(BlockedAccess::Call("inotify_add_watch".into())));
        }
        let process = Fields::of(&format!("{}/status", call.thread)).number("Tgid");
        let process = pidfd_open(
            Pid::from_raw(process as i32).ok_or(Errno::SRCH)?,
            PidfdFlags::empty(),
        )?;
        let instance = pidfd_getfd(process, instance as i32, PidfdGetfdFlags::empty())?;
        let path = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(Answer::Return(inotify::add_watch(
            instance,
            path,
            events - WatchFlags::DONT_FOLLOW,
        )?))
    }
}

fn read_text(thread: u32, address: u64) -> io::Result<CString> {
    let mut bytes = vec![0; libc::PATH_MAX as usize];
    let length = File::open(format!("/proc/{thread}/mem"))?.read_at(&mut bytes, address)?;
    Ok(CStr::from_bytes_until_nul(&bytes[..length])
        .or(Err(Errno::NAMETOOLONG))?
        .into())
}

/// Finds the file that `path` names for a thread in the sandbox.
fn open_as(thread: u32, path: &CStr, flags: OFlags) -> io::Result<OwnedFd> {
    let root = File::open(format!("/proc/{thread}/root"))?;
    let path =
        fs::read_link(format!("/proc/{thread}/cwd"))?.join(OsStr::from_bytes(path.to_bytes()));
    loop {
        match openat2(
            &root,
            &path,
            OFlags::PATH | OFlags::CLOEXEC | flags,
            Mode::empty(),
            ResolveFlags::IN_ROOT,
        ) {
            // A `..` is checked again if anything on the machine was renamed meanwhile.
            Err(Errno::AGAIN) => {}
            found => return Ok(found?),
        }
    }
}
