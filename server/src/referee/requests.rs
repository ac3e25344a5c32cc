//! The way in: whose request is this, and who handles it.

use battleship_engine::{PlaceError, Reason, Revealed};
use battleship_protocol::{
    Action, Body, Code, Dialect, Order, Reading, Rejection, Reply, Request, Sheet, Spelling, Standing, Token,
};

use super::{Address, Desk, Holding, Identity, Past, Place, Referee, Sender};
use crate::clock::Now;

/// A request file that was taken.
pub(crate) struct Incoming {
    pub(crate) desk: Desk,
    pub(crate) name: String,
    pub(crate) reading: Reading,
}

/// What the referee cannot know or make by itself, as it has no store and no randomness.
pub(crate) trait Credentials {
    /// A token that nobody has, and a seed, for the `number`th player.
    fn issue(&self, referee: &Referee, desk: Desk, number: u64) -> (Token, u64);

    fn past(&self, token: &Token) -> Option<Past>;
}

/// `None` if the request is held, or was answered on the way.
pub(super) type Handled = Result<Option<Body>, Rejection>;

impl Referee {
    pub(crate) fn receive(
        &mut self,
        now: Now,
        Incoming { desk, name, reading }: Incoming,
        credentials: &dyn Credentials,
    ) {
        self.now = now;
        self.effects.heard_from.push(desk);
        let Reading { format, action, token, request, .. } = reading;
        let address = self.reply_address(desk, name, matches!(request, Ok(Request::Handshake { .. })));
        let sender = Sender { address: address.clone(), format };
        let cancelled = self.cancel(&address);

        let what = match &request {
            Ok(Request::Handshake { team, .. }) => format!("HANDSHAKE of {team}"),
            Ok(Request::Play { order: Order::Attack(aim), .. }) => format!("ATTACK {aim}"),
            _ => action.map_or("a request", Spelling::word).into(),
        };
        let handled = request.and_then(|request| match request {
            Request::Handshake { team, room } => {
                self.handshake(&address, team, room, cancelled, credentials).map(Some)
            }
            Request::Play { token, order } => self.obey(&token, order, &sender, credentials),
        });
        match handled {
            Ok(Some(body)) => self.effects.answer(sender, &what, Reply { action, body }),
            Ok(None) if self.effects.has_letter(&address) => {}
            Ok(None) => {
                let awaited = token.and_then(|token| self.awaited_by(&token)).unwrap_or_default();
                self.effects.log.push(format!("{}: {what} is held, waiting for {awaited}", address.name));
                self.effects.unanswered.push(address);
            }
            Err(rejection) => {
                self.note_rejection(desk, token, action, &rejection);
                self.effects.answer(sender, &what, Reply { action, body: Body::Rejected(rejection) });
            }
        }
    }

    fn reply_address(&mut self, desk: Desk, name: String, is_handshake: bool) -> Address {
        let Some(seat) = desk.seat().filter(|_| self.settings.dialect(desk).habits().numbers_replies) else {
            return Address { desk, name };
        };
        if is_handshake {
            self.counters.requests[seat] = 0;
            self.effects.letters.retain(|letter| letter.desk != desk);
            self.effects.swept.push(desk);
        }
        self.counters.requests[seat] += 1;
        self.effects.counters_changed = true;
        Address { desk, name: Dialect::numbered_name(seat, self.counters.requests[seat]) }
    }

    /// Cancels whatever else would be answered under this NAME, and says whose held request that was.
    fn cancel(&mut self, address: &Address) -> Option<Token> {
        self.effects.letters.retain(|letter| letter.desk != address.desk || letter.name != address.name);
        let token = self.holders.remove(address)?;
        let place = *self.places.get(&token)?;
        self.player_mut(place)?.held.retain(|held| held.sender.address != *address);
        self.effects.log.push(format!("{}: the held request is cancelled by a new one", address.name));
        self.touch(place.unit());
        Some(token)
    }

