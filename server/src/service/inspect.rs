//! What a mailbox must know about a file's bytes, in its own terms.

use std::hash::{DefaultHasher, Hash, Hasher};

use battleship_mailbox::{Completeness, Inspection};
use battleship_protocol::{Action, ParsedRequest, Rejection, Request, Token, WantedOpponent};

/// More than any request needs.
pub(super) const MOST_BYTES_QUOTED: usize = 1024;

/// A request file that has been read.
pub(super) struct ReadRequest {
    pub(super) parsed: ParsedRequest,
    /// Only in a seat, where it may go into a transcript.
    pub(super) written: Vec<u8>,
}

/// In a seat, all files are from one sender.
pub(super) fn inspect_in_a_seat(bytes: &[u8]) -> Inspection<ReadRequest> {
    let request = ParsedRequest::of(bytes);
    Inspection {
        completeness: completeness(&request),
        sender: 0,
        request: ReadRequest {
            parsed: request,
            written: bytes[..bytes.len().min(MOST_BYTES_QUOTED)].into(),
        },
    }
}

pub(super) fn inspect_in_a_shared_mailbox(bytes: &[u8]) -> Inspection<ReadRequest> {
    let request = ParsedRequest::of(bytes);
    Inspection {
        completeness: completeness(&request),
        sender: sender(&request, request.token.as_ref()),
        request: ReadRequest {
            parsed: request,
            written: Vec::new(),
        },
    }
}

/// Equal for requests with the same `token`. Handshakes, which have none, are a sender of their own.
pub(super) fn sender(request: &ParsedRequest, token: Option<&Token>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (token, request.action == Some(Action::Handshake)).hash(&mut hasher);
    hasher.finish()
}

/// Whether more may yet be written into a file that reads as `parsed`.
pub fn completeness(parsed: &ParsedRequest) -> Completeness {
    match &parsed.request {
        _ if parsed.unstarted => Completeness::Unstarted,
        Ok(Request::Handshake {
            pairing: WantedOpponent::Anybody,
            ..
        }) if parsed.terminated => Completeness::Extensible,
        Ok(_) if parsed.terminated => Completeness::Complete,
        Err(Rejection::TooLarge) => Completeness::Complete,
        _ => Completeness::Doubtful,
    }
}
