//! The way into the keeper's namespaces, where the volumes are mounted.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use rustix::thread::{LinkNameSpaceType, move_into_link_name_space};
use serde::{Deserialize, Serialize};

/// How a supervisor joins the keeper's namespaces.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct KeeperAddress {
    pub(super) process: u32,
    pub(super) has_user_namespace: bool,
}

impl KeeperAddress {
    /// This process must have one thread.
    pub(super) fn join(self) -> io::Result<()> {
        let open = |name: &str| File::open(format!("/proc/{}/ns/{name}", self.process));
        let mounts = open("mnt")?;
        if self.has_user_namespace {
            move_into_link_name_space(open("user")?.as_fd(), Some(LinkNameSpaceType::User))?;
        }
        Ok(move_into_link_name_space(
            mounts.as_fd(),
            Some(LinkNameSpaceType::Mount),
        )?)
    }
}
