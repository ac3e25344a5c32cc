//! The threads of a server.
//!
//! Waking a second thread costs a good part of a round trip, so a lone request is served on the thread that
//! heard of it. A burst goes to the thread in [`Daemon::run`], which keeps it fair and also sees to the timers.
//! The built-in bot thinks on a third, so that it holds up nobody.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use tracing::info;

use crate::{Config, Error, HouseTurn, Input, Service};

/// Events this close together were waiting in line.
const BACK_TO_BACK: Duration = Duration::from_micros(10);
/// So many of them in a row make a burst.
const BURST: u32 = 16;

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
    /// When the last event was done with, and how many came back to back.
    streak: Mutex<(Instant, u32)>,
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
            streak: Mutex::new((Instant::now(), 0)),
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
        let mut streak = lock(&self.streak);
        streak.1 = if streak.0.elapsed() < BACK_TO_BACK { streak.1.saturating_add(1) } else { 0 };
        let _ = self.inputs.send(input);
        // Never wait for the core: its holder may be waiting for this thread to add a watch.
        let is_settled = streak.1 < BURST
            && self.core.try_lock().is_ok_and(|mut core| core.as_mut().is_some_and(Core::quick_turn));
        if !is_settled {
            self.wake_runner();
        }
        streak.0 = Instant::now();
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
