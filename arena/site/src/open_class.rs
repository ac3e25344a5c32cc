//! The thread that owns a class, and the way to it from any other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

use battleship_building::toolchain_fingerprint;
use battleship_competition::{Error, Jobs, Workers, with_workers};
use battleship_games::{Capacity, MachineFault, unix_time};
use battleship_lang::{Explain, Text, text};
use battleship_reports::Pages;
use battleship_running::sandbox_obstacle;
use battleship_tournament::{Tournament, sandbox_remedy};

use crate::class::{Ask, Class};
use crate::live_games::{LiveGames, LiveServer};
use crate::marking::Job;
use crate::marks_records::Basis;
use crate::refusal::Refusal;
use crate::settings::ParseSettings;

/// A signal does not wake the thread, nor does a change to `class.toml`, so it looks this often.
const LONGEST_NAP: Duration = Duration::from_millis(500);

type Command = Box<dyn FnOnce(&mut Class) + Send>;
type Tell = Arc<dyn Fn(News) + Send + Sync>;
/// Draws a marking's pages.
type Painter = &'static (dyn Pages + Sync);

/// What the terminal that runs the site should hear of.
pub enum News {
    Line(Text),
    /// A marking has written its files.
    Marked,
}

pub struct OpenClass {
    dir: PathBuf,
    in_force: Arc<Mutex<InForce>>,
    postbox: Postbox,
}

/// What follows the settings, and is needed without waiting for the class's own thread.
struct InForce {
    settings: Arc<Tournament>,
    /// `None` if their server could not start. The teacher is told why.
    live_games: Option<Arc<LiveGames>>,
}

#[derive(Clone)]
struct Postbox {
    commands: Sender<Command>,
    owner: Thread,
}

/// The class's own thread has this.
struct ClassThread {
    class: Class,
    commands: Receiver<Command>,
    /// The threads that it starts send their commands through this.
    sender: Sender<Command>,
    in_force: Arc<Mutex<InForce>>,
    painter: Option<Painter>,
    stop: Arc<AtomicBool>,
    tell: Tell,
}

/// What runs programs under one set of rules and limits.
struct Crew {
    jobs: Jobs,
    capacity: Capacity,
    live: Option<LiveServer>,
}

impl OpenClass {
    /// A panic on a thread of this name ends only its own request or its own marking.
    pub const THREAD: &str = "class-site";

    /// Fails unless hand-ins can be played in the sandbox. With no `painter`, it begins no marking. The thread ends once `stop` is
    /// set and all that was running has ended.
    pub fn start(
        dir: &Path,
        parse: ParseSettings,
        painter: Option<Painter>,
        stop: Arc<AtomicBool>,
        tell: Tell,
    ) -> Result<(Arc<Self>, JoinHandle<()>), Error> {
        if let Some(obstacle) = sandbox_obstacle() {
            return Err(text!("class-needs-sandbox", remedy = sandbox_remedy(&obstacle)).into());
        }
        let (class, notes) = Class::open(dir, parse, &toolchain_fingerprint(), unix_time())?;
        notes.into_iter().for_each(|note| tell(News::Line(note)));
        let dir = class.dir().to_owned();
        let in_force = Arc::new(Mutex::new(InForce {
            settings: class.settings.clone(),
            live_games: None,
        }));
        let (sender, commands) = channel::<Command>();
        let mut owner = ClassThread {
            class,
            commands,
            sender: sender.clone(),
            in_force: in_force.clone(),
            painter,
            stop,
            tell,
        };
        let crew = owner.new_crew();
        let thread = thread::Builder::new()
            .name(Self::THREAD.into())
            .spawn(move || owner.run(crew))
            .map_err(MachineFault::at(&dir))?;
        let postbox = Postbox {
            commands: sender,
            owner: thread.thread().clone(),
        };
        Ok((
            Arc::new(Self {
                dir,
                in_force,
                postbox,
            }),
            thread,
        ))
    }

    pub fn settings(&self) -> Arc<Tournament> {
        locked(&self.in_force).settings.clone()
    }

    /// A change of rules or limits gives the class another.
    pub fn live_games(&self) -> Option<Arc<LiveGames>> {
        locked(&self.in_force).live_games.clone()
    }

    /// Like [`ask`](Ask::ask), but it does not wait.
    pub fn send(&self, command: impl FnOnce(&mut Class) + Send + 'static) {
        self.postbox.send(command);
    }
}

fn locked(in_force: &Mutex<InForce>) -> MutexGuard<'_, InForce> {
    in_force.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Postbox {
    fn send(&self, command: impl FnOnce(&mut Class) + Send + 'static) {
        // Once the site is closing, whoever waits for an answer is told by its channel.
        let _ = self.commands.send(Box::new(command));
        self.owner.unpark();
    }
}

impl Ask for OpenClass {
    fn dir(&self) -> &Path {
        &self.dir
    }

    fn ask<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Class) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = channel();
        self.send(move |class| _ = answer.send(command(class)));
        answered
            .recv()
            .unwrap_or_else(|_| Err(Refusal::Machine(text!("site-request-failed"))))
    }
}

