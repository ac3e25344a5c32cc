//! The system calls that the sandbox needs and that no library wraps safely.

#![allow(unsafe_code, reason = "each function here is one such call")]

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};

use rustix::io::Errno;
use rustix::mount::MountAttrFlags;
use rustix::process::Pid;
use rustix::thread::UnshareFlags;
use seccompiler::sock_filter;

fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

pub(super) fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    // SAFETY: the call is unsafe only with `FILES`, which would part this thread from the others' descriptors.
    Ok(unsafe { rustix::thread::unshare_unsafe(namespaces - UnshareFlags::FILES) }?)
}

/// Forks into new PID and mount namespaces, where the child runs `init` and exits. This process must have one thread.
pub(super) fn fork_init(init: impl FnOnce()) -> io::Result<Pid> {
    let flags = libc::c_long::from(libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::SIGCHLD);
    // SAFETY: without a stack of its own the child gets a copy of all memory, in which no other thread holds a lock.
    let child = checked(unsafe { libc::syscall(libc::SYS_clone, flags, 0, 0, 0, 0) })?;
    Ok(Pid::from_raw(child as i32).unwrap_or_else(|| {
        init();
        // SAFETY: this ends the process, and runs none of the parent's destructors.
        unsafe { libc::_exit(0) }
    }))
}

/// Whoever started the runner may have left it descriptors, which no program must inherit.
pub(super) fn close_all_but_standard_streams_on_exec() -> io::Result<()> {
    // SAFETY: with this flag no descriptor is closed yet.
    checked(unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    })
    .map(drop)
}

/// How far down a change to a mount applies.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    OneMount,
    WithMountsBelow,
}

/// With `owners`, files on the mount seem to belong to whom that user namespace maps their owners to.
pub(super) fn set_mount_attributes(
    mount: BorrowedFd,
    depth: Depth,
    attributes: MountAttrFlags,
    owners: Option<BorrowedFd>,
) -> io::Result<()> {
    let change = libc::mount_attr {
        attr_set: u64::from(attributes.bits()) | owners.map_or(0, |_| libc::MOUNT_ATTR_IDMAP),
        attr_clr: 0,
        propagation: 0,
        userns_fd: owners.map_or(0, |namespace| namespace.as_raw_fd() as u64),
    };
    let flags = libc::AT_EMPTY_PATH
        | if depth == Depth::WithMountsBelow {
            libc::AT_RECURSIVE
        } else {
            0
        };
    let size = size_of_val(&change);
    // SAFETY: the pointers and the size are those of live values.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            mount.as_raw_fd(),
            c"".as_ptr(),
            flags,
            &raw const change,
            size,
        )
    };
    checked(result).map(drop)
}

/// Installs a seccomp filter. Returns the descriptor on which the calls that it holds up arrive.
pub(super) fn install_filter_with_listener(filter: &[sock_filter]) -> io::Result<OwnedFd> {
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut().cast(),
    };
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // SAFETY: both `sock_filter` types have the kernel's layout, and the kernel only reads them.
    let listener = checked(unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &raw const program,
        )
    })?;
    // SAFETY: the descriptor is new, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as RawFd) })
}

/// A system call that waits for the supervisor's [`Answer`].
pub(super) struct HeldCall {
    id: u64,
    pub(super) thread: u32,
    pub(super) number: libc::c_long,
    pub(super) arguments: [u64; 6],
}

pub(super) enum Answer {
    /// The kernel carries the call out.
    GoOn,
    Return(i32),
    Fail(Errno),
    /// The call returns a descriptor of this file.
    File {
        file: OwnedFd,
        close_on_exec: bool,
    },
}

pub(super) fn receive_call(listener: BorrowedFd) -> io::Result<HeldCall> {
    // SAFETY: it holds only integers, and the kernel wants them all zero.
    let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to the structure that this request fills.
    checked(
        unsafe {
            libc::ioctl(
                listener.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &raw mut call,
            )
        }
        .into(),
    )?;
    Ok(HeldCall {
        id: call.id,
        thread: call.pid,
        number: call.data.nr.into(),
        arguments: call.data.args,
    })
}

pub(super) fn answer_call(listener: BorrowedFd, call: &HeldCall, answer: Answer) -> io::Result<()> {
    let mut response = libc::seccomp_notif_resp {
        id: call.id,
        val: 0,
        error: 0,
        flags: 0,
    };
    match answer {
        Answer::GoOn => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        Answer::Return(value) => response.val = value.into(),
        Answer::Fail(error) => response.error = -error.raw_os_error(),
        Answer::File {
            file,
            close_on_exec,
        } => match send_file(listener, call, &file, close_on_exec) {
            Ok(()) => return Ok(()),
            Err(_) => response.error = -libc::EMFILE,
        },
    }
    // SAFETY: the pointer is to the structure that this request reads.
    checked(
        unsafe {
            libc::ioctl(
                listener.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &raw mut response,
            )
        }
        .into(),
    )
    .map(drop)
}

fn send_file(
    listener: BorrowedFd,
    call: &HeldCall,
    file: &OwnedFd,
    close_on_exec: bool,
) -> io::Result<()> {
    let request = libc::seccomp_notif_addfd {
        id: call.id,
        flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
        srcfd: file.as_raw_fd() as u32,
        newfd: 0,
        newfd_flags: if close_on_exec {
            libc::O_CLOEXEC as u32
        } else {
            0
        },
    };
    // SAFETY: the pointer is to the structure that this request reads.
    checked(
        unsafe {
            libc::ioctl(
                listener.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_ADDFD,
                &raw const request,
            )
        }
        .into(),
    )
    .map(drop)
}
