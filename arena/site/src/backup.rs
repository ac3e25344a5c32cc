//! A copy of a class's whole folder, though its site is open. To restore it is to open it.

use std::fs;
use std::path::{Component, Path, PathBuf};

use battleship_competition::{CLASS_FORMAT_FILE, Error, is_a_class_folder};
use battleship_files::{Readers, flush_tree, remove_tree, write_whole};
use battleship_games::MachineFault;
use battleship_lang::{Text, decode_text, text};
use battleship_settings::CLASS_FILE;
use battleship_store::{STATE_FOLDER, STORE_FILE, StoreReader};
use battleship_tournament::Tournament;
use walkdir::WalkDir;

use crate::copies::{CopiesInUse, needed_copies};
use crate::loading::{check_format, load};
use crate::{drafts, live_games};

/// Returns what the teacher must keep some other way. If it fails, it leaves nothing in `copy`.
pub fn back_up(dir: &Path, copy: &Path) -> Result<Vec<Text>, Error> {
    check_format(dir)?;
    let is_new = copy.symlink_metadata().is_err();
    if !is_new && !fs::read_dir(copy).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Error::folder_in_use(copy));
    }
    copy_class(dir, copy).map_err(|error| {
        // What cannot be removed has no format file, and so is no class.
        if is_new {
            let _ = remove_tree(copy);
        }
        for entry in fs::read_dir(copy).into_iter().flatten().flatten() {
            let _ = remove_tree(&entry.path());
        }
        text!("class-backup-failed", cause = error).into()
    })
}

fn copy_class(dir: &Path, copy: &Path) -> Result<Vec<Text>, Error> {
    let _in_use = CopiesInUse::of(dir);
    let loaded = load(dir, None)?;
    let mut needed = needed_copies(&loaded.register, &loaded.results.competition().records);
    let mut notes = copy_folder(dir, copy)?;

    let settings_file = dir.join(CLASS_FILE);
    let settings = fs::read(&settings_file).map_err(MachineFault::at(&settings_file))?;
    for path in Tournament::paths_named_in(&settings_file, &decode_text(&settings))? {
        if leads_outside(&path) {
            notes.push(text!("class-backup-lacks-path", path));
        } else {
            needed.insert(path);
        }
    }
    if let Some(lost) = needed.iter().find(|path| !copy.join(path).exists()) {
        return Err(text!("class-backup-misses", path = dir.join(lost)).into());
    }

    write_whole(&copy.join(CLASS_FILE), &settings, Readers::Usual)
        .and_then(|()| flush_tree(copy))
        .map_err(MachineFault::at(copy))?;
    // Until this is there, a copy that was cut short is no class.
    let format_file = Path::new(STATE_FOLDER).join(CLASS_FORMAT_FILE);
    fs::read(dir.join(&format_file))
        .and_then(|format| write_whole(&copy.join(&format_file), &format, Readers::Usual))
        .map_err(MachineFault::at(copy))?;
    Ok(notes)
}

/// A link is copied as what it leads to, so that the copy needs nothing else. Returns a note for each other class inside.
pub(crate) fn copy_folder(dir: &Path, copy: &Path) -> Result<Vec<Text>, Error> {
    fs::create_dir_all(copy).map_err(MachineFault::at(copy))?;
    let real_copy = dunce::canonicalize(copy).map_err(MachineFault::at(copy))?;
    let mut notes = Vec::new();
    let mut entries = WalkDir::new(dir).follow_links(true).into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(dir).to_owned();
                // A draft may vanish while it is listed.
                if is_left_out(path.strip_prefix(dir).unwrap_or(&path)) {
                    continue;
                }
                let cause = error.into_io_error();
                let cause =
                    cause.unwrap_or_else(|| std::io::Error::other(text!("class-backup-loop")));
                return Err(MachineFault::at(&path)(cause).into());
            }
        };
        let (path, is_a_folder) = (entry.path(), entry.file_type().is_dir());
        let inside = path.strip_prefix(dir).unwrap_or(path);
        let target = copy.join(inside);
        let is_another_class = entry.depth() > 0 && is_a_folder && is_a_class_folder(path);
        notes.extend(is_another_class.then(|| text!("class-backup-lacks-class", path)));
        let is_the_copy =
            is_a_folder && dunce::canonicalize(path).is_ok_and(|real| real == real_copy);
        if is_another_class || is_the_copy || is_left_out(inside) {
            if is_a_folder {
                entries.skip_current_dir();
            }
        } else if is_a_folder {
            copy_empty_folder(path, &target)?;
            // A version's files are there before its record, so the store comes first.
            if in_the_state_folder(inside).is_some_and(|rest| rest.as_os_str().is_empty())
                && path.join(STORE_FILE).symlink_metadata().is_ok()
            {
                StoreReader::open(path)?.copy_into(&target)?;
            }
        } else if entry.file_type().is_file() {
            // So that the fault names the end that has it.
            let copied = fs::File::open(path)
                .map_err(MachineFault::at(path))
                .and_then(|_| fs::copy(path, &target).map_err(MachineFault::at(&target)));
            // A student's draft goes once its successor is there.
            if path.exists() || !inside.starts_with(Path::new(STATE_FOLDER).join(drafts::FOLDER)) {
                copied?;
            }
        }
    }
    Ok(notes)
}

