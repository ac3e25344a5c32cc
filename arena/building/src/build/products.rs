//! What a build has made.

use std::path::{Path, PathBuf};
use std::{fs, io};

use battleship_findings::BuildFault;
use battleship_running::{Workspace, may_run};

use super::BUILD_LIMITS;
use super::entry_point::{only_one_at_the_top, prefer};
use super::recipe::{OUTPUT, Words};
use super::sources::is_named_as_a_test;
use crate::hand_in::{is_executable_file, make_runnable};
use crate::is_clutter_name;

/// Folders of a build's intermediate files.
const INTERMEDIATE: [&str; 5] = ["deps", "build", "incremental", ".fingerprint", "_deps"];

/// What a build has made, less its intermediate files.
fn products(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let is_intermediate = |path: &Path| {
        let mut parts = path.iter().map(|part| part.to_string_lossy());
        parts.any(|part| {
            is_clutter_name(&part) || (path.starts_with(OUTPUT) && INTERMEDIATE.contains(&&*part))
        })
    };
    workspace
        .new_files(BUILD_LIMITS.disk.entries)
        .into_iter()
        .map(|file| file.path)
        .filter(move |path| !is_intermediate(path))
}

pub(super) fn new_executable(workspace: &Workspace) -> Result<Words, BuildFault> {
    let executables =
        products(workspace).filter(|path| is_executable_file(&workspace.working().join(path)));
    let mut names: Words = executables
        .map(|path| path.to_string_lossy().replace('\\', "/"))
        .collect();
    let mentions_the_handshake = |name: &String| {
        let bytes = fs::read(workspace.working().join(name)).unwrap_or_default();
        bytes
            .windows(9)
            .any(|word| word.eq_ignore_ascii_case(b"HANDSHAKE"))
    };
    prefer(&mut names, |name| !is_named_as_a_test(name));
    prefer(&mut names, mentions_the_handshake);
    Ok(vec![format!(
        "./{}",
        only_one_at_the_top(names, |name| name)?
    )])
}

pub(super) fn copy_products(workspace: &Workspace, folder: &Path) -> io::Result<()> {
    products(workspace)
        .try_for_each(|path| copy_file(&workspace.working().join(&path), &folder.join(&path)))
}

/// Its mode stays behind, as a build must not make a file that runs with the teacher's rights.
pub(super) fn copy_file(original: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir_all(copy.parent().unwrap_or(copy))?;
    let mut original = fs::File::open(original)?;
    io::copy(&mut original, &mut fs::File::create(copy)?)?;
    if is_executable_file(copy) || (cfg!(unix) && may_run(&original.metadata()?)) {
        make_runnable(copy)?;
    }
    Ok(())
}
