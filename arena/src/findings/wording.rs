//! Each finding in words: what is at fault, and the remedy.

use battleship_engine::{Aim, printable};
use battleship_lang::{Lang, Text, tr};
use battleship_programs::Refusal;
use battleship_protocol::Spelling;
use battleship_server::StoredFinding;

use super::Finding;
use super::failure_wording::{last_words, seconds};
use super::finding::SentRequest;

pub(crate) fn stored_finding(code: &str, text: &Text) -> StoredFinding {
    let in_words = |lang| printable(text.get(lang));
    StoredFinding { code: code.into(), text: in_words(Lang::ENGLISH), text_es: in_words(Lang::SPANISH) }
}

impl Finding {
    pub(crate) fn stored(&self) -> StoredFinding {
        stored_finding(self.code(), &Text::from_fn(|lang| self.explain(lang)))
    }

    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::WrongFolder { file } if file.contains('\\') => tr!(lang, "finding-backslash-folder", file),
            Self::WrongFolder { file } => tr!(lang, "finding-wrong-folder", file),
            Self::WrongName { file } => tr!(lang, "finding-wrong-name", file),
            Self::NeverClosed { file } => tr!(lang, "finding-never-closed", file),
            Self::ClosedLate { file } => tr!(lang, "finding-closed-late", file),
            Self::UnfinishedRequest { file } => tr!(lang, "finding-unfinished-request", file),
            Self::UnreadReply(request @ SentRequest { line, .. }) => {
                let file = request.request_file();
                let reply = request.reply_file();
                tr!(lang, "finding-unread-reply", reply, line, file)
            }
            Self::StaleReply(request @ SentRequest { line, .. }) => {
                let reply = request.reply_file();
                tr!(lang, "finding-stale-reply", line, reply)
            }
            Self::RowsFromZero(cells) => {
                let cells = list(cells);
                tr!(lang, "finding-rows-from-zero", cells)
            }
            Self::OffBoard { cells, last } => {
                let cells = list(cells);
                tr!(lang, "finding-off-board", cells, last)
            }
            Self::RepeatedShots(cells) => {
                let cells = list(cells);
                tr!(lang, "finding-repeated-shots", cells)
            }
            Self::WrongDialect { plays_in } => {
                let dialect = plays_in.spec().name;
                tr!(lang, "finding-wrong-dialect", dialect)
            }
            Self::NumericToken => tr!(lang, "finding-numeric-token"),
            Self::Rejected { action, rejection } => {
                let request = action.map_or(tr!(lang, "finding-some-request"), |action| action.word().into());
                let (code, detail) = (rejection.code(), rejection.detail(lang));
                tr!(lang, "finding-rejected", request, code = code.to_string(), detail)
            }
            Self::FleetIncomplete => tr!(lang, "finding-fleet-incomplete"),
            Self::Slow { slowest, limit } => {
                let (slowest, limit) = (seconds(lang, *slowest), seconds(lang, *limit));
                tr!(lang, "finding-slow", slowest, limit)
            }
            Self::KeptRunning => tr!(lang, "finding-kept-running"),
            Self::BlockedBySandbox(Refusal::Network) => tr!(lang, "finding-network"),
            Self::BlockedBySandbox(Refusal::Call(call)) => tr!(lang, "finding-system-call", call),
            Self::BlockedBySandbox(Refusal::ForeignCode) => tr!(lang, "finding-foreign-code"),
            Self::MissingModule(line) => tr!(lang, "finding-missing-module", line = format!("{line:.200}")),
            Self::ReadsStdin => tr!(lang, "finding-reads-stdin"),
            Self::Forfeit { failure, last_request } => match last_request {
                Some((request, fate)) if failure.may_be_a_misunderstanding() => {
                    format!("{} {}", failure.explain(lang), last_words(lang, request, *fate))
                }
                _ => failure.explain(lang),
            },
        }
    }
}

fn list(cells: &[Aim]) -> String {
    cells.iter().map(Aim::to_string).collect::<Vec<_>>().join(", ")
}
