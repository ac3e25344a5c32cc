//! Serving the laptops: their parcels in, and their deliveries out.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Instant;

use battleship_lang::{Lang, Text};
use battleship_protocol::relay::{Errand, Greeting, OutChange, RelayedRequest, ReturnParcel};
use battleship_protocol::{Body, Dialect, ParsedRequest, Request, Tokens};

use super::Service;
use super::laptop_mailbox::{LaptopMailbox, LaptopPost};
use super::transcripts::Transcripts;
use crate::clock::Now;
use crate::handle::{Caller, Exchange, LabView, LaptopRefusal, NextRound};
use crate::referee::Incoming;
use crate::{LaptopId, MailboxId};

pub(super) const MOST_LAPTOPS: usize = 1000;
pub(super) const MOST_LAPTOPS_OF_A_LINK: usize = 8;
/// `connect` sends no longer NAME.
const MOST_NAME_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct Laptops {
    pub(super) mailboxes: HashMap<LaptopId, LaptopMailbox>,
    /// The next commit writes their rows, or deletes those of the forgotten.
    pub(super) changed: BTreeSet<LaptopId>,
    transcripts: Transcripts,
}

impl Laptops {
    pub(super) fn of(posts: Vec<(LaptopId, LaptopPost)>) -> Self {
        Self {
            mailboxes: posts
                .into_iter()
                .map(|(id, post)| (id, LaptopMailbox::new(post)))
                .collect(),
            ..Self::default()
        }
    }

    pub(super) fn connected(&self, now: Instant) -> HashSet<LaptopId> {
        let connected = self
            .mailboxes
            .iter()
            .filter(|(_, mailbox)| mailbox.is_connected(now));
        connected.map(|(&id, _)| id).collect()
    }
}

impl Service {
    pub(super) fn exchange(
        &mut self,
        Exchange {
            caller,
            parcel,
            answer,
        }: Exchange,
        now: Instant,
    ) {
        let game_now = self.tick(now);
        let id = caller.laptop;
        let greeting = matches!(parcel.errand, Errand::Greet)
            .then(|| self.greeting(&caller, parcel.wishes.against.as_deref()));
        let greeting = match greeting
            .transpose()
            .and_then(|greeting| self.make_room(&caller, now).map(|()| greeting))
        {
            Ok(greeting) => greeting,
            Err(refusal) => return answer(Err(refusal)),
        };
        let new = || LaptopMailbox::new(LaptopPost::default());
        let mailbox = self.laptops.mailboxes.entry(id).or_insert_with(new);
        mailbox.hear(&parcel, now);
        mailbox.post.last_used = game_now.unix;
        mailbox.post.link = caller.link;
        let laptop = self.referee.laptop_mut(id);
        (laptop.name, laptop.team) = (caller.name, caller.team);
        laptop.against.clone_from(&parcel.wishes.against);
        mailbox.post.wishes = parcel.wishes;

        let is_listening = matches!(parcel.errand, Errand::Listen);
        if let (Errand::Send(requests), None) = (parcel.errand, &self.failed_commit) {
            for request in requests {
                self.play_relayed(id, request, game_now);
            }
        }
        let has_rounds = self.referee.counters().rounds.is_some();
        let Some(mailbox) = self.laptops.mailboxes.get_mut(&id) else {
            return;
        };
        if is_listening && !mailbox.has_news() {
            // An earlier one has timed out, or its line has broken.
            mailbox.listener = Some(answer);
        } else if mailbox.has_uncommitted_requests()
            && greeting.is_none()
            && self.failed_commit.is_none()
        {
            mailbox.senders.push(answer);
        } else {
            answer(Ok(ReturnParcel {
                greeting,
                ..mailbox.return_parcel(has_rounds)
            }));
        }
    }

    fn greeting(&self, caller: &Caller, against: Option<&str>) -> Result<Greeting, LaptopRefusal> {
        let settings = self.referee.settings();
        let asked_for = against
            .map(|name| self.referee.opponent_called(name))
            .transpose();
        let asked_for = asked_for.map_err(|rejection| {
            LaptopRefusal::UnknownOpponent(Text::from_fn(|lang| rejection.detail(lang)))
        })?;
        let usual = settings
            .opponent
            .map(|opponent| opponent.level)
            .or(settings.opponent_of_laptops);
        Ok(Greeting {
            rules: settings.rules.clone(),
            team: caller.name.clone(),
            opponent: (asked_for.as_ref().map(|opponent| opponent.name()))
                .or(usual.map(|level| level.name()))
                .map(String::from),
            pages: String::new(),
        })
    }

    /// Where there is none, forgets the laptop that will miss it least. One that is there and playing is never forgotten for another's.
    fn make_room(&mut self, caller: &Caller, now: Instant) -> Result<(), LaptopRefusal> {
        let mailboxes = &self.laptops.mailboxes;
        if mailboxes.contains_key(&caller.laptop) {
            return Ok(());
        }
        let has_its_link =
            |mailbox: &LaptopMailbox| caller.link.is_some() && mailbox.post.link == caller.link;
        let is_link_full = mailboxes
            .values()
            .filter(|mailbox| has_its_link(mailbox))
            .count()
            >= MOST_LAPTOPS_OF_A_LINK;
        if !is_link_full && mailboxes.len() < MOST_LAPTOPS {
            return Ok(());
        }
        let busy = self.referee.busy_laptops();
        let candidates = mailboxes
            .iter()
            .filter(|(_, mailbox)| !is_link_full || has_its_link(mailbox));
        let needs = candidates.map(|(&id, mailbox)| {
            (
                busy.contains_key(&id),
                mailbox.is_connected(now),
                mailbox.post.last_used,
                id,
            )
        });
        match needs.min() {
            Some((is_busy, is_connected, _, id)) if !(is_busy && is_connected) => {
                let game_now = self.tick(now);
                self.referee.forget_laptop(game_now, id);
                self.laptops.mailboxes.remove(&id);
                self.laptops.changed.insert(id);
                Ok(())
            }
            _ if is_link_full => Err(LaptopRefusal::TooManyLaptops(MOST_LAPTOPS_OF_A_LINK)),
            _ => Err(LaptopRefusal::TooManyLaptops(MOST_LAPTOPS)),
        }
    }

