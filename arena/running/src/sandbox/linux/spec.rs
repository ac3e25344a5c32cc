//! The sandbox as data, which the runner sends to its helper processes.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::cgroup::CgroupParent;
use super::keeper_address::KeeperAddress;
use super::owner::Owner;
use super::view::View;
use crate::Usage;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SandboxSpec {
    pub(super) keeper: KeeperAddress,
    /// Where the keeper has mounted the program's volume.
    pub(super) volume: PathBuf,
    /// The workspace's folders that are the program's. It cannot see into the others.
    pub(super) own_folders: Vec<OsString>,
    /// What the copy of its files takes on the volume.
    pub(super) copied: Usage,
    /// What it may add to that.
    pub(super) quota: Usage,
    pub(super) view: View,
    /// Whom it runs as, if not as the runner's user.
    pub(super) user: Option<Owner>,
    pub(super) cgroups: Option<CgroupParent>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LandlockSpec {
    /// An index into the levels of `landlock.rs`.
    pub(super) level: usize,
    pub(super) writable: Vec<PathBuf>,
    pub(super) view: View,
    /// Not if it holds something that no program may reach.
    pub(super) may_use_shared_memory: bool,
}

/// How a supervisor is to confine its program.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Confinement {
    Sandbox(Box<SandboxSpec>),
    Landlock(LandlockSpec),
}

/// What a helper process does for the sandbox, apart from supervising.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum SandboxTask {
    /// Mount volumes in this folder, as the runner asks for them.
    KeepVolumes(PathBuf),
    /// Make a user namespace, and stay in it until the runner has opened it.
    HoldUserNamespace,
}
