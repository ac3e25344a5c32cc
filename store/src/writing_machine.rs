//! Which machine writes to a store.
//!
//! SQLite's readers share a memory map with its writer, which two machines cannot do. A reader that came over the network
//! could see half a commit, or spoil the writer's map.

use std::fs;
use std::path::Path;

use battleship_mailbox::{Lock, is_on_a_network_share};

use crate::StoreError;

const FILE: &str = "machine";

fn this_machine() -> String {
    gethostname::gethostname().to_string_lossy().into()
}

/// Call this with the `folder` locked. A full disk must not keep a server from starting, so a failure is let pass.
pub(crate) fn note_this_machine(folder: &Path) {
    let (path, name) = (folder.join(FILE), this_machine());
    if !fs::read_to_string(&path).is_ok_and(|noted| noted == name) {
        let _ = fs::write(path, name);
    }
}

pub(crate) fn check_safe_to_read(folder: &Path) -> Result<(), StoreError> {
    match other_writing_machine(folder, &this_machine()) {
        Some(machine) if is_on_a_network_share(folder) => Err(StoreError::OnAnotherMachine {
            folder: folder.into(),
            machine,
        }),
        _ => Ok(()),
    }
}

fn other_writing_machine(folder: &Path, own_name: &str) -> Option<String> {
    let noted = fs::read_to_string(folder.join(FILE)).ok()?;
    (!noted.is_empty() && noted != own_name && Lock::is_held(folder)).then_some(noted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{StoreReader, TournamentStore};

    #[test]
    fn a_store_is_another_machines_only_while_that_one_writes() {
        let dir = tempfile::tempdir().unwrap();
        let seen_from = |machine: &str| other_writing_machine(dir.path(), machine);
        let writer = TournamentStore::open(dir.path()).unwrap();
        assert_eq!(seen_from(&this_machine()), None);
        assert_eq!(seen_from("another one"), Some(this_machine()));
        drop(writer);
        assert_eq!(seen_from("another one"), None);
    }

    #[test]
    fn a_writer_in_a_container_shares_a_local_disk_with_its_host() {
        let dir = tempfile::tempdir().unwrap();
        let _writer = TournamentStore::open(dir.path()).unwrap();
        fs::write(dir.path().join(FILE), "a container").unwrap();
        assert!(StoreReader::open(dir.path()).is_ok());
    }
}
