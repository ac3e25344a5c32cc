//! A class on the test's own thread.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use battleship_competition::made_up::{MadeUpWorkers, source_of};
use battleship_competition::{Error, Results};
use battleship_engine::Rules;
use battleship_lang::{Explain, Lang};
use battleship_ranking::Standings;
use battleship_reports::Pages;
use battleship_running::WantedGuard;
use battleship_settings::CLASS_FILE;
use battleship_store::{Entry, StoreError, StoreReader, StudentId, TeamId};
use battleship_tournament::{Assessment, ClassEntries, Run, RunOptions, TeamReport, Tournament};
use tempfile::TempDir;

use crate::marking::{self, MarkingRequest};
use crate::terminal_marking::entries_in;
use crate::uploads::{Timing, Upload, receive};
use crate::{Ask, Class, MilestoneId, ParseSettings, Refusal, Visitor, create_class, marks};

/// 2027-01-15 at 12:00 in Lima, on the day of the deadline.
pub(super) const NOON: u64 = 1_800_032_400;
pub(super) const DAY: u64 = 86_400;
pub(super) const ROSTER_FILE: &str = "list.csv";
/// The milestone of a class that names none.
pub(super) const ONLY: MilestoneId = MilestoneId(0);

struct NoPages;

impl Pages for NoPages {
    fn report(&self, _: Lang, _: &Standings, _: &StoreReader) -> Result<String, StoreError> {
        Ok(String::new())
    }

    fn team_page(&self, _: Lang, report: &TeamReport) -> String {
        report.team.facts.name.clone()
    }
}

pub(super) struct TestClass {
    /// `None` while it is closed.
    class: RefCell<Option<Class>>,
    pub(super) workers: MadeUpWorkers,
    pub(super) now: u64,
    dir: PathBuf,
    scratch: TempDir,
}

/// In memory where the system has that, as every step is flushed.
pub(super) fn scratch() -> TempDir {
    tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .unwrap()
}

/// The first twentieth, unless all are asked for, as they are in `.ci/run`.
pub(super) fn seeds(all: u64) -> std::ops::Range<u64> {
    if std::env::var_os("BATTLESHIP_ALL_SEEDS").is_some() {
        0..all
    } else {
        0..all / 20
    }
}

impl Ask for TestClass {
    fn dir(&self) -> &Path {
        &self.dir
    }

    fn ask<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Class) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.with(command)
    }
}

impl TestClass {
    pub(super) fn new(roster: &str) -> Self {
        let scratch = scratch();
        let file = scratch.path().join(ROSTER_FILE);
        fs::write(&file, roster).unwrap();
        create_class(&scratch.path().join("curso"), Lang::ENGLISH, Some(&file)).unwrap();
        let mut class = Self::closed(scratch);
        class.restart_with("");
        class
    }

