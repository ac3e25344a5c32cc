//! A game with a program in it: the server's own service, from launch to result.

mod judging;

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use battleship_engine::{BySide, Dice, Ending, Game, Reason, Side};
use battleship_lang::Lang;
use battleship_server::{
    Cause, Config, Forfeit, MailboxConfig, MailboxId, Opponent, Persistence, Seat, Seeds, Server, Settings,
};

use super::corner::ProgramRun;
use super::scorer::Score;
use super::{GameOutcome, TournamentGame};
use crate::keeper::{End, ExitReport};
use crate::{Error, Player};

const TICK: Duration = Duration::from_millis(20);
const INSPECT_EVERY: Duration = Duration::from_millis(100);

struct Refereed<'a> {
    /// Dropped before the corners, or it would make their folders again.
    server: Server,
    bout: &'a TournamentGame<'a>,
    corners: BySide<Option<ProgramRun>>,
    score: Score,
    events: Receiver<(Side, ExitReport)>,
    /// Each with when it came, on the players' clock.
    reports: BySide<Option<(Duration, ExitReport)>>,
    failures: BySide<Option<(Cause, String)>>,
}

pub(super) fn play(bout: &TournamentGame, started: u64, show: &dyn Fn(&Game)) -> Result<GameOutcome, Error> {
    let mut refereed = Refereed::start(bout)?;
    let mut next_inspection = Instant::now() + INSPECT_EVERY;
    while !refereed.is_decided() {
        refereed.turn()?;
        refereed.judge();
        if Instant::now() >= next_inspection {
            refereed.inspect()?;
            for game in refereed.server.service().referee().games() {
                show(game);
            }
            next_inspection = Instant::now() + INSPECT_EVERY;
        }
    }
    refereed.conclude(started)
}

impl<'a> Refereed<'a> {
    fn start(bout: &'a TournamentGame) -> Result<Self, Error> {
        let mut settings = Settings {
            move_timeout: Some(bout.conditions.move_timeout),
            ..Settings::new(bout.conditions.rules.clone())
        };
        let (mut corners, mut mailboxes) = (BySide::<Option<ProgramRun>>::default(), Vec::new());
        for side in Side::BOTH {
            settings.seats[side] = Seat { team: Some(bout.entrants[side].name.clone()), ..Seat::default() };
            match &bout.entrants[side].player {
                &Player::Builtin(level) => settings.opponent = Some(Opponent { level, side }),
                Player::Program(program) => {
                    let corner = corners[side].insert(ProgramRun::prepare(program, side, bout.conditions)?);
                    settings.seats[side].dialect = program.dialect;
                    mailboxes.push(MailboxConfig {
                        id: MailboxId::Seat(side),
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
            persistence: Persistence::Nothing,
            poll: false,
            lang: Lang::En,
            longest_tick: 3 * TICK,
        };
        let server = Server::open(config).map_err(|error| Error::Referee(error.to_string()))?;
        let (sender, events) = channel();
        for side in Side::BOTH {
            let Some(corner) = &mut corners[side] else { continue };
            let (sender, wake) = (sender.clone(), server.waker());
            corner.launch(move |report| {
                // Nobody listens once the game is over.
                let _ = sender.send((side, report));
                wake();
            })?;
        }
        Ok(Self {
            server,
            bout,
            corners,
            score: Score::default(),
            events,
            reports: BySide::default(),
            failures: BySide::default(),
        })
    }

    fn turn(&mut self) -> Result<(), Error> {
        let effects = self.server.turn(TICK).map_err(|error| Error::Referee(error.to_string()))?;
        let now = self.server.service().game_time();
        self.score.note(&effects, now);
        for (side, report) in self.events.try_iter() {
            self.reports[side] = Some((now, report));
        }
        Ok(())
    }

    fn conclude(mut self, started: u64) -> Result<GameOutcome, Error> {
        let Score { conduct, finished } = std::mem::take(&mut self.score);
        let running = self.server.service().referee().games().next().cloned();
        let is_clean = self.failures.first.is_none() && self.failures.second.is_none();
        let deadline = Instant::now() + self.bout.linger.filter(|_| is_clean).unwrap_or_default();
        while Instant::now() < deadline && Side::BOTH.into_iter().any(|side| self.is_running(side)) {
            self.turn()?;
        }
        let kept_running = BySide::from_fn(|side| is_clean && self.is_running(side));

        let Self { server, bout, mut corners, events, mut reports, failures, .. } = self;
        drop(server);
        for side in Side::BOTH {
            corners[side].iter_mut().for_each(ProgramRun::stop);
        }
        drop(corners);
        for (side, report) in events.try_iter() {
            reports[side] = Some((Duration::ZERO, report));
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
                .any(|side| matches!(reports[side], Some((_, ExitReport { end: End::Failed(_), .. }))));
        let slowest_move = conduct.map(|conduct| conduct.slowest_move);
        Ok(GameOutcome { stored, slowest_move, kept_running, ended_in_a_crash })
    }

    fn is_running(&self, side: Side) -> bool {
        self.corners[side].is_some() && self.reports[side].is_none()
    }
}
