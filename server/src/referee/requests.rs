//! The way in: whose request is this, and who handles it.

use battleship_engine::{PlaceError, Reason, Revealed};
use battleship_protocol::{
    Action, Body, Dialect, Order, ParsedRequest, Rejection, Reply, Request, Sheet, Spelling,
    Standing, Token,
};

use super::{Address, HeldAction, Identity, MailboxId, Past, PlayerLocation, Referee, Sender};
use crate::clock::Now;
use crate::log::{Awaited, LogLine};

/// A request file that was taken.
pub(crate) struct Incoming {
    pub(crate) mailbox: MailboxId,
    pub(crate) name: String,
    pub(crate) parsed: ParsedRequest,
}

/// What the referee cannot know or make by itself, as it has no store and no randomness.
pub(crate) trait Credentials {
    /// A token that nobody has, and a seed, for the `number`th player.
    fn issue(&self, referee: &Referee, mailbox: MailboxId, number: u64) -> (Token, u64);

    fn past(&self, token: &Token) -> Option<Past>;
}

/// `None` if the request is held, or was answered on the way.
pub(super) type Handled = Result<Option<Body>, Rejection>;

impl Referee {
    /// Returns where its reply goes.
    pub(crate) fn receive(
        &mut self,
        now: Now,
        Incoming {
            mailbox,
            name,
            parsed,
        }: Incoming,
        credentials: &dyn Credentials,
    ) -> Address {
        self.now = now;
        self.effects.heard_from.push(mailbox);
        let ParsedRequest {
            format,
            action,
            token,
            request,
            ..
        } = parsed;
        let address = self.reply_address(
            mailbox,
            name,
            matches!(request, Ok(Request::Handshake { .. })),
        );
        let sender = Sender {
            address: address.clone(),
            format,
        };
        let cancelled = self.cancel(&address);

        let what = match &request {
            Ok(Request::Handshake { team, .. }) => format!("HANDSHAKE={team}"),
            Ok(Request::Play {
                order: Order::Attack(aim),
                ..
            }) => format!("ATTACK {aim}"),
            _ => action.map_or("?", Spelling::word).into(),
        };
        let handled = request.and_then(|request| match request {
            Request::Handshake { team, pairing } => self
                .handshake(&address, team, pairing, cancelled, credentials)
                .map(Some),
            Request::Play { token, order } => self.dispatch(&token, order, &sender, credentials),
        });
        match handled {
            Ok(Some(body)) => {
                let game = token
                    .and_then(|token| self.game_of(mailbox, &token, credentials))
                    .filter(|_| action != Some(Action::Handshake));
                self.answer(
                    sender,
                    &what,
                    Reply {
                        action,
                        body,
                        game: None,
                    },
                    game,
                );
            }
            Ok(None) if self.effects.has_reply(&address) => {}
            Ok(None) => {
                if let Some(awaited) = token.and_then(|token| self.awaited_by(&token)) {
                    self.effects.log.push(LogLine::Held {
                        file: address.name.clone(),
                        request: what,
                        awaited,
                    });
                }
                self.effects.unanswered.push(address.clone());
            }
            Err(rejection) => {
                let game = token
                    .as_ref()
                    .and_then(|token| self.game_of(mailbox, token, credentials));
                self.note_rejection(mailbox, token, action, &rejection);
                self.answer(
                    sender,
                    &what,
                    Reply {
                        action,
                        body: Body::Rejected(rejection),
                        game: None,
                    },
                    game,
                );
            }
        }
        address
    }

    fn reply_address(&mut self, mailbox: MailboxId, name: String, is_handshake: bool) -> Address {
        let Some(seat) = mailbox
            .named_after()
            .filter(|_| self.settings.dialect(mailbox).spec().numbers_replies)
        else {
            return Address { mailbox, name };
        };
        if is_handshake {
            self.seat_counters_mut(mailbox).requests[seat] = 0;
            self.effects
                .replies
                .retain(|reply| reply.mailbox != mailbox);
            self.effects.swept.push(mailbox);
        }
        self.seat_counters_mut(mailbox).requests[seat] += 1;
        self.effects.counters_changed = true;
        Address {
            mailbox,
            name: Dialect::numbered_name(seat, self.seat_counters(mailbox).requests[seat]),
        }
    }

    /// Cancels whatever else would be answered under this NAME, and says whose held request that was.
    fn cancel(&mut self, address: &Address) -> Option<Token> {
        self.effects
            .replies
            .retain(|reply| reply.mailbox != address.mailbox || reply.name != address.name);
        let token = self.holders.remove(address)?;
        let location = *self.locations.get(&token)?;
        self.player_mut(location)?
            .held
            .retain(|held| held.sender.address != *address);
        self.effects.log.push(LogLine::Cancelled {
            file: address.name.clone(),
        });
        self.touch(location.row());
        Some(token)
    }

    /// A token works only in the mailbox where it was given.
    pub(super) fn location_of(
        &mut self,
        mailbox: MailboxId,
        token: &Token,
    ) -> Option<PlayerLocation> {
        let location = *self.locations.get(token)?;
        (self.player_mut(location)?.identity.mailbox() == mailbox).then_some(location)
    }

