//! The player loop: shake hands, place, then fire and await until the end.

mod firing;
mod placing;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use battleship_bots::{Bot, PastGame};
use battleship_engine::{Dice, Fleet, PlayerView, Rules, Shot};
use battleship_lang::Explain;
use battleship_protocol::{
    Body, Order, PlayerResult, Rejection, Request, Sheet, Token, WantedOpponent, check_name,
};

use crate::address::{Address, PlayerIdentity};
use crate::connection::Connection;
use crate::event::{Event, Listener};
use crate::summary::on_board;
use crate::{Error, Summary, Team};

/// How long the game's end waits for a reply that it can do without.
const COURTESY: Duration = Duration::from_secs(1);

/// Why the loop ends.
enum Halt {
    Over(PlayerResult),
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

impl Team {
    /// Plays one game, and then has the bot [remember](Bot::remember) it. The server may start later.
    ///
    /// Its files are named after the team, with `-2`, `-3` and so on while another running program has that name.
    pub fn play(&self, bot: &mut dyn Bot) -> Result<Summary, Error> {
        play_showing(self, bot, &mut |_| ())
    }
}

/// [`Team::play`], with each step told to `listener`.
pub fn play_showing(
    team: &Team,
    bot: &mut dyn Bot,
    listener: &mut dyn FnMut(Event),
) -> Result<Summary, Error> {
    let summary = play(team, bot, listener)?;
    bot.remember(&PastGame::new(
        summary.view.clone(),
        summary.incoming.clone(),
        summary.fate,
    ));
    Ok(summary)
}

fn play(team: &Team, bot: &mut dyn Bot, listener: Listener) -> Result<Summary, Error> {
    let match_name = if let WantedOpponent::Match(name) = &team.pairing {
        Some(name)
    } else {
        None
    };
    for name in [&team.name].into_iter().chain(match_name) {
        check_name(name).map_err(|fault| Error::BadName(fault.explain(team.lang)))?;
    }
    let mut connection = Connection::open_under_a_free_name(Address::of(team), team.poll)?;
    listener(Event::Handshaking);
    connection.send(&Request::Handshake {
        team: team.name.clone(),
        pairing: team.pairing.clone(),
    })?;
    let (welcome, gave_up) = match receive(team, &mut connection, Instant::now(), listener) {
        Ok(body) => (Some(body), None),
        Err(error) if connection.take_back() => return Err(error),
        // The server has registered us, and only its reply has the token to surrender with.
        Err(error) => {
            let deadline = Instant::now() + COURTESY;
            (
                connection.receive(&|| Instant::now() >= deadline, listener)?,
                Some(error),
            )
        }
    };
    let (token, grid, terms) = match welcome {
        Some(Body::Welcome { token, grid, terms }) => (token, grid, terms),
        Some(Body::Rejected(rejection)) => return Err(Error::Refused(rejection.to_string())),
        _ => return Err(gave_up.unwrap_or(Error::Interrupted)),
    };

    let dice = team.seed.map_or_else(Dice::unseeded, Dice::seeded);
    let view = PlayerView::new(Fleet::empty(&connection.rules));
    let mut session = Session {
        team,
        connection,
        listener,
        token,
        dice,
        view,
    };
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
    team.stop.load(Ordering::SeqCst)
        || team
            .timeout
            .is_some_and(|timeout| waiting_since.elapsed() >= timeout)
}

fn receive(
    team: &Team,
    connection: &mut Connection,
    since: Instant,
    listener: Listener,
) -> Result<Body, Error> {
    connection
        .receive(&|| should_stop(team, since), listener)?
        .ok_or_else(|| stopped(team, connection))
}

fn stopped(team: &Team, connection: &Connection) -> Error {
    match team.timeout {
        Some(waited) if !team.stop.load(Ordering::SeqCst) => Error::TimedOut {
            request: connection.request_path(),
            waited,
        },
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
        let player = PlayerIdentity {
            address: self.connection.address().clone(),
            token: self.token.clone(),
        };
        (self.listener)(Event::Placing {
            rules,
            player: knows_state.then_some(player),
        });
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
        self.connection.send(&Request::Play {
            token: self.token.clone(),
            order,
        })?;
        receive(self.team, &mut self.connection, since, self.listener)
    }

    fn try_ask(&mut self, order: Order) -> Option<Body> {
        self.connection.try_ask(
            &Request::Play {
                token: self.token.clone(),
                order,
            },
            COURTESY,
            &mut |_| (),
        )
    }

    /// Only `STATE` tells whether the last shot was played, and what the opponent did.
    fn summary(mut self, verdict: PlayerResult, knows_state: bool) -> Summary {
        let sheet = match knows_state.then(|| self.try_ask(Order::State)).flatten() {
            Some(Body::Over {
                sheet: Some(sheet), ..
            }) => sheet,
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
