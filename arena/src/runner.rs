//! Playing a tournament's missing games, several at a time.

use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use battleship_engine::{BySide, Dice, Side};
use battleship_lang::Text;
use battleship_server::{Found, StoredGame};

use crate::findings::{Finding, ProgramFailure};
use crate::folder::FinishedGames;
use crate::game::{GameOutcome, Memory, TimeToStop, TournamentGame};
use crate::pool::{cores, lock, work_through};
use crate::schedule::{Fixture, Pair, pairs};
use crate::venue::{Contestant, Venue, has_sandbox};
use crate::{Error, Folder, Player, Shard, Tournament};

/// All the programs' output that a tournament keeps, in equal shares.
const OUTPUT_KEPT_IN_ALL: u64 = 256 << 20;

/// A run of a tournament.
pub struct Runner {
    venue: Venue,
    contestants: Vec<Contestant>,
    folder: Mutex<Folder>,
    finished_before: FinishedGames,
    shard: Shard,
    seed: u64,
    jobs: usize,
    output_bytes: u64,
    to_play: u64,
    played: AtomicU64,
}

impl Runner {
    /// Checks all that can be checked before a game starts. `jobs` is one for each core by default.
    pub fn new(
        tournament: &Tournament,
        out: &Path,
        shard: Option<Shard>,
        jobs: Option<NonZero<usize>>,
    ) -> Result<Self, Error> {
        if shard.is_some() && tournament.seed.is_none() {
            return Err(Error::ShardWithoutSeed);
        }
        let has_programs =
            tournament.entrants.iter().any(|entrant| matches!(entrant.player, Player::Program(_)));
        if has_programs && tournament.conditions.sandbox && !has_sandbox() {
            return Err(Error::NoSandbox);
        }
        let folder = Folder::open(out, tournament)?;
        let (finished_before, shard) = (folder.finished_games()?, shard.unwrap_or(Shard::WHOLE));
        let scheduled = folder.manifest.scheduled_games();

        let jobs = jobs.map_or(cores(), NonZero::get);
        let mut conditions = tournament.conditions.clone().for_jobs(jobs);
        conditions.secrets.push(out.into());
        let mut venue = Venue::new(conditions);
        Ok(Self {
            contestants: tournament
                .entrants
                .iter()
                .map(|entrant| venue.admit(entrant))
                .collect::<Result<_, _>>()?,
            venue,
            to_play: games_to_play(&folder, &finished_before, shard),
            finished_before,
            shard,
            seed: folder.manifest.seed,
            folder: Mutex::new(folder),
            jobs,
            output_bytes: OUTPUT_KEPT_IN_ALL / (2 * scheduled).max(1),
            played: 0.into(),
        })
    }

    /// What the teacher should know before the first game, one line each.
    pub fn warnings(&self) -> Vec<Text> {
        let mut warnings = self.venue.warnings();
        for contestant in &self.contestants {
            let Some(failure) = contestant.start_fault().map(ProgramFailure::NotStarted) else { continue };
            let finding = Finding::Forfeit { failure, last_request: None }.stored();
            warnings.push(Text::from_fn(|lang| format!("{}: {}", contestant.name, finding.text(lang))));
        }
        warnings
    }

    /// How many games this run has to play, and how many of them it has played.
    pub fn progress(&self) -> (u64, u64) {
        (self.to_play, self.played.load(SeqCst))
    }

    /// Plays them. Once `stop` is set, running games end and no other begins.
    pub fn run(&self, stop: &AtomicBool) -> Result<(), Error> {
        let (manifest, workers) =
            (lock(&self.folder).manifest.clone(), self.to_play.min(self.jobs as u64) as usize);
        if manifest.series {
            let pairs = pairs(self.contestants.len()).filter(|pair| self.shard.plays(pair.number));
            return work_through(pairs, workers, stop, |pair| {
                self.play_series(pair, manifest.games_per_pair, stop)
            });
        }
        // The schedule is never held whole, as it can have billions of games.
        let fixtures =
            manifest.schedule().filter(|it| self.shard.plays(it.id) && !self.finished_before.contains(it.id));
        work_through(fixtures, workers, stop, |fixture| self.play(fixture, None, stop).map(drop))
    }

    /// Plays a pair's games in order. Those that an earlier run has stored are only remembered.
    fn play_series(&self, pair: Pair, games: u64, stop: &AtomicBool) -> Result<(), Error> {
        let fixtures = (0..games).map(|round| pair.fixture(round));
        if fixtures.clone().all(|fixture| self.finished_before.contains(fixture.id)) {
            return Ok(());
        }
        let (root, reader) = {
            let folder = lock(&self.folder);
            (folder.memories(), folder.reader()?)
        };
        let memory_of = |entrant: usize| {
            Memory::new(&self.contestants[entrant], root.join(format!("{}-{entrant}", pair.number)))
        };
        let (mut memories, mut seated) = (pair.fixture(0).entrants.map(memory_of), pair.fixture(0).entrants);
        for fixture in fixtures.take_while(|_| !stop.load(SeqCst)) {
            if std::mem::replace(&mut seated, fixture.entrants) != fixture.entrants {
                std::mem::swap(&mut memories.first, &mut memories.second);
            }
            let (stored, is_new) = match reader.find(fixture.id)? {
                Some(Found::Finished(stored)) => (Some(*stored), false),
                _ => (self.play(fixture, Some(&memories), stop)?, true),
            };
            let Some(stored) = stored else { break };
            for side in Side::BOTH {
                memories[side].add(stored.id, &stored.game, side);
                if is_new {
                    memories[side].prune()?;
                }
            }
        }
        Ok(())
    }

    /// Returns the game, unless it has to be played again.
    fn play(
        &self,
        fixture: Fixture,
        memories: Option<&BySide<Memory>>,
        stop: &AtomicBool,
    ) -> Result<Option<StoredGame>, Error> {
        let (id, contestants) = (fixture.id, fixture.entrants.map(|index| &self.contestants[index]));
        let mut game =
            TournamentGame::new(&self.venue, id, contestants, Dice::numbered(self.seed, id).seed());
        game.output_bytes = game.output_bytes.min(self.output_bytes as usize);
        if memories.is_some() {
            (game.memories, game.time_to_stop) = (memories, TimeToStop::Ample);
        }
        let GameOutcome { stored, ended_in_a_crash, .. } = game.play(&|started, battle| {
            // Only spectators depend on this, and a disk that fails it fails the result too.
            let _ = lock(&self.folder).store.show(id, started, battle);
        })?;
        // A scheduler ends a job by signalling all its processes. That game is played again next time.
        if ended_in_a_crash && stop.load(SeqCst) {
            return Ok(None);
        }
        lock(&self.folder).store.keep(&stored)?;
        self.played.fetch_add(1, SeqCst);
        Ok(Some(stored))
    }

    /// The folder, to write the results in.
    pub fn finish(self) -> Folder {
        self.folder.into_inner().expect("a panic ends the process")
    }
}

/// Shards split a series by pair, and any other tournament by game.
fn games_to_play(folder: &Folder, finished: &FinishedGames, shard: Shard) -> u64 {
    let (scheduled, games_per_pair) = (folder.manifest.scheduled_games(), folder.manifest.games_per_pair);
    let (units, games_each) =
        if folder.manifest.series { (scheduled / games_per_pair, games_per_pair) } else { (scheduled, 1) };
    shard.share_of(units) * games_each
        - finished.ids().filter(|id| shard.plays((id - 1) % units + 1)).count() as u64
}
