//! Whom a sandboxed program runs as, and which users a user namespace knows.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};

use rustix::process::geteuid;
use rustix::thread::UnshareFlags;

use super::SandboxTask;
use super::owner::Owner;
use super::syscalls::unshare;
use crate::supervisor::{Assignment, start_helper};

/// `None` where programs run as the runner's user. A rootless container may know no user but its own root.
pub(super) fn program_user() -> Option<Owner> {
    let knows = |map, id| {
        known_ids(map)
            .iter()
            .any(|&(first, count)| (first..first + count).contains(&u64::from(id)))
    };
    let nobody = Owner::NOBODY;
    (geteuid().is_root() && knows("uid_map", nobody.user) && knows("gid_map", nobody.group))
        .then_some(nobody)
}

/// The first id and the length of each range that this process's namespace has.
fn known_ids(map: &str) -> Vec<(u64, u64)> {
    let range = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [first, _outside, count] => Some((first.parse().ok()?, count.parse().ok()?)),
        _ => None,
    };
    fs::read_to_string(format!("/proc/self/{map}"))
        .unwrap_or_default()
        .lines()
        .filter_map(range)
        .collect()
}

/// Makes users the same in the new namespace of `process` as here: all of them for root, and otherwise this one.
pub(super) fn map_users_to_themselves(process: u32) -> io::Result<()> {
    let own = Owner::of_this_process();
    if !geteuid().is_root() {
        fs::write(format!("/proc/{process}/setgroups"), "deny")?;
    }
    for (map, id) in [("uid_map", own.user), ("gid_map", own.group)] {
        let ranges = if geteuid().is_root() {
            known_ids(map)
        } else {
            vec![(id.into(), 1)]
        };
        let lines: String = ranges
            .iter()
            .map(|(first, count)| format!("{first} {first} {count}\n"))
            .collect();
        fs::write(format!("/proc/{process}/{map}"), lines)?;
    }
    Ok(())
}

/// A user namespace that makes the files of `owner` seem to be `user`'s, on a mount that it is given to.
pub(super) fn namespace_mapping(owner: Owner, user: Owner) -> io::Result<File> {
    let mut helper = start_helper(&Assignment::Sandbox(SandboxTask::HoldUserNamespace))?;
    let process = helper.id();
    let output = helper.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let namespace = BufReader::new(output)
        .read_line(&mut String::new())
        .and_then(|_| {
            fs::write(
                format!("/proc/{process}/uid_map"),
                format!("{} {} 1", owner.user, user.user),
            )?;
            fs::write(
                format!("/proc/{process}/gid_map"),
                format!("{} {} 1", owner.group, user.group),
            )?;
            File::open(format!("/proc/{process}/ns/user"))
        });
    helper.wait()?;
    namespace
}

pub(super) fn hold_user_namespace() -> io::Result<()> {
    unshare(UnshareFlags::NEWUSER)?;
    writeln!(io::stdout())?;
    io::copy(&mut io::stdin(), &mut io::sink()).map(drop)
}