impl ClassThread {
    fn run(mut self, mut crew: Crew) {
        loop {
            let Crew {
                jobs,
                capacity,
                mut live,
            } = crew;
            with_workers(jobs, capacity, |workers| self.serve(&mut live, workers));
            drop(live);
            if self.is_closing() {
                return;
            }
            self.class.take_in_waiting_settings();
            crew = self.new_crew();
        }
    }

    fn is_closing(&self) -> bool {
        self.stop.load(SeqCst) && !self.class.marker.is_running()
    }

    fn new_crew(&mut self) -> Crew {
        let (sender, tell) = (self.sender.clone(), self.tell.clone());
        let note_fault = move |fault: Text| {
            tell(News::Line(fault.clone()));
            let _ = sender.send(Box::new(|class| _ = class.note_fault(fault)));
        };
        let settings = self.class.settings.clone();
        let mut conditions = settings.conditions.clone();
        conditions.secrets.push(self.class.dir().into());
        let mut capacity = Capacity::for_games(&conditions, 2);
        let mut jobs = Jobs::new(conditions.clone(), settings.readable.clone());
        let commands = self.class.settings_file.commands.clone();
        if !commands.is_empty() {
            jobs.prepare(commands)
                .unwrap_or_else(|fault| vec![fault.to_text()])
                .into_iter()
                .for_each(&note_fault);
        }
        // Handing in must go on without it.
        let live = LiveServer::start(
            &self.class,
            conditions,
            capacity.set_aside_a_quarter(),
            Box::new(note_fault.clone()),
        )
        .inspect_err(|error| note_fault(text!("class-has-no-live-games", cause = error.to_text())))
        .ok();
        *locked(&self.in_force) = InForce {
            settings,
            live_games: live.as_ref().map(|live| live.games.clone().into()),
        };
        Crew {
            jobs,
            capacity,
            live,
        }
    }

    /// Returns once nothing is running, and the site is closing or needs a new crew.
    fn serve(&mut self, live: &mut Option<LiveServer>, workers: &mut dyn Workers) {
        let mut last_look = Instant::now();
        // It stays set even if the new settings are withdrawn, as the driver has begun to abandon its tasks.
        let winding_up = AtomicBool::new(false);
        loop {
            // Only those that are there now, so that a flood cannot keep the driver from its turn.
            for command in Vec::from_iter(self.commands.try_iter()) {
                self.class.now = unix_time();
                // A command that panics has changed nothing, as its edits are worked out before any is stored.
                let _ = catch_unwind(AssertUnwindSafe(|| command(&mut self.class)));
                self.show_settings();
            }
            self.class.now = unix_time();
            if last_look.elapsed() >= LONGEST_NAP {
                last_look = Instant::now();
                self.class.watch_settings();
                self.show_settings();
            }
            winding_up.fetch_or(self.class.has_waiting_settings(), SeqCst);
            let is_winding_up = winding_up.load(SeqCst);
            let faults = self.class.turn(
                workers,
                if is_winding_up {
                    &winding_up
                } else {
                    &self.stop
                },
            );
            if let Some(live) = live {
                live.follow(&self.class);
            }
            self.begin_a_marking();
            match faults {
                Some(faults) => faults
                    .into_iter()
                    .for_each(|fault| (self.tell)(News::Line(fault))),
                None if is_winding_up || self.is_closing() => return,
                None => {
                    let next_task = self.class.driver.time_to_next_task(workers.now());
                    thread::park_timeout(
                        next_task.map_or(LONGEST_NAP, |time| time.min(LONGEST_NAP)),
                    );
                }
            }
        }
    }

    fn show_settings(&mut self) {
        locked(&self.in_force).settings = self.class.settings.clone();
        self.class
            .settings_file
            .news
            .drain(..)
            .for_each(|line| (self.tell)(News::Line(line)));
    }

    fn begin_a_marking(&mut self) {
        let Some(painter) = self.painter.filter(|_| !self.stop.load(SeqCst)) else {
            return;
        };
        let Some(job) = self.class.next_marking() else {
            return;
        };
        let id = job.milestone;
        let postbox = Postbox {
            commands: self.sender.clone(),
            owner: thread::current(),
        };
        let (stop, tell) = (self.stop.clone(), self.tell.clone());
        let mark = move || {
            let played = catch_unwind(AssertUnwindSafe(|| play(job, painter, &postbox, &stop)));
            let played = played.unwrap_or_else(|_| Err(text!("site-request-failed")));
            postbox.send(move |class| {
                class.end_marking(id, played);
                tell(News::Marked);
            });
        };
        if let Err(error) = thread::Builder::new()
            .name(OpenClass::THREAD.into())
            .spawn(mark)
        {
            self.class
                .end_marking(id, Err(MachineFault::at(self.class.dir())(error).to_text()));
        }
    }
}

fn play(job: Job, painter: Painter, postbox: &Postbox, stop: &AtomicBool) -> Result<Basis, Text> {
    let show = |progress| postbox.send(|class| class.note_progress(progress));
    let played = job.play(painter, show, |run, tell| {
        run.finish(stop, tell)?;
        if stop.load(SeqCst) {
            Err(text!("interrupted").into())
        } else {
            Ok(())
        }
    });
    played.map_err(|error| match error {
        // Its own words end in a flag.
        Error::Machine(MachineFault::NoLongerBuilds { team, cause }) => {
            text!("marking-no-longer-builds", team, cause)
        }
        other => other.to_text(),
    })
}
