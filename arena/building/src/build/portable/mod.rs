//! The one step that makes the copy of a hand-in work here as it does for its author, before any recipe.

mod data_files;
mod names;
mod references;
mod texts;

use std::io;

pub use self::data_files::is_on_own_disk;
pub(super) use self::data_files::{copy_data_files, own_disk_path};
pub(super) use self::references::{Include, includes_in};
pub(super) use self::texts::rewrite;
use super::project::Project;
use crate::HandIn;
use crate::hand_in::{is_executable_file, make_runnable};

/// Changes the files of `copy` where they are.
pub(super) fn make_portable(copy: &HandIn) -> io::Result<Project> {
    let mut project = names::with_composed_names(copy)?;
    names::restore_names(&mut project)?;
    texts::convert_texts(&mut project)?;
    names::name_java_files_after_their_classes(&mut project)?;
    references::mend_references(&mut project)?;
    texts::empty_console_commands(&mut project)?;
    texts::keep_cout_unbuffered(&mut project)?;
    // A zip has no run bits.
    for path in project.names.iter().map(|name| project.path_of(name)) {
        if is_executable_file(&path) {
            make_runnable(&path)?;
        }
    }
    Ok(project)
}
