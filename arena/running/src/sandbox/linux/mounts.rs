//! Building the tree of files that a program sees, and making it the root. This runs in the sandbox's init.

use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags};
use rustix::mount::{
    MountAttrFlags, MountFlags, MountPropagationFlags, MoveMountFlags, OpenTreeFlags, UnmountFlags,
    mount, mount_bind, mount_bind_recursive, mount_change, move_mount, open_tree, unmount,
};

use super::spec::SandboxSpec;
use super::syscalls::{Depth, set_mount_attributes};
use super::view::{Shown, Source};
use super::volume::WORKSPACE;
use crate::sandbox::{SHARED_MEMORY, WORKSPACE_AS_SEEN};

/// The sandbox has its own of these, whatever the machine has there.
pub(super) const OWN_FOLDERS: [&str; 3] = ["/dev", "/proc", WORKSPACE_AS_SEEN];
/// Programs expect to write here. Each is a folder on the program's volume.
pub(super) const WRITABLE_FOLDERS: [&str; 2] = ["/tmp", SHARED_MEMORY];
pub(super) const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];
const DEVICE_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];
/// Runtimes count the cores by this file.
const CORES_FILE: &str = "/sys/devices/system/cpu/online";
/// These show what other users of the machine are doing.
const COVERED_IN_PROC: [&str; 3] = ["/proc/keys", "/proc/key-users", "/proc/locks"];
const READ_ONLY: MountAttrFlags =
    MountAttrFlags::MOUNT_ATTR_RDONLY.union(MountAttrFlags::MOUNT_ATTR_NOSUID);

// These are made in the current folder, which is on the volume and serves one launch.
const ROOT: &str = "root";
const EMPTY_FOLDER: &str = "empty";
const WRITABLE_PROC: &str = "proc";

struct NewRoot<'a> {
    spec: &'a SandboxSpec,
    /// To be made read-only once all is in place.
    frames: Vec<PathBuf>,
}

/// Afterwards nothing but the program's own tree can be reached. Returns a `/proc` that can be written.
pub(super) fn enter_new_root(spec: &SandboxSpec) -> io::Result<File> {
    rustix::process::umask(Mode::from_raw_mode(0o022));
    mount_change(
        "/",
        MountPropagationFlags::PRIVATE | MountPropagationFlags::REC,
    )?;
    std::env::set_current_dir(tempfile::tempdir_in(&spec.volume)?.keep())?;
    let mut tree = NewRoot {
        spec,
        frames: Vec::new(),
    };
    tree.add_frame(ROOT.into())?;
    fs::create_dir(EMPTY_FOLDER)?;
    add_devices()?;
    let writable_proc = tree.add_proc()?;
    add_writable_folders()?;
    tree.add_workspace()?;
    tree.add_view()?;
    for frame in &tree.frames {
        make_read_only(frame, Depth::OneMount)?;
    }

    // This stacks the old root on top of the new one, from where it is then taken off.
    std::env::set_current_dir(ROOT)?;
    rustix::process::pivot_root(".", ".")?;
    unmount(".", UnmountFlags::DETACH)?;
    Ok(writable_proc)
}

impl NewRoot<'_> {
    /// A tmpfs that holds only folders, links and places to mount on.
    fn add_frame(&mut self, at: PathBuf) -> io::Result<()> {
        fs::create_dir(&at)?;
        mount(
            "tmpfs",
            &at,
            "tmpfs",
            MountFlags::NOSUID | MountFlags::NODEV,
            c"mode=755",
        )?;
        self.frames.push(at);
        Ok(())
    }

    fn add_proc(&mut self) -> io::Result<File> {
        fs::create_dir(WRITABLE_PROC)?;
        let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
        mount("proc", WRITABLE_PROC, "proc", flags, c"hidepid=ptraceable")?;
        fs::create_dir(inside("/proc"))?;
        mount_bind(WRITABLE_PROC, inside("/proc"))?;
        self.frames.push(inside("/proc"));
        for file in COVERED_IN_PROC {
            unless_missing(mount_bind(inside("/dev/null"), inside(file)).map_err(Into::into))?;
        }
        File::open(WRITABLE_PROC)
    }

    /// It is one mount, so that a file can be renamed from any of the program's folders into another.
    fn add_workspace(&self) -> io::Result<()> {
        let workspace = Path::new("..").join(WORKSPACE);
        let seen = inside(WORKSPACE_AS_SEEN);
        fs::create_dir_all(&seen)?;
        // The runner goes into these folders, so the program must not swap them for links. A folder that has a mount
        // on it cannot be moved or removed, even if that mount is hidden under another.
        mount_bind(&workspace, &seen)?;
        for folder in &self.spec.own_folders {
            mount_bind(workspace.join(folder), seen.join(folder))?;
        }
        mount_bind(&workspace, &seen)?;
        for entry in fs::read_dir(&workspace)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() && !self.spec.own_folders.contains(&entry.file_name()) {
                mount_bind(EMPTY_FOLDER, seen.join(entry.file_name()))?;
                make_read_only(&seen.join(entry.file_name()), Depth::OneMount)?;
            }
        }
        Ok(())
    }

    fn add_view(&mut self) -> io::Result<()> {
        for (path, shown) in &self.spec.view {
            let path = Path::new(path);
            let at = inside(path);
            let is_in_a_writable_folder = WRITABLE_FOLDERS
                .iter()
                .any(|folder| path.parent() == Some(Path::new(folder)));
            let added = match shown {
                Shown::Passage | Shown::Sifted if is_in_a_writable_folder => self.add_frame(at),
                Shown::Passage | Shown::Sifted => fs::create_dir(at),
                Shown::Link { target } => symlink(target, at),
                // It may have been deleted since it was listed.
                Shown::Whole(source) => unless_missing(add_whole(path, source, &at)),
            };
            match added {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                other => other?,
            }
        }
        Ok(())
    }
}

