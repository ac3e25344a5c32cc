//! Whose fault it is that files give no program.

use std::io::{self, ErrorKind};

use battleship_findings::{BuildFault, HandInFault};
use battleship_lang::{Explain, Text};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unusable<Fault = HandInFault> {
    /// The fault is in the hand-in, and is its author's result.
    HandIn(Fault),
    /// The machine failed, in these words. That says nothing of the hand-in.
    Machine(Text),
}

impl<Fault> Unusable<Fault> {
    pub(crate) fn machine(error: io::Error) -> Self {
        Self::Machine(error.to_text())
    }

    /// A hand-in's names and modes can cause some errors. Any other, such as a full disk, is the machine's.
    fn of(error: io::Error, fault: fn(Text) -> Fault) -> Self {
        use ErrorKind::{
            AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound,
            PermissionDenied,
        };
        match error.kind() {
            AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
            | NotFound | PermissionDenied => Self::HandIn(fault(error.to_text())),
            _ => Self::machine(error),
        }
    }
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        Self::of(error, HandInFault::Unreadable)
    }
}

impl From<io::Error> for Unusable<BuildFault> {
    fn from(error: io::Error) -> Self {
        Self::of(error, BuildFault::Uncopyable)
    }
}

impl From<HandInFault> for Unusable {
    fn from(fault: HandInFault) -> Self {
        Self::HandIn(fault)
    }
}

impl From<BuildFault> for Unusable<BuildFault> {
    fn from(fault: BuildFault) -> Self {
        Self::HandIn(fault)
    }
}
