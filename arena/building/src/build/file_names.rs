//! The names of a project's files. A file's name is its path from the root, with `/` between folders. A folder's name
//! ends in `/`, or is empty.

pub(super) fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(super) fn file_name(name: &str) -> &str {
    &name[folder_of(name).len()..]
}

pub(super) fn stem_of(name: &str) -> &str {
    let file = file_name(name);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

pub(super) fn ending_of(name: &str) -> &str {
    file_name(name)
        .rsplit_once('.')
        .map_or("", |(_, ending)| ending)
}

/// How many folders two files have in common.
pub(super) fn shared_folders(name: &str, other: &str) -> usize {
    let pairs = folder_of(name)
        .split_terminator('/')
        .zip(folder_of(other).split_terminator('/'));
    pairs.take_while(|(own, others)| own == others).count()
}

/// The name that `relative` has from `folder`, with either kind of slash. `None` if it leads out of the project.
pub(super) fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// As a command's argument, which must not look like an option or a response file.
pub(super) fn as_argument(name: &str) -> String {
    match name {
        "" => ".".into(),
        _ if name.starts_with(['-', '@']) => format!("./{name}"),
        _ => name.into(),
    }
}
