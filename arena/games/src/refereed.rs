//! A game with a program in it: the server's own loop, from the first launch to the result.

use std::io::ErrorKind;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use battleship_engine::{BySide, Ending, Game, Move, Reason, Side};
use battleship_findings::{Cause, ProgramFailure};
use battleship_running::is_interrupted;
use battleship_server::{Seated, SingleGame};

use crate::contestant::Kind;
use crate::program_run::ProgramRun;
use crate::{GameOutcome, GameSetup, MachineFault, TimeToStop};

const TICK: Duration = Duration::from_millis(20);
const INSPECT_EVERY: Duration = Duration::from_millis(100);
/// A large folder takes long to inspect. That may take one part of the time in so many.
const INSPECTION_SHARE: u32 = 20;
const BRIEF_TIME_TO_STOP: Duration = Duration::from_millis(250);
/// Wasted shots could go on for ever. This many for each cell of the board end it.
const MAX_SHOTS_PER_CELL: usize = 4;
/// A program may fail because it is kept waiting, so a repetition must keep it waiting too.
const LONG_WAIT: Duration = Duration::from_millis(200);
const LONG_WAITS_KEPT: usize = 10;

struct Refereed<'a> {
    /// Dropped before the programs, or it would make their folders again.
    server: SingleGame,
    game: &'a GameSetup<'a>,
    /// `None` for a built-in bot.
    runs: BySide<Option<ProgramRun<'a>>>,
    /// It has been given its result, if only because it surrendered.
    has_left: BySide<bool>,
    shots_fired: BySide<u32>,
    /// How many moves there were at the last one, and the game time then.
    last_move: Option<(usize, Duration)>,
    /// The moves that each side was slow with.
    slow_moves: BySide<Vec<(usize, Duration)>>,
}

pub(crate) fn play(
    game: &GameSetup,
    started: u64,
    show: &dyn Fn(&Game),
) -> Result<GameOutcome, MachineFault> {
    let mut refereed = Refereed::open(game)?;
    let mut next_inspection = Instant::now() + INSPECT_EVERY;
    while !refereed.is_decided() {
        if is_interrupted() {
            return Err(MachineFault::Interrupted);
        }
        refereed.launch_who_may_start()?;
        refereed.turn()?;
        refereed.keep_time();
        refereed.note_slow_moves();
        let now = Instant::now();
        let is_time_to_inspect = now >= next_inspection;
        if is_time_to_inspect {
            refereed.inspect()?;
            next_inspection = now + INSPECT_EVERY.max(now.elapsed() * INSPECTION_SHARE);
        }
        if (is_time_to_inspect || game.has_person_left.is_some())
            && let Some(battle) = refereed.server.battle()
        {
            show(battle);
        }
        refereed.has_left.first |= game
            .has_person_left
            .is_some_and(|has_left| has_left.load(SeqCst));
    }
    refereed.conclude(started)
}

impl<'a> Refereed<'a> {
    fn open(game: &'a GameSetup) -> Result<Self, MachineFault> {
        let mut runs = BySide::<Option<ProgramRun>>::default();
        let mut seat = |side: Side| match &game.contestants[side].kind {
            Kind::Bot(new_bot) => Ok(Seated::Bot(
                game.remembering_bot(side).unwrap_or_else(&**new_bot),
            )),
            Kind::Program(program) => {
                let run = runs[side].insert(ProgramRun::prepare(game, side, program)?);
                Ok::<_, MachineFault>(Seated::Program {
                    root: run.workspace().root().into(),
                    has_a_subfolder: true,
                    conventions: run.conventions,
                    random_fleet: game.repeated_fleet.clone(),
                })
            }
        };
        let seated = BySide::new(seat(Side::First)?, seat(Side::Second)?);
        let server = SingleGame::open(
            &game.conditions.rules,
            game.names(),
            seated,
            game.seed,
            3 * TICK,
        )?;
        Ok(Self {
            server,
            game,
            runs,
            has_left: BySide::default(),
            shots_fired: BySide::default(),
            last_move: None,
            slow_moves: BySide::default(),
        })
    }

    /// The second program starts once the first has placed its fleet, so that neither slows the other down.
    fn launch_who_may_start(&mut self) -> Result<(), MachineFault> {
        let second_may_start = !self.game.conditions.takes_turns()
            || self.is_ready(Side::First)
            || self.is_out(Side::First);
        for (side, may_start) in [(Side::First, true), (Side::Second, second_may_start)] {
            if let (true, Some(run)) = (may_start, &mut self.runs[side]) {
                run.launch(&mut self.server)?;
            }
        }
        Ok(())
    }

