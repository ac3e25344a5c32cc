//! Submissions, what is still to be built and played, and the one loop that does it. It knows no student. Start reading at `driver.rs`.
//!
//! Internal to `battleship`.

mod admission;
mod competition;
mod driver;
mod error;
mod facts;
mod flags;
mod folder;
mod jobs;
#[cfg(feature = "made-up-workers")]
pub mod made_up;
mod merge;
mod migration;
mod plan;
mod product;
mod scheduling;
mod series;
mod settings;
mod staleness;
mod starters;
mod task;
mod trial;
mod workers;

pub use admission::{Files, OpenedHandIn};
pub use competition::Competition;
pub use driver::{Driver, Event, Intake};
pub use error::Error;
pub use facts::{FirstForfeit, Occasion, Readiness, Shooting, TeamCheck, TeamFacts};
pub use flags::Flag;
pub use folder::{CLASS_FORMAT_FILE, Folder, Results, copy_of, is_a_class_folder, write_result};
pub use jobs::{Jobs, measure_alone};
pub use merge::{Merged, MissingGame, merge};
pub use migration::damaged;
pub use plan::{LeagueOptions, MeasureSummary, Progress, TrialStage, Wanted};
pub use product::Done;
pub use settings::Settings;
pub use starters::{STARTERS, Starter};
pub use task::{Priority, Stage, Task, Work};
pub use trial::WantedTrial;
pub use workers::{Workers, with_workers};
