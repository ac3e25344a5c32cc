//! Playing a tournament's missing games, several at a time, and then its final.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use battleship_engine::{BySide, Dice};
use battleship_lang::Text;
use battleship_server::{Found, Listing, StoredGame};

use super::series::SeriesMemories;
use crate::findings::{Finding, ProgramFailure};
use crate::folder::{FinishedGames, Manifest, memories_in};
use crate::game::{GameOutcome, Memory, TimeToStop, TournamentGame};
use crate::playoff::Match;
use crate::pool::{lock, work_through};
use crate::schedule::{Fixture, Meetings, Pair, pair_number};
use crate::venue::{Contestant, Venue};
use crate::{Conditions, Entrant, Error, Folder, Shard};

/// All the programs' output that a tournament keeps, in equal shares.
const OUTPUT_KEPT_IN_ALL: u64 = 256 << 20;

/// A run of a tournament.
pub struct Runner {
    venue: Venue,
    /// For each place in the roster. `None` for a team that plays no games.
    contestants: Vec<Option<Contestant>>,
    manifest: Manifest,
    folder: Mutex<Folder>,
    finished_before: FinishedGames,
    shard: Option<Shard>,
    jobs: usize,
    output_bytes: usize,
    to_play: u64,
    played: AtomicU64,
}

impl Runner {
    pub(super) fn new(
        folder: Folder,
        entrants: &[Option<Entrant>],
        conditions: Conditions,
        shard: Option<Shard>,
        jobs: usize,
    ) -> Result<Self, Error> {
        let (mut venue, manifest) = (Venue::new(conditions), folder.manifest.clone());
        let contestants =
            entrants.iter().map(|entrant| entrant.as_ref().map(|it| venue.admit(it)).transpose());
        let mut runner = Self {
            contestants: contestants.collect::<Result<_, _>>()?,
            venue,
            finished_before: FinishedGames::read(folder.dir(), manifest.playoff_ids().end)?,
            output_bytes: (OUTPUT_KEPT_IN_ALL / (2 * manifest.schedule.len()).max(1)) as usize,
            manifest,
            folder: Mutex::new(folder),
            shard,
            jobs,
            to_play: 0,
            played: 0.into(),
        };
        runner.to_play = runner.count_missing_games()?;
        Ok(runner)
    }

    /// What the teacher should know before the first game, one line each.
    pub fn warnings(&self) -> Vec<Text> {
        let mut warnings = self.venue.warnings();
        for contestant in self.contestants.iter().flatten() {
            let Some(failure) = contestant.start_fault().map(ProgramFailure::NotStarted) else { continue };
            let finding = Finding::Forfeit { failure, last_request: None }.stored();
            warnings.push(Text::from_fn(|lang| format!("{}: {}", contestant.name, finding.text(lang))));
        }
        warnings
    }

    /// How many games of the round robin this run has to play, and how many games it has played.
    pub fn progress(&self) -> (u64, u64) {
        (self.to_play, self.played.load(SeqCst))
    }

    /// Plays the round robin. Once `stop` is set, running games end and no other begins.
    pub fn run(&self, stop: &AtomicBool) -> Result<(), Error> {
        let workers = self.to_play.min(self.jobs as u64) as usize;
        if self.manifest.series {
            let pairs =
                self.manifest.schedule.by_pair().into_iter().filter(|&(pair, _)| self.is_own(0, pair));
            return work_through(pairs, workers, stop, |(pair, meetings)| {
                let fixtures = || meetings.iter().flat_map(Meetings::fixtures);
                match fixtures().all(|fixture| self.finished_before.contains(fixture.id)) {
                    true => Ok(()),
                    false => self.play_in_order(&pair_number(pair).to_string(), fixtures(), stop, |_| true),
                }
            });
        }
        let fixtures = self
            .manifest
            .schedule
            .fixtures()
            .filter(|it| self.is_own(it.id, [0, 1]) && !self.finished_before.contains(it.id));
        work_through(fixtures, workers, stop, |fixture| self.play(fixture, None, stop).map(drop))
    }

    /// Plays the final, round by round, once the round robin is whole. A shard leaves that to the joined folder.
    pub fn run_playoff(&self, stop: &AtomicBool) -> Result<(), Error> {
        while let Some(rules) = self.manifest.playoff.filter(|_| self.shard.is_none() && !stop.load(SeqCst)) {
            let due =
                lock(&self.folder).standings()?.bracket.map(|bracket| bracket.due()).unwrap_or_default();
            if due.is_empty() {
                break;
            }
            work_through(due.iter(), self.jobs.min(due.len()), stop, |it| {
                self.play_match(it, rules.games, stop)
            })?;
        }
        Ok(())
    }

