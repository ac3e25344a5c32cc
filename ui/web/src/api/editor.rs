//! The editor on a team's page.

use serde::{Deserialize, Serialize};

/// What the editor can open, and whom a run can be against.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EditorChoices {
    /// The team's drafts and versions from the newest, and then the starters.
    pub(crate) sources: Vec<EditorSource>,
    /// The code of the student's own newest draft, or else of the first source.
    pub(crate) first: Option<String>,
    /// A teammate's work that is newer than that draft.
    pub(crate) newer: Option<EditorSource>,
    /// Each one's code and name.
    pub(crate) rivals: Vec<(String, String)>,
    pub(crate) usual_rival: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EditorSource {
    pub(crate) code: String,
    pub(crate) label: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EditorFile {
    pub(crate) name: String,
    /// In base 64, if it `is_binary`.
    pub(crate) text: String,
    pub(crate) is_binary: bool,
}

/// A draft's number, and how many edits it has had.
pub(crate) type Revision = (u64, u64);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpenedSource {
    pub(crate) files: Vec<EditorFile>,
    /// Null unless it is a draft.
    pub(crate) revision: Option<Revision>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DraftToSave {
    pub(crate) revision: Revision,
    /// The draft that its editor had opened.
    pub(crate) parent: Option<Revision>,
    pub(crate) files: Vec<EditorFile>,
}
