//! What can be wrong with somebody's program, from its zip to its last shot. It is all data, which is stored as it is
//! and put into words when its reader is known. So variants and fields keep their names.
//!
//! Internal to `battleship`.

mod build_fault;
mod build_report;
mod common_errors;
mod finding;
mod forfeit;
mod process_faults;
mod repair;
mod source_faults;

pub use build_fault::{BuildFault, HandInFault};
pub use build_report::{BuildReport, Language, command_line, first_telling_line};
pub use common_errors::{Place, meaning_of_a_build_error, meaning_of_a_crash, place_in};
pub use finding::{Finding, add_failure_site, new_findings};
pub use forfeit::{Cause, LastRequest, ProgramFailure, ReplyFate, SentRequest};
pub use process_faults::{BlockedAccess, Crash, StartFault};
pub use repair::Repair;
pub use source_faults::{DataFault, FailingLine, FailureSite, Mishap, WindowsOnly};
