//! Who is who in a class, and whose each hand-in is. It plays nothing. Start reading at `people.rs`, and then `reconcile/`.
//!
//! Internal to `battleship`.

mod attribution;
mod change;
mod deadline;
mod directory;
mod doubt;
mod download;
mod earlier;
mod form;
mod names;
mod people;
mod reconcile;
mod roster;

pub use attribution::{Attribution, HandInDoubt, Hold, MarkedHandIn, StudentWork, attribute};
pub use change::Change;
pub use deadline::Deadline;
pub use directory::{Directory, Recognised};
pub use doubt::{Doubt, Question};
pub use download::{Delivery, Download, DownloadFault, Search};
pub use earlier::EarlierTeam;
pub use form::{Added, Form, Ruling};
pub use names::{as_a_name, is_the_same_person, numbered_names, squashed};
pub use people::{People, Student, StudentId, StudentTeam};
pub use reconcile::{Evidence, Reconciled, Situation, reconcile};
pub use roster::{
    ColumnFault, Gradebook, GradebookEntry, GradebookKind, MarkColumn, Roster, RosterRow,
    UsedColumns,
};