    fn dispatch(
        &mut self,
        token: &Token,
        order: Order,
        sender: &Sender,
        credentials: &dyn Credentials,
    ) -> Handled {
        if let Order::Place(placement) = order
            && self.settings.rules.ship(placement) == Err(PlaceError::NoOrientation)
        {
            return Err(Rejection::NoOrientation(placement));
        }
        let mailbox = sender.address.mailbox;
        let Some(location) = self.location_of(mailbox, token) else {
            return self
                .repeat_result(mailbox, token, order.action(), credentials)
                .map(Some);
        };
        match order {
            Order::Place(placement) => self.place(location, Some(placement)).map(Some),
            Order::PlaceRandom => self.place(location, None).map(Some),
            Order::Attack(aim) => self.hold(token, location, sender, HeldAction::Shot(aim)),
            Order::Wait => self.hold(token, location, sender, HeldAction::Wait),
            Order::State => Ok(Some(self.state(location))),
            Order::Clock => Ok(Some(match self.state(location) {
                Body::State(standing, sheet) => Body::State(
                    standing,
                    Sheet {
                        seconds_left: self.seconds_left(location),
                        ..sheet
                    },
                ),
                other => other,
            })),
            Order::Withdraw if matches!(location, PlayerLocation::Battle(..)) => {
                Ok(Some(self.state(location)))
            }
            Order::Surrender | Order::Withdraw => {
                self.forfeit(location, Reason::Surrender);
                self.repeat_result(mailbox, token, Action::Surrender, credentials)
                    .map(Some)
            }
        }
    }

    pub(super) fn state(&self, location: PlayerLocation) -> Body {
        match location {
            PlayerLocation::Lobby(number) => {
                let lobby_player = &self.lobby[&number];
                Body::State(
                    if lobby_player.ready {
                        Standing::Waiting
                    } else {
                        Standing::Placing
                    },
                    lobby_player.sheet(),
                )
            }
            PlayerLocation::Battle(id, side) => {
                let game = &self.battles[&id].game;
                Body::State(
                    if game.may_move(side) {
                        Standing::YourTurn
                    } else {
                        Standing::TheirTurn
                    },
                    Sheet::of(game, side),
                )
            }
        }
    }

    fn repeat_result(
        &self,
        mailbox: MailboxId,
        token: &Token,
        action: Action,
        credentials: &dyn Credentials,
    ) -> Result<Body, Rejection> {
        let Some(past) = self.past_of(mailbox, token, credentials) else {
            let is_vacant = mailbox
                .named_after()
                .is_some_and(|seat| !self.seat_counters(mailbox).has_shaken_hands[seat]);
            return Err(if is_vacant {
                Rejection::NoHandshake
            } else {
                Rejection::BadToken
            });
        };
        let sheet = matches!(action, Action::State | Action::Wait).then_some(past.sheet);
        Ok(Body::Over {
            verdict: past.verdict,
            sunk: Revealed::Nothing,
            sheet,
        })
    }

    fn past_of(
        &self,
        mailbox: MailboxId,
        token: &Token,
        credentials: &dyn Credentials,
    ) -> Option<Past> {
        // A player who has only just finished is not in the store yet.
        let just_now = self
            .effects
            .departed
            .iter()
            .rfind(|departed| departed.token == *token)
            .map(|departed| {
                let stored = self
                    .effects
                    .finished
                    .iter()
                    .find(|stored| departed.game_id() == Some(stored.id));
                departed.past(stored.map(|stored| &stored.game))
            });
        just_now
            .or_else(|| credentials.past(token))
            .filter(|past| past.mailbox == mailbox)
    }

    /// The number of a player's game, running or finished.
    fn game_of(
        &mut self,
        mailbox: MailboxId,
        token: &Token,
        credentials: &dyn Credentials,
    ) -> Option<u64> {
        match self.location_of(mailbox, token) {
            Some(PlayerLocation::Battle(id, _)) => Some(id),
            Some(PlayerLocation::Lobby(_)) => None,
            None => self.past_of(mailbox, token, credentials)?.game,
        }
    }

    fn note_rejection(
        &mut self,
        mailbox: MailboxId,
        token: Option<Token>,
        action: Option<Action>,
        rejection: &Rejection,
    ) {
        // It is no mistake to fire early where nothing is held.
        if *rejection == Rejection::NoOpponent {
            return;
        }
        let token = Identity::of_the_only_player(mailbox)
            .map_or(token, |identity| self.identities.get(&identity).cloned());
        if let Some(location) = token.and_then(|token| self.location_of(mailbox, &token))
            && self
                .player_mut(location)
                .is_some_and(|player| player.remarks.note(action, rejection))
        {
            self.touch(location.row());
        }
    }

    fn awaited_by(&self, token: &Token) -> Option<Awaited> {
        Some(match *self.locations.get(token)? {
            PlayerLocation::Lobby(number) => {
                Awaited::Opponent(self.lobby[&number].match_key.clone())
            }
            PlayerLocation::Battle(id, side) => {
                Awaited::ShotOf(self.battles[&id].game.names()[side.other()].clone())
            }
        })
    }
}
