//! What editors, systems and earlier builds leave in a project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

const NAMES: [&str; 13] = [
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".git",
    ".vs",
    ".vscode",
    ".idea",
    "__pycache__",
    "CMakeFiles",
    "CMakeCache.txt",
    ".battleship",
    ".staging",
];
const ENDINGS: [&str; 5] = [".o", ".obj", ".pdb", ".ilk", ".pyc"];
/// A folder with one of these was made by a tool, for another machine.
const MARKS: [&str; 3] = ["CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg"];

/// Whether a file or folder of this name is never part of a program.
pub fn is_clutter_name(name: &str) -> bool {
    NAMES.contains(&name)
        || name.starts_with("._")
        || name.starts_with("cmake-build-")
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_marked_folder(folder: &Path) -> bool {
    // CMake can also be run in the project's own folder.
    let is_a_build = MARKS.iter().any(|mark| folder.join(mark).exists())
        && !folder.join("CMakeLists.txt").exists();
    is_a_build || folder.join(".battleship/tournament.json").exists()
}

/// Which of these paths are clutter, by their names or their folders' marks, without reading a file.
pub(super) fn clutter_among(paths: &[PathBuf]) -> impl Fn(&Path) -> bool + use<> {
    let parents_of = |names: &[&str]| -> HashSet<PathBuf> {
        let named = paths
            .iter()
            .filter(|path| names.iter().any(|name| path.ends_with(name)));
        named
            .filter_map(|path| path.parent())
            .map(PathBuf::from)
            .collect()
    };
    let marked = &parents_of(&MARKS) - &parents_of(&["CMakeLists.txt"]);
    move |path| {
        path.iter()
            .any(|name| is_clutter_name(&name.to_string_lossy()))
            || path
                .ancestors()
                .any(|folder| folder != Path::new("") && marked.contains(folder))
    }
}
