//! A copy of a team's files, for the teacher to read or to give to a similarity checker.

use std::path::Path;
use std::{fs, io};

use battleship_building::{HandIn, is_source_name};
use battleship_competition::Error;
use battleship_files::remove_tree;
use battleship_games::MachineFault;
use battleship_lang::decode_text;

/// Source becomes UTF-8, as checkers pass over any other file without a word.
pub(crate) fn write_sources(files: &HandIn, folder: &Path) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        remove_tree(folder)?;
        for (name, original) in files.paths() {
            let copy = folder.join(&name);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            if is_source_name(&name) {
                fs::write(copy, decode_text(&fs::read(original)?).as_bytes())?;
            } else {
                fs::copy(original, copy)?;
            }
        }
        Ok(())
    };
    Ok(write().map_err(MachineFault::at(folder))?)
}
