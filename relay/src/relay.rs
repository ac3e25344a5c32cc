//! The relay's one loop. Its steps are a server's: claim, stage, commit and publish. A commit puts the claimed requests into the
//! journal, from where they are sent until the server confirms them.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use battleship_engine::Side;
use battleship_lang::{Explain, Text, text};
use battleship_mailbox::{Claimed, Error, ReplyState, Watcher, fastest_watcher, portable_watcher};
use battleship_protocol::Dialect;
use battleship_protocol::relay::{
    Delivery, Errand, Greeting, OutChange, Parcel, ReturnParcel, Wishes,
};
use battleship_server::Observation;
use battleship_site_client::{Fault, SiteClient};

use crate::Event;
use crate::courier::Courier;
use crate::journal::{Journal, State};
use crate::mailboxes::{Mailbox, ReadRequest};

/// A server that is starting is up by then.
const TIME_TO_CONNECT: Duration = Duration::from_secs(5);
const TRY_AGAIN_AFTER: Duration = Duration::from_millis(100);
const UNREAD_AFTER: Duration = Duration::from_secs(5);

pub struct Options {
    pub dir: PathBuf,
    pub dialect: Dialect,
    pub wishes: Wishes,
    /// Poll, and watch nothing.
    pub poll: bool,
}

pub struct Relay {
    mailboxes: Vec<Mailbox>,
    watcher: Box<dyn Watcher>,
    journal: Journal,
    state: State,
    wishes: Wishes,
    /// It carries the requests. The other waits at the server for the replies to those that are held.
    sender: Courier,
    listener: Courier,
    /// The last number given to a claim or a commit.
    number: u64,
    has_changed: bool,
    /// What will be told once it has happened.
    events: Vec<Event>,
    is_line_down: bool,
    has_rounds: bool,
    /// The latest reply and when it came, until the next request.
    last_reply: Option<(Instant, Option<Side>, String)>,
}

impl Options {
    fn seats(&self) -> Vec<Option<Side>> {
        match self.dialect {
            Dialect::Standard => vec![None],
            Dialect::Seats => Side::BOTH.map(Some).into(),
        }
    }

    /// The folders that hold `in/` and `out/`.
    pub fn mailboxes(&self) -> Vec<PathBuf> {
        let folder =
            |seat: Option<Side>| seat.map_or(self.dir.clone(), |seat| self.dir.join(seat.name()));
        self.seats().into_iter().map(folder).collect()
    }
}

impl Relay {
    /// It makes no folder until the server has let it in.
    pub fn connect(client: SiteClient, options: &Options) -> Result<(Self, Greeting), Text> {
        let journal = Journal::of(&options.mailboxes()[0]);
        let state = journal.read(client.url());
        let mut answer = greet(&client, &parcel(&state, &options.wishes, Errand::Greet))?;
        let url = client.url();
        let greeting = answer
            .greeting
            .take()
            .ok_or_else(|| text!("connect-strange-answer", url, status = 200))?;
        let mut watcher = if options.poll {
            portable_watcher()
        } else {
            fastest_watcher()
        };
        let open = |seat| {
            Mailbox::open(
                &options.dir,
                seat,
                options.poll,
                state.committed,
                &mut *watcher,
            )
        };
        let mailboxes: Vec<Mailbox> = options
            .seats()
            .into_iter()
            .map(open)
            .collect::<Result<_, _>>()
            .map_err(|error| match error {
                Error::InUse(_) => text!(
                    "connect-folder-in-use",
                    folder = std::path::absolute(&options.dir).unwrap_or_default()
                ),
                other => other.to_text(),
            })?;
        let client = Arc::new(client);
        let mut relay = Self {
            number: mailboxes
                .iter()
                .map(|mailbox| mailbox.end.highest_number())
                .fold(state.committed, u64::max),
            mailboxes,
            sender: Courier::new(client.clone(), watcher.waker()),
            listener: Courier::new(client, watcher.waker()),
            watcher,
            journal,
            state,
            wishes: options.wishes.clone(),
            has_changed: true,
            events: Vec::new(),
            is_line_down: false,
            has_rounds: false,
            last_reply: None,
        };
        // New requests get their numbers after the server's, and the next commit covers all that a kill interrupted.
        relay.take_in(answer)?;
        relay.claim_interrupted(Instant::now());
        Ok((relay, greeting))
    }

