//! A game with a program in it: the server's own service, from launch to result.

mod judging;

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use battleship_engine::{BySide, Dice, Ending, Game, Reason, Side};
use battleship_server::{
    Cause, Config, Desk, Forfeit, Input, Keeping, Mailbox, Opponent, Seat, Seeds, Service, Settings,
};

use super::corner::Corner;
use super::scorer::{Score, Scorer};
use super::{Bout, Played};
use crate::keeper::{End, Report};
use crate::runner::lock;
use crate::{Error, Player};

const TICK: Duration = Duration::from_millis(20);
const INSPECT_EVERY: Duration = Duration::from_millis(100);
enum Event {
    Service(Input),
    Ended(Side, Report),
}

struct Refereed<'a> {
    /// Dropped before the corners, or it would make their folders again.
    service: Service,
    bout: &'a Bout<'a>,
    corners: BySide<Option<Corner>>,
    score: Arc<Mutex<Score>>,
    events: Receiver<Event>,
    /// Each with when it came, on the players' clock.
    reports: BySide<Option<(Duration, Report)>>,
    failures: BySide<Option<(Cause, String)>>,
}

pub(super) fn play(bout: &Bout, started: u64, show: &dyn Fn(&Game)) -> Result<Played, Error> {
    let mut refereed = Refereed::start(bout)?;
    let mut next_inspection = Instant::now() + INSPECT_EVERY;
    while !refereed.is_decided() {
        refereed.turn();
        refereed.judge();
        if Instant::now() >= next_inspection {
            refereed.inspect()?;
            refereed.service.referee().games().for_each(show);
            next_inspection = Instant::now() + INSPECT_EVERY;
        }
    }
    Ok(refereed.conclude(started))
}

impl<'a> Refereed<'a> {
    fn start(bout: &'a Bout) -> Result<Self, Error> {
        let mut settings = Settings {
            move_timeout: Some(bout.conditions.move_timeout),
            ..Settings::new(bout.conditions.rules.clone())
        };
        let (mut corners, mut mailboxes) = (BySide::<Option<Corner>>::default(), Vec::new());
        for side in Side::BOTH {
            settings.seats[side] = Seat { team: Some(bout.entrants[side].name.clone()), ..Seat::default() };
            match &bout.entrants[side].player {
                &Player::Builtin(level) => settings.opponent = Some(Opponent { level, side }),
                Player::Program(program) => {
                    let corner = corners[side].insert(Corner::prepare(program, side, bout.conditions)?);
                    settings.seats[side].dialect = program.dialect;
                    mailboxes.push(Mailbox {
                        desk: Desk::Seat(side),
                        dir: corner.mailbox().into(),
                        subfolder: None,
                        tokens: program.tokens,
                    });
                }
            }
        }
        let mut dice = Dice::seeded(bout.seed);
        let seeds = Seeds::Fixed(BySide::from_fn(|_| dice.seed()));
        let config = Config {
            settings,
            mailboxes,
            seeds,
            keeping: Keeping::Nothing,
            poll: false,
            longest_tick: 3 * TICK,
        };
        let ((sender, events), scorer) = (channel(), Scorer::default());
        let (score, hints) = (scorer.score.clone(), sender.clone());
        let service = Service::with_ledger(config, Box::new(scorer), move |input| {
            drop(hints.send(Event::Service(input)))
        });
        let mut service = service.map_err(|error| Error::Referee(error.to_string()))?;
        // The first scan cannot see files being closed, so it must come before the programs do.
        service.upkeep();
        for side in Side::BOTH {
            let sender = sender.clone();
            corners[side].iter_mut().try_for_each(|corner| {
                let sender = sender.clone();
                corner.launch(move |report| drop(sender.send(Event::Ended(side, report))))
            })?;
        }
        Ok(Self {
            service,
            bout,
            corners,
            score,
            events,
            reports: BySide::default(),
            failures: BySide::default(),
        })
    }

    fn turn(&mut self) {
        let first = self
            .events
            .recv_timeout(self.service.next_wake().saturating_duration_since(Instant::now()).min(TICK));
        for event in first.into_iter().chain(self.events.try_iter()).collect::<Vec<_>>() {
            match event {
                Event::Service(input) => self.service.input(input),
                Event::Ended(side, report) => self.reports[side] = Some((self.service.served(), report)),
            }
        }
        self.service.upkeep();
        self.service.serve();
        while let Some(turn) = self.service.house_turns().pop() {
            self.service.input(Input::HouseShot(turn.think()));
            self.service.serve();
        }
    }

    fn conclude(mut self, started: u64) -> Played {
        let Score { conduct, finished } = std::mem::take(&mut *lock(&self.score));
        let running = self.service.referee().games().next().cloned();
        let is_clean = self.failures.first.is_none() && self.failures.second.is_none();
        let deadline = Instant::now() + self.bout.linger.filter(|_| is_clean).unwrap_or_default();
        while Instant::now() < deadline && Side::BOTH.into_iter().any(|side| self.is_running(side)) {
            self.turn();
        }
        let kept_running = BySide::from_fn(|side| is_clean && self.is_running(side));

        let Self { service, bout, mut corners, events, mut reports, failures, .. } = self;
        drop(service);
        Side::BOTH.into_iter().for_each(|side| corners[side].iter_mut().for_each(Corner::stop));
        drop(corners);
        for event in events.try_iter() {
            if let Event::Ended(side, report) = event {
                reports[side] = Some((Duration::ZERO, report));
            }
        }

        let completed = BySide::from_fn(|side| {
            finished.as_ref().is_some_and(|stored| stored.remarks[side].fleet_completed_by_server)
        });
        let mut game = finished.map(|stored| stored.game).or(running).unwrap_or_else(|| {
            let stayed: Vec<Side> =
                Side::BOTH.into_iter().filter(|&side| conduct[side].left.is_none()).collect();
            let winner = stayed.first().copied().filter(|_| stayed.len() == 1);
            Game::unplayed(bout.names(), &bout.conditions.rules, Ending { winner, reason: Reason::Surrender })
        });
        game.disqualify(BySide::from_fn(|side| failures[side].is_some()));
        let mut stored = bout.stored(started, game);
        let is_forfeited = stored.game.ending().is_some_and(|ending| ending.reason == Reason::Forfeit);
        for side in Side::BOTH {
            let output = reports[side].as_ref().map(|(_, report)| report.output.clone()).unwrap_or_default();
            stored.remarks[side] = conduct[side].remarks.clone();
            stored.remarks[side].fleet_completed_by_server = completed[side];
            stored.remarks[side].forfeit = failures[side]
                .clone()
                .filter(|_| is_forfeited)
                .map(|(cause, detail)| Forfeit { cause, detail, output });
        }
        let ended_in_a_crash = is_forfeited
            && Side::BOTH
                .into_iter()
                .any(|side| matches!(reports[side], Some((_, Report { end: End::Failed(_), .. }))));
        Played {
            stored,
            slowest_move: conduct.map(|conduct| conduct.slowest_move),
            kept_running,
            ended_in_a_crash,
        }
    }

    fn is_running(&self, side: Side) -> bool {
        self.corners[side].is_some() && self.reports[side].is_none()
    }
}
