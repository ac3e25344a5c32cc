//! Unpacking a zip that anybody may have made, on any system.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use battleship_findings::HandInFault;
use yore::code_pages::CP850;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Unusable;
use super::clutter::{PACKAGES, clutter_among, is_recording};

const OTHER_ARCHIVES: [(&[u8], &str); 5] = [
    (b"Rar!", "RAR"),
    (b"7z\xbc\xaf", "7z"),
    (b"\x1f\x8b", "gzip"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh9", "bzip2"),
];

/// Of folders inside each other. Windows itself gives up at about 260 characters.
const MAX_DEPTH: usize = 100;
/// Of a path inside a hand-in. The system's own limit, 1,024 on macOS, must leave room for each folder that it is copied into.
const MAX_PATH_BYTES: usize = 600;

/// The most entries in a zip, clutter included.
const MAX_LISTED_ENTRIES: usize = 1_000_000;

/// How much an archive, or a folder, may hold.
#[derive(Debug, Clone, Copy)]
pub struct ArchiveLimits {
    /// Files and folders.
    pub entries: usize,
    /// Unpacked, and without its clutter.
    pub bytes: u64,
}

impl ArchiveLimits {
    /// The limits of one program's archive.
    pub const HAND_IN: Self = Self {
        entries: 20_000,
        bytes: 256 << 20,
    };
    /// The limits for the hand-ins of a whole class.
    pub const CLASS: Self = Self {
        entries: 500_000,
        bytes: 8 << 30,
    };
}

pub(crate) fn first_bytes(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // What cannot be read is reported where it is needed.
    let _ = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
    start
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// By its name, or by its content if it has no other ending. A Word document and a jar are zips too.
pub fn is_zip(path: &Path) -> bool {
    path.is_file()
        && (has_ending(path, "zip")
            || (path.extension().is_none() && first_bytes(path).starts_with(b"PK\x03\x04")))
}

/// The kind of an archive that we do not unpack, whatever it is called.
pub(super) fn other_archive(path: &Path) -> Option<&'static str> {
    let start = first_bytes(path);
    let by_content = OTHER_ARCHIVES
        .iter()
        .find(|(magic, _)| start.starts_with(magic))
        .map(|&(_, kind)| kind);
    let by_name = ["RAR", "7z", "tar"]
        .into_iter()
        .find(|kind| has_ending(path, kind));
    by_content.or(by_name)
}

pub(super) type Archive = ZipArchive<BufReader<File>>;

pub(super) fn bad_zip(error: ZipError) -> HandInFault {
    HandInFault::BadZip(error.to_string())
}

pub(super) fn open_zip(zip: &Path) -> Result<Archive, Unusable> {
    if let Some(kind) = other_archive(zip) {
        return Err(HandInFault::OtherArchive(kind.into()).into());
    }
    let archive = ZipArchive::new(BufReader::new(File::open(zip)?)).map_err(bad_zip)?;
    if archive.len() > MAX_LISTED_ENTRIES {
        return Err(HandInFault::TooManyFiles(MAX_LISTED_ENTRIES).into());
    }
    Ok(archive)
}

/// Windows writes backslashes, and in Spanish and most of western Europe, code page 850.
pub(super) fn entry_name(written: &[u8]) -> String {
    str::from_utf8(written)
        .map_or_else(|_| CP850.decode(written), Into::into)
        .replace('\\', "/")
}

/// Unpacks all but its clutter. The whole list is checked before anything is written.
pub(crate) fn unpack_zip(zip: &Path, into: &Path, limits: ArchiveLimits) -> Result<(), Unusable> {
    let mut archive = open_zip(zip)?;
    let mut paths = Vec::new();
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(bad_zip)?;
        let name = entry_name(entry.name_raw());
        paths.push(safe_path(&name).ok_or_else(|| HandInFault::Escapes(name.clone()))?);
        files.extend((!name.ends_with('/')).then(|| (index, entry.size(), entry.is_symlink())));
    }
    if let Some(fault) = paths.iter().find_map(|path| fault_of_path(path)) {
        return Err(fault.into());
    }
    let is_clutter = clutter_among(&paths);
    let is_of_npm = |index: usize| paths[index].iter().any(|folder| folder == PACKAGES);
    files.retain(|&(index, _, is_link)| {
        let is_left_out = is_clutter(&paths[index]) || (is_link && is_of_npm(index));
        !is_left_out && !is_recording(&paths[index])
    });
    let excess = |files: &[(usize, u64, bool)]| {
        let count = count_with_folders(
            files.iter().map(|&(index, ..)| &*paths[index]),
            limits.entries,
        );
        let bytes = files
            .iter()
            .fold(0_u64, |sum, &(_, size, _)| sum.saturating_add(size));
        let too_many =
            (count > limits.entries).then_some(HandInFault::TooManyFiles(limits.entries));
        too_many.or((bytes > limits.bytes).then_some(HandInFault::TooLarge(limits.bytes)))
    };
    if excess(&files).is_some() {
        files.retain(|&(index, ..)| !is_of_npm(index));
    }
    if let Some(fault) = excess(&files) {
        return Err(fault.into());
    } else if let Some(&(link, ..)) = files.iter().find(|&&(.., is_link)| is_link) {
        return Err(HandInFault::Link(paths[link].display().to_string()).into());
    }

    for (index, ..) in files {
        extract(&mut archive, index, &into.join(&paths[index]), limits)?;
    }
    Ok(())
}

