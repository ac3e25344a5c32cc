//! What a mailbox must know about a file's bytes, in its own terms.

use std::hash::{DefaultHasher, Hash, Hasher};

use battleship_mailbox::{Completeness, Inspection};
use battleship_protocol::{Action, Pairing, ParsedRequest, Rejection, Request, Token};

/// In a seat, all files are from one sender.
pub(super) fn inspect_in_a_seat(bytes: &[u8]) -> Inspection<ParsedRequest> {
    let request = ParsedRequest::of(bytes);
    Inspection {
        completeness: completeness(&request),
        sender: 0,
        request,
    }
}

pub(super) fn inspect_in_a_shared_mailbox(bytes: &[u8]) -> Inspection<ParsedRequest> {
    let request = ParsedRequest::of(bytes);
    Inspection {
        completeness: completeness(&request),
        sender: sender(&request, request.token.as_ref()),
        request,
    }
}

/// Equal for requests with the same `token`. Handshakes, which have none, are a sender of their own.
pub(super) fn sender(request: &ParsedRequest, token: Option<&Token>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (token, request.action == Some(Action::Handshake)).hash(&mut hasher);
    hasher.finish()
}

fn completeness(parsed: &ParsedRequest) -> Completeness {
    match &parsed.request {
        _ if parsed.unstarted => Completeness::Unstarted,
        Ok(Request::Handshake {
            pairing: Pairing::Anybody,
            ..
        }) if parsed.terminated => Completeness::Extensible,
        Ok(_) if parsed.terminated => Completeness::Complete,
        Err(Rejection::TooLarge) => Completeness::Complete,
        _ => Completeness::Doubtful,
    }
}
