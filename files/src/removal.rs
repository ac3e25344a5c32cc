//! Removing whatever a program has left, however it has set the permissions.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Removes a file, a link or a whole folder. Succeeds if nothing is there.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    let remove = || match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_file() => fs::remove_file(path),
        // This removes a link itself, and never follows one.
        Ok(found) if found.is_dir() || found.is_symlink() => fs::remove_dir_all(path),
        _ => fs::remove_file(path),
    };
    remove().or_else(|_| {
        unlock_tree(path);
        remove()
    })
}

fn unlock_tree(path: &Path) {
    let mut pending = vec![path.to_owned()];
    while let Some(path) = pending.pop() {
        let Some(found) = path
            .symlink_metadata()
            .ok()
            .filter(|found| !found.is_symlink())
        else {
            continue;
        };
        // What stays locked makes the removal fail, which reports it.
        let _ = make_writable(&path, &found);
        pending.extend(
            fs::read_dir(&path)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path()),
        );
    }
}

/// Lets the owner read and change a file or a folder.
pub fn make_writable(path: &Path, found: &fs::Metadata) -> io::Result<()> {
    let mut permissions = found.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(if found.is_dir() {
            0o755
        } else {
            permissions.mode() | 0o600
        });
    }
    #[cfg(not(unix))]
    #[allow(
        clippy::permissions_set_readonly_false,
        reason = "the warning is about Unix"
    )]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}
