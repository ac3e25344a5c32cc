//! What is seen in the mailbox of a program that we run, so that its mistakes can be named.

use battleship_mailbox::{Completeness, Notice, ReplyState};
use battleship_protocol::ParsedRequest;

/// One thing that a program did.
#[derive(Debug)]
pub enum Observation {
    /// A request was taken.
    Request {
        /// The NAME of `NAME.in`.
        name: String,
        parsed: ParsedRequest,
        /// The start of its file.
        written: Vec<u8>,
        /// What had become of the last `NAME.out` by then.
        earlier_reply: ReplyState,
    },
    /// This file cost seconds, as it had no final line end and was not seen closed.
    LongWait(String),
}

impl Observation {
    pub fn of(notice: &Notice) -> Option<Self> {
        match notice {
            Notice::NeverClosed(file, Completeness::Doubtful) => Some(Self::LongWait(file.clone())),
            _ => None,
        }
    }
}
