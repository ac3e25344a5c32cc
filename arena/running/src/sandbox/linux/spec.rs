//! One sandbox as data, which the runner sends to a supervisor.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::cgroup::CgroupParent;
use super::keeper::KeeperAddress;
use super::users::Owner;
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
