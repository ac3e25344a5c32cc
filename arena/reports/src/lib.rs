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

pub use gradebook::filled_in;
pub use marks::{Part, marks_sheet};
pub use notes::{NoteSection, teacher_notes};
pub use publish::{
    FEEDBACK_FILE, MARKS_FILE, Pages, Published, REPORT_FILE, pages_of_a_class, publish,
    publish_checks, published_files,
};
pub use sheet::{Cell, Sheet};
