//! The thread that owns a class, and the way to it from any other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle, Thread};
use std::time::Duration;

use battleship_competition::{Error, Jobs, Workers, with_workers};
use battleship_games::{Capacity, MachineFault, unix_time};
use battleship_lang::{Explain, Text, text};
use battleship_running::sandbox_obstacle;
use battleship_tournament::{Tournament, sandbox_remedy};

use crate::class::{Ask, Class, MarkingStatus};
use crate::live_games::{LiveGames, LiveServer};
use crate::refusal::Refusal;

/// A signal does not wake the thread, so it looks this often.
const LONGEST_NAP: Duration = Duration::from_millis(500);

type Command = Box<dyn FnOnce(&mut Class) + Send>;
type Tell = Arc<dyn Fn(News) + Send + Sync>;
type ReadSettings = Box<dyn Fn() -> Result<Tournament, Text> + Send + Sync>;

/// What the terminal that runs the site should hear of.
pub enum News {
    Line(Text),
    /// A marking has written its files.
    Marked,
}

pub struct OpenClass {
    dir: PathBuf,
    /// As they were when it opened.
    settings: Tournament,
    pub(crate) read_settings: ReadSettings,
    pub(crate) tell: Tell,
    pub(crate) stop: Arc<AtomicBool>,
    /// `None` if their server could not start. The teacher is told why.
    live_games: Option<LiveGames>,
    commands: Sender<Command>,
    owner: Thread,
}

impl OpenClass {
    /// A panic on a thread of this name ends only its own request or its own marking.
    pub const THREAD: &str = "class-site";

    /// Fails unless hand-ins can be played in the sandbox. The thread ends once `stop` is set and all that was running has ended.
    pub fn start(
        dir: &Path,
        read_settings: ReadSettings,
        stop: Arc<AtomicBool>,
        tell: Tell,
    ) -> Result<(Arc<Self>, JoinHandle<()>), Error> {
        let settings = read_settings()?;
        if let Some(obstacle) = sandbox_obstacle() {
            return Err(text!("class-needs-sandbox", remedy = sandbox_remedy(&obstacle)).into());
        }
        let mut conditions = settings.conditions.clone();
        conditions
            .secrets
            .push(dunce::canonicalize(dir).map_err(MachineFault::at(dir))?);
        let mut capacity = Capacity::for_games(&conditions, 2);
        let jobs = Jobs::new(conditions.clone(), settings.readable.clone());
        let (mut class, notes) = Class::open(dir, settings.clone(), &jobs.toolchain, unix_time())?;
        notes.into_iter().for_each(|note| tell(News::Line(note)));
        let dir = class.dir().to_owned();
        let (commands, received) = channel::<Command>();
        let (faults, teller) = (commands.clone(), tell.clone());
        let note_fault = move |fault: Text| {
            teller(News::Line(fault.clone()));
            let _ = faults.send(Box::new(|class| _ = class.note_fault(fault)));
        };
        // Handing in must go on without it.
        let mut live = LiveServer::start(
            &class,
            conditions,
            capacity.set_aside_a_quarter(),
            Box::new(note_fault.clone()),
        )
        .inspect_err(|error| note_fault(text!("class-has-no-live-games", cause = error.to_text())))
        .ok();
        let live_games = live.as_ref().map(|live| live.games.clone());
        let (own_stop, own_tell) = (stop.clone(), tell.clone());
        let own = move || {
            with_workers(jobs, capacity, |workers| {
                serve(
                    &mut class, &mut live, workers, &received, &own_stop, &*own_tell,
                )
            })
        };
        let thread = thread::Builder::new()
            .name(Self::THREAD.into())
            .spawn(own)
            .map_err(MachineFault::at(&dir))?;
        let owner = thread.thread().clone();
        Ok((
            Arc::new(Self {
                dir,
                settings,
                read_settings,
                tell,
                stop,
                live_games,
                commands,
                owner,
            }),
            thread,
        ))
    }

    pub fn settings(&self) -> &Tournament {
        &self.settings
    }

    pub fn live_games(&self) -> Option<&LiveGames> {
        self.live_games.as_ref()
    }

    /// Like [`ask`](Ask::ask), but it does not wait.
    pub fn send(&self, command: impl FnOnce(&mut Class) + Send + 'static) {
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

fn serve(
    class: &mut Class,
    live: &mut Option<LiveServer>,
    workers: &mut dyn Workers,
    commands: &Receiver<Command>,
    stop: &AtomicBool,
    tell: &dyn Fn(News),
) {
    loop {
        // Only those that are there now, so that a flood cannot keep the driver from its turn.
        for command in Vec::from_iter(commands.try_iter()) {
            class.now = unix_time();
            // A command that panics has changed nothing, as its edits are worked out before any is stored.
            let _ = catch_unwind(AssertUnwindSafe(|| command(class)));
        }
        class.now = unix_time();
        let faults = class.turn(workers, stop);
        if let Some(live) = live {
            live.follow(class);
        }
        match faults {
            Some(faults) => faults.into_iter().for_each(|fault| tell(News::Line(fault))),
            None if stop.load(SeqCst) && !matches!(class.marking, MarkingStatus::Running(_)) => {
                return;
            }
            None => thread::park_timeout(
                class
                    .driver
                    .time_to_next_task(workers.now())
                    .map_or(LONGEST_NAP, |time| time.min(LONGEST_NAP)),
            ),
        }
    }
}
