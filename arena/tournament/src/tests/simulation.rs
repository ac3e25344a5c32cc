//! Runs of a real folder, with made-up workers and a made-up clock, so that no program is started.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use battleship_competition::made_up::MadeUpWorkers;
use battleship_competition::{Competition, Progress, Results, Task, Work};
use battleship_running::WantedGuard;
use tempfile::TempDir;

use crate::{Run, RunEvent, RunOptions, Tournament};

pub(super) struct Simulation {
    dir: TempDir,
    pub(super) tournament: Tournament,
    pub(super) options: RunOptions,
    pub(super) workers: MadeUpWorkers,
    /// What the latest run has reported.
    pub(super) progress: Vec<Progress>,
    pub(super) warnings: Vec<String>,
}

impl Simulation {
    pub(super) fn new(hand_ins: &str, games_per_pair: u64) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let mut tournament = Tournament {
            games_per_pair,
            seed: Some(1),
            fleets: 60,
            ..Tournament::of_hand_ins(&dir.path().join("class"))
        };
        tournament.conditions.guard = WantedGuard::Nothing;
        let options = RunOptions {
            update: true,
            ..RunOptions::default()
        };
        let simulation = Self {
            dir,
            tournament,
            options,
            workers: MadeUpWorkers::new(4),
            progress: Vec::new(),
            warnings: Vec::new(),
        };
        simulation.hand_in(hand_ins);
        simulation
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// Each is a file's name, and after it any content, as in `ana:sleeps`. They replace those that were there.
    pub(super) fn hand_in(&self, hand_ins: &str) {
        let _ = fs::remove_dir_all(self.path("class"));
        fs::create_dir(self.path("class")).unwrap();
        for hand_in in hand_ins.split(' ') {
            let (name, content) = hand_in.split_once(':').unwrap_or((hand_in, hand_in));
            fs::create_dir(self.path(&format!("class/{name}"))).unwrap();
            fs::write(self.path(&format!("class/{name}/bot.py")), content).unwrap();
        }
    }

    pub(super) fn run(&mut self) {
        let mut run = Run::open(
            &self.tournament,
            None,
            Some(&self.path("out")),
            self.options.clone(),
        )
        .unwrap();
        self.workers.started.clear();
        self.workers.waits.clear();
        self.workers.second = 0;
        self.progress.clear();
        self.warnings.clear();
        let mut tell = |event| match event {
            RunEvent::Warning(line) => self.warnings.push(line.to_string()),
            RunEvent::Progress(progress) => self.progress.push(progress),
        };
        run.finish_with(&mut self.workers, &AtomicBool::new(false), &mut tell)
            .unwrap();
    }

    pub(super) fn results(&self) -> Results {
        Results::read(&self.path("out")).unwrap().unwrap()
    }

    pub(super) fn competition(&self) -> Competition {
        self.results().competition().clone()
    }

    /// The progress of the latest run, at each second in which a task ended.
    pub(super) fn progress_by_second(&self) -> impl Iterator<Item = (u64, &Progress)> {
        let mut seconds = self.workers.waits.clone();
        seconds.dedup();
        seconds.into_iter().zip(&self.progress)
    }

    /// Each game's number and teams, with `!` for one that is superseded.
    pub(super) fn games(&self) -> String {
        let results = self.results();
        let competition = results.competition();
        let mut games = Vec::new();
        let describe = |game: battleship_store::GameResult| {
            let mut names = [game.teams.first, game.teams.second]
                .map(|team| competition.records[team].name.as_str());
            names.sort_unstable();
            games.push(format!(
                "{}{}{}",
                game.id,
                names.concat(),
                if competition.league().purpose(&game).is_none() {
                    "!"
                } else {
                    ""
                }
            ));
        };
        results.visit_results(describe).unwrap();
        games.join(" ")
    }

    /// The teams of the latest run's tasks of one kind, with the second at which each began.
    pub(super) fn starts(&self, is_wanted: fn(Work) -> bool) -> Vec<(u64, Vec<String>)> {
        let competition = self.competition();
        let with_names = |(second, task): &(u64, Task)| {
            (
                *second,
                task.owners()
                    .map(|team| competition.records[team].name.clone())
                    .collect(),
            )
        };
        self.workers
            .started
            .iter()
            .filter(|(_, task)| is_wanted(task.work))
            .map(with_names)
            .collect()
    }
}
