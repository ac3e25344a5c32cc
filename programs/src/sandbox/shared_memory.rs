//! Giving a program a `/dev/shm` of its own, through a mount namespace.

use std::path::Path;
use std::{fs, io};

use rustix::mount::{MountPropagationFlags, mount_bind, mount_change};
use rustix::process::{getegid, geteuid};
use rustix::thread::UnshareFlags;

use super::{Mount, SHARED_MEMORY};

/// Puts `folder` in the place of `/dev/shm`, for this process and its children. It must have only one thread.
pub(crate) fn make_shared_memory_private(folder: &Path, workspace: Option<&Mount>) -> io::Result<()> {
    // Only root may do this directly. Others need a user namespace too, which some systems forbid.
    if unshare(UnshareFlags::NEWNS).is_err() {
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    // Without this, the new mount would show on the whole machine.
    mount_change("/", MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC)?;
    if let Some(workspace) = workspace {
        mount_bind(&workspace.folder, &workspace.at)?;
    }
    Ok(mount_bind(folder, SHARED_MEMORY)?)
}

#[allow(unsafe_code, reason = "rustix has no safe `unshare`")]
fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    // SAFETY: the call is unsafe only with `FILES`, which would part this thread from the others' descriptors.
    Ok(unsafe { rustix::thread::unshare_unsafe(namespaces - UnshareFlags::FILES) }?)
}
