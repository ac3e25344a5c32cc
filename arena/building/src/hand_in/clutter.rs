//! What editors, systems and earlier builds leave in a project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file_kind::ending;
use super::source_folders::{IDEA_FOLDER, is_idea_module};

const NAMES: &str = "__MACOSX .DS_Store Thumbs.db desktop.ini .git .svn .hg .vs .vscode .idea .history .metadata .gradle \
    __pycache__ .ipynb_checkpoints .mypy_cache .pytest_cache .ruff_cache CMakeFiles CMakeCache.txt .battleship .staging";
const ENDINGS: &str = ".o .obj .pdb .ilk .idb .iobj .ipdb .ipch .pch .gch .tlog .VC.db .pyc";
const RECORDINGS: [&str; 7] = ["mp4", "mov", "mkv", "avi", "webm", "wmv", "m4v"];
/// A folder with one of these was made by a tool, for another machine.
const MARKS: [&str; 4] = ["CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"];
/// What npm has fetched. It is left out if the hand-in is over a limit with it, as most of it is usually tools.
pub(super) const PACKAGES: &str = "node_modules";

/// A video that shows the program, and is often larger than a hand-in may be.
pub(super) fn is_recording(path: &Path) -> bool {
    RECORDINGS.contains(&ending(path).as_str())
}

/// Whether a file or folder of this name is never part of a program.
pub fn is_clutter_name(name: &str) -> bool {
    NAMES.split(' ').any(|known| known == name)
        || name.starts_with("._")
        || name.starts_with("cmake-build-")
        || ENDINGS.split(' ').any(|ending| name.ends_with(ending))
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
        // A zip need not list its folders.
        let files_and_folders = paths.iter().flat_map(|path| path.ancestors().take(2));
        let named = files_and_folders.filter(|path| {
            path.file_name()
                .is_some_and(|own| names.iter().any(|name| own == *name))
        });
        named
            .filter_map(|path| path.parent())
            .map(PathBuf::from)
            .collect()
    };
    let marked = &parents_of(&MARKS) - &parents_of(&["CMakeLists.txt"]);
    move |path| {
        path.iter()
            .filter(|&name| name != IDEA_FOLDER || !is_idea_module(path))
            .any(|name| is_clutter_name(&name.to_string_lossy()))
            || path
                .ancestors()
                .any(|folder| folder != Path::new("") && marked.contains(folder))
    }
}