    /// Until `stop` is set, the server refuses it, or the folder cannot be written. Nothing is lost in any case.
    pub fn run(mut self, stop: &AtomicBool, tell: &mut dyn FnMut(Event)) -> Result<(), Text> {
        while !stop.load(SeqCst) {
            self.commit_and_publish(Instant::now())?;
            self.send(Instant::now());
            self.run_due_timers(Instant::now());
            self.events.drain(..).for_each(&mut *tell);

            let longest = self.next_timer().saturating_duration_since(Instant::now());
            let events = self.watcher.wait(longest);
            for mailbox in &mut self.mailboxes {
                mailbox.end.notice_events(&events, Instant::now());
            }
            // Requests first, so that a reply which one of them outdates is not published.
            self.claim(Instant::now());
            self.hear_from_the_couriers(Instant::now())?;
        }
        self.commit_and_publish(Instant::now())?;
        self.mailboxes
            .iter_mut()
            .for_each(|mailbox| mailbox.end.close(Instant::now()));
        Ok(())
    }

    fn claim_interrupted(&mut self, now: Instant) {
        for index in 0..self.mailboxes.len() {
            while self.mailboxes[index].end.oldest_interrupted().is_some() {
                if let Some(claimed) = self.mailboxes[index].end.claim_interrupted(now) {
                    self.accept(index, claimed);
                }
            }
        }
    }

    fn claim(&mut self, now: Instant) {
        for index in 0..self.mailboxes.len() {
            while self.state.progress.has_room()
                && let Some(claimed) = self.mailboxes[index].claim_next(self.number + 1, now)
            {
                self.number += 1;
                self.accept(index, claimed);
            }
        }
    }

    fn accept(&mut self, index: usize, Claimed { name, request }: Claimed<ReadRequest>) {
        let Mailbox {
            seat, ref mut end, ..
        } = self.mailboxes[index];
        let earlier_reply = end.reply_state(&name);
        // A server beside the folder would replace it at once. Here it would lie there for a whole round trip.
        if seat.is_none() && earlier_reply != ReplyState::Gone {
            end.remove_reply(&name);
        }
        self.state
            .progress
            .add(seat, name.clone(), request.bytes.clone());
        self.has_changed = true;
        self.last_reply = None;
        let observation = Observation::Request {
            name,
            parsed: request.parsed,
            written: request.bytes,
            earlier_reply,
        };
        self.events.push(Event::Request { seat, observation });
    }

    fn hear_from_the_couriers(&mut self, now: Instant) -> Result<(), Text> {
        if let Some(answer) = self.sender.answer() {
            let taken_before = self.state.progress.taken;
            let has_arrived = self.hear(answer)?;
            // A server whose disk is full answers, but takes nothing.
            let is_stuck = self.state.progress.taken == taken_before
                && !self.state.progress.pending().is_empty();
            self.sender.rest(has_arrived && !is_stuck, now);
        }
        if let Some(answer) = self.listener.answer() {
            let has_arrived = self.hear(answer)?;
            self.listener.rest(has_arrived, now);
        }
        Ok(())
    }

    /// Returns whether the parcel has arrived.
    fn hear(&mut self, answer: Result<ReturnParcel, Fault>) -> Result<bool, Text> {
        match answer {
            Ok(parcel) => self.take_in(parcel).map(|()| true),
            Err(Fault::Refused(why)) => Err(why),
            Err(Fault::Passing(why)) => {
                if !self.is_line_down
                    && (self.sender.keeps_failing() || self.listener.keeps_failing())
                {
                    self.is_line_down = true;
                    self.events.push(Event::LineDown(why));
                }
                Ok(false)
            }
        }
    }

    fn take_in(&mut self, mut parcel: ReturnParcel) -> Result<(), Text> {
        self.events
            .extend(std::mem::take(&mut self.is_line_down).then_some(Event::LineUp));
        self.events
            .extend(parcel.had_forgotten.then_some(Event::Forgotten));
        if let Some(are_on) = parcel
            .has_rounds
            .filter(|&are_on| are_on != self.has_rounds)
        {
            self.has_rounds = are_on;
            self.events.push(Event::Rounds { are_on });
        }
        let progress = &mut self.state.progress;
        let before = (progress.taken, progress.received);
        let deliveries = progress.take_in(&mut parcel);
        self.has_changed |= before != (progress.taken, progress.received);
        deliveries
            .into_iter()
            .try_for_each(|delivery| self.stage(delivery))
            .map_err(|error| error.to_text())
    }

