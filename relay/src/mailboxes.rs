//! The folders that a relay serves: one, or one for each seat.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use battleship_engine::Side;
use battleship_mailbox::{
    Claimed, Durability, Error, Inspection, Options, Proof, ServerEnd, Watcher,
};
use battleship_protocol::{MAX_REQUEST_BYTES, ParsedRequest};
use battleship_server::completeness;

/// Answered requests are deleted after each commit. The timer only sees to those that are this much overdue.
const RETIREMENT_SLACK: Duration = Duration::from_millis(50);
const RETIRE_AT_ONCE: usize = 16;

pub(crate) struct ReadRequest {
    pub(crate) parsed: ParsedRequest,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) struct Mailbox {
    pub(crate) seat: Option<Side>,
    pub(crate) end: ServerEnd<ReadRequest>,
    /// The files that are whole, in that order.
    queue: VecDeque<String>,
}

impl Mailbox {
    pub(crate) fn open(
        dir: &Path,
        seat: Option<Side>,
        poll: bool,
        committed: u64,
        watcher: &mut dyn Watcher,
    ) -> Result<Self, Error> {
        let options = Options {
            dir,
            subfolder: seat.map(Side::name),
            inspect,
            max_bytes: MAX_REQUEST_BYTES,
            poll,
            durability: Durability::Relayed { committed },
            receipts: &[],
            is_supervised: false,
        };
        Ok(Self {
            seat,
            end: ServerEnd::open(options, watcher, Instant::now())?,
            queue: VecDeque::new(),
        })
    }

    pub(crate) fn has_requests(&mut self) -> bool {
        self.queue
            .extend(self.end.take_whole_files().map(|(file, _)| file));
        !self.queue.is_empty() && !self.end.is_blocked()
    }

    pub(crate) fn claim_next(&mut self, number: u64, now: Instant) -> Option<Claimed<ReadRequest>> {
        while self.has_requests() {
            let claimed = self.end.claim(self.queue.front()?, number, now);
            // A request that a fault kept from being claimed keeps its turn.
            if !self.end.is_blocked() {
                self.queue.pop_front();
            }
            if claimed.is_some() {
                return claimed;
            }
        }
        None
    }

    pub(crate) fn next_timer(&self) -> Instant {
        let end = &self.end;
        let retirement = end.next_retirement().map(|due| due + RETIREMENT_SLACK);
        [end.next_look(), retirement]
            .into_iter()
            .flatten()
            .fold(end.next_check().min(end.next_scan()), Instant::min)
    }

    pub(crate) fn run_due_timers(&mut self, watcher: &mut dyn Watcher, now: Instant) {
        let end = &mut self.end;
        if end.next_check() <= now {
            end.check(watcher, Proof::Figures, now);
        }
        if end.next_scan() <= now {
            end.scan(now);
        }
        if end.next_look().is_some_and(|due| due <= now) {
            end.look_again(now);
        }
        end.retire(now, RETIRE_AT_ONCE);
    }
}

fn inspect(bytes: &[u8]) -> Inspection<ReadRequest> {
    let parsed = ParsedRequest::of(bytes);
    Inspection {
        completeness: completeness(&parsed),
        sender: 0,
        request: ReadRequest {
            parsed,
            bytes: bytes.into(),
        },
    }
}
