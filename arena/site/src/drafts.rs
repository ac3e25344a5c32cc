//! What students have typed into the editor, in `.battleship/drafts/TEAM/`. It is read and written off the class's own thread.
//!
//! Each editor that is open saves a draft of its own, so none overwrites another's. A draft goes only when its author has gone on
//! from its very last state, or has many newer ones.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use battleship_files::{Readers, create_folder, write_whole};
use battleship_games::MachineFault;
use battleship_lang::text;
use battleship_store::{STATE_FOLDER, TeamId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::records::Visitor;
use crate::refusal::Refusal;

pub(crate) const FOLDER: &str = "drafts";

/// The names of a draft's files count too.
pub const MOST_DRAFT_BYTES: usize = 1 << 20;
pub const MOST_DRAFT_FILES: usize = 100;

/// So many are kept for each student in a team.
const DRAFTS_KEPT: usize = 30;

/// One state of one draft.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// The editor draws this number at random.
    pub draft: u64,
    /// This count grows with every change.
    pub edits: u64,
}

/// The first line of a draft's file. The second has its files.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DraftHead {
    pub revision: Revision,
    pub by: Visitor,
    /// When it was saved, in milliseconds since 1970.
    pub saved: u64,
    /// The name of its first file.
    pub name: String,
}

pub struct Drafts(PathBuf);

impl Drafts {
    pub fn of(class_dir: &Path, team: TeamId) -> Self {
        Self(
            class_dir
                .join(STATE_FOLDER)
                .join(FOLDER)
                .join(team.0.to_string()),
        )
    }

    /// The newest first.
    pub fn list(&self) -> Vec<DraftHead> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let ids = files.filter_map(|file| file.file_name().to_str()?.parse().ok());
        let mut heads = Vec::from_iter(ids.filter_map(|draft| self.head(draft)));
        heads.sort_by_key(|head| Reverse((head.saved, head.revision.draft)));
        heads
    }

    pub fn read<Content: DeserializeOwned>(&self, draft: u64) -> Option<(DraftHead, Content)> {
        let text = fs::read_to_string(self.file(draft)).ok()?;
        let (head, content) = text.split_once('\n')?;
        serde_json::from_str(head)
            .ok()
            .zip(serde_json::from_str(content).ok())
    }

    /// It is on the disk when this returns. `parent` is what its editor had opened. A request that comes twice, or after a newer one,
    /// changes nothing.
    pub fn save(
        &self,
        head: &DraftHead,
        parent: Option<Revision>,
        content: &impl Serialize,
    ) -> Result<(), Refusal> {
        let Revision { draft, edits } = head.revision;
        let _turn = self.lock().map_err(MachineFault::at(&self.0))?;
        match self.head(draft) {
            Some(known) if known.by != head.by => return Err(text!("editor-anothers-draft").into()),
            Some(known) if known.revision.edits >= edits => return Ok(()),
            _ => {}
        }
        let (file, text) = (
            self.file(draft),
            format!("{}\n{}", json!(head), json!(content)),
        );
        write_whole(&file, text.as_bytes(), Readers::Owner).map_err(MachineFault::at(&file))?;
        let others = self
            .list()
            .into_iter()
            .filter(|other| other.by == head.by && other.revision.draft != draft);
        let (outgrown, kept): (Vec<_>, Vec<_>) =
            others.partition(|other| Some(other.revision) == parent);
        for needless in outgrown.iter().chain(kept.iter().skip(DRAFTS_KEPT - 1)) {
            // One that stays is only listed once more.
            let _ = fs::remove_file(self.file(needless.revision.draft));
        }
        Ok(())
    }

    fn file(&self, draft: u64) -> PathBuf {
        self.0.join(draft.to_string())
    }

    fn head(&self, draft: u64) -> Option<DraftHead> {
        let line = BufReader::new(File::open(self.file(draft)).ok()?)
            .lines()
            .next()?
            .ok()?;
        serde_json::from_str(&line).ok()
    }

    fn lock(&self) -> io::Result<Option<File>> {
        create_folder(&self.0)?;
        // Some shares have no locks.
        Ok(File::open(&self.0)
            .ok()
            .filter(|folder| folder.lock().is_ok()))
    }
}

#[cfg(test)]
mod tests {
    use battleship_store::StudentId;

    use super::*;

    #[test]
    fn nothing_that_was_typed_is_lost_by_a_reload_a_second_tab_a_teammate_or_a_late_request() {
        let dir = tempfile::tempdir().unwrap();
        let drafts = Drafts::of(dir.path(), TeamId(3));
        let [ana, beto] = [0, 1].map(|id| Visitor::Student(StudentId(id)));
        let mut clock = 0;
        let mut save = |by, (draft, edits), parent: Option<(u64, u64)>, text: &str| {
            clock += 1;
            let head = DraftHead {
                revision: Revision { draft, edits },
                by,
                saved: clock,
                name: String::new(),
            };
            drafts
                .save(
                    &head,
                    parent.map(|(draft, edits)| Revision { draft, edits }),
                    &text,
                )
                .map(|()| {
                    Vec::from_iter(
                        drafts
                            .list()
                            .iter()
                            .map(|head| drafts.read::<String>(head.revision.draft).unwrap().1),
                    )
                })
        };
        save(ana, (1, 2), None, "first").unwrap();
        assert_eq!(save(ana, (1, 1), None, "overtaken").unwrap(), ["first"]);
        assert_eq!(
            save(beto, (2, 1), Some((1, 2)), "beto").unwrap(),
            ["beto", "first"]
        );
        assert!(save(beto, (1, 9), None, "over hers").is_err());
        assert_eq!(
            save(ana, (3, 1), Some((1, 2)), "reloaded").unwrap(),
            ["reloaded", "beto"]
        );
        assert_eq!(
            save(ana, (1, 3), None, "old tab").unwrap(),
            ["old tab", "reloaded", "beto"]
        );
        assert_eq!(
            save(ana, (3, 2), Some((1, 2)), "new tab").unwrap(),
            ["new tab", "old tab", "beto"]
        );

        let in_the_end = (10..50)
            .map(|draft| save(ana, (draft, 1), None, "many").unwrap())
            .last()
            .unwrap();
        assert_eq!(
            (in_the_end.len(), in_the_end.last().unwrap().as_str()),
            (DRAFTS_KEPT + 1, "beto")
        );
    }
}
