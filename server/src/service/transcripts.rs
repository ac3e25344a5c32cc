//! Writing down what each laptop's player sends and is told, to be stored with its game. Until then it is only in memory, so
//! after a restart a transcript begins with a gap.

use std::collections::HashMap;

use battleship_protocol::{Body, Token, decode};
use battleship_store::{Transcript, TranscriptEntry};

use super::inspect::MOST_BYTES_QUOTED;
use crate::referee::{Address, Trace};
use crate::{Effects, OutgoingReply};

/// A game on a board of 10 by 10 takes less than half of this.
const MOST_ENTRIES: usize = 500;
const MOST_STORED_BYTES: usize = 8 << 10;

#[derive(Default)]
pub(super) struct Transcripts {
    by_player: HashMap<Token, Vec<TranscriptEntry>>,
    /// The requests that wait, by where their replies will go.
    unanswered: HashMap<Address, Unanswered>,
}

enum Unanswered {
    Of(Token),
    /// It is nobody's, unless it is a handshake that is accepted.
    Nobodys(TranscriptEntry),
}

impl Transcripts {
    pub(super) fn note_request(
        &mut self,
        reply_address: Address,
        player: Option<Token>,
        name: String,
        bytes: &[u8],
    ) {
        let entry = TranscriptEntry::Request {
            name,
            text: decode(&bytes[..bytes.len().min(MOST_BYTES_QUOTED)]),
            used: None,
        };
        let unanswered = match player {
            Some(token) => {
                self.note(&token, entry);
                Unanswered::Of(token)
            }
            None => Unanswered::Nobodys(entry),
        };
        self.unanswered.insert(reply_address, unanswered);
    }

    /// A reply that is noted twice is kept once.
    pub(super) fn note_reply(&mut self, outgoing: &OutgoingReply, text: &str) {
        let address = Address {
            mailbox: outgoing.mailbox,
            name: outgoing.name.clone(),
        };
        let token = match (self.unanswered.remove(&address), &outgoing.reply.body) {
            (Some(Unanswered::Of(token)), _) => token,
            (Some(Unanswered::Nobodys(handshake)), Body::Welcome { token, .. }) => {
                self.by_player.insert(token.clone(), vec![handshake]);
                token.clone()
            }
            _ => return,
        };
        let (name, text) = (address.name, text.into());
        self.note(&token, TranscriptEntry::Reply { name, text });
    }

    fn note(&mut self, token: &Token, entry: TranscriptEntry) {
        let entries = self.by_player.entry(token.clone());
        let entries = entries.or_insert_with(|| vec![TranscriptEntry::LeftOut]);
        if entries.len() >= MOST_ENTRIES {
            entries.splice(
                MOST_ENTRIES / 4..MOST_ENTRIES / 2,
                [TranscriptEntry::LeftOut],
            );
        }
        entries.push(entry);
    }

    /// Gives each finished game its transcripts, and forgets the players that have left.
    pub(super) fn hand_over(&mut self, effects: &mut Effects) {
        for departed in &effects.departed {
            let Some(entries) = self.by_player.remove(&departed.token) else {
                continue;
            };
            if let Trace::Game(id, side) = departed.trace
                && let Some(stored) = effects.finished.iter_mut().find(|stored| stored.id == id)
            {
                stored.remarks[side].transcript = Transcript::of(entries, MOST_STORED_BYTES);
            }
        }
        // Only a held request is still unanswered, and only for as long as its player stays.
        if !effects.departed.is_empty() || !effects.swept.is_empty() {
            self.unanswered
                .retain(|_, unanswered| matches!(unanswered, Unanswered::Of(token) if self.by_player.contains_key(token)));
        }
    }
}
