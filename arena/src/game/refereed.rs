//! A game with a program in it: the server's own loop, from the first launch to the result.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use battleship_engine::{BySide, Dice, Ending, Game, Move, Reason, Side};
use battleship_lang::{Lang, Text};
use battleship_server::{Cause, Config, Opponent, Persistence, Seeds, Server, Settings, StoredGame};

use super::fixture::{GameOutcome, TimeToStop, TournamentGame};
use super::program_run::ProgramRun;
use crate::Error;
use crate::findings::ProgramFailure;
use crate::venue::ReadyPlayer;

const TICK: Duration = Duration::from_millis(20);
const INSPECT_EVERY: Duration = Duration::from_millis(100);
/// A large folder takes long to inspect. That may take one part of the time in so many.
const INSPECTION_SHARE: u32 = 20;
const BRIEF_TIME_TO_STOP: Duration = Duration::from_millis(250);
/// Wasted shots could go on for ever. This many for each cell of the board end it.
const MAX_SHOTS_PER_CELL: usize = 4;

struct Refereed<'a> {
    /// Dropped before the programs, or it would make their folders again.
    server: Server,
    game: &'a TournamentGame<'a>,
    /// `None` for a built-in bot.
    runs: BySide<Option<ProgramRun<'a>>>,
    /// It has been given its result, if only because it surrendered.
    has_left: BySide<bool>,
    shots_fired: BySide<u32>,
    finished: Option<StoredGame>,
}

pub(super) fn play(game: &TournamentGame, started: u64, show: &dyn Fn(&Game)) -> Result<GameOutcome, Error> {
    let mut refereed = Refereed::open(game)?;
    let mut next_inspection = Instant::now() + INSPECT_EVERY;
    while !refereed.is_decided() {
        refereed.launch_who_may_start()?;
        refereed.turn()?;
        refereed.keep_time();
        let now = Instant::now();
        if now >= next_inspection {
            refereed.inspect()?;
            next_inspection = now + INSPECT_EVERY.max(now.elapsed() * INSPECTION_SHARE);
            if let Some(battle) = refereed.battle() {
                show(battle);
            }
        }
    }
    refereed.conclude(started)
}

impl<'a> Refereed<'a> {
    fn open(game: &'a TournamentGame) -> Result<Self, Error> {
        // The referee gets no clocks. Each program has its own, which knows when it could not run.
        let mut settings = Settings::new(game.venue.conditions.rules.clone());
        settings.opponent_delays.clone_from(&game.house_delays);
        settings.players_choose_opponents = false;
        settings.target.clone_from(&game.target);
        let (mut runs, mut mailboxes) = (BySide::<Option<ProgramRun>>::default(), Vec::new());
        for side in Side::BOTH {
            settings.seats[side].team = Some(game.contestants[side].name.clone());
            match &game.contestants[side].player {
                &ReadyPlayer::Builtin(level) => {
                    settings.opponent = Some(Opponent { level, side });
                    settings.opponent_memory = Some(game.house(side, level));
                }
                ReadyPlayer::Program(program) => {
                    let run = runs[side].insert(ProgramRun::prepare(game, side, program)?);
                    settings.seats[side].dialect = run.speech.dialect;
                    mailboxes.push(run.mailbox_config());
                }
            }
        }
        let mut dice = Dice::seeded(game.seed);
        let config = Config {
            settings,
            mailboxes,
            seeds: Seeds::Fixed(BySide::from_fn(|_| dice.seed())),
            persistence: Persistence::Nothing,
            poll: false,
            lang: Lang::ENGLISH,
            longest_tick: 3 * TICK,
        };
        let server = Server::open(config).map_err(Error::of_server)?;
        Ok(Self {
            server,
            game,
            runs,
            has_left: BySide::default(),
            shots_fired: BySide::default(),
            finished: None,
        })
    }

