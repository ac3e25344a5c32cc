//! A request's way from `in/` to `out/`: take, referee, stage, commit, publish. It has no thread of its own.

mod judge;
mod start;

use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use battleship_engine::{Coord, printable};
use battleship_mailbox::{Hint, ServerEnd};
use battleship_protocol::{Reading, Token, redact};
use tracing::{info, warn};

use self::judge::judge;
use crate::clock::{Clock, Now};
use crate::referee::{Credentials, Incoming, Past};
use crate::{Commit, Desk, Error, HouseTurn, Ledger, Referee, Seeds, Tokens};

/// Requests that are ready together share one commit.
const BATCH: usize = 32;
/// How long ready requests wait for the events that are still on their way, should those never come.
const CATCH_UP: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_millis(250);

/// What other threads tell a service.
#[derive(Debug)]
pub enum Input {
    /// An event in a mailbox.
    Hint(Desk, Hint),
    /// The result of [`HouseTurn::think`].
    HouseShot((u64, Coord)),
}

struct Post {
    desk: Desk,
    tokens: Tokens,
    end: ServerEnd,
}

/// A referee joined to its mailboxes and its ledger.
pub struct Service {
    referee: Referee,
    ledger: Box<dyn Ledger + Send>,
    posts: Vec<Post>,
    seeds: Seeds,
    clock: Clock,
    /// The last number given to a claim or a commit.
    number: u64,
    /// Why the referee's effects are not committed yet, and when to try again.
    stalled: Option<(Error, Instant)>,
    last_commit: Instant,
    fault_last_seen: Option<Instant>,
    house_turns: Vec<HouseTurn>,
}

