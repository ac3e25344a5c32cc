//! The player loop: shake hands, place, then fire and await until the end.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use battleship_bots::Bot;
use battleship_engine::{Coord, Dice, Fate, Fleet, Outcome, PlayerView, Reason, Rules, Ship, Shot};
use battleship_protocol::{Body, Code, Order, Rejection, Request, Sheet, Token, Verdict, check_name};

use crate::connection::{Address, Connection};
use crate::event::{Event, Listener};
use crate::lookout::Lookout;
use crate::summary::on_board;
use crate::{Error, Summary, Team};

/// How long the game's end waits for a reply that it can do without.
const COURTESY: Duration = Duration::from_secs(1);
const RETRY_FOR_OPPONENT: Duration = Duration::from_millis(50);
/// A server that refuses this many ships has other rules than it said.
const MAX_REFUSED_SHIPS: usize = 100;

/// Why the loop ends.
enum Halt {
    Over(Verdict),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Session<'a> {
    team: &'a Team,
    connection: Connection,
    listener: Listener<'a>,
    token: Token,
    dice: Dice,
    view: PlayerView,
}

pub(crate) fn play(team: &Team, bot: &mut dyn Bot, listener: Listener) -> Result<Summary, Error> {
    [&team.name]
        .into_iter()
        .chain(&team.room)
        .try_for_each(|name| check_name(name).map_err(Error::BadName))?;
    let mut connection = Connection::open(Address::of(team), team.poll)?;
    listener(Event::Handshaking);
    connection.send(&Request::Handshake { team: team.name.clone(), room: team.room.clone() })?;
    let (welcome, gave_up) = match receive(team, &mut connection, Instant::now(), listener) {
        Ok(body) => (Some(body), None),
        Err(error) if connection.take_back() => return Err(error),
        // The server has registered us, and only its reply has the token to surrender with.
        Err(error) => {
            let deadline = Instant::now() + COURTESY;
            (connection.receive(&|| Instant::now() >= deadline, listener)?, Some(error))
        }
    };
    let (token, grid, terms) = match welcome {
        Some(Body::Welcome { token, grid, terms }) => (token, grid, terms),
        Some(Body::Rejected(rejection)) => return Err(Error::Refused(rejection.to_string())),
        _ => return Err(gave_up.unwrap_or(Error::Interrupted)),
    };

    let dice = team.seed.map_or_else(Dice::unseeded, Dice::seeded);
    let view = PlayerView::new(Fleet::empty(&connection.rules));
    let mut session = Session { team, connection, listener, token, dice, view };
    // A server that sends only the original lines knows only the original requests.
    let knows_state = terms.is_some();
    let halt = match (gave_up, terms.unwrap_or_default().rules(grid)) {
        (Some(error), _) => Halt::Failed(error),
        (None, Err(error)) => Halt::Failed(Error::BadRules(error.to_string())),
        (None, Ok(rules)) => session.run(bot, &rules, knows_state),
    };
    match halt {
        Halt::Over(verdict) => Ok(session.summary(verdict, knows_state)),
        Halt::Failed(error) => {
            (session.listener)(Event::Surrendering);
            // If nobody answers, the request stays for a server that is only down for the moment.
            match (session.try_ask(Order::Surrender), error) {
                (Some(Body::Over { verdict, .. }), Error::Interrupted) => {
                    Ok(session.summary(verdict, knows_state))
                }
                (_, error) => Err(error),
            }
        }
    }
}

fn should_stop(team: &Team, waiting_since: Instant) -> bool {
    team.stop.load(Ordering::SeqCst) || team.timeout.is_some_and(|timeout| waiting_since.elapsed() >= timeout)
}

fn receive(
    team: &Team,
    connection: &mut Connection,
    since: Instant,
    listener: Listener,
) -> Result<Body, Error> {
    connection.receive(&|| should_stop(team, since), listener)?.ok_or_else(|| stopped(team, connection))
}

fn stopped(team: &Team, connection: &Connection) -> Error {
    match team.timeout {
        Some(waited) if !team.stop.load(Ordering::SeqCst) => {
            Error::TimedOut { request: connection.request_path(), waited }
        }
        _ => Error::Interrupted,
    }
}

fn refused(rejection: &Rejection) -> Halt {
    Error::Refused(rejection.to_string()).into()
}

