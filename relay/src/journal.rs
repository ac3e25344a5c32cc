//! The relay's store: a file with a line for each commit, of which the last whole one counts.
//!
//! It is never flushed. A power cut ends the folder's programs too, and the server's numbers then set it right.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use battleship_files::{Readers, write_whole};
use battleship_mailbox::RELAY_FOLDER;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::progress::Progress;

/// A longer file is begun anew.
const MOST_BYTES: usize = 1 << 20;
/// Beside the journal, and never changed. Some systems give a folder's last change for when it was made.
const BIRTH_FILE: &str = "made";

#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    url: String,
    /// A project's folder is often copied to a teammate, who must get a mailbox of their own.
    place: (String, Option<SystemTime>),
    pub(crate) secret: String,
    /// The last number given to a claim or a commit in the folder.
    pub(crate) committed: u64,
    pub(crate) progress: Progress,
}

pub(crate) struct Journal {
    pub(crate) path: PathBuf,
    /// With its length. `None` if it must be begun anew.
    file: Option<(File, usize)>,
}

impl Journal {
    /// The `mailbox` must be open by the first commit.
    pub(crate) fn of(mailbox: &Path) -> Self {
        Self {
            path: mailbox
                .join(PathBuf::from_iter(RELAY_FOLDER))
                .join("journal"),
            file: None,
        }
    }

    /// Where the last run left off, if that was in this very folder and with this server.
    pub(crate) fn read(&self, url: &str) -> State {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let mut lines = bytes.rsplit(|&byte| byte == b'\n');
        match lines.find_map(|line| serde_json::from_slice::<State>(line).ok()) {
            Some(state) if state.url == url && state.place == self.place() => state,
            other => State {
                url: url.into(),
                place: Default::default(),
                secret: Uuid::new_v4().simple().to_string(),
                committed: other.map_or(0, |state| state.committed),
                progress: Progress::default(),
            },
        }
    }

    pub(crate) fn commit(&mut self, state: &mut State) -> io::Result<()> {
        // After a failure it stays closed, as it may end in half a line.
        let open = self.file.take().filter(|(_, length)| *length < MOST_BYTES);
        if open.is_none() {
            File::options()
                .append(true)
                .create(true)
                .open(self.path.with_file_name(BIRTH_FILE))?;
            state.place = self.place();
        }
        let mut line = serde_json::to_vec(state)?;
        line.push(b'\n');
        self.file = Some(match open {
            Some((mut file, length)) => {
                file.write_all(&line)?;
                (file, length + line.len())
            }
            None => {
                write_whole(&self.path, &line, Readers::Owner)?;
                (File::options().append(true).open(&self.path)?, line.len())
            }
        });
        Ok(())
    }

    /// The journal's folder, and when its [`BIRTH_FILE`] was made.
    fn place(&self) -> (String, Option<SystemTime>) {
        let folder = self
            .path
            .parent()
            .and_then(|folder| dunce::canonicalize(folder).ok())
            .unwrap_or_default();
        let made = folder
            .join(BIRTH_FILE)
            .metadata()
            .and_then(|found| found.created())
            .ok();
        (folder.to_string_lossy().into(), made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_goes_on_from_the_last_whole_line_but_not_in_a_copy_or_with_another_server() {
        let dir = tempfile::tempdir().unwrap();
        let [mut journal, copy] = ["own", "copy"].map(|name| Journal::of(&dir.path().join(name)));
        for path in [&journal.path, &copy.path] {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
        }
        let mut state = journal.read("a");
        for number in 1..=3 {
            state.committed = number;
            journal.commit(&mut state).unwrap();
        }
        let bytes = fs::read(&journal.path).unwrap();
        for path in [&journal.path, &copy.path] {
            fs::write(path, &bytes[..bytes.len() - 5]).unwrap();
        }
        let found = [journal.read("a"), journal.read("b"), copy.read("a")];
        assert_eq!(
            found.map(|found| (found.secret == state.secret, found.committed)),
            [(true, 2), (false, 2), (false, 2)]
        );
    }
}
