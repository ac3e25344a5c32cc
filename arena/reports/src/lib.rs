//! A competition's results as files: the standings, the grades, the marks, what goes back to a gradebook, and where each page goes.
//!
//! Internal to `battleship`.

mod gradebook;
mod marks;
mod notes;
mod publish;
mod sheet;
mod sources;
mod tables;

pub use notes::{NoteSection, teacher_notes};
pub use publish::{
    FEEDBACK_FILE, MARKS_FILE, Pages, Published, REPORT_FILE, publish, publish_checks,
    published_files,
};
pub use sheet::{Cell, Sheet};