impl Service {
    /// Takes note of an input. [`serve`](Self::serve) acts on it.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Hint(desk, hint) => {
                if let Some(post) = self.posts.iter_mut().find(|post| post.desk == desk) {
                    post.end.hint(hint, Instant::now(), &|bytes| judge(&self.referee, desk, bytes));
                }
            }
            Input::HouseShot((id, cell)) => {
                let now = self.now();
                self.referee.house_fires(now, id, cell);
            }
        }
    }

    /// Answers a batch of requests, and ends the games whose time is up.
    pub fn serve(&mut self) {
        let now = self.now();
        match self.stalled {
            Some((_, retry_at)) if Instant::now() < retry_at => return,
            Some(_) => {}
            None => {
                // No clock may run out on a request that is only waiting for its batch.
                if self.next_batch().is_none_or(|due| due <= Instant::now()) {
                    self.take_batch(now);
                    self.referee.expire(now);
                }
                if self.referee.effects().is_empty() {
                    return;
                }
                self.number += 1;
            }
        }
        self.stalled = self.commit(now).err().map(|error| (error, Instant::now() + RETRY));
        self.last_commit = Instant::now();
    }

    /// Scans, repairs and reports. Never call it on the thread that delivers hints.
    pub fn upkeep(&mut self) {
        self.now();
        for Post { desk, end, .. } in &mut self.posts {
            end.upkeep(Instant::now(), &|bytes| judge(&self.referee, *desk, bytes));
            end.notices().iter().for_each(|notice| warn!("{}", for_log(&notice.to_string())));
        }
        // A fault that comes back at the next try has not cleared.
        if let Some(fault) = self.fault() {
            if self.fault_last_seen.replace(Instant::now()).is_none() {
                warn!("{}. Requests are kept and the clocks stand still until then.", printable(&fault));
            }
        } else if self.fault_last_seen.take_if(|seen| seen.elapsed() > 4 * RETRY).is_some() {
            info!("The fault has cleared; carrying on.");
        }
    }

    /// When [`upkeep`](Self::upkeep) and [`serve`](Self::serve) must next be called, if no input comes.
    pub fn next_wake(&self) -> Instant {
        let now = Instant::now();
        let work = match self.stalled {
            Some((_, retry_at)) => Some(retry_at),
            None if let Some(due) = self.next_batch() => Some(due),
            None if self.has_fault() => None,
            None => self.referee.next_deadline().and_then(|deadline| self.clock.instant_of(deadline)),
        };
        self.posts.iter().map(|post| post.end.next_upkeep()).chain(work).min().unwrap_or(now + RETRY)
    }

    /// The shots that the built-in bot owes.
    pub fn house_turns(&mut self) -> Vec<HouseTurn> {
        std::mem::take(&mut self.house_turns)
    }

    /// Why it cannot answer just now.
    pub fn fault(&self) -> Option<String> {
        let of_a_mailbox = || self.posts.iter().find_map(|post| post.end.fault().map(ToString::to_string));
        self.stalled.as_ref().map(|(error, _)| error.to_string()).or_else(of_a_mailbox)
    }

    /// The paths that are failing just now, and how.
    pub fn mailbox_faults(&self) -> impl Iterator<Item = (&Path, ErrorKind)> {
        let stalling = self
            .stalled
            .iter()
            .filter_map(|(error, _)| if let Error::Mailbox(error) = error { Some(error) } else { None });
        stalling.chain(self.posts.iter().filter_map(|post| post.end.fault())).filter_map(
            |error| match error {
                battleship_mailbox::Error::Io { path, cause } => Some((path.as_path(), cause.kind())),
                _ => None,
            },
        )
    }

    /// Stops serving one mailbox for good.
    pub fn close_mailbox(&mut self, desk: Desk) {
        self.posts.retain(|post| post.desk != desk);
    }

    /// The time on the players' clock.
    pub fn served(&self) -> Duration {
        self.clock.served()
    }

    /// The players and their games.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// Stores the time and tidies up. After a fault, the next start finishes what is in hand.
    pub fn close(mut self) {
        let now = self.now();
        if self.stalled.is_none() {
            self.number += 1;
            let _ = self.commit(now);
        }
        self.posts.iter_mut().for_each(|post| post.end.close());
    }

    /// When to take the ready requests, if there are any. Waiting to hear of all that were written before the last
    /// batch makes batches large under load, and lets nobody's event wait behind a flood's replies.
    fn next_batch(&self) -> Option<Instant> {
        let ends = || self.posts.iter().map(|post| &post.end);
        let wait = if ends().all(ServerEnd::is_caught_up) { Duration::ZERO } else { CATCH_UP };
        ends().any(ServerEnd::has_ready).then(|| self.last_commit + wait)
    }

    fn has_fault(&self) -> bool {
        self.stalled.is_some() || self.posts.iter().any(|post| post.end.fault().is_some())
    }

    fn now(&mut self) -> Now {
        self.clock.tick(Instant::now(), !self.has_fault())
    }

    fn take_batch(&mut self, now: Now) {
        // The next commit covers every earlier number, so all that a crash interrupted must be in it.
        while let Some((_, index)) = self
            .posts
            .iter()
            .zip(0..)
            .filter_map(|(post, index)| Some((post.end.interrupted()?, index)))
            .min()
        {
            self.take_one(index, now);
        }
        for _ in 0..BATCH {
            if (0..self.posts.len()).filter(|&index| self.take_one(index, now)).count() == 0 {
                break;
            }
        }
    }

    fn take_one(&mut self, index: usize, now: Now) -> bool {
        let Post { desk, tokens, ref mut end } = self.posts[index];
        let Some(taken) =
            end.take(self.number + 1, Instant::now(), &|bytes| judge(&self.referee, desk, bytes))
        else {
            return false;
        };
        self.number += 1;
        let incoming = Incoming { desk, name: taken.name, reading: Reading::of(&taken.bytes) };
        self.referee.receive(now, incoming, &Issuer { ledger: &*self.ledger, tokens, seeds: self.seeds });
        true
    }

    /// Until the ledger has it, every step here can be done again.
    fn commit(&mut self, now: Now) -> Result<(), Error> {
        let effects = self.referee.effects();
        for Post { desk, end, .. } in &mut self.posts {
            if effects.swept.contains(desk) {
                end.remove_replies();
            }
            effects
                .unanswered
                .iter()
                .filter(|address| address.desk == *desk)
                .for_each(|address| end.remove_reply(&address.name));
            let dialect = self.referee.settings().dialect(*desk);
            for letter in effects.letters.iter().filter(|letter| letter.desk == *desk) {
                end.stage(self.number, &letter.name, &letter.reply.print(letter.format, dialect))?;
            }
            end.prepare()?;
        }
        self.ledger.commit(Commit { number: self.number, served: now.served, referee: &self.referee })?;
        self.posts.iter_mut().for_each(|post| post.end.publish(Instant::now()));

        let effects = self.referee.take_effects();
        self.house_turns.extend(effects.house_turns);
        effects.log.iter().for_each(|line| info!("{}", for_log(line)));
        Ok(())
    }
}

/// Some players name their files after their token.
fn for_log(line: &str) -> String {
    printable(&redact(line))
}

struct Issuer<'a> {
    ledger: &'a dyn Ledger,
    tokens: Tokens,
    seeds: Seeds,
}

impl Credentials for Issuer<'_> {
    fn issue(&self, referee: &Referee, desk: Desk, number: u64) -> (Token, u64) {
        (
            self.tokens.issue(|token| referee.knows(token) || self.past(token).is_some()),
            self.seeds.for_player(desk, number),
        )
    }

    fn past(&self, token: &Token) -> Option<Past> {
        self.ledger.past(token).inspect_err(|error| warn!("{error}")).ok()?
    }
}
