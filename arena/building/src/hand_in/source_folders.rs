//! The folders that PyCharm marks as sources. Their list is all of `.idea` that a program may need.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use battleship_lang::decode_text;
use regex_lite::Regex;

use super::file_kind::{MAX_TEXT_BYTES, ending};
use crate::pattern::pattern;

pub(crate) const IDEA_FOLDER: &str = ".idea";

static SOURCE_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"<sourceFolder\s+url="file://\$MODULE_DIR\$/([^"]+)""#));

/// Whether the file's name is that of an IntelliJ module.
pub(super) fn is_idea_module(file: &Path) -> bool {
    ending(file) == "iml" && file.parent().is_some_and(|up| up.ends_with(IDEA_FOLDER))
}

/// Those that this file marks, from its project's folder. There are none unless it is the module of a Python project.
pub(crate) fn source_folders_in(file: &Path) -> Vec<String> {
    let mut bytes = Vec::new();
    if ending(file) == "iml" && file.symlink_metadata().is_ok_and(|found| found.is_file()) {
        // What cannot be read marks nothing.
        let _ = File::open(file).and_then(|file| file.take(MAX_TEXT_BYTES).read_to_end(&mut bytes));
    }
    let text = decode_text(&bytes);
    if !text.contains("PYTHON_MODULE") {
        return Vec::new();
    }
    SOURCE_FOLDER
        .captures_iter(&text)
        .map(|found| found[1].replace("&amp;", "&"))
        .collect()
}
