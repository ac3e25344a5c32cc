//! An ext4 image on a loop device, whose power can be cut.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Unmounts when dropped.
pub(crate) struct Disk {
    mount_point: PathBuf,
    image: PathBuf,
}

impl Disk {
    pub(crate) fn new(mount_point: &Path) -> Self {
        let disk = Self {
            mount_point: mount_point.into(),
            image: mount_point.with_extension("img"),
        };
        fs::create_dir_all(mount_point).unwrap();
        File::create(&disk.image)
            .unwrap()
            .set_len(96 << 20)
            .unwrap();
        // Inodes as large as on a real disk, which hold times to the nanosecond.
        run(Command::new("mkfs.ext4")
            .args(["-q", "-b", "4096", "-I", "256"])
            .arg(&disk.image));
        disk.mount();
        disk
    }

    pub(crate) fn path(&self) -> &Path {
        &self.mount_point
    }

    /// As the system does every half minute.
    pub(crate) fn write_everything_out(&self) {
        rustix::fs::syncfs(File::open(&self.mount_point).unwrap()).unwrap();
    }

    /// As the system does every five seconds. New files are then there, and most of them empty.
    pub(crate) fn commit_names(&self) {
        File::create(self.mount_point.join("commit"))
            .unwrap()
            .sync_all()
            .unwrap();
    }

    /// From now on nothing more is written, not even the journal.
    #[allow(unsafe_code, reason = "no library wraps this request")]
    pub(crate) fn lose_power(&self) {
        const SHUTDOWN: libc::Ioctl = libc::_IOR::<u32>(b'X' as u32, 125);
        const WITHOUT_FLUSHING_THE_LOG: u32 = 2;
        let top = File::open(&self.mount_point).unwrap();
        // SAFETY: this request reads one `u32`.
        assert_eq!(
            unsafe { libc::ioctl(top.as_raw_fd(), SHUTDOWN, &WITHOUT_FLUSHING_THE_LOG) },
            0
        );
    }

    /// Mounts a copy of the image as the cut has left it. Nothing may be using the disk.
    pub(crate) fn come_back(&mut self) {
        let copy = self.image.with_extension("copy");
        run(Command::new("cp")
            .arg("--sparse=always")
            .arg(&self.image)
            .arg(&copy));
        run(Command::new("umount").arg("--lazy").arg(&self.mount_point));
        fs::rename(copy, &self.image).unwrap();
        self.mount();
    }

    fn mount(&self) {
        run(Command::new("mount")
            .args(["-o", "loop"])
            .arg(&self.image)
            .arg(&self.mount_point));
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("umount")
            .arg("--lazy")
            .arg(&self.mount_point)
            .status();
    }
}

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
}