pub(super) fn extract(
    archive: &mut Archive,
    index: usize,
    path: &Path,
    limits: ArchiveLimits,
) -> Result<(), Unusable> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let entry = archive.by_index(index).map_err(bad_zip)?;
    let size = entry.size();
    // The size in the list may be a lie.
    match io::copy(&mut entry.take(size + 1), &mut File::create(path)?) {
        Ok(written) if written > size => Err(HandInFault::TooLarge(limits.bytes).into()),
        // The system's errors have a number, and those of the zip's reader do not.
        Err(error) if error.raw_os_error().is_none() => {
            Err(HandInFault::BadZip(error.to_string()).into())
        }
        written => Ok(written.map(drop)?),
    }
}

/// Why a file with this path, from the top of its hand-in, could not be copied everywhere.
pub(super) fn fault_of_path(path: &Path) -> Option<HandInFault> {
    let too_deep = (path.iter().count() > MAX_DEPTH).then_some(HandInFault::TooDeep(MAX_DEPTH));
    too_deep.or((path.as_os_str().len() > MAX_PATH_BYTES)
        .then_some(HandInFault::TooLongAPath(MAX_PATH_BYTES)))
}

/// A zip need not list its folders, so a few entries can make very many. This stops counting soon after `most`.
pub(super) fn count_with_folders<'a>(paths: impl Iterator<Item = &'a Path>, most: usize) -> usize {
    // A folder is known by its parent's number and its name, as comparing whole paths is slow for deep ones.
    let mut numbers = HashMap::new();
    for path in paths {
        if numbers.len() > most {
            break;
        }
        path.iter().fold(0, |parent, name| {
            let next = numbers.len() + 1;
            *numbers.entry((parent, name)).or_insert(next)
        });
    }
    numbers.len()
}

/// `None` if it could lead out of the folder, on any system.
pub(super) fn safe_path(name: &str) -> Option<PathBuf> {
    let parts = name.split('/').filter(|part| !["", "."].contains(part));
    let has_drive =
        |part: &str| part.as_bytes().get(1) == Some(&b':') || (cfg!(windows) && part.contains(':'));
    let is_safe = (name == "/" || !name.starts_with('/'))
        && parts
            .clone()
            .all(|part| part != ".." && !has_drive(part) && !part.contains('\0'));
    is_safe.then(|| parts.collect())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;

    use super::*;

    fn unpack(names: &[&str], content: &[u8]) -> Result<(), Unusable> {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("a.zip");
        let mut zip = zip::ZipWriter::new(File::create(&path).unwrap());
        for name in names {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap();
        let outcome = unpack_zip(
            &path,
            &dir.path().join("files"),
            ArchiveLimits {
                entries: 4,
                bytes: 10,
            },
        );
        assert_eq!(dir.path().join("files").exists(), outcome.is_ok());
        outcome
    }

    #[test]
    fn a_zip_over_a_limit_is_refused_before_anything_is_written() {
        assert_eq!(unpack(&["a/b/c", "d"], b"12345"), Ok(()));
        assert_eq!(
            unpack(&["a", "b", "c", "d", "e"], b""),
            Err(HandInFault::TooManyFiles(4).into())
        );
        assert_eq!(
            unpack(&["a/b/c", "d/e"], b""),
            Err(HandInFault::TooManyFiles(4).into())
        );
        assert_eq!(
            unpack(&["a", "b"], b"123456"),
            Err(HandInFault::TooLarge(10).into())
        );
    }

    #[test]
    fn a_name_that_is_not_utf_8_is_in_code_page_850() {
        assert_eq!(
            entry_name(b"A\xa4o\\\xd6ndice \xb5\x90\xe0\xe9.py"),
            "Año/Índice ÁÉÓÚ.py"
        );
        assert_eq!(entry_name("Índice.py".as_bytes()), "Índice.py");
    }

    #[test]
    fn no_entry_leads_out_of_its_folder_on_any_system() {
        for name in ["../escaped", r"a\..\..\escaped", r"C:\escaped", "/escaped"] {
            assert_eq!(
                unpack(&["bot.py", name], b""),
                Err(HandInFault::Escapes(name.replace('\\', "/")).into())
            );
        }
    }
}
