//! The system calls that reach past the namespaces, and what becomes of each.
//!
//! Programs share the system's files and devices. So they must not be able to lock or watch those, which another
//! program could notice.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::OwnedFd;

use libc::c_long;
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::syscalls::install_filter_with_listener;

/// No game needs these, so the supervisor refuses them and tells of it.
pub(super) const REFUSED: [(c_long, &str); 10] = [
    (libc::SYS_add_key, "add_key"),
    (libc::SYS_request_key, "request_key"),
    (libc::SYS_keyctl, "keyctl"),
    (libc::SYS_bpf, "bpf"),
    (libc::SYS_perf_event_open, "perf_event_open"),
    (libc::SYS_fanotify_init, "fanotify_init"),
    (libc::SYS_syslog, "syslog"),
    (libc::SYS_mount, "mount"),
    (libc::SYS_unshare, "unshare"),
    (libc::SYS_setns, "setns"),
];
/// Runtimes try these and do without, so they just seem not to exist.
const ABSENT: [c_long; 6] = [
    libc::SYS_io_uring_setup,
    libc::SYS_io_setup,
    libc::SYS_userfaultfd,
    libc::SYS_memfd_secret,
    libc::SYS_vmsplice,
    SYS_CACHESTAT,
];
/// These seem to work, and do nothing: locks, and what acts on the machine's disks and caches.
const IGNORED: [c_long; 4] = [
    libc::SYS_flock,
    libc::SYS_sync,
    libc::SYS_syncfs,
    libc::SYS_fadvise64,
];

const SYS_CACHESTAT: c_long = 451;
const F_SET_RW_HINT: i32 = 1036;
/// x86-64 has a second copy of every call, under a number with this bit.
const X32_BIT: u32 = 0x4000_0000;
/// Stands for asking the supervisor, for which `seccompiler` has no action.
const ASK: SeccompAction = SeccompAction::Trace(0);

/// The index of an argument, and what its value must be.
type Condition = (u8, SeccompCmpOp, i32);

/// Calls, each with the cases in which it is meant. One without cases is always meant.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<Vec<Condition>>>);

impl Calls {
    fn always(mut self, calls: impl IntoIterator<Item = c_long>) -> Self {
        self.0
            .extend(calls.into_iter().map(|call| (call, Vec::new())));
        self
    }

    fn when(mut self, call: c_long, conditions: impl IntoIterator<Item = Condition>) -> Self {
        self.0
            .entry(call)
            .or_default()
            .push(conditions.into_iter().collect());
        self
    }

    fn file_controls(self, commands: &[i32]) -> Self {
        commands.iter().fold(self, |calls, &command| {
            calls.when(libc::SYS_fcntl, [(1, Eq, command)])
        })
    }

    fn compile(self, action: SeccompAction) -> Result<BpfProgram, BackendError> {
        let condition = |(index, test, value): Condition| {
            SeccompCondition::new(index, Dword, test, value as u64)
        };
        let rule = |case: Vec<Condition>| {
            SeccompRule::new(case.into_iter().map(condition).collect::<Result<_, _>>()?)
        };
        let mut rules = BTreeMap::new();
        for (call, cases) in self.0 {
            rules.insert(call, cases.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        SeccompFilter::new(
            rules,
            SeccompAction::Allow,
            action,
            std::env::consts::ARCH.try_into()?,
        )?
        .try_into()
    }
}

fn ignored() -> Calls {
    Calls::default()
        .always(IGNORED)
        .file_controls(&[
            libc::F_SETLK,
            libc::F_SETLKW,
            libc::F_OFD_SETLK,
            libc::F_OFD_SETLKW,
        ])
        // A socket is counted as memory at its usual size.
        .when(
            libc::SYS_setsockopt,
            [(1, Eq, libc::SOL_SOCKET), (2, Eq, libc::SO_SNDBUF)],
        )
}

fn absent() -> Calls {
    Calls::default().always(ABSENT).file_controls(&[
        libc::F_SETLEASE,
        libc::F_NOTIFY,
        F_SET_RW_HINT,
    ])
}

/// `calls.rs` answers these.
fn put_to_the_supervisor() -> Calls {
    let kept_to_the_namespace = [
        libc::AF_UNIX,
        libc::AF_INET,
        libc::AF_INET6,
        libc::AF_NETLINK,
    ];
    let shared_and_anonymous = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
    Calls::default()
        .always(REFUSED.map(|(call, _)| call))
        .always([libc::SYS_inotify_add_watch, libc::SYS_memfd_create])
        .when(
            libc::SYS_socket,
            kept_to_the_namespace.map(|family| (0, Ne, family)),
        )
        .when(
            libc::SYS_mmap,
            [(
                3,
                MaskedEq(shared_and_anonymous as u64),
                shared_and_anonymous,
            )],
        )
}

/// One filter of all three lists, as each that is installed costs a compilation in the kernel.
fn filter() -> Result<BpfProgram, BackendError> {
    let instruction = |code: u32, k, jf| sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    let returning = |value| instruction(libc::BPF_RET | libc::BPF_K, value, 0);
    let mut filter = vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JSET | libc::BPF_K, X32_BIT, 1),
        returning(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    for part in [
        ignored().compile(SeccompAction::Errno(0))?,
        absent().compile(SeccompAction::Errno(libc::ENOSYS as u32))?,
        put_to_the_supervisor().compile(ASK)?,
    ] {
        let length = part.len();
        filter.extend(part.into_iter().enumerate().map(|(index, step)| {
            if step == returning(libc::SECCOMP_RET_ALLOW) {
                // What one part allows goes on to the next.
                instruction(libc::BPF_JMP | libc::BPF_JA, (length - index - 1) as u32, 0)
            } else if step == returning(ASK.into()) {
                returning(libc::SECCOMP_RET_USER_NOTIF)
            } else {
                step
            }
        }));
    }
    filter.push(returning(libc::SECCOMP_RET_ALLOW));
    Ok(filter)
}

/// Binds this process and all that it starts. Returns the descriptor on which the supervisor is asked.
pub(super) fn install() -> io::Result<OwnedFd> {
    install_filter_with_listener(&filter().map_err(io::Error::other)?)
}
