//! The keeper: a helper process in whose mount namespace the programs' volumes are mounted.
//!
//! An ordinary user can mount only inside a user namespace, which the runner cannot enter once it has threads. Nothing
//! shows among the machine's own mounts, and nothing is left however the run ends.

use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout};
use std::sync::Mutex;

use rustix::io::Errno;
use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_change, unmount,
};
use rustix::thread::UnshareFlags;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::SandboxTask;
use super::keeper_address::KeeperAddress;
use super::syscalls::unshare;
use super::users::map_users_to_themselves;
use crate::Usage;
use crate::supervisor::{Assignment, send, start_helper};

#[derive(Debug, Serialize, Deserialize)]
enum Request {
    /// Its users have been mapped, so it can begin to mount.
    Begin,
    Mount {
        at: PathBuf,
        size: Usage,
    },
    /// This alone gets no reply.
    Unmount(PathBuf),
}

/// The error is the system's number for it.
type Reply<T> = Result<T, i32>;

/// The runner's end of the keeper.
pub(super) struct Keeper {
    address: KeeperAddress,
    folder: PathBuf,
    line: Mutex<Line>,
}

struct Line {
    helper: Child,
    replies: BufReader<ChildStdout>,
}

impl Keeper {
    /// `folder` is only a place to mount on, and stays empty.
    pub(super) fn start(folder: &Path) -> io::Result<Self> {
        let mut helper = start_helper(&Assignment::Sandbox(SandboxTask::KeepVolumes(
            folder.into(),
        )))?;
        let replies = BufReader::new(helper.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let mut line = Line { helper, replies };
        let address = KeeperAddress {
            process: line.helper.id(),
            has_user_namespace: line.receive()?,
        };
        if address.has_user_namespace {
            map_users_to_themselves(address.process)?;
        }
        line.ask(&Request::Begin)?;
        Ok(Self {
            address,
            folder: folder.into(),
            line: line.into(),
        })
    }

    pub(super) fn address(&self) -> KeeperAddress {
        self.address
    }

    /// Mounts an empty tmpfs. Returns where the keeper sees it, and its top folder.
    pub(super) fn mount(&self, name: &str, size: Usage) -> io::Result<(PathBuf, File)> {
        let at = self.folder.join(name);
        self.line
            .lock()
            .expect("a panic ends the process")
            .ask(&Request::Mount {
                at: at.clone(),
                size,
            })?;
        Ok((
            at,
            File::open(format!("/proc/{}/cwd/{name}", self.address.process))?,
        ))
    }

    pub(super) fn unmount(&self, at: &Path) {
        // If the keeper has gone, so have its mounts.
        let _ = self
            .line
            .lock()
            .expect("a panic ends the process")
            .tell(&Request::Unmount(at.into()));
    }
}

impl Line {
    fn tell(&mut self, request: &Request) -> io::Result<()> {
        send(
            self.helper
                .stdin
                .as_mut()
                .ok_or(io::ErrorKind::BrokenPipe)?,
            request,
        )
    }

    fn ask(&mut self, request: &Request) -> io::Result<()> {
        self.tell(request)?;
        self.receive()
    }

    fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        serde_json::from_str::<Reply<T>>(&line)?.map_err(io::Error::from_raw_os_error)
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.helper.wait();
    }
}

/// What runs in the keeper's own process, until the runner has gone.
pub(super) fn keep_volumes(folder: &Path, ignore_signals: impl FnOnce()) -> io::Result<()> {
    let has_user_namespace = match unshare(UnshareFlags::NEWNS) {
        Ok(()) => Ok(false),
        Err(_) => unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS).map(|()| true),
    };
    // A scheduler signals every process of a job, and the runner needs the volumes until it has stopped.
    ignore_signals();
    reply(has_user_namespace)?;
    for line in stdin().lines() {
        match serde_json::from_str(&line?)? {
            Request::Begin => reply(begin(folder))?,
            Request::Mount { at, size } => {
                reply(fs::create_dir(&at).and_then(|()| mount_volume(&at, size)))?
            }
            Request::Unmount(at) => {
                unmount(&at, UnmountFlags::DETACH)?;
                fs::remove_dir(at)?;
            }
        }
    }
    Ok(())
}

fn reply(result: io::Result<impl Serialize>) -> io::Result<()> {
    send(
        stdout(),
        &result.map_err(|error| error.raw_os_error().unwrap_or(Errno::IO.raw_os_error())),
    )
}

fn begin(folder: &Path) -> io::Result<()> {
    // Without this, root's mounts would show on the whole machine.
    mount_change(
        "/",
        MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC,
    )?;
    mount("tmpfs", folder, "tmpfs", MountFlags::empty(), c"mode=700")?;
    std::env::set_current_dir(folder)
}

fn mount_volume(at: &Path, size: Usage) -> io::Result<()> {
    let options = CString::new(format!(
        "mode=700,size={},nr_inodes={}",
        size.bytes, size.entries
    ))?;
    Ok(mount(
        "tmpfs",
        at,
        "tmpfs",
        MountFlags::NOSUID | MountFlags::NODEV,
        &*options,
    )?)
}