    /// The second program starts once the first has placed its fleet, so that neither slows the other down.
    fn launch_who_may_start(&mut self) -> Result<(), Error> {
        let second_may_start = !self.game.venue.conditions.takes_turns()
            || self.is_ready(Side::First)
            || self.is_out(Side::First);
        for (side, may_start) in [(Side::First, true), (Side::Second, second_may_start)] {
            if let (true, Some(run)) = (may_start, &mut self.runs[side]) {
                run.launch(&self.server)?;
            }
        }
        Ok(())
    }

    /// One turn of the server. Notes what each program sent and was told.
    fn turn(&mut self) -> Result<(), Error> {
        let pauses = Side::BOTH.into_iter().filter_map(|side| self.runs[side].as_ref()?.pause_due());
        let longest =
            pauses.map(|due| due.saturating_duration_since(Instant::now())).fold(TICK, Duration::min);
        let mut effects = self.server.turn(longest).map_err(Error::of_server)?;
        for side in Side::BOTH {
            let Some(run) = &mut self.runs[side] else { continue };
            let (service, mailbox) = (self.server.service_mut(), run.mailbox());
            for observation in service.take_observations(mailbox) {
                run.conduct.observe(observation);
            }
            for outgoing in effects.replies.iter().filter(|outgoing| outgoing.mailbox == mailbox) {
                run.conduct.note_reply(outgoing);
            }
            if effects.restarted.contains(&mailbox) && self.finished.is_none() {
                run.fail(ProgramFailure::SecondHandshake, service);
            }
            self.has_left[side] |= effects.departures().any(|(departed, _)| departed == mailbox);
        }
        self.finished = self.finished.take().or(effects.finished.pop());
        Ok(())
    }

    /// Runs the clocks, pauses and resumes, and fails a program that has ended or is out of time.
    fn keep_time(&mut self) {
        for side in Side::BOTH {
            let shots = self.battle().map_or(0, |battle| battle.shots_used(side));
            let has_just_fired = std::mem::replace(&mut self.shots_fired[side], shots) != shots;
            if let (false, Some(run)) = (self.is_out(side), &mut self.runs[side]) {
                run.follow_the_game(self.server.service_mut(), has_just_fired);
                run.judge(self.server.service_mut());
            }
        }
    }

