//! Playing a tournament's missing games, several at a time.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard};
use std::thread;

use battleship_engine::Dice;

use crate::bout::{GameOutcome, TournamentGame};
use crate::schedule::Fixture;
use crate::{Conditions, Error, Folder, Player, Shard, Tournament};

/// A run of a tournament.
pub struct Runner<'a> {
    tournament: &'a Tournament,
    conditions: Conditions,
    folder: Mutex<Folder>,
    seed: u64,
    jobs: usize,
    /// The schedule is never held whole, as it can have billions of games.
    fixtures: Mutex<Box<dyn Iterator<Item = Fixture> + Send>>,
    to_play: u64,
    played: AtomicU64,
}

impl<'a> Runner<'a> {
    /// Checks all that can be checked before a game starts. `jobs` is one for each core by default.
    pub fn new(
        tournament: &'a Tournament,
        out: &std::path::Path,
        shard: Option<Shard>,
        jobs: Option<NonZero<usize>>,
    ) -> Result<Self, Error> {
        if shard.is_some() && tournament.seed.is_none() {
            return Err(Error::ShardWithoutSeed);
        }
        if tournament.entrants.iter().any(|entrant| matches!(entrant.player, Player::Program(_))) {
            tournament.conditions.check_sandbox()?;
        }
        let folder = Folder::open(out, tournament)?;
        let (finished, shard) = (folder.finished_games()?, shard.unwrap_or(Shard::WHOLE));
        let to_play = shard.share_of(folder.manifest.scheduled_games())
            - finished.ids().filter(|&id| shard.plays(id)).count() as u64;
        let fixtures =
            folder.manifest.schedule().filter(move |it| shard.plays(it.id) && !finished.contains(it.id));

        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = jobs.map_or(cores, NonZero::get);
        let mut conditions = tournament.conditions.clone();
        conditions.secrets.push(out.into());
        // With more games than cores, a program gets only a share of one. That is not its fault.
        conditions.move_timeout =
            conditions.move_timeout.mul_f64((jobs.min(1 << 16) as f64 / cores as f64).max(1.0));
        Ok(Self {
            tournament,
            conditions,
            seed: folder.manifest.seed,
            folder: Mutex::new(folder),
            jobs,
            fixtures: Mutex::new(Box::new(fixtures)),
            to_play,
            played: 0.into(),
        })
    }

    /// How many games this run has to play, and how many of them it has played.
    pub fn progress(&self) -> (u64, u64) {
        (self.to_play, self.played.load(SeqCst))
    }

    /// Plays them. Once `stop` is set, running games end and no other begins.
    pub fn run(&self, stop: &AtomicBool) -> Result<(), Error> {
        let failure = Mutex::new(None);
        let work = || {
            while !stop.load(SeqCst) && lock(&failure).is_none() {
                let Some(fixture) = lock(&self.fixtures).next() else { break };
                if let Err(error) = self.play(fixture, stop) {
                    lock(&failure).get_or_insert(error);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.to_play.min(self.jobs as u64) {
                scope.spawn(work);
            }
        });
        lock(&failure).take().map_or(Ok(()), Err)
    }

    fn play(&self, Fixture { id, entrants }: Fixture, stop: &AtomicBool) -> Result<(), Error> {
        let entrants = entrants.map(|index| &self.tournament.entrants[index]);
        let bout = TournamentGame {
            id,
            entrants,
            conditions: &self.conditions,
            seed: Dice::numbered(self.seed, id).seed(),
            linger: None,
        };
        // Only spectators depend on this, and a disk that fails it fails the result too.
        let GameOutcome { stored, ended_in_a_crash, .. } = bout.play(&|started, game| {
            let _ = lock(&self.folder).store.show(id, started, game);
        })?;
        // A scheduler ends a job by signalling all its processes. That game is played again next time.
        if !(ended_in_a_crash && stop.load(SeqCst)) {
            lock(&self.folder).store.keep(&stored)?;
            self.played.fetch_add(1, SeqCst);
        }
        Ok(())
    }

    /// The folder, to write the results in.
    pub fn finish(self) -> Folder {
        self.folder.into_inner().expect("a panic ends the process")
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a panic ends the process")
}