    /// It does nothing with a request that has been taken before, or whose turn has not come.
    fn play_relayed(
        &mut self,
        id: LaptopId,
        RelayedRequest {
            number,
            seat,
            mut name,
            bytes,
        }: RelayedRequest,
        now: Now,
    ) {
        let Some(mailbox) = self.laptops.mailboxes.get_mut(&id) else {
            return;
        };
        if !mailbox.take(number) {
            return;
        }
        self.laptops.changed.insert(id);
        name.truncate(name.floor_char_boundary(MOST_NAME_BYTES));
        let parsed = ParsedRequest::of(&bytes);
        if let Ok(Request::Handshake { team, .. }) = &parsed.request {
            mailbox.post.last_team = Some(team.clone());
        }
        let usual_tokens = match (seat, self.mailboxes.first()) {
            (None, Some(own)) => own.tokens,
            _ => Tokens::usual_in(Dialect::Seats),
        };
        let wished_for = mailbox
            .post
            .wishes
            .tokens
            .filter(|&tokens| tokens != Tokens::Practice);
        let player = parsed
            .token
            .clone()
            .filter(|token| self.referee.knows(token));
        let incoming = Incoming {
            mailbox: MailboxId::Laptop(id, seat),
            name: name.clone(),
            parsed,
        };
        let reply_address = self.play(incoming, wished_for.unwrap_or(usual_tokens), now);
        self.laptops
            .transcripts
            .note_request(reply_address, player, name, &bytes);
    }

    /// Puts the laptops' share of the replies into their mailboxes. It can be repeated until they are committed.
    pub(super) fn stage_for_laptops(&mut self) {
        let Laptops {
            mailboxes,
            changed,
            transcripts,
        } = &mut self.laptops;
        for id in &*changed {
            mailboxes.entry(*id).and_modify(LaptopMailbox::unstage);
        }
        let mut stage = |mailbox: MailboxId, change: &mut dyn FnMut(Option<Lang>) -> OutChange| {
            if let MailboxId::Laptop(id, seat) = mailbox
                && let Some(mailbox) = mailboxes.get_mut(&id)
            {
                let lang = mailbox.post.wishes.lang.as_deref().and_then(Lang::of_code);
                mailbox.stage(seat, change(lang));
                changed.insert(id);
            }
        };
        let effects = self.referee.effects();
        for &mailbox in &effects.swept {
            stage(mailbox, &mut |_| OutChange::RemoveAll);
        }
        for held in &effects.unanswered {
            stage(held.mailbox, &mut |_| OutChange::Remove {
                name: held.name.clone(),
            });
        }
        for outgoing in &effects.replies {
            stage(outgoing.mailbox, &mut |lang| {
                let dialect = self.referee.settings().dialect(outgoing.mailbox);
                let text =
                    outgoing
                        .reply
                        .print(outgoing.format, dialect, lang.unwrap_or(self.lang));
                transcripts.note_reply(outgoing, &text);
                let rejection = match &outgoing.reply.body {
                    Body::Rejected(rejection) => Some(rejection.clone()),
                    _ => None,
                };
                OutChange::Reply {
                    name: outgoing.name.clone(),
                    text,
                    rejection,
                }
            });
        }
        transcripts.hand_over(self.referee.effects_mut());
    }

    /// Answers those who wait, now that the commit is on the disk.
    pub(super) fn publish_to_laptops(&mut self) {
        let has_rounds = self.referee.counters().rounds.is_some();
        for id in std::mem::take(&mut self.laptops.changed) {
            let Some(mailbox) = self.laptops.mailboxes.get_mut(&id) else {
                continue;
            };
            mailbox.mark_committed();
            let mut waiting = std::mem::take(&mut mailbox.senders);
            if waiting.is_empty() {
                waiting.extend(mailbox.listener.take());
            }
            for answer in waiting {
                answer(Ok(mailbox.return_parcel(has_rounds)));
            }
        }
    }

    pub(super) fn lab_view(&self, now: Instant) -> LabView {
        let busy = self.referee.busy_laptops();
        let describe = |id: LaptopId| {
            let given_name = self
                .referee
                .laptop(id)
                .and_then(|laptop| laptop.name.clone());
            let name = given_name.or_else(|| self.laptops.mailboxes[&id].post.last_team.clone());
            (name, busy.get(&id).copied())
        };
        let game_time = self.game_time().as_millis() as u64;
        LabView {
            laptops: self
                .laptops
                .connected(now)
                .into_iter()
                .map(describe)
                .collect(),
            next_round: self.referee.counters().rounds.map(|rounds| NextRound {
                number: rounds.played + 1,
                seconds_left: rounds.next_at.saturating_sub(game_time).div_ceil(1000),
                with_absent_teams: rounds.with_absent_teams,
            }),
            has_stand_ins: self
                .referee
                .settings()
                .stand_ins
                .iter()
                .any(|stand_in| stand_in.team.is_some()),
        }
    }
}