    /// Looks for the failures that no request shows.
    fn inspect(&mut self) -> Result<(), Error> {
        let most_shots = MAX_SHOTS_PER_CELL * self.game.venue.conditions.rules.grid().area();
        for side in Side::BOTH {
            let Some(run) = self.runs[side].as_mut().filter(|run| run.failure().is_none()) else { continue };
            let service = self.server.service_mut();
            let fault = service.mailbox_faults().find(|(path, _)| path.starts_with(run.workspace().root()));
            let failure = match fault.map(|(_, kind)| kind) {
                _ if run.is_over_quota() => ProgramFailure::MailboxFlood,
                Some(ErrorKind::StorageFull) if run.workspace().has_room_of_its_own() => {
                    ProgramFailure::MailboxFlood
                }
                Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
                    return Err(Error::Referee(Text::from_fn(|lang| {
                        service.fault(lang).unwrap_or_default()
                    })));
                }
                Some(kind) => ProgramFailure::BrokeMailbox(kind),
                None if self.shots_fired[side] as usize > most_shots => ProgramFailure::WastedShots,
                None => continue,
            };
            run.fail(failure, service);
        }
        Ok(())
    }

    fn battle(&self) -> Option<&Game> {
        self.server.service().referee().games().next()
    }

    fn failure(&self, side: Side) -> Option<&ProgramFailure> {
        self.runs[side].as_ref()?.failure()
    }

    fn is_out(&self, side: Side) -> bool {
        self.failure(side).is_some() || self.has_left[side]
    }

    fn is_ready(&self, side: Side) -> bool {
        self.runs[side].is_none() || self.server.service().referee().has_fleet(side)
    }

    /// When one is out before the battle, the other must still place its fleet to win.
    fn is_decided(&self) -> bool {
        // One that has ended is about to be judged.
        let has_ended = |side: Side| self.runs[side].as_ref().is_some_and(ProgramRun::has_ended);
        let is_settled = |side| self.is_out(side) || (self.is_ready(side) && !has_ended(side));
        self.finished.is_some()
            || (Side::BOTH.into_iter().any(|side| self.is_out(side))
                && Side::BOTH.into_iter().all(is_settled))
    }

    /// The game as it stands, ended against whoever has failed.
    fn result(&mut self) -> Game {
        let mut game =
            self.finished.as_ref().map(|stored| &stored.game).or(self.battle()).cloned().unwrap_or_else(
                || {
                    let winner = Side::BOTH
                        .into_iter()
                        .find(|&side| !self.has_left[side] && self.has_left[side.other()]);
                    let ending = Ending { winner, reason: Reason::Surrender };
                    Game::unplayed(self.game.names(), &self.game.venue.conditions.rules, ending)
                },
            );
        // Under free turns both clocks run, so two that never fire are both late.
        let late = Side::BOTH
            .into_iter()
            .find_map(|side| self.failure(side).filter(|it| it.cause() == Cause::TooSlow));
        if let Some(late) = late.cloned()
            && self.game.venue.conditions.is_a_race()
            && self.battle().is_some_and(|battle| battle.history().is_empty())
        {
            for run in [&mut self.runs.first, &mut self.runs.second].into_iter().flatten() {
                run.fail(late.clone(), self.server.service_mut());
            }
        }
        game.disqualify(BySide::from_fn(|side| self.failure(side).is_some()));
        game
    }

    /// Goes on answering, so that the programs can learn the result and stop by themselves.
    fn let_them_stop(&mut self) -> Result<(), Error> {
        let began = Instant::now();
        while self.game.time_to_stop == TimeToStop::Ample || began.elapsed() < BRIEF_TIME_TO_STOP {
            let mut is_any_left = false;
            for run in [&mut self.runs.first, &mut self.runs.second].into_iter().flatten() {
                is_any_left |= run.follow_the_aftermath(self.server.service_mut());
            }
            if !is_any_left {
                break;
            }
            self.turn()?;
        }
        Ok(())
    }

    fn conclude(mut self, started: u64) -> Result<GameOutcome, Error> {
        let mut outcome = GameOutcome::of(self.game.id, started, self.result());
        let is_clean =
            self.finished.is_some() && Side::BOTH.into_iter().all(|side| self.failure(side).is_none());
        if is_clean {
            self.let_them_stop()?;
        }
        let Self { server, game, mut runs, finished, .. } = self;
        drop(server);
        for run in [&mut runs.first, &mut runs.second].into_iter().flatten() {
            run.stop();
        }

        let played = &outcome.stored.game;
        let is_forfeited = played.ending().is_some_and(|ending| ending.reason == Reason::Forfeit);
        for side in Side::BOTH {
            let Some(mut run) = runs[side].take() else { continue };
            run.conduct.remarks.fleet_completed_by_server =
                finished.as_ref().is_some_and(|stored| stored.remarks[side].fleet_completed_by_server);
            // One dialect does not reject a repeated shot, but wastes it.
            for past in played.history().iter().filter(|past| past.by == side) {
                if let Move::Wasted(aim) = past.action
                    && played.rules().grid().locate(aim).is_some()
                {
                    run.conduct.note_repeated_shot(aim);
                }
            }
            outcome.shook_hands[side] = run.conduct.has_shaken_hands;
            outcome.move_times[side] = run.move_times().into();
            outcome.ended_in_a_crash |=
                is_forfeited && matches!(run.failure(), Some(ProgramFailure::Crashed(_)));
            let must_have_stopped = is_clean && game.time_to_stop == TimeToStop::Ample;
            outcome.stored.remarks[side] = run.into_remarks(game, is_forfeited, must_have_stopped)?;
        }
        Ok(outcome)
    }
}
