//! Why nothing can be taken from a download.

use std::path::PathBuf;

use battleship_findings::HandInFault;
use battleship_games::MachineFault;
use battleship_lang::Text;

#[derive(Debug)]
pub enum DownloadFault {
    Unreadable {
        path: PathBuf,
        fault: HandInFault,
    },
    /// The download holds several assignments, which this names.
    WhichAssignment(Text),
    Machine(MachineFault),
}

impl From<MachineFault> for DownloadFault {
    fn from(fault: MachineFault) -> Self {
        Self::Machine(fault)
    }
}