    /// One turn of the server. Notes what each program sent and was told.
    fn turn(&mut self) -> Result<(), MachineFault> {
        let pauses = Side::BOTH
            .into_iter()
            .filter_map(|side| self.runs[side].as_ref()?.pause_due());
        let longest = pauses
            .map(|due| due.saturating_duration_since(Instant::now()))
            .fold(TICK, Duration::min);
        let mut activities = self.server.turn(longest)?;
        for side in Side::BOTH {
            let Some(run) = &mut self.runs[side] else {
                continue;
            };
            let activity = std::mem::take(&mut activities[side]);
            let has_restarted = activity.has_restarted;
            self.has_left[side] |= activity.has_left;
            let game = self
                .server
                .finished()
                .map(|stored| &stored.game)
                .or(self.server.battle());
            run.note(
                activity,
                game.map_or(0, |game| game.shots_used(side)),
                &self.server,
            );
            if has_restarted {
                run.fail(ProgramFailure::SecondHandshake, &mut self.server);
            }
        }
        Ok(())
    }

    /// Runs the clocks, pauses and resumes, and fails a program that has ended or is out of time.
    fn keep_time(&mut self) {
        for side in Side::BOTH {
            let shots = self
                .server
                .battle()
                .map_or(0, |battle| battle.shots_used(side));
            let has_just_fired = std::mem::replace(&mut self.shots_fired[side], shots) != shots;
            if let (false, Some(run)) = (self.is_out(side), &mut self.runs[side]) {
                run.follow_the_game(&mut self.server, has_just_fired);
                run.judge(&mut self.server);
            }
        }
    }

    fn note_slow_moves(&mut self) {
        let Some(history) = self.server.battle().map(Game::history) else {
            return;
        };
        let now = self.server.game_time();
        let (count, then) = *self.last_move.get_or_insert((history.len(), now));
        if let Some(played) = history.get(count) {
            self.last_move = Some((history.len(), now));
            let slow = &mut self.slow_moves[played.by];
            if now - then >= LONG_WAIT && slow.len() < LONG_WAITS_KEPT {
                let own_moves = history[..count]
                    .iter()
                    .filter(|earlier| earlier.by == played.by);
                slow.push((own_moves.count(), now - then));
            }
        }
    }

    /// The move that the other side is making now counts too, and is taken to last a little longer.
    fn long_waits_of(&self, side: Side, game: &Game) -> Vec<(usize, Duration)> {
        let moves = game
            .history()
            .iter()
            .filter(|played| played.by != side)
            .count();
        let is_waiting = self
            .server
            .battle()
            .is_some_and(|battle| !battle.may_move(side));
        let so_far = self
            .last_move
            .map(|(_, then)| self.server.game_time() - then);
        let present = so_far
            .filter(|_| is_waiting)
            .map(|so_far| (moves, so_far + LONG_WAIT));
        self.slow_moves[side.other()]
            .iter()
            .copied()
            .chain(present)
            .collect()
    }

    /// Looks for the failures that no request shows.
    fn inspect(&mut self) -> Result<(), MachineFault> {
        let most_shots = MAX_SHOTS_PER_CELL * self.game.conditions.rules.grid().area();
        for side in Side::BOTH {
            let Some(run) = self.runs[side]
                .as_mut()
                .filter(|run| run.failure().is_none())
            else {
                continue;
            };
            let failure = match self.server.mailbox_fault(run.workspace().root()) {
                _ if run.is_over_quota() => ProgramFailure::MailboxFlood,
                Some((ErrorKind::StorageFull, _)) if run.workspace().has_room_of_its_own() => {
                    ProgramFailure::MailboxFlood
                }
                Some((ErrorKind::StorageFull | ErrorKind::QuotaExceeded, words)) => {
                    return Err(MachineFault::Referee(words));
                }
                Some((kind, _)) => ProgramFailure::BrokeMailbox(kind.to_string()),
                None if self.shots_fired[side] as usize > most_shots => ProgramFailure::WastedShots,
                None => continue,
            };
            run.fail(failure, &mut self.server);
        }
        Ok(())
    }

