//! A volume: a new tmpfs of a fixed size, which holds all that one program can write in one game.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::param::page_size;

use super::keeper::Keeper;
use super::owner::Owner;
use crate::Usage;

/// The folder on a volume that holds the workspace.
pub(super) const WORKSPACE: &str = "workspace";

/// Dropping it frees all that it holds.
pub(crate) struct Volume {
    keeper: Arc<Keeper>,
    /// Where the keeper sees it.
    pub(super) mount_point: PathBuf,
    /// The runner's only way in.
    top: File,
    user: Option<Owner>,
    pub(super) copied: Usage,
}

impl Volume {
    /// It has room for twice the `quota`, so that a program is seen to be over that before its writes fail.
    pub(super) fn new(
        keeper: &Arc<Keeper>,
        name: &str,
        to_copy: Usage,
        quota: Usage,
        user: Option<Owner>,
    ) -> io::Result<Self> {
        let size = Usage {
            entries: to_copy.entries + 3 * quota.entries,
            bytes: to_copy.bytes + 2 * quota.bytes,
        };
        let (mount_point, top) = keeper.mount(name, size)?;
        let volume = Self {
            keeper: keeper.clone(),
            mount_point,
            top,
            user,
            copied: Usage::default(),
        };
        fs::create_dir(volume.root())?;
        fs::set_permissions(volume.root(), Permissions::from_mode(0o755))?;
        Ok(volume)
    }

    /// The workspace's folder, by a path that only this process can use.
    pub(crate) fn root(&self) -> PathBuf {
        format!("/proc/self/fd/{}/{WORKSPACE}", self.top.as_raw_fd()).into()
    }

    /// What it holds now does not count toward the program's quota.
    pub(crate) fn note_own_files(&mut self) -> io::Result<()> {
        self.copied = usage_of(&self.top)?;
        Ok(())
    }

    /// Lets the program change something that the runner has made.
    pub(crate) fn give_to_program(&self, path: &Path) -> io::Result<()> {
        self.user.map_or(Ok(()), |owner| {
            lchown(path, Some(owner.user), Some(owner.group))
        })
    }
}

impl Drop for Volume {
    fn drop(&mut self) {
        self.keeper.unmount(&self.mount_point);
    }
}

/// All that a tmpfs holds, files without a name included.
pub(super) fn usage_of(folder: impl AsFd) -> io::Result<Usage> {
    let figures = rustix::fs::fstatvfs(folder)?;
    Ok(Usage {
        entries: (figures.f_files - figures.f_ffree) as usize,
        bytes: (figures.f_blocks - figures.f_bfree) * figures.f_frsize,
    })
}

/// Whether what was `added` to a volume is surely over the `quota`. Each file is rounded up to a page there, and the
/// server's own files lie beside the program's.
pub(super) fn is_over_quota(added: Usage, quota: Usage) -> bool {
    let rounding = (added.entries * page_size()) as u64;
    added.bytes >= quota.bytes + rounding || added.entries > 2 * quota.entries
}