    /// The folder, to write the results in.
    pub fn finish(self) -> Folder {
        self.folder.into_inner().expect("a panic ends the process")
    }

    /// Shards split a series by pair, and any other tournament by game.
    fn is_own(&self, id: u64, pair: Pair) -> bool {
        self.shard.is_none_or(|shard| shard.plays(if self.manifest.series { pair_number(pair) } else { id }))
    }

    fn count_missing_games(&self) -> Result<u64, Error> {
        let own_of = |meetings: &Meetings, pair| {
            meetings.fixtures().filter(|it| self.is_own(it.id, pair)).count() as u64
        };
        let mut missing = match self.shard {
            None => self.manifest.schedule.len(),
            Some(_) => self
                .manifest
                .schedule
                .by_pair()
                .iter()
                .flat_map(|(&pair, all)| all.iter().map(move |it| own_of(it, pair)))
                .sum(),
        };
        let counted_pair = self.manifest.counted_pair();
        lock(&self.folder).reader()?.visit(Listing::FINISHED, |game| {
            missing = missing
                .saturating_sub(counted_pair(&game).is_some_and(|pair| self.is_own(game.id, pair)).into());
        })?;
        Ok(missing)
    }

    fn play_match(&self, due: &Match, games_per_match: u64, stop: &AtomicBool) -> Result<(), Error> {
        let mut score = Match { games: Vec::new(), ..due.clone() };
        let seat = |(id, names): (u64, BySide<&str>)| {
            Some(Fixture {
                id,
                entrants: BySide::new(
                    self.manifest.place_of(names.first)?,
                    self.manifest.place_of(names.second)?,
                ),
            })
        };
        self.play_in_order(
            &format!("final{}", due.first_id),
            due.fixtures().map_while(seat),
            stop,
            |stored| {
                let winner = stored.game.ending().and_then(|ending| ending.winner);
                score.add_game(winner.map(|side| stored.game.names()[side].as_str()), games_per_match);
                score.winner.is_none()
            },
        )
    }

    /// Plays one pair's games one after another, for as long as `goes_on` holds. Those that are stored are only remembered.
    fn play_in_order(
        &self,
        key: &str,
        fixtures: impl Iterator<Item = Fixture>,
        stop: &AtomicBool,
        mut goes_on: impl FnMut(&StoredGame) -> bool,
    ) -> Result<(), Error> {
        let root = memories_in(lock(&self.folder).dir());
        let (reader, mut series) = (lock(&self.folder).reader()?, None);
        for fixture in fixtures.take_while(|_| !stop.load(SeqCst)) {
            if self.manifest.series && series.is_none() {
                series = Some(SeriesMemories::new(&root, key, fixture, self.seat(fixture)?));
            }
            let memories = series.as_mut().map(|series| series.for_game(fixture));
            let (stored, is_new) = match reader.find(fixture.id)? {
                Some(Found::Finished(stored)) => (Some(*stored), false),
                _ => (self.play(fixture, memories, stop)?, true),
            };
            let Some(stored) = stored else { break };
            series.as_mut().map_or(Ok(()), |series| series.add(&stored, is_new))?;
            if !goes_on(&stored) {
                break;
            }
        }
        Ok(())
    }

    fn seat(&self, fixture: Fixture) -> Result<BySide<&Contestant>, Error> {
        let contestant = |team: usize| {
            self.contestants[team].as_ref().ok_or_else(|| Error::of_referee("its team plays no games"))
        };
        Ok(BySide::new(contestant(fixture.entrants.first)?, contestant(fixture.entrants.second)?))
    }

    /// Returns the game, unless it has to be played again.
    fn play(
        &self,
        fixture: Fixture,
        memories: Option<&BySide<Memory>>,
        stop: &AtomicBool,
    ) -> Result<Option<StoredGame>, Error> {
        let id = fixture.id;
        let mut game = TournamentGame::new(
            &self.venue,
            id,
            self.seat(fixture)?,
            Dice::numbered(self.manifest.seed, id).seed(),
        );
        game.output_bytes = game.output_bytes.min(self.output_bytes);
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
        for memory in memories.iter().flat_map(|both| [&both.first, &both.second]) {
            memory.flush(id)?;
        }
        lock(&self.folder).store.keep(&stored)?;
        self.played.fetch_add(1, SeqCst);
        Ok(Some(stored))
    }
}
