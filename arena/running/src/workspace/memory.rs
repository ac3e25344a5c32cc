//! Copying what a program has written, to keep it for its next run.

use std::path::Path;
use std::{fs, io};

use battleship_files::remove_tree;

/// Links are left out, as they could lead anywhere.
fn copy_plain_files(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let mut pending = vec![(from.to_owned(), to.to_owned())];
    while let Some((from, to)) = pending.pop() {
        // What a program has made unreadable is lost to it alone.
        for entry in fs::read_dir(from).into_iter().flatten() {
            let entry = entry?;
            let kind = entry.file_type()?;
            let copy = to.join(entry.file_name());
            if kind.is_dir() && fs::create_dir(&copy).is_ok() {
                pending.push((entry.path(), copy));
            } else if kind.is_file()
                && let Ok(mut original) = fs::File::open(entry.path())
            {
                match fs::File::create(copy) {
                    // Its path fitted in the program's folder, and is too long here.
                    Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {}
                    made => _ = io::copy(&mut original, &mut made?)?,
                }
            }
        }
    }
    Ok(())
}

/// Makes `to` a copy of the plain files and folders of `from`, which may be missing.
pub fn replace_folder(from: &Path, to: &Path) -> io::Result<()> {
    remove_tree(to)?;
    copy_plain_files(from, to)
}
