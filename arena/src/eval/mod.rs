//! Measuring a program through real files: alone, against a baseline, or in whole games.

mod comparison;
mod tally;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use battleship_bots::{Level, SeriesBot, sink};
use battleship_engine::{BySide, Dice, Draft, Fleet, Rules, Side, Turns};
use battleship_files::ScratchFolder;
use battleship_lang::Text;

pub use self::comparison::{Comparison, Difference, Verdict};
use self::tally::{Batch, Score, Tally};
pub use self::tally::{EvalFigures, Figures};
use crate::game::{GameOutcome, Memory, TimeToStop, TournamentGame};
use crate::pool::{jobs_to_fill_the_cores, lock, work_through};
use crate::venue::{Contestant, ReadyPlayer, Venue};
use crate::{Conditions, Entrant, Error, PracticeFolder};

/// What to measure.
pub struct EvalPlan {
    /// Who is measured.
    pub subject: Entrant,
    /// Who else meets the same fleets.
    pub baseline: Option<Entrant>,
    /// Plays whole games against this bot. Without it, the opponent never fires.
    pub against: Option<Level>,
    /// At most so many.
    pub games: u64,
    /// Stops as soon as the comparison with the baseline is sure.
    pub is_sequential: bool,
    /// 1 for games that stand alone.
    pub series_length: u64,
    /// Fixes the fleets.
    pub seed: u64,
    /// How many games at a time, if not the usual.
    pub jobs: Option<usize>,
}

/// A measurement that is ready to run.
pub struct Evaluator {
    plan: EvalPlan,
    venue: Venue,
    subject: Contestant,
    baseline: Option<Contestant>,
    house: Contestant,
    folder: Option<Mutex<PracticeFolder>>,
    played: AtomicU64,
}

impl Evaluator {
    /// With a `folder`, the games of programs are kept there.
    pub fn new(
        mut plan: EvalPlan,
        mut conditions: Conditions,
        folder: Option<PracticeFolder>,
    ) -> Result<Self, Error> {
        if plan.against.is_none() {
            conditions.rules = for_a_target(&conditions.rules);
        }
        let mut venue =
            Venue::new(conditions.for_jobs(*plan.jobs.get_or_insert_with(jobs_to_fill_the_cores)));
        Ok(Self {
            subject: venue.admit(&plan.subject)?,
            baseline: plan.baseline.as_ref().map(|baseline| venue.admit(baseline)).transpose()?,
            house: plan.against.map_or_else(target, |level| Contestant::builtin(level.name(), level)),
            plan,
            venue,
            folder: folder.map(Mutex::new),
            played: 0.into(),
        })
    }

    /// What its author should know first, one line each.
    pub fn warnings(&self) -> Vec<Text> {
        self.venue.warnings()
    }

    /// How many games there are at most, and how many have been played.
    pub fn progress(&self) -> (u64, u64) {
        (self.plan.games.next_multiple_of(self.plan.series_length), self.played.load(SeqCst))
    }

    /// Once `stop` is set, running games end, and the figures are those so far.
    pub fn run(&self, stop: &AtomicBool) -> Result<EvalFigures, Error> {
        let (rules, length) = (&self.venue.conditions.rules, self.plan.series_length);
        let comparison = self.baseline.as_ref().map(|_| Comparison::new(self.plan.is_sequential));
        let tally = Mutex::new(Tally::new(rules, length, comparison));
        let batches = (0..self.plan.games.div_ceil(length)).take_while(|_| !lock(&tally).is_settled());
        work_through(batches, self.plan.jobs.unwrap_or(1), stop, |number| {
            let own = self.play_series(&self.subject, number, stop)?;
            let baseline = self.baseline.as_ref().map(|it| self.play_series(it, number, stop)).transpose()?;
            lock(&tally).add(number, Batch { own, baseline: baseline.unwrap_or_default() });
            Ok(())
        })?;
        Ok(tally.into_inner().expect("a panic ends the process").figures(rules))
    }

