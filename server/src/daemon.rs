//! The threads of a server.
//!
//! Waking a second thread costs a good part of a round trip, so requests are served on the thread that hears of
//! them. The thread in [`Daemon::run`] sees to the timers. The built-in bot thinks on a third, and holds up nobody.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use tracing::info;

use crate::{Config, Error, HouseTurn, Input, Service};

/// How long an event waits for the runner to let go. Not for ever, as the runner may be waiting for that very
/// thread to add a watch. Not zero either, or under load the runner would keep the work, at two wake-ups an event.
const PATIENCE: Duration = Duration::from_millis(2);

/// A server that is ready to run.
pub struct Daemon {
    shared: Arc<Shared>,
    core: Core,
    house_turns: Receiver<HouseTurn>,
}

/// Asks a daemon to stop, from any thread.
#[derive(Clone)]
pub struct Stopper(Arc<Shared>);

struct Shared {
    inputs: Sender<Input>,
    /// `None` unless it is running.
    core: Mutex<Option<Core>>,
    runner: OnceLock<Thread>,
    stopping: AtomicBool,
}

struct Core {
    service: Service,
    inputs: Receiver<Input>,
    house: Sender<HouseTurn>,
    runner_wakes_at: Instant,
}

impl Daemon {
    /// Opens the store and the mailboxes, and says so in the log.
    pub fn open(config: Config) -> Result<Self, Error> {
        let ((input_sender, inputs), (house, house_turns)) = (channel(), channel());
        let shared = Arc::new(Shared {
            inputs: input_sender,
            core: Mutex::new(None),
            runner: OnceLock::new(),
            stopping: AtomicBool::new(false),
        });
        let listening = shared.clone();
        let service = Service::open(config, move |input| listening.hear(input))?;
        Ok(Self {
            shared,
            core: Core { service, inputs, house, runner_wakes_at: Instant::now() },
            house_turns,
        })
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        Stopper(self.shared.clone())
    }

    /// Serves until it is stopped.
    pub fn run(self) {
        let Self { shared, core, house_turns } = self;
        shared.runner.get_or_init(thread::current);
        *lock(&shared.core) = Some(core);
        let thinking = shared.clone();
        thread::spawn(move || {
            house_turns.iter().for_each(|turn| thinking.hand_over(Input::HouseShot(turn.think())))
        });

        info!("Ready. Ctrl-C stops the server.");
        while !shared.stopping.load(Ordering::SeqCst) {
            let Some(wake_at) = lock(&shared.core).as_mut().map(Core::full_turn) else { break };
            thread::park_timeout(wake_at.saturating_duration_since(Instant::now()));
        }
        let core = lock(&shared.core).take();
        core.into_iter().for_each(|core| core.service.close());
        info!("Stopped.");
    }
}

impl Stopper {
    /// Lets the request in hand finish, and no more.
    pub fn stop(&self) {
        self.0.stopping.store(true, Ordering::SeqCst);
        self.0.wake_runner();
    }
}

impl Shared {
    fn hear(&self, input: Input) {
        let _ = self.inputs.send(input);
        let give_up_at = Instant::now() + PATIENCE;
        let is_settled = loop {
            match self.core.try_lock() {
                Ok(mut core) => break core.as_mut().is_some_and(Core::quick_turn),
                Err(_) if Instant::now() < give_up_at => thread::yield_now(),
                Err(_) => break false,
            }
        };
        if !is_settled {
            self.wake_runner();
        }
    }

    fn hand_over(&self, input: Input) {
        let _ = self.inputs.send(input);
        self.wake_runner();
    }

    fn wake_runner(&self) {
        self.runner.get().into_iter().for_each(Thread::unpark);
    }
}

impl Core {
    /// Says whether the runner can sleep on.
    fn quick_turn(&mut self) -> bool {
        self.read_inputs();
        self.serve();
        self.service.next_wake() >= self.runner_wakes_at
    }

    fn full_turn(&mut self) -> Instant {
        self.read_inputs();
        self.service.upkeep();
        self.serve();
        self.runner_wakes_at = self.service.next_wake();
        self.runner_wakes_at
    }

    /// Only those that are there now, or a flood would never let it finish.
    fn read_inputs(&mut self) {
        let inputs: Vec<Input> = self.inputs.try_iter().collect();
        inputs.into_iter().for_each(|input| self.service.input(input));
    }

    fn serve(&mut self) {
        self.service.serve();
        self.service.house_turns().into_iter().for_each(|turn| drop(self.house.send(turn)));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
