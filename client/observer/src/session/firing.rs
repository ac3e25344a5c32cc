//! One shot, from the bot's choice to its reply.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use battleship_bots::Bot;
use battleship_engine::{Coord, Fate, Outcome, Reason, Shot};
use battleship_protocol::{Body, Code, Order};

use super::{Halt, Session, refused};
use crate::Error;
use crate::event::Event;

const RETRY_FOR_OPPONENT: Duration = Duration::from_millis(50);

impl Session<'_> {
    pub(super) fn fire(&mut self, bot: &mut dyn Bot) -> Result<(), Halt> {
        if self.view.shots().len() == self.view.rules().grid().area() {
            return Err(Error::NoCellsLeft.into());
        }
        let cell = bot.fire(&self.view, &mut self.dice);
        if !self.view.is_fresh(cell) && !self.team.stop.load(Ordering::SeqCst) {
            return Err(Error::BadShot(cell).into());
        }
        let since = Instant::now();
        let mut told = false;
        loop {
            match self.ask(Order::Attack(cell.into()), since)? {
                Body::Fired(outcome) => self.record(cell, outcome),
                Body::Rejected(rejection) if rejection.code() == Code::NoOpponent => {
                    if !std::mem::replace(&mut told, true) {
                        (self.listener)(Event::NoOpponent);
                    }
                    // Slower as the wait grows, to spare the server's log.
                    std::thread::sleep(
                        (since.elapsed() / 10).clamp(RETRY_FOR_OPPONENT, 10 * RETRY_FOR_OPPONENT),
                    );
                    continue;
                }
                Body::Rejected(rejection)
                    if matches!(
                        rejection.code(),
                        Code::Outside | Code::Repeated | Code::Other(_)
                    ) =>
                {
                    (self.listener)(Event::ShotRefused {
                        why: &rejection.to_string(),
                    });
                    self.view.record(cell, Outcome::Miss);
                }
                Body::Rejected(rejection) => return Err(refused(&rejection)),
                Body::Over { verdict, sunk, .. } => {
                    if verdict.fate == Fate::Win
                        && verdict.reason.is_none_or(|reason| reason == Reason::Sunk)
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

    pub(super) fn record(&mut self, cell: Coord, outcome: Outcome) {
        self.view.record(cell, outcome);
        (self.listener)(Event::Fired {
            shot: Shot { cell, outcome },
            view: &self.view,
        });
    }
}