    fn play_series(&self, player: &Contestant, series: u64, stop: &AtomicBool) -> Result<Vec<Score>, Error> {
        let (length, mut scores) = (self.plan.series_length, Vec::<Score>::new());
        let snapshots =
            (length > 1).then(ScratchFolder::new).transpose().map_err(Error::in_temporary_folder)?;
        let mut memories = snapshots
            .as_ref()
            .map(|folder| [player, &self.house].map(|it| Memory::new(it, folder.path().into())));
        for number in series * length..(series + 1) * length {
            let is_hopeless = scores.len() >= 4 && scores.iter().all(|score| score.has_forfeited);
            if is_hopeless || (!scores.is_empty() && stop.load(SeqCst)) {
                break;
            }
            scores.push(self.play(player, number, memories.as_mut())?);
            self.played.fetch_add(u64::from(std::ptr::eq(player, &self.subject)), SeqCst);
        }
        Ok(scores)
    }

    /// `memories` are the player's and the house's.
    fn play(
        &self,
        player: &Contestant,
        number: u64,
        memories: Option<&mut [Memory; 2]>,
    ) -> Result<Score, Error> {
        let mut dice = Dice::numbered(self.plan.seed, number);
        let target =
            self.plan.against.is_none().then(|| Fleet::random(&self.venue.conditions.rules, &mut dice));
        if let (Some(fleet), &ReadyPlayer::Builtin(level)) = (&target, &player.player) {
            return sink_as_builtin(level, fleet, &mut dice);
        }
        let side = if target.is_some() { Side::First } else { Side::BOTH[(number % 2) as usize] };
        let seated = memories.as_ref().map(|[own, house]| BySide::facing(side, own.clone(), house.clone()));
        let mut game = TournamentGame::new(
            &self.venue,
            number + 1,
            BySide::facing(side, player, &self.house),
            dice.seed(),
        );
        // One game is enough to find out whether it stops by itself.
        game.time_to_stop =
            if seated.is_some() || number == 0 { TimeToStop::Ample } else { TimeToStop::Brief };
        (game.target, game.memories) = (target, seated.as_ref());
        let mut outcome = game.play(&|_, _| ())?;
        for (memory, side) in memories.into_iter().flatten().zip([side, side.other()]) {
            memory.add(game.id, &outcome.stored.game, side);
            memory.prune()?;
        }
        if let Some(folder) = &self.folder {
            lock(folder).keep(&mut outcome.stored)?;
        }
        Ok(score_of(outcome, side))
    }
}

/// Every fleet must be sunk, however long that takes, and a target can only pass where there are turns.
pub(crate) fn for_a_target(rules: &Rules) -> Rules {
    let turns = if rules.turns() == Turns::Free { Turns::Alternate } else { rules.turns() };
    Draft { shot_limit: 0, turns, ..Draft::of(rules).clone() }.check().unwrap_or_else(|_| rules.clone())
}

fn target() -> Contestant {
    Contestant::builtin("Target", Level::Random)
}

/// A fleet that was not sunk counts as the whole board.
fn shots_to_sink(outcome: &GameOutcome, side: Side) -> usize {
    let game = &outcome.stored.game;
    let (shots, has_a_fleet) =
        (game.shots_used(side) as usize, !game.board(side.other()).fleet().ships().is_empty());
    if has_a_fleet && game.board(side.other()).is_sunk() {
        shots
    } else {
        shots.max(game.rules().grid().area())
    }
}

fn score_of(mut outcome: GameOutcome, side: Side) -> Score {
    let remarks = std::mem::take(&mut outcome.stored.remarks[side]);
    Score {
        shots: shots_to_sink(&outcome, side),
        fate: outcome.stored.game.ending().map(|ending| ending.fate(side)),
        has_forfeited: remarks.forfeit.is_some(),
        output: remarks.forfeit.map(|forfeit| forfeit.output).unwrap_or_default(),
        findings: remarks.findings,
        move_times: std::mem::take(&mut outcome.move_times[side]),
    }
}

fn sink_as_builtin(level: Level, fleet: &Fleet, dice: &mut Dice) -> Result<Score, Error> {
    let began = Instant::now();
    let shots = sink(fleet, &mut SeriesBot::new(level), dice).map_err(Error::of_referee)?.shots().len();
    Ok(Score { shots, move_times: vec![began.elapsed() / shots.max(1) as u32; shots], ..Score::default() })
}
