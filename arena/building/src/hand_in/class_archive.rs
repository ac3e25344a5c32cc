//! Unpacking the zip of a whole class. What is wrong with one student's entries harms nobody else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use battleship_findings::HandInFault;

use super::archive::{
    Archive, bad_zip, count_with_folders, entry_name, extract, fault_of_path, open_zip, safe_path,
};
use super::clutter::{PACKAGES, clutter_among};
use super::{ArchiveLimits, Unusable};

/// What was not unpacked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RefusedEntry {
    /// As much of its path as stays inside the zip.
    pub path: PathBuf,
    pub fault: HandInFault,
}

struct ListedFile {
    index: usize,
    path: PathBuf,
    size: u64,
}

/// The files under one of the entries that stand side by side at the top, which is usually one student's.
type Share = Vec<ListedFile>;

pub fn unpack_class(
    zip: &Path,
    into: &Path,
    limits: ArchiveLimits,
) -> Result<Vec<RefusedEntry>, Unusable> {
    let mut archive = open_zip(zip)?;
    let mut refused = Vec::new();
    let (files, folders) = list(&mut archive, &mut refused)?;
    let paths: Vec<PathBuf> = files
        .iter()
        .map(|file| file.path.clone())
        .chain(folders.iter().cloned())
        .collect();
    let depth = wrapping_folders(&files) + 1;
    let top_of = |path: &Path| path.iter().take(depth).collect::<PathBuf>();
    // A student whose files are all left out must still be seen to have handed in.
    for folder in folders
        .iter()
        .map(PathBuf::as_path)
        .chain(files.iter().filter_map(|file| file.path.parent()))
    {
        // A name that cannot be made is reported with its files.
        let _ = fs::create_dir_all(into.join(top_of(folder)));
    }

    let is_clutter = clutter_among(&paths);
    let mut shares: BTreeMap<PathBuf, Share> = BTreeMap::new();
    for file in files {
        if file.path.iter().count() <= depth || !is_clutter(&file.path) {
            shares.entry(top_of(&file.path)).or_default().push(file);
        }
    }
    keep_within(limits, &mut shares, &mut refused);
    for ListedFile { index, path, .. } in shares.into_values().flatten() {
        match extract(&mut archive, index, &into.join(&path), limits) {
            Ok(()) => {}
            Err(Unusable::HandIn(fault)) => {
                // Half a file is worse than none.
                let _ = fs::remove_file(into.join(&path));
                refused.push(RefusedEntry { path, fault });
            }
            Err(of_the_machine) => return Err(of_the_machine),
        }
    }
    Ok(refused)
}

/// Its plain files, and the folders that it lists.
fn list(
    archive: &mut Archive,
    refused: &mut Vec<RefusedEntry>,
) -> Result<(Vec<ListedFile>, Vec<PathBuf>), HandInFault> {
    let mut files = Vec::new();
    let mut folders = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(bad_zip)?;
        let name = entry_name(entry.name_raw());
        let (path, fault) = match safe_path(&name) {
            None => (
                name.split('/').map_while(safe_path).collect(),
                HandInFault::Escapes(name),
            ),
            Some(path) if let Some(fault) = fault_of_path(&path) => {
                (path.iter().take(3).collect(), fault)
            }
            Some(path) if path.iter().any(|folder| folder == "__MACOSX") => continue,
            Some(path) if entry.is_symlink() && path.iter().any(|folder| folder == PACKAGES) => {
                continue;
            }
            Some(path) if entry.is_symlink() => (path, HandInFault::Link(name)),
            Some(path) if name.ends_with('/') => {
                folders.push(path);
                continue;
            }
            Some(path) => {
                files.push(ListedFile {
                    index,
                    path,
                    size: entry.size(),
                });
                continue;
            }
        };
        refused.push(RefusedEntry { path, fault });
    }
    Ok((files, folders))
}

/// How many folders, one inside the other, hold all the files.
fn wrapping_folders(files: &[ListedFile]) -> usize {
    let Some(first) = files.first() else { return 0 };
    let shared = |file: &ListedFile| {
        let folders = file.path.parent().into_iter().flatten();
        folders
            .zip(&first.path)
            .take_while(|(one, other)| one == other)
            .count()
    };
    files.iter().map(shared).min().unwrap_or(0)
}

/// Leaves out npm's packages, and then the heaviest shares, until the rest is within the limits.
fn keep_within(
    limits: ArchiveLimits,
    shares: &mut BTreeMap<PathBuf, Share>,
    refused: &mut Vec<RefusedEntry>,
) {
    let entries = |share: &Share| {
        count_with_folders(share.iter().map(|file| &*file.path), limits.entries) as u64
    };
    let bytes = |share: &Share| {
        share
            .iter()
            .fold(0, |sum, file| file.size.saturating_add(sum))
    };
    let mut trim = |weigh: &dyn Fn(&Share) -> u64, most: u64, fault: HandInFault| {
        if shares.values().map(weigh).fold(0, u64::saturating_add) > most {
            for share in shares.values_mut() {
                share.retain(|file| file.path.iter().all(|folder| folder != PACKAGES));
            }
        }
        let mut weights: Vec<(u64, PathBuf)> = shares
            .iter()
            .map(|(top, share)| (weigh(share), top.clone()))
            .collect();
        weights.sort();
        let mut total = 0;
        for (weight, path) in weights {
            total = weight.saturating_add(total);
            if total > most {
                shares.remove(&path);
                refused.push(RefusedEntry {
                    path,
                    fault: fault.clone(),
                });
            }
        }
    };
    trim(
        &entries,
        limits.entries as u64,
        HandInFault::TooManyFiles(ArchiveLimits::HAND_IN.entries),
    );
    trim(
        &bytes,
        limits.bytes,
        HandInFault::TooLarge(ArchiveLimits::HAND_IN.bytes),
    );
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;

    use super::*;

    #[test]
    fn each_bad_entry_is_refused_alone() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("class.zip");
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        let long_name = format!("week/gil/{}", "x".repeat(300));
        for (name, size) in [
            ("week/ana/bot.py", 5),
            ("week/beto/../../../escaped", 1),
            ("week/caro/huge.py", 100),
            ("week/eva/bot.o", 1),
            (&long_name, 1),
        ] {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(&vec![b'#'; size]).unwrap();
        }
        zip.add_symlink(
            "week/dani/link",
            "../ana/bot.py",
            SimpleFileOptions::default(),
        )
        .unwrap();
        zip.finish().unwrap();

        let into = dir.path().join("files");
        let refused = unpack_class(
            &path,
            &into,
            ArchiveLimits {
                entries: 100,
                bytes: 50,
            },
        )
        .unwrap();
        let owners: Vec<_> = refused
            .iter()
            .map(|entry| entry.path.iter().nth(1).unwrap())
            .collect();
        assert_eq!(owners, ["beto", "dani", "caro", "gil"]);
        assert_eq!(fs::read(into.join("week/ana/bot.py")).unwrap(), b"#####");
        assert!(into.join("week/eva").is_dir() && !dir.path().join("escaped").exists());
    }
}