    fn failure(&self, side: Side) -> Option<&ProgramFailure> {
        self.runs[side].as_ref()?.failure()
    }

    fn is_out(&self, side: Side) -> bool {
        self.failure(side).is_some() || self.has_left[side]
    }

    fn is_ready(&self, side: Side) -> bool {
        self.runs[side].is_none() || self.server.has_fleet(side)
    }

    /// When one is out before the battle, the other must still place its fleet to win.
    fn is_decided(&self) -> bool {
        // One that has ended is about to be judged.
        let has_ended = |side: Side| self.runs[side].as_ref().is_some_and(ProgramRun::has_ended);
        let is_settled = |side| self.is_out(side) || (self.is_ready(side) && !has_ended(side));
        self.server.finished().is_some()
            || (Side::BOTH.into_iter().any(|side| self.is_out(side))
                && Side::BOTH.into_iter().all(is_settled))
    }

    /// The game as it stands, ended against whoever has failed.
    fn result(&mut self) -> Game {
        let mut game = self
            .server
            .finished()
            .map(|stored| &stored.game)
            .or(self.server.battle())
            .cloned()
            .unwrap_or_else(|| {
                let winner = Side::BOTH
                    .into_iter()
                    .find(|&side| !self.has_left[side] && self.has_left[side.other()]);
                let ending = Ending {
                    winner,
                    reason: Reason::Surrender,
                };
                Game::unplayed(self.game.names(), &self.game.conditions.rules, ending)
            });
        // Under free turns both clocks run, so two that never fire are both late.
        let late = Side::BOTH.into_iter().find_map(|side| {
            self.failure(side)
                .filter(|failure| failure.cause() == Cause::TooSlow)
        });
        if let Some(late) = late.cloned()
            && self.game.conditions.is_a_race()
            && self
                .server
                .battle()
                .is_some_and(|battle| battle.history().is_empty())
        {
            for run in [&mut self.runs.first, &mut self.runs.second]
                .into_iter()
                .flatten()
            {
                run.fail(late.clone(), &mut self.server);
            }
        }
        if self.has_left.first && self.game.has_person_left.is_some() {
            game.forfeit(Side::First, Reason::Surrender);
        }
        game.disqualify(BySide::from_fn(|side| self.failure(side).is_some()));
        game
    }

    /// Goes on answering, so that the programs can learn the result and stop by themselves.
    fn let_them_stop(&mut self) -> Result<(), MachineFault> {
        let began = Instant::now();
        while self.game.time_to_stop == TimeToStop::Ample || began.elapsed() < BRIEF_TIME_TO_STOP {
            let mut is_any_left = false;
            for run in [&mut self.runs.first, &mut self.runs.second]
                .into_iter()
                .flatten()
            {
                is_any_left |= run.may_still_stop_by_itself(&mut self.server);
            }
            if !is_any_left {
                break;
            }
            self.turn()?;
        }
        Ok(())
    }

    fn conclude(mut self, started: u64) -> Result<GameOutcome, MachineFault> {
        let mut outcome = GameOutcome::of(self.game.id, started, self.result());
        let is_clean = self.server.finished().is_some()
            && Side::BOTH
                .into_iter()
                .all(|side| self.failure(side).is_none());
        let mut long_waits = BySide::from_fn(|side| {
            self.failure(side)
                .map(|_| self.long_waits_of(side, &outcome.stored.game))
        });
        if is_clean {
            self.let_them_stop()?;
        }
        let Self {
            server,
            game,
            mut runs,
            ..
        } = self;
        let finished = server.finished().cloned();
        drop(server);
        for run in [&mut runs.first, &mut runs.second].into_iter().flatten() {
            run.stop();
        }

        let played = &outcome.stored.game;
        let is_forfeited = played
            .ending()
            .is_some_and(|ending| ending.reason == Reason::Forfeit);
        for side in Side::BOTH {
            let Some(mut run) = runs[side].take() else {
                continue;
            };
            run.conduct.remarks.fleet_completed_by_server = finished
                .as_ref()
                .is_some_and(|stored| stored.remarks[side].fleet_completed_by_server);
            run.conduct.remarks.long_waits = long_waits[side].take().unwrap_or_default();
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
            outcome.stored.remarks[side] =
                run.into_remarks(game, is_forfeited, must_have_stopped)?;
        }
        Ok(outcome)
    }
}
