//! Writing so that a power cut loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Who may read a new file, where the system has a say in that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// Whoever the user's umask allows.
    Usual,
    /// Only its owner, as it holds secrets.
    Owner,
}

/// Writes a file whole or not at all, and makes its folder if need be. Both are on the disk when this returns.
pub fn write_whole(path: &Path, content: &[u8], readers: Readers) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    create_folder(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(
        match readers {
            Readers::Usual => 0o666,
            Readers::Owner => 0o600,
        },
    ));
    #[cfg(not(unix))]
    let _ = readers;
    let mut draft = builder.prefix(".draft-").tempfile_in(folder)?;
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    flush_folder(folder);
    Ok(())
}

/// Makes a folder and its missing parents, and flushes their names.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let missing = path
        .ancestors()
        .take_while(|folder| !folder.exists())
        .count();
    fs::create_dir_all(&path)?;
    path.ancestors()
        .skip(1)
        .take(missing)
        .for_each(flush_folder);
    Ok(())
}

/// Flushes the names in a folder. Windows and some shares cannot, and keep names in order by themselves.
pub fn flush_folder(path: &Path) {
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

/// Flushes a folder that was just written, with all that is in it, and its own name.
pub fn flush_tree(top: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(top).contents_first(true) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            flush_folder(entry.path());
        } else if entry.file_type().is_file() {
            // Windows flushes only what is open for writing, and Linux runs no program that is.
            File::options()
                .read(true)
                .write(cfg!(windows))
                .open(entry.path())?
                .sync_all()?;
        }
    }
    top.parent().into_iter().for_each(flush_folder);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_whole_and_no_draft_stays() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new/deep/scores.json");
        write_whole(&path, b"a longer text", Readers::Usual).unwrap();
        write_whole(&path, b"short", Readers::Owner).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"short");
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077,
            0
        );

        assert!(
            write_whole(
                &dir.path().join("new/deep"),
                b"in a folder's place",
                Readers::Usual
            )
            .is_err()
        );
        for folder in ["new", "new/deep"] {
            assert_eq!(fs::read_dir(dir.path().join(folder)).unwrap().count(), 1);
        }
    }
}