impl Session<'_> {
    fn run(&mut self, bot: &mut dyn Bot, rules: &Rules, knows_state: bool) -> Halt {
        self.connection.rules = rules.clone();
        self.view = PlayerView::new(Fleet::empty(rules));
        let lookout = knows_state.then(|| Lookout::new(&self.connection, self.token.clone()));
        (self.listener)(Event::Placing { rules, lookout });
        if let Err(halt) = self.plan(bot, rules).and_then(|plan| self.place(plan)) {
            return halt;
        }
        (self.listener)(Event::Battle { view: &self.view });
        loop {
            if let Err(halt) = self.fire(bot) {
                return halt;
            }
        }
    }

    fn ask(&mut self, order: Order, since: Instant) -> Result<Body, Error> {
        if should_stop(self.team, since) {
            return Err(stopped(self.team, &self.connection));
        }
        self.connection.send(&Request::Play { token: self.token.clone(), order })?;
        receive(self.team, &mut self.connection, since, self.listener)
    }

    fn try_ask(&mut self, order: Order) -> Option<Body> {
        self.connection.try_ask(&Request::Play { token: self.token.clone(), order }, COURTESY, &mut |_| ())
    }

    fn plan(&mut self, bot: &mut dyn Bot, rules: &Rules) -> Result<Vec<Ship>, Halt> {
        let fleet = match &self.team.fleet_text {
            Some(text) => Fleet::from_text(rules, text).map_err(|error| error.to_string()),
            None => Fleet::of(rules, bot.place(rules, &mut self.dice).placements())
                .map_err(|error| error.to_string()),
        };
        Ok(fleet.map_err(Error::BadFleet)?.filled(&mut self.dice).ships().to_vec())
    }

    fn place(&mut self, mut plan: Vec<Ship>) -> Result<(), Halt> {
        let (mut fleet, mut refusals) = (self.view.fleet().clone(), Vec::new());
        while let Some(&ship) = plan.get(fleet.ships().len()) {
            match self.ask(Order::Place(ship.into()), Instant::now())? {
                Body::Placed { full, ships } => {
                    // A person playing the server may declare the fleet complete, and even say how it lies.
                    let told = ships.and_then(|ships| Fleet::of(fleet.rules(), ships).ok());
                    let ship = if told.is_some() { None } else { fleet.place(ship.into()).ok() };
                    fleet = told.unwrap_or(fleet);
                    self.view = PlayerView::new(fleet.clone());
                    (self.listener)(Event::Placed { ship, fleet: &fleet });
                    if full {
                        break;
                    }
                }
                Body::Rejected(Rejection { code: Code::Full, .. }) => break,
                Body::Rejected(rejection) => {
                    if matches!(rejection.code, Code::BadToken | Code::NoHandshake)
                        || refusals.len() == MAX_REFUSED_SHIPS
                    {
                        return Err(refused(&rejection));
                    }
                    (self.listener)(Event::ShipRefused { ship, why: &rejection.to_string() });
                    refusals.push(ship);
                    plan[fleet.ships().len()] = self.elsewhere(&plan, ship, &refusals);
                }
                Body::Over { verdict, .. } => return Err(Halt::Over(verdict)),
                Body::Welcome { .. } | Body::Fired(_) | Body::State(..) => {}
            }
        }
        Ok(())
    }

    /// Another place for `ship` that leaves the rest of the plan as it is.
    fn elsewhere(&mut self, plan: &[Ship], ship: Ship, refusals: &[Ship]) -> Ship {
        let rules = self.view.rules();
        let others = Fleet::of(rules, plan.iter().filter(|&&other| other != ship).map(|&other| other.into()));
        let is_free = |spot: &Ship| {
            !refusals.contains(spot)
                && others.as_ref().is_ok_and(|others| others.check((*spot).into()).is_ok())
        };
        let spots: Vec<Ship> = rules
            .kind(ship.letter())
            .into_iter()
            .flat_map(|kind| rules.positions(kind))
            .filter(is_free)
            .collect();
        self.dice.pick(&spots).unwrap_or(ship)
    }

    fn fire(&mut self, bot: &mut dyn Bot) -> Result<(), Halt> {
        if self.view.shots().len() == self.view.rules().grid().area() {
            return Err(Error::NoCellsLeft.into());
        }
        let cell = bot.fire(&self.view, &mut self.dice);
        if !self.view.is_fresh(cell) && !self.team.stop.load(Ordering::SeqCst) {
            return Err(Error::BadShot(cell).into());
        }
        let (since, mut told) = (Instant::now(), false);
        loop {
            match self.ask(Order::Attack(cell.into()), since)? {
                Body::Fired(outcome) => self.record(cell, outcome),
                Body::Rejected(Rejection { code: Code::NoOpponent, .. }) => {
                    if !std::mem::replace(&mut told, true) {
                        (self.listener)(Event::NoOpponent);
                    }
                    // Slower as the wait grows, to spare the server's log.
                    std::thread::sleep(
                        (since.elapsed() / 10).clamp(RETRY_FOR_OPPONENT, 10 * RETRY_FOR_OPPONENT),
                    );
                    continue;
                }
                Body::Rejected(
                    rejection @ Rejection { code: Code::Outside | Code::Repeated | Code::Other(_), .. },
                ) => {
                    (self.listener)(Event::ShotRefused { why: &rejection.to_string() });
                    self.view.record(cell, Outcome::Miss);
                }
                Body::Rejected(rejection) => return Err(refused(&rejection)),
                Body::Over { verdict, sunk, .. } => {
                    if verdict.fate == Fate::Win && verdict.reason.is_none_or(|reason| reason == Reason::Sunk)
                    {
                        self.record(cell, Outcome::Sunk(sunk));
                    }
                    return Err(Halt::Over(verdict));
                }
                Body::Welcome { .. } | Body::Placed { .. } | Body::State(..) => continue,
            }
            return Ok(());
        }
    }

    fn record(&mut self, cell: Coord, outcome: Outcome) {
        self.view.record(cell, outcome);
        (self.listener)(Event::Fired { shot: Shot { cell, outcome }, view: &self.view });
    }

    /// Only `STATE` tells whether the last shot was played, and what the opponent did.
    fn summary(mut self, verdict: Verdict, knows_state: bool) -> Summary {
        let sheet = match knows_state.then(|| self.try_ask(Order::State)).flatten() {
            Some(Body::Over { sheet: Some(sheet), .. }) => sheet,
            _ => {
                self.connection.take_back();
                Sheet::default()
            }
        };
        for Shot { cell, outcome } in on_board(self.view.rules(), &sheet.shots) {
            if self.view.is_fresh(cell) {
                self.record(cell, outcome);
            }
        }
        Summary {
            fate: verdict.fate,
            reason: verdict.reason,
            incoming: on_board(self.view.rules(), &sheet.incoming),
            opponent: Some(sheet.opponent).filter(|name| !name.is_empty()),
            view: self.view,
        }
    }
}