    /// A token works only in the mailbox where it was given.
    pub(super) fn place_of(&mut self, desk: Desk, token: &Token) -> Option<Place> {
        let place = *self.places.get(token)?;
        (self.player_mut(place)?.identity.desk() == desk).then_some(place)
    }

    fn obey(
        &mut self,
        token: &Token,
        order: Order,
        sender: &Sender,
        credentials: &dyn Credentials,
    ) -> Handled {
        if let Order::Place(placement) = order
            && self.settings.rules.ship(placement) == Err(PlaceError::NoOrientation)
        {
            return Err(self.placing_rejection(placement, PlaceError::NoOrientation, None));
        }
        let desk = sender.address.desk;
        let Some(place) = self.place_of(desk, token) else {
            return self.repeat_result(desk, token, order.action(), credentials).map(Some);
        };
        match order {
            Order::Place(placement) => self.place(place, Some(placement)).map(Some),
            Order::PlaceRandom => self.place(place, None).map(Some),
            Order::Attack(aim) => self.hold(token, place, sender, Holding::Shot(aim)),
            Order::Wait => self.hold(token, place, sender, Holding::Wait),
            Order::State => Ok(Some(self.state(place))),
            Order::Surrender => {
                self.forfeit(place, Reason::Surrender);
                self.repeat_result(desk, token, Action::Surrender, credentials).map(Some)
            }
        }
    }

    pub(super) fn state(&self, place: Place) -> Body {
        match place {
            Place::Lobby(number) => {
                let entrant = &self.lobby[&number];
                Body::State(
                    if entrant.ready { Standing::Waiting } else { Standing::Placing },
                    entrant.sheet(),
                )
            }
            Place::Table(id, side) => {
                let game = &self.tables[&id].game;
                Body::State(
                    if game.may_move(side) { Standing::YourTurn } else { Standing::TheirTurn },
                    Sheet::of(game, side),
                )
            }
        }
    }

    fn repeat_result(
        &self,
        desk: Desk,
        token: &Token,
        action: Action,
        credentials: &dyn Credentials,
    ) -> Result<Body, Rejection> {
        // A player who has only just finished is not in the store yet.
        let just_now =
            self.effects.departed.iter().rfind(|departed| departed.token == *token).map(|departed| {
                let stored =
                    self.effects.finished.iter().find(|stored| departed.game_id() == Some(stored.id));
                departed.past(stored.map(|stored| &stored.game))
            });
        let Some(past) = just_now.or_else(|| credentials.past(token)).filter(|past| past.desk == desk) else {
            let is_vacant = desk.seat().is_some_and(|seat| !self.counters.has_shaken_hands[seat]);
            let detail = "no player in this mailbox has that TOKEN; copy it from your handshake's reply, or shake hands again";
            return Err(Rejection::new(if is_vacant { Code::NoHandshake } else { Code::BadToken }, detail));
        };
        let sheet = matches!(action, Action::State | Action::Wait).then_some(past.sheet);
        Ok(Body::Over { verdict: past.verdict, sunk: Revealed::Nothing, sheet })
    }

    fn note_rejection(
        &mut self,
        desk: Desk,
        token: Option<Token>,
        action: Option<Action>,
        rejection: &Rejection,
    ) {
        // It is no mistake to fire early where nothing is held.
        if rejection.code == Code::NoOpponent {
            return;
        }
        let token = desk.seat().map_or(token, |seat| self.identities.get(&Identity::Seat(seat)).cloned());
        if let Some(place) = token.and_then(|token| self.place_of(desk, &token))
            && self.player_mut(place).is_some_and(|player| player.remarks.note(action, rejection))
        {
            self.touch(place.unit());
        }
    }

    fn awaited_by(&self, token: &Token) -> Option<String> {
        Some(match *self.places.get(token)? {
            Place::Lobby(number) => match self.lobby[&number].room.as_str() {
                "" => "an opponent".into(),
                room => format!("an opponent with MATCH={room}"),
            },
            Place::Table(id, side) => format!("{} to fire", self.tables[&id].game.names()[side.other()]),
        })
    }
}
