//! Why a program forfeits a game.

use std::time::Duration;

use battleship_lang::{Explain, Lang, tr};
use battleship_protocol::redact;
use serde::{Deserialize, Serialize};

use crate::{Crash, StartFault};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProgramFailure {
    NotStarted(StartFault),
    Crashed(Crash),
    LeftEarly,
    NoHandshake {
        limit: Duration,
    },
    TooSlow {
        limit: Duration,
    },
    SecondHandshake,
    OutputFlood {
        limit_mib: usize,
    },
    MailboxFlood,
    MemoryFlood {
        limit_mb: u64,
    },
    ProcessFlood {
        limit: usize,
    },
    /// The program has made its mailbox unusable, as this error shows.
    BrokeMailbox(String),
    WastedShots,
}

/// The kind of a [`ProgramFailure`], which is all that spectators are told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NotStarted,
    Crashed,
    LeftEarly,
    NoHandshake,
    TooSlow,
    SecondHandshake,
    OutputFlood,
    MailboxFlood,
    MemoryFlood,
    ProcessFlood,
    BrokeMailbox,
    WastedShots,
}

impl ProgramFailure {
    pub fn cause(&self) -> Cause {
        match self {
            Self::NotStarted(_) => Cause::NotStarted,
            Self::Crashed(_) => Cause::Crashed,
            Self::LeftEarly => Cause::LeftEarly,
            Self::NoHandshake { .. } => Cause::NoHandshake,
            Self::TooSlow { .. } => Cause::TooSlow,
            Self::SecondHandshake => Cause::SecondHandshake,
            Self::OutputFlood { .. } => Cause::OutputFlood,
            Self::MailboxFlood => Cause::MailboxFlood,
            Self::MemoryFlood { .. } => Cause::MemoryFlood,
            Self::ProcessFlood { .. } => Cause::ProcessFlood,
            Self::BrokeMailbox(_) => Cause::BrokeMailbox,
            Self::WastedShots => Cause::WastedShots,
        }
    }

    pub(crate) fn code(&self) -> &'static str {
        match self.cause() {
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
        }
    }

    /// Whether a mistake in using the files could be behind it.
    pub fn may_be_a_misunderstanding(&self) -> bool {
        use Cause::{Crashed, LeftEarly, NoHandshake, SecondHandshake, TooSlow};
        matches!(
            self.cause(),
            Crashed | LeftEarly | NoHandshake | TooSlow | SecondHandshake
        )
    }

    /// Whether the program was still running, and its time ran out.
    pub fn is_lateness(&self) -> bool {
        matches!(self, Self::TooSlow { .. } | Self::NoHandshake { .. })
    }

    /// The `detail` of `games --json`: the exit status, the limit or the like. Scripts read it, so it is never translated.
    pub fn detail(&self) -> String {
        match self {
            Self::NotStarted(fault) => fault.explain(Lang::ENGLISH),
            Self::Crashed(Crash::Code(code)) => format!("exit status: {code}"),
            Self::Crashed(Crash::Signal(signal)) => format!("signal: {signal}"),
            Self::Crashed(Crash::FromOutside) => "stopped from outside".into(),
            Self::NoHandshake { limit } | Self::TooSlow { limit } => {
                format!("the limit is {limit:?}")
            }
            Self::BrokeMailbox(words) => words.clone(),
            _ => String::new(),
        }
    }
}

impl Explain for ProgramFailure {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NotStarted(fault) => tr!(lang, "forfeit-not-started", fault),
            Self::Crashed(crash) => crash.explain(lang),
            Self::LeftEarly => tr!(lang, "forfeit-left-early"),
            Self::NoHandshake { limit } => tr!(lang, "forfeit-no-handshake", limit),
            Self::TooSlow { limit } => tr!(lang, "forfeit-too-slow", limit),
            Self::SecondHandshake => tr!(lang, "forfeit-second-handshake"),
            Self::OutputFlood { limit_mib } => tr!(lang, "forfeit-output-flood", limit = limit_mib),
            Self::MailboxFlood => tr!(lang, "forfeit-mailbox-flood"),
            Self::MemoryFlood { limit_mb } => tr!(lang, "forfeit-memory-flood", limit_mb),
            Self::ProcessFlood { limit } => tr!(lang, "forfeit-process-flood", limit),
            Self::BrokeMailbox(_) => tr!(lang, "forfeit-broke-mailbox"),
            Self::WastedShots => tr!(lang, "forfeit-wasted-shots"),
        }
    }
}

/// Completes "The program …".
impl Explain for Cause {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NotStarted => tr!(lang, "cause-not-started"),
            Self::Crashed => tr!(lang, "cause-crashed"),
            Self::LeftEarly => tr!(lang, "cause-left-early"),
            Self::NoHandshake => tr!(lang, "cause-no-handshake"),
            Self::TooSlow => tr!(lang, "cause-too-slow"),
            Self::SecondHandshake => tr!(lang, "cause-second-handshake"),
            Self::OutputFlood => tr!(lang, "cause-output-flood"),
            Self::MailboxFlood => tr!(lang, "cause-mailbox-flood"),
            Self::MemoryFlood => tr!(lang, "cause-memory-flood"),
            Self::ProcessFlood => tr!(lang, "cause-process-flood"),
            Self::BrokeMailbox => tr!(lang, "cause-broke-mailbox"),
            Self::WastedShots => tr!(lang, "cause-wasted-shots"),
        }
    }
}

/// A request, as far as a finding quotes it. Some players name their files after their token, so the names are redacted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentRequest {
    pub(crate) file: String,
    /// Its action and value. `None` if it has no action.
    line: Option<String>,
    pub(crate) reply: String,
}

impl SentRequest {
    /// The names are the NAMEs of `in/NAME.in` and `out/NAME.out`.
    pub fn new(name: &str, line: Option<String>, reply_name: &str) -> Self {
        Self {
            file: redact(&format!("in/{name}.in")),
            line,
            reply: redact(&format!("out/{reply_name}.out")),
        }
    }

    pub(crate) fn line(&self, lang: Lang) -> String {
        self.line
            .clone()
            .unwrap_or_else(|| tr!(lang, "last-request-unreadable"))
    }
}

/// What became of a reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReplyFate {
    NotDueYet,
    Deleted,
    Read,
    /// It had had no time to read it.
    JustWritten,
    Unread,
    /// It is there, on a filesystem that does not record reads.
    Left,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastRequest {
    pub request: SentRequest,
    pub reply_fate: ReplyFate,
}

impl Explain for LastRequest {
    fn explain(&self, lang: Lang) -> String {
        let fate = match self.reply_fate {
            ReplyFate::NotDueYet => tr!(lang, "last-reply-not-due"),
            ReplyFate::Deleted => tr!(lang, "last-reply-deleted"),
            ReplyFate::Read => tr!(lang, "last-reply-read"),
            ReplyFate::JustWritten => tr!(lang, "last-reply-just-written"),
            ReplyFate::Unread => tr!(lang, "last-reply-unread"),
            ReplyFate::Left => tr!(lang, "last-reply-left"),
        };
        tr!(
            lang,
            "last-request",
            line = self.request.line(lang),
            reply = self.request.reply,
            fate
        )
    }
}
