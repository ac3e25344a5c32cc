//! The observer: one request out, and its reply awaited.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use battleship_engine::{Outcome, Reveal, Revealed, Rules};
use battleship_mailbox::{Awaited, ClientEnd, Completeness, Notice};
use battleship_protocol::{Action, Body, Dialect, Format, Reply, Request, Spelling, decode};

use crate::Error;
use crate::address::Address;
use crate::event::{Event, Listener};

/// How often a wait asks whether to give up.
const SLICE: Duration = Duration::from_millis(100);
const SILENCE: Duration = Duration::from_secs(3);
/// Ends the search on a share that calls every lock taken.
const MOST_COPIES: u32 = 1000;

pub(crate) struct Connection {
    end: ClientEnd,
    address: Address,
    /// What sunk ships are read by.
    pub(crate) rules: Rules,
    /// The request in flight: its NAME, its kind and its text.
    sent: (String, Action, String),
}

impl Connection {
    pub(crate) fn open(address: Address, poll: bool) -> Result<Self, Error> {
        let end = ClientEnd::open(&address.dir, &address.owner, poll)
            .map_err(|error| address.fault(error))?;
        Ok(Self {
            end,
            address,
            rules: Rules::default(),
            sent: (String::new(), Action::Handshake, String::new()),
        })
    }

    /// Under the first NAME of `TEAM`, `TEAM-2`, … that no running program has. One that starts again so gets its old
    /// NAME, which withdraws the player that it left behind.
    pub(crate) fn open_under_a_free_name(address: Address, poll: bool) -> Result<Self, Error> {
        let mut opened = Self::open(address.clone(), poll);
        let mut copy = 1;
        while matches!(opened, Err(Error::NameInUse(_))) && copy < MOST_COPIES {
            copy += 1;
            opened = Self::open(address.of_copy(copy), poll);
        }
        opened
    }

    pub(crate) fn address(&self) -> &Address {
        &self.address
    }

    pub(crate) fn request_path(&self) -> PathBuf {
        self.end.paths(&self.sent.0).0
    }

    pub(crate) fn send(&mut self, request: &Request) -> Result<(), Error> {
        // Held until the file is there, so that files arrive in the order of their numbers.
        let mut numbering = self.address.seat.as_ref().map(|(seat, sent)| {
            (
                *seat,
                sent.lock().expect("a thread panicked while numbering"),
            )
        });
        let name = numbering
            .as_mut()
            .map_or(self.address.owner.clone(), |(seat, sent)| {
                **sent += 1;
                Dialect::numbered_name(*seat, **sent)
            });
        self.sent = (name, request.action(), request.print(Format::Text));
        self.end
            .send(&self.sent.0, &self.sent.2)
            .map_err(|error| self.address.fault(error))
    }

    /// Takes back the request in flight, if no server has taken it.
    pub(crate) fn take_back(&self) -> bool {
        self.end.take_back(&self.sent.0)
    }

    /// Awaits the reply to the request in flight. `None` if `gives_up` holds first.
    pub(crate) fn receive(
        &mut self,
        gives_up: &dyn Fn() -> bool,
        listener: Listener,
    ) -> Result<Option<Body>, Error> {
        Ok(self
            .receive_reply(gives_up, listener)?
            .map(|reply| reply.body))
    }

    /// As [`receive`](Self::receive), with all that the reply says.
    pub(crate) fn receive_reply(
        &mut self,
        gives_up: &dyn Fn() -> bool,
        listener: Listener,
    ) -> Result<Option<Reply>, Error> {
        let (name, action, text) = &self.sent;
        let (request, reply) = self.end.paths(name);
        let started = Instant::now();
        let mut told_silence = None;
        let mut refused = None;
        loop {
            let judge = |bytes: &[u8]| {
                if refused.as_deref() == Some(bytes) {
                    Completeness::Unstarted
                } else {
                    completeness(bytes, &self.rules)
                }
            };
            match self
                .end
                .wait(name, SLICE, &judge)
                .map_err(|error| self.address.fault(error))?
            {
                Awaited::Reply(bytes) => match answer(&bytes, *action, &self.rules) {
                    Ok(answer) => {
                        self.end
                            .remove_reply(name)
                            .map_err(|error| self.address.fault(error))?;
                        listener(Event::Exchanged {
                            action: action.word(),
                            request: (&request, text),
                            reply: (&reply, &decode(&bytes)),
                        });
                        return Ok(Some(answer));
                    }
                    // It stays, as deleting it could delete the right one that replaces it.
                    Err(why) => {
                        listener(Event::Unreadable {
                            reply: &reply,
                            why: &why,
                        });
                        refused = Some(bytes);
                    }
                },
                Awaited::Notice(Notice::Polling(folder, _)) => {
                    listener(Event::Polling { folder: &folder })
                }
                Awaited::Notice(_) => {}
                Awaited::Nothing if gives_up() => return Ok(None),
                Awaited::Nothing if started.elapsed() >= SILENCE => {
                    let taken = !self.end.is_untaken(name);
                    if told_silence.replace(taken) != Some(taken) {
                        listener(Event::Silence {
                            action: action.word(),
                            request: &request,
                            reply: &reply,
                            taken,
                        });
                    }
                }
                Awaited::Nothing => {}
            }
        }
    }

    /// Asks for something that the game can do without.
    pub(crate) fn try_ask(
        &mut self,
        request: &Request,
        patience: Duration,
        listener: Listener,
    ) -> Option<Body> {
        self.send(request).ok()?;
        let deadline = Instant::now() + patience;
        self.receive(&|| Instant::now() >= deadline, listener)
            .ok()?
    }
}

/// The reply in `bytes`, if it answers `action`. An ending answers anything but a handshake.
fn answer(bytes: &[u8], action: Action, rules: &Rules) -> Result<Reply, String> {
    let reply = Reply::parse(bytes, rules).map_err(|error| error.to_string())?;
    let fits = match reply.body {
        Body::Rejected(_) => reply.action.is_none_or(|answered| answered == action),
        Body::Welcome { .. } => action == Action::Handshake,
        Body::Placed { .. } => action == Action::Place,
        Body::Fired(_) => action == Action::Attack,
        Body::State(..) => matches!(action, Action::State | Action::Wait),
        Body::Over { .. } => action != Action::Handshake,
    };
    if fits {
        Ok(reply)
    } else {
        Err(format!("it does not answer {}", action.word()))
    }
}

/// A reply that is copied in slowly can parse before its last lines are there.
fn completeness(bytes: &[u8], rules: &Rules) -> Completeness {
    let text = decode(bytes);
    let may_go_on = |reply: Reply| match reply.body {
        Body::Welcome { .. } => !text.to_uppercase().contains("REVEAL"),
        Body::Fired(outcome) => {
            outcome == Outcome::Sunk(Revealed::Nothing) && rules.reveal() != Reveal::Nothing
        }
        Body::Over { verdict, .. } => verdict.reason.is_none(),
        _ => false,
    };
    if text.trim().is_empty() {
        Completeness::Unstarted
    } else if !text.ends_with('\n') || Reply::parse(bytes, rules).map_or(true, may_go_on) {
        Completeness::Doubtful
    } else {
        Completeness::Complete
    }
}