    /// Of the folder `curso` in the `scratch` folder.
    pub(super) fn closed(scratch: TempDir) -> Self {
        Self {
            class: RefCell::new(None),
            workers: MadeUpWorkers::new(2),
            now: NOON,
            dir: scratch.path().join("curso"),
            scratch,
        }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub(super) fn parser(&self) -> ParseSettings {
        let file = self.dir.join(CLASS_FILE);
        Arc::new(move |text| {
            let rules = |name: &str, folder: &Path| {
                Ok(Rules::preset(name).unwrap_or_else(|| {
                    Rules::from_toml(&fs::read_to_string(folder.join(name)).unwrap()).unwrap()
                }))
            };
            let mut settings = Tournament::parse(&file, text, &[], &rules)?;
            settings.conditions.guard = WantedGuard::Nothing;
            Ok(settings)
        })
    }

    pub(super) fn settings(&self) -> Tournament {
        self.parser()(&fs::read_to_string(self.dir.join(CLASS_FILE)).unwrap()).unwrap()
    }

    /// On the disk, while the class is open. The roster stays.
    pub(super) fn edit_settings(&mut self, text: &str) {
        fs::write(
            self.dir.join(CLASS_FILE),
            format!("roster = '{ROSTER_FILE}'\ngames = 1\nfleets = 5\n{text}"),
        )
        .unwrap();
        self.with(|class| (0..2).for_each(|_| class.watch_settings()));
        self.take_in_waiting_settings();
    }

    /// As the class's owner does, though what was running is lost.
    pub(super) fn take_in_waiting_settings(&mut self) {
        if self.with(|class| class.has_waiting_settings()) {
            self.workers = MadeUpWorkers::new(2);
            self.with(Class::take_in_waiting_settings);
        }
    }

    pub(super) fn restart_with(&mut self, more_settings: &str) {
        let usual = format!(
            "deadline = '2027-01-15 America/Lima'\nroster = '{ROSTER_FILE}'\nsubmissions_per_day = 3\ngames = 1\nfleets = 5\n"
        );
        fs::write(
            self.dir.join(CLASS_FILE),
            usual + more_settings + "\n[marks]\nplays = 20",
        )
        .unwrap();
        self.restart();
    }

    /// Whatever was running is lost, as in a kill.
    pub(super) fn close(&mut self) {
        self.class.take();
    }

    pub(super) fn restart(&mut self) {
        self.close();
        self.workers = MadeUpWorkers::new(2);
        *self.class.get_mut() = Some(
            Class::open(&self.dir, self.parser(), "", self.now)
                .unwrap()
                .0,
        );
    }

    pub(super) fn edit_roster(&mut self, roster: &str) {
        fs::write(self.settings().roster.unwrap(), roster).unwrap();
        self.restart();
    }

    pub(super) fn with<T>(&self, command: impl FnOnce(&mut Class) -> T) -> T {
        let mut class = self.class.borrow_mut();
        let class = class.as_mut().unwrap();
        class.now = self.now;
        command(class)
    }

    /// Returns whether there was something to do. If not, the clock jumps to when there will be.
    pub(super) fn turn(&mut self) -> bool {
        let class = self.class.get_mut().as_mut().unwrap();
        let had_work = class
            .turn(&mut self.workers, &AtomicBool::new(false))
            .is_some();
        self.workers.second += u64::from(!had_work) * 10;
        had_work
    }

    /// Turns the loop until no version waits for its verdict, and no team's choice for a measure.
    pub(super) fn judge(&mut self) {
        for _ in 0..10_000 {
            if self.with(|class| {
                let register = &class.register;
                register.queue().is_empty()
                    && register
                        .milestones()
                        .all(|(id, _)| register.undecided(id).next().is_none())
            }) {
                return;
            }
            self.turn();
        }
        panic!("a verdict never comes");
    }

    /// The one whose name, address or number has this `word`.
    #[track_caller]
    pub(super) fn student(&self, word: &str) -> StudentId {
        let found = self.with(|class| {
            Vec::from_iter(
                class
                    .register
                    .people
                    .students()
                    .iter()
                    .filter(|student| student.described().contains(word))
                    .map(|student| student.id),
            )
        });
        assert_eq!(found.len(), 1, "{word}");
        found[0]
    }

    #[track_caller]
    pub(super) fn team_of(&self, word: &str) -> TeamId {
        let student = self.student(word);
        self.with(|class| class.register.people[student].team())
            .unwrap()
    }

    pub(super) fn upload(&self, word: &str, code: &str) -> Result<usize, String> {
        self.upload_as(
            Visitor::Student(self.student(word)),
            self.team_of(word),
            code,
        )
    }

    pub(super) fn upload_as(&self, by: Visitor, team: TeamId, code: &str) -> Result<usize, String> {
        self.upload_with(by, team, code, Timing::ForTheNextMilestone)
    }

    pub(super) fn upload_with(
        &self,
        by: Visitor,
        team: TeamId,
        code: &str,
        timing: Timing,
    ) -> Result<usize, String> {
        let path = self.path("bot.py");
        fs::write(&path, code).unwrap();
        let upload = Upload {
            path: &path,
            name: "bot.py",
            entry: None,
            arrived: self.now,
            timing,
        };
        receive(self, by, team, &upload).map_err(|refusal| refusal.explain(Lang::ENGLISH))
    }

    pub(super) fn entries_for_a_terminal(&self) -> Result<ClassEntries, Error> {
        entries_in(&self.dir, &self.settings(), 0)
    }

    pub(super) fn ask_for_marks(&self, id: MilestoneId, is_afresh: bool, again: Option<TeamId>) {
        let wish = MarkingRequest {
            lang: Lang::ENGLISH,
            is_afresh,
            again,
            markings_seen: None,
        };
        self.with(|class| marking::begin(class, Visitor::Teacher, id, &wish))
            .unwrap();
    }

    /// Plays every marking that has been asked for, as the class's owner would.
    pub(super) fn play_markings(&mut self) {
        self.judge();
        while let Some(job) = self.with(Class::next_marking) {
            let id = job.milestone;
            let finish = |run: &mut Run, tell: &mut dyn FnMut(_)| {
                run.finish_with(&mut MadeUpWorkers::new(50), &AtomicBool::new(false), tell)
            };
            let basis = job.play(&NoPages, drop, finish).unwrap();
            self.with(|class| class.end_marking(id, Ok(basis)));
        }
    }

    /// Marks its only milestone as the teacher's page would, and returns each student's row: who they are, and the code that they are
    /// marked on. That is `None` for a blank mark, and empty for no work.
    pub(super) fn mark(&mut self, is_afresh: bool) -> Vec<(String, Option<String>)> {
        self.ask_for_marks(ONLY, is_afresh, None);
        self.play_markings();
        let folder = self
            .with(|class| marks::markings(class, ONLY))
            .pop()
            .unwrap()
            .folder;
        self.rows_in(&Results::read(&folder).unwrap().unwrap())
    }

    /// With how many games it has played.
    pub(super) fn mark_these(
        &self,
        entries: ClassEntries,
        folder: &str,
    ) -> (Vec<(String, Option<String>)>, u64) {
        let settings = self.settings();
        let mut run = Run::open(
            &settings,
            Some(entries),
            Some(&self.dir.join(folder)),
            RunOptions {
                update: true,
                ..RunOptions::default()
            },
        )
        .unwrap();
        run.finish_with(
            &mut MadeUpWorkers::new(50),
            &AtomicBool::new(false),
            &mut |_| (),
        )
        .unwrap();
        (self.rows_in(run.folder().results()), run.games_played())
    }

    fn rows_in(&self, results: &Results) -> Vec<(String, Option<String>)> {
        let scheme = self.settings().marks.unwrap();
        let assessment = Assessment::of(results).unwrap();
        let code_of = |team: usize| match results.competition().records
            [assessment.teams[team].facts.id]
            .entry
        {
            Entry::Submission(submission) => source_of(results, submission),
            other => panic!("{other:?}"),
        };
        let row = |student: &battleship_tournament::AssessedStudent| {
            let mark = assessment.mark_of(student, &scheme).ok();
            (
                student.address.clone().unwrap_or(student.name.clone()),
                mark.map(|_| student.work.map(code_of).unwrap_or_default()),
            )
        };
        assessment.students.iter().map(row).collect()
    }
}