    /// It is dropped if it is for the other dialect, in which an earlier run has asked.
    fn stage(&mut self, Delivery { seat, change, .. }: Delivery) -> Result<(), Error> {
        let Some(Mailbox { end, .. }) = self
            .mailboxes
            .iter_mut()
            .find(|mailbox| mailbox.seat == seat)
        else {
            return Ok(());
        };
        match change {
            OutChange::Reply {
                name,
                text,
                rejection,
            } => {
                end.stage(self.number + 1, &name, &text)?;
                self.last_reply = Some((Instant::now(), seat, name.clone()));
                self.events.push(Event::Reply {
                    seat,
                    name,
                    text,
                    rejection,
                });
            }
            OutChange::Remove { name } => end.remove_reply(&name),
            OutChange::RemoveAll => end.remove_replies(),
        }
        Ok(())
    }

    fn commit_and_publish(&mut self, now: Instant) -> Result<(), Text> {
        if !std::mem::take(&mut self.has_changed) {
            return Ok(());
        }
        self.number += 1;
        self.state.committed = self.number;
        self.journal.commit(&mut self.state).map_err(|cause| {
            Error::Io {
                path: self.journal.path.clone(),
                cause,
            }
            .to_text()
        })?;
        self.mailboxes
            .iter_mut()
            .for_each(|mailbox| mailbox.end.publish(now));
        Ok(())
    }

    /// Only what is in the journal is sent or confirmed.
    fn send(&mut self, now: Instant) {
        let is_free = |courier: &Courier| courier.free_at().is_some_and(|at| at <= now);
        let pending = self.state.progress.pending();
        if is_free(&self.sender) && !pending.is_empty() {
            self.sender.carry(parcel(
                &self.state,
                &self.wishes,
                Errand::Send(pending.into()),
            ));
        }
        if is_free(&self.listener) {
            // A listener gets no answer for a while, and so could not show that the line is up again.
            let errand = if self.is_line_down {
                Errand::Send(Vec::new())
            } else {
                Errand::Listen
            };
            self.listener
                .carry(parcel(&self.state, &self.wishes, errand));
        }
    }

    fn run_due_timers(&mut self, now: Instant) {
        for mailbox in &mut self.mailboxes {
            mailbox.run_due_timers(&mut *self.watcher, now);
            let seat = mailbox.seat;
            for notice in mailbox.end.take_notices() {
                self.events.extend(
                    Observation::of(&notice)
                        .map(|observation| Event::Request { seat, observation }),
                );
                self.events.push(Event::Notice(notice.to_text()));
            }
        }
        if let Some((_, seat, name)) = self.last_reply.take_if(|(at, ..)| now - *at > UNREAD_AFTER)
        {
            let mut mailboxes = self.mailboxes.iter().filter(|mailbox| mailbox.seat == seat);
            let is_unread =
                mailboxes.any(|mailbox| mailbox.end.reply_state(&name) == ReplyState::Unread);
            self.events
                .extend(is_unread.then_some(Event::Unread { seat, name }));
        }
    }

    fn next_timer(&mut self) -> Instant {
        let progress = &self.state.progress;
        let sender = self
            .sender
            .free_at()
            .filter(|_| !progress.pending().is_empty());
        let may_claim = progress.has_room() && self.mailboxes.iter_mut().any(Mailbox::has_requests);
        let of_mailboxes = self.mailboxes.iter().map(Mailbox::next_timer);
        let others = [
            sender,
            self.listener.free_at(),
            may_claim.then(Instant::now),
        ];
        of_mailboxes
            .chain(others.into_iter().flatten())
            .min()
            .expect("it has a mailbox")
    }
}

fn parcel(state: &State, wishes: &Wishes, errand: Errand) -> Parcel {
    Parcel {
        secret: state.secret.clone(),
        wishes: wishes.clone(),
        taken: state.progress.taken,
        received: state.progress.received,
        errand,
    }
}

fn greet(client: &SiteClient, parcel: &Parcel) -> Result<ReturnParcel, Text> {
    let began = Instant::now();
    loop {
        match client.exchange(parcel) {
            Ok(answer) => return Ok(answer),
            Err(Fault::Passing(_)) if began.elapsed() < TIME_TO_CONNECT => {
                std::thread::sleep(TRY_AGAIN_AFTER)
            }
            Err(Fault::Passing(why) | Fault::Refused(why)) => return Err(why),
        }
    }
}
