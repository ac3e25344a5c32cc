//! A copy of a class that is whole, though its site is open. To restore it is to open it.

use std::fs;
use std::path::Path;

use battleship_competition::{CLASS_FORMAT_FILE, Error};
use battleship_files::{Readers, flush_tree, write_whole};
use battleship_games::MachineFault;
use battleship_running::replace_folder;
use battleship_store::{STATE_FOLDER, StoreReader};

use crate::loading::check_format;

/// Builds are left out, as they are made again, and so are the folders beside `class.toml`.
pub fn back_up(dir: &Path, copy: &Path) -> Result<(), Error> {
    check_format(dir)?;
    if fs::read_dir(copy).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::folder_in_use(copy));
    }
    let state = dir.join(STATE_FOLDER);
    let copied_state = copy.join(STATE_FOLDER);
    // A version's files are there before its record, and never go. So the store comes first.
    StoreReader::open(&state)?.copy_into(&copied_state)?;
    let copy_files = || {
        for version in fs::read_dir(state.join("files"))
            .into_iter()
            .flatten()
            .flatten()
        {
            // The others are drafts, which may vanish.
            if !version.file_name().to_string_lossy().starts_with('.') {
                replace_folder(
                    &version.path(),
                    &copied_state.join("files").join(version.file_name()),
                )?;
            }
        }
        for file in fs::read_dir(dir)?
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            fs::copy(file.path(), copy.join(file.file_name()))?;
        }
        for file in fs::read_dir(&state)?.flatten().filter(|file| {
            file.path()
                .extension()
                .is_some_and(|ending| ending == "pem")
        }) {
            write_whole(
                &copied_state.join(file.file_name()),
                &fs::read(file.path())?,
                Readers::Owner,
            )?;
        }
        flush_tree(copy)?;
        // Until this is there, a copy that was cut short is no class.
        write_whole(
            &copied_state.join(CLASS_FORMAT_FILE),
            &fs::read(state.join(CLASS_FORMAT_FILE))?,
            Readers::Usual,
        )
    };
    Ok(copy_files().map_err(MachineFault::at(copy))?)
}
