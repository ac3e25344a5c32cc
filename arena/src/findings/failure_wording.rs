//! Each way to forfeit, in words.

use std::time::Duration;

use battleship_lang::{Lang, tr};
use battleship_programs::{Failure, MAX_OUTPUT_BYTES, StartFault, max_processes};
use battleship_server::ReplyState;

use super::ProgramFailure;
use super::finding::{ReplyFate, SentRequest};

impl ProgramFailure {
    /// The `detail` of a stored forfeit: the exit status, the limit or the like, in English.
    pub(crate) fn detail(&self) -> String {
        match self {
            Self::NotStarted(fault) => start_fault(Lang::ENGLISH, fault),
            Self::Crashed(Failure::Code(code)) => format!("exit status: {code}"),
            Self::Crashed(Failure::Signal(signal)) => format!("signal: {signal}"),
            Self::Crashed(Failure::FromOutside) => "stopped from outside".into(),
            Self::NoHandshake { limit } | Self::TooSlow { limit } => {
                format!(
                    "the limit is {}",
                    humantime::format_duration(Duration::from_millis(limit.as_millis() as u64))
                )
            }
            Self::BrokeMailbox(kind) => kind.to_string(),
            _ => String::new(),
        }
    }

    pub(super) fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NotStarted(fault) => {
                let fault = start_fault(lang, fault);
                tr!(lang, "forfeit-not-started", fault)
            }
            Self::Crashed(failure) => crash(lang, *failure),
            Self::LeftEarly => tr!(lang, "forfeit-left-early"),
            Self::NoHandshake { limit } => {
                let limit = seconds(lang, *limit);
                tr!(lang, "forfeit-no-handshake", limit)
            }
            Self::TooSlow { limit } => {
                let limit = seconds(lang, *limit);
                tr!(lang, "forfeit-too-slow", limit)
            }
            Self::SecondHandshake => tr!(lang, "forfeit-second-handshake"),
            Self::OutputFlood => {
                let limit = MAX_OUTPUT_BYTES >> 20;
                tr!(lang, "forfeit-output-flood", limit)
            }
            Self::MailboxFlood => tr!(lang, "forfeit-mailbox-flood"),
            Self::MemoryFlood { limit_mb } => tr!(lang, "forfeit-memory-flood", limit_mb),
            Self::ProcessFlood => {
                let limit = max_processes();
                tr!(lang, "forfeit-process-flood", limit)
            }
            Self::BrokeMailbox(_) => tr!(lang, "forfeit-broke-mailbox"),
            Self::WastedShots => tr!(lang, "forfeit-wasted-shots"),
        }
    }
}

fn start_fault(lang: Lang, fault: &StartFault) -> String {
    match fault {
        StartFault::NoSuchCommand(word) if word.contains(' ') => tr!(lang, "start-command-in-one-word", word),
        StartFault::NoSuchCommand(word) => tr!(lang, "start-no-such-command", word),
        StartFault::Missing(word) => tr!(lang, "start-file-missing", word),
        StartFault::NotExecutable(word) => tr!(lang, "start-not-executable", word),
        StartFault::WindowsLineEnds(word) => tr!(lang, "start-windows-line-ends", word),
        StartFault::NoInterpreter { script, interpreter } => {
            tr!(lang, "start-no-interpreter", script, interpreter)
        }
        StartFault::WrongFormat(word) => tr!(lang, "start-wrong-format", word),
        StartFault::Refused(cause) => {
            tr!(lang, "start-refused", cause)
        }
    }
}

fn crash(lang: Lang, failure: Failure) -> String {
    // Windows tells by an exit code what Unix tells by a signal.
    const BAD_ACCESS: i32 = 0xC000_0005_u32.cast_signed();
    const STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();
    const DIVISION_BY_ZERO: i32 = 0xC000_0094_u32.cast_signed();
    const MISSING_DLL: i32 = 0xC000_0135_u32.cast_signed();
    match failure {
        Failure::Signal(11) | Failure::Code(BAD_ACCESS | STACK_OVERFLOW) => tr!(lang, "crash-bad-access"),
        Failure::Signal(8) | Failure::Code(DIVISION_BY_ZERO) => tr!(lang, "crash-division-by-zero"),
        Failure::Signal(6) => tr!(lang, "crash-abort"),
        Failure::Code(MISSING_DLL) => tr!(lang, "crash-missing-dll"),
        Failure::Signal(signal) => tr!(lang, "crash-signal", signal),
        Failure::Code(code) => tr!(lang, "crash-exit-status", code),
        Failure::FromOutside => tr!(lang, "crash-from-outside"),
    }
}

/// The last request, and whether its reply was read.
pub(super) fn last_words(lang: Lang, request: &SentRequest, fate: ReplyFate) -> String {
    let (line, reply) = (
        if request.line == "?" { tr!(lang, "last-request-unreadable") } else { request.line.clone() },
        request.reply_file(),
    );
    let fate = match fate {
        ReplyFate::NotDueYet => tr!(lang, "last-reply-not-due"),
        ReplyFate::Published(ReplyState::Gone) => tr!(lang, "last-reply-deleted"),
        ReplyFate::Published(ReplyState::Read) => tr!(lang, "last-reply-read"),
        ReplyFate::Published(ReplyState::Unread) => tr!(lang, "last-reply-unread"),
        ReplyFate::Published(ReplyState::Left) => tr!(lang, "last-reply-left"),
    };
    tr!(lang, "last-request", line, reply, fate)
}

pub(super) fn seconds(lang: Lang, time: Duration) -> String {
    let number = (time.as_millis() as f64 / 1000.0).to_string();
    format!("{} s", number.replace('.', &tr!(lang, "decimal-mark")))
}
