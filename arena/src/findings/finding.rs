//! The mistakes that we can name, as data.

use std::io::ErrorKind;
use std::time::Duration;

use battleship_engine::Aim;
use battleship_programs::{End, Failure, Refusal, StartFault};
use battleship_protocol::{Action, Dialect, Rejection, redact};
use battleship_server::{Cause, ReplyState, StoredFinding};

/// One mistake. Files are named from the program's working folder.
///
/// Some players name their files after their token, so all text that comes from a program is redacted as it is put here.
#[derive(Debug, Clone)]
pub(crate) enum Finding {
    WrongFolder {
        file: String,
    },
    WrongName {
        file: String,
    },
    /// It stayed empty, or without its line end.
    NeverClosed {
        file: String,
    },
    /// It was answered, but only after a wait.
    ClosedLate {
        file: String,
    },
    UnfinishedRequest {
        file: String,
    },
    UnreadReply(SentRequest),
    StaleReply(SentRequest),
    RowsFromZero(Vec<Aim>),
    OffBoard {
        cells: Vec<Aim>,
        last: Aim,
    },
    RepeatedShots(Vec<Aim>),
    WrongDialect {
        plays_in: Dialect,
    },
    NumericToken,
    Rejected {
        action: Option<Action>,
        rejection: Rejection,
    },
    FleetIncomplete,
    Slow {
        slowest: Duration,
        limit: Duration,
    },
    KeptRunning,
    BlockedBySandbox(Refusal),
    /// With the line of its output that shows it.
    MissingModule(String),
    ReadsStdin,
    Forfeit {
        failure: ProgramFailure,
        last_request: Option<(SentRequest, ReplyFate)>,
    },
}

/// A request, as far as a finding quotes it.
#[derive(Debug, Clone)]
pub(crate) struct SentRequest {
    /// The NAME of `NAME.in`.
    pub(crate) name: String,
    /// Its action and value. Never its token.
    pub(crate) line: String,
    /// The NAME of its reply, once it has one.
    pub(crate) reply_name: Option<String>,
}

impl SentRequest {
    pub(super) fn request_file(&self) -> String {
        redact(&format!("in/{}.in", self.name))
    }

    pub(super) fn reply_file(&self) -> String {
        redact(&format!("out/{}.out", self.reply_name.as_ref().unwrap_or(&self.name)))
    }
}

/// What became of the reply to a program's last request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReplyFate {
    NotDueYet,
    Published(ReplyState),
}

/// Why a program forfeits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ProgramFailure {
    NotStarted(StartFault),
    Crashed(Failure),
    LeftEarly,
    NoHandshake { limit: Duration },
    TooSlow { limit: Duration },
    SecondHandshake,
    OutputFlood,
    MailboxFlood,
    MemoryFlood { limit_mb: u64 },
    ProcessFlood,
    BrokeMailbox(ErrorKind),
    WastedShots,
}

impl ProgramFailure {
    /// For a program that has ended in the middle of a game.
    pub(crate) fn of(end: End, limit_mb: u64) -> Self {
        match end {
            End::NotStarted(fault) => Self::NotStarted(fault),
            End::Failed(failure) => Self::Crashed(failure),
            // A game whose sandbox failed ends in an error, so this is never stored.
            End::NoSandbox(cause) => Self::NotStarted(StartFault::Refused(cause)),
            End::Exited | End::Stopped => Self::LeftEarly,
            End::FileFlood => Self::MailboxFlood,
            End::OutputFlood => Self::OutputFlood,
            End::MemoryFlood => Self::MemoryFlood { limit_mb },
            End::ProcessFlood => Self::ProcessFlood,
        }
    }

    pub(crate) fn cause(&self) -> Cause {
        match self {
            Self::NotStarted(_) => Cause::NotStarted,
            Self::Crashed(_) => Cause::Crashed,
            Self::LeftEarly => Cause::LeftEarly,
            Self::NoHandshake { .. } => Cause::NoHandshake,
            Self::TooSlow { .. } => Cause::TooSlow,
            Self::SecondHandshake => Cause::SecondHandshake,
            Self::OutputFlood => Cause::OutputFlood,
            Self::MailboxFlood => Cause::MailboxFlood,
            Self::MemoryFlood { .. } => Cause::MemoryFlood,
            Self::ProcessFlood => Cause::ProcessFlood,
            Self::BrokeMailbox(_) => Cause::BrokeMailbox,
            Self::WastedShots => Cause::WastedShots,
        }
    }

    /// Whether a mistake in using the files could be behind it.
    pub(crate) fn may_be_a_misunderstanding(&self) -> bool {
        use Cause::{Crashed, LeftEarly, NoHandshake, SecondHandshake, TooSlow};
        matches!(self.cause(), Crashed | LeftEarly | NoHandshake | TooSlow | SecondHandshake)
    }
}

impl Finding {
    /// Programs compare these, so they never change.
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::WrongFolder { .. } => "wrong-folder",
            Self::WrongName { .. } => "wrong-name",
            Self::NeverClosed { .. } | Self::ClosedLate { .. } => "not-closed",
            Self::UnfinishedRequest { .. } => "unfinished-request",
            Self::UnreadReply(_) => "unread-reply",
            Self::StaleReply(_) => "stale-reply",
            Self::RowsFromZero(_) => "rows-from-zero",
            Self::OffBoard { .. } => "off-board",
            Self::RepeatedShots(_) => "repeated-shot",
            Self::WrongDialect { .. } => "wrong-dialect",
            Self::NumericToken => "numeric-token",
            Self::Rejected { .. } => "rejected",
            Self::FleetIncomplete => "fleet-incomplete",
            Self::Slow { .. } => "slow",
            Self::KeptRunning => "kept-running",
            Self::BlockedBySandbox(_) => "blocked-by-sandbox",
            Self::MissingModule(_) => "missing-dependency",
            Self::ReadsStdin => "reads-stdin",
            Self::Forfeit { failure, .. } => match failure.cause() {
                Cause::NotStarted => "cannot-start",
                Cause::Crashed => "crashed",
                Cause::LeftEarly => "left-early",
                Cause::NoHandshake => "no-handshake",
                Cause::TooSlow => "too-slow",
                Cause::SecondHandshake => "second-handshake",
                Cause::OutputFlood => "output-flood",
                Cause::MailboxFlood => "mailbox-flood",
                Cause::MemoryFlood => "memory-flood",
                Cause::ProcessFlood => "process-flood",
                Cause::BrokeMailbox => "broke-mailbox",
                Cause::WastedShots => "wasted-shots",
            },
        }
    }
}

/// Those of one game's `findings` whose kind is not `known` from earlier games.
pub fn new_findings(known: &[StoredFinding], findings: &[StoredFinding]) -> Vec<StoredFinding> {
    findings.iter().filter(|finding| known.iter().all(|known| known.code != finding.code)).cloned().collect()
}
