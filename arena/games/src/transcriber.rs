//! Writing down one program's game, within limits.

use std::collections::VecDeque;
use std::time::Duration;

use battleship_lang::decode_text;
use battleship_running::Print;
use battleship_store::{Transcript, TranscriptEntry};

/// Of its requests and replies, so many bytes are held from the start of a game, and three times as many from its end.
const HEAD_BYTES: usize = 128 << 10;
/// What an entry costs beside its text.
const ENTRY_BYTES: usize = 64;

/// The most bytes that one program's transcript takes in a store.
#[derive(Debug, Clone, Copy)]
pub struct TranscriptLimits {
    pub usual: usize,
    pub of_a_forfeit: usize,
}

impl TranscriptLimits {
    /// On the student's own machine.
    pub const AMPLE: Self = Self {
        usual: 128 << 10,
        of_a_forfeit: 128 << 10,
    };
    /// A whole game with a line printed at each move fits.
    pub const OF_A_COMPETITION: Self = Self {
        usual: 6 << 10,
        of_a_forfeit: 24 << 10,
    };

    /// For games that are stored only if they are forfeited.
    pub fn only_of_forfeits(self) -> Self {
        Self { usual: 0, ..self }
    }
}

struct Noted {
    /// How many requests came before it.
    requests: u32,
    /// How many shots the program had fired before it.
    shots: u32,
    bytes: usize,
    entry: TranscriptEntry,
}

#[derive(Default)]
pub(crate) struct Transcriber {
    head: Vec<Noted>,
    tail: VecDeque<Noted>,
    head_bytes: usize,
    tail_bytes: usize,
    has_a_gap: bool,
    requests: u32,
    /// How many the program has fired so far.
    pub(crate) shots: u32,
}

impl Transcriber {
    pub(crate) fn note_request(&mut self, name: &str, written: &[u8], used: Option<Duration>) {
        // Finer times would only take room.
        let used = used.map(|used| Duration::from_millis(used.as_millis() as u64));
        let text = str::from_utf8(written)
            .map_or_else(|_| decode_text(written), Into::into)
            .into();
        self.note(
            written.len(),
            TranscriptEntry::Request {
                name: name.into(),
                text,
                used,
            },
        );
        self.requests += 1;
    }

    pub(crate) fn note_reply(&mut self, name: &str, text: String) {
        self.note(
            text.len(),
            TranscriptEntry::Reply {
                name: name.into(),
                text,
            },
        );
    }

    fn note(&mut self, bytes: usize, entry: TranscriptEntry) {
        let bytes = bytes + ENTRY_BYTES;
        let noted = Noted {
            requests: self.requests,
            shots: self.shots,
            bytes,
            entry,
        };
        if self.head_bytes < HEAD_BYTES {
            self.head_bytes += bytes;
            return self.head.push(noted);
        }
        self.tail_bytes += bytes;
        self.tail.push_back(noted);
        while self.tail_bytes > 3 * HEAD_BYTES
            && let Some(oldest) = self.tail.pop_front()
        {
            self.tail_bytes -= oldest.bytes;
            self.has_a_gap = true;
        }
    }

    /// Each of the `prints` has a bookmark before it for each request. `late` is the time that a late program had used.
    pub(crate) fn finish(
        self,
        prints: Vec<Print>,
        late: Option<Duration>,
        most_bytes: usize,
    ) -> Option<Transcript> {
        let mut prints = prints.into_iter().peekable();
        let mut entries = Vec::new();
        let printed = |print: Print, shots| {
            print
                .text
                .map_or(TranscriptEntry::LeftOut, |text| TranscriptEntry::Printed {
                    text,
                    shots,
                })
        };
        let first_of_the_tail = self.head.len();
        for (index, noted) in self.head.into_iter().chain(self.tail).enumerate() {
            if self.has_a_gap && index == first_of_the_tail {
                entries.push(TranscriptEntry::LeftOut);
            }
            while matches!(noted.entry, TranscriptEntry::Request { .. })
                && let Some(print) = prints.next_if(|print| print.bookmarks <= noted.requests)
            {
                entries.push(printed(print, noted.shots));
            }
            entries.push(noted.entry);
        }
        entries.extend(prints.map(|print| printed(print, self.shots)));
        entries.extend(late.map(TranscriptEntry::OutOfTime));
        entries.retain(
            |entry| !matches!(entry, TranscriptEntry::Printed { text, .. } if text.is_empty()),
        );
        Transcript::of(entries, most_bytes)
    }
}