fn add_devices() -> io::Result<()> {
    fs::create_dir(inside("/dev"))?;
    for device in DEVICES {
        // This reads the same, and cannot be mapped to get shared memory that the supervisor does not hear of.
        let source = if device == "/dev/zero" {
            "/dev/full"
        } else {
            device
        };
        File::create(inside(device))?;
        mount_bind(source, inside(device))?;
        // A device can be written all the same, but its times cannot.
        set_mount_attributes(
            open_place(&inside(device))?.as_fd(),
            Depth::OneMount,
            READ_ONLY,
            None,
        )?;
    }
    for (link, target) in DEVICE_LINKS {
        symlink(target, inside(link))?;
    }
    if let Ok(cores) = fs::read(CORES_FILE) {
        let copy = inside(CORES_FILE);
        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        fs::write(copy, cores)?;
    }
    Ok(())
}

fn add_writable_folders() -> io::Result<()> {
    for (number, folder) in WRITABLE_FOLDERS.into_iter().enumerate() {
        let source = number.to_string();
        fs::create_dir(&source)?;
        fs::set_permissions(&source, PermissionsExt::from_mode(0o1777))?;
        fs::create_dir(inside(folder))?;
        mount_bind(source, inside(folder))?;
    }
    Ok(())
}

fn add_whole(path: &Path, source: &Source, at: &Path) -> io::Result<()> {
    if source.is_folder {
        fs::create_dir_all(at)?;
    } else {
        File::create(at)?;
    }
    // Not every filesystem can change owners. The program then reads what all users may.
    if source
        .owners
        .as_ref()
        .is_none_or(|owners| bind_with_owners(path, at, owners).is_err())
    {
        mount_bind_recursive(path, at)?;
    }
    make_read_only(at, Depth::WithMountsBelow)?;
    if source.needs_overlay {
        // Not every filesystem can lie under an overlay, as FAT cannot.
        let _ = cover_with_overlay(at);
    }
    Ok(())
}

/// A socket or a named pipe works on a read-only mount. Seen through an overlay, it leads nowhere.
fn cover_with_overlay(at: &Path) -> io::Result<()> {
    let layers = [open_place(at)?, open_place(Path::new(EMPTY_FOLDER))?];
    // Descriptors spare us the quoting of paths.
    let [folder, empty] = layers.each_ref().map(AsRawFd::as_raw_fd);
    let options = CString::new(format!(
        "lowerdir=/proc/self/fd/{folder}:/proc/self/fd/{empty}"
    ))?;
    Ok(mount(
        "overlay",
        at,
        "overlay",
        MountFlags::RDONLY | MountFlags::NOSUID | MountFlags::NODEV,
        &*options,
    )?)
}

/// Where something that the program knows as `path` is, until its tree becomes the root.
fn inside(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    Path::new(ROOT).join(path.strip_prefix("/").unwrap_or(path))
}

fn bind_with_owners(path: &Path, at: &Path, owners: &Path) -> io::Result<()> {
    let flags = OpenTreeFlags::OPEN_TREE_CLONE
        | OpenTreeFlags::OPEN_TREE_CLOEXEC
        | OpenTreeFlags::AT_RECURSIVE;
    let copy = open_tree(CWD, path, flags)?;
    set_mount_attributes(
        copy.as_fd(),
        Depth::WithMountsBelow,
        READ_ONLY,
        Some(File::open(owners)?.as_fd()),
    )?;
    Ok(move_mount(
        copy,
        "",
        CWD,
        at,
        MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH,
    )?)
}

fn make_read_only(mount: &Path, depth: Depth) -> io::Result<()> {
    set_mount_attributes(
        open_place(mount)?.as_fd(),
        depth,
        READ_ONLY | MountAttrFlags::MOUNT_ATTR_NODEV,
        None,
    )
}

fn open_place(path: &Path) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(
        path,
        OFlags::PATH | OFlags::CLOEXEC,
        Mode::empty(),
    )?)
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