fn copy_empty_folder(folder: &Path, target: &Path) -> Result<(), MachineFault> {
    fs::read_dir(folder).map_err(MachineFault::at(folder))?;
    fs::create_dir_all(target).map_err(MachineFault::at(target))?;
    if let Ok(original) = folder.metadata()
        && !original.permissions().readonly()
    {
        // What was private stays so, where the filesystem has permissions.
        let _ = fs::set_permissions(target, original.permissions());
    }
    Ok(())
}

/// The rest of the `path` after its first `.battleship`, which is the class's or a marking's. A later one is a hand-in's own.
fn in_the_state_folder(path: &Path) -> Option<&Path> {
    let mut parts = path.iter();
    parts.find(|part| *part == STATE_FOLDER)?;
    Some(parts.as_path())
}

/// What is made again, what is half written, and what is copied in its own way. The `path` is from the class's folder.
fn is_left_out(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_a_draft = name.starts_with(".draft-");
    let is_ours = path.parent() == Some(Path::new(STATE_FOLDER));
    match in_the_state_folder(path).and_then(Path::parent) {
        Some(folder) if folder == Path::new("") => {
            is_a_draft
                || ["builds", live_games::MAILBOX].contains(&&*name)
                || name.starts_with(STORE_FILE)
                || (is_ours && name == CLASS_FORMAT_FILE)
        }
        Some(folder) => {
            (["files", "pages"].map(Path::new).contains(&folder)
                || folder.starts_with(drafts::FOLDER))
                && name.starts_with('.')
        }
        None => is_a_draft || [CLASS_FILE, "lost+found"].map(Path::new).contains(&path),
    }
}

/// Whether it would lead elsewhere than into the copy, once that has been moved or renamed.
pub(crate) fn leads_outside(path: &Path) -> bool {
    let mut inside = PathBuf::new();
    path.components().any(|part| match part {
        Component::Prefix(_) | Component::RootDir => true,
        Component::ParentDir => !inside.pop(),
        Component::CurDir => false,
        Component::Normal(name) => {
            inside.push(name);
            false
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_ins_own_files_are_kept_whatever_they_are_called() {
        for (path, wanted) in [
            ("final-2/.battleship/builds", true),
            ("final/.battleship/games.db-wal", true),
            ("final/.draft-x", true),
            (".battleship/files/.tmpX", true),
            (".battleship/class.json", true),
            (".battleship", false),
            (".battleship/files/a1/.draft-x", false),
            (".battleship/files/a1/.battleship/games.db", false),
            ("bots/builds", false),
            ("bots/class.toml", false),
        ] {
            assert_eq!(is_left_out(Path::new(path)), wanted, "{path}");
        }
    }

    #[test]
    fn a_path_is_outside_if_it_ever_leaves() {
        let paths = [".", "a/../b", "../curso/a", "a/../..", "/srv/curso/a"];
        assert_eq!(
            paths.map(|path| leads_outside(Path::new(path))),
            [false, false, true, true, true]
        );
    }
}
