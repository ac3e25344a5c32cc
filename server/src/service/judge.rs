//! What a mailbox must know about a file's bytes, in its own terms.

use std::hash::{DefaultHasher, Hash, Hasher};

use battleship_mailbox::{Completeness, Look};
use battleship_protocol::{Action, Code, Reading};

use crate::{Desk, Referee};

pub(super) fn judge(referee: &Referee, desk: Desk, bytes: &[u8]) -> Look {
    let reading = Reading::of(bytes);
    let completeness = match &reading.request {
        _ if reading.unstarted => Completeness::Unstarted,
        Ok(_) if reading.terminated => Completeness::Complete,
        Err(rejection) if rejection.code == Code::TooLarge => Completeness::Complete,
        _ => Completeness::Doubtful,
    };
    // A seat is one sender. Elsewhere made-up tokens all count as one, so that they buy a flood no extra turns.
    let mut sender = DefaultHasher::new();
    if desk == Desk::Shared {
        (reading.token.filter(|token| referee.knows(token)), reading.action == Some(Action::Handshake))
            .hash(&mut sender);
    }
    Look { completeness, sender: sender.finish() }
}
