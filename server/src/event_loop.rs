//! The server's one loop. One thread owns the service, and other threads only wake it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use battleship_lang::tr;
use battleship_mailbox::{Waker, Watcher, fastest_watcher, portable_watcher};
use tracing::info;

use crate::bot_thread::BotThread;
use crate::recall_thread::RecallThread;
use crate::{Config, Effects, Error, Persistence, Service};

/// A service, and what it waits on. `serve` runs it, and a tournament turns it through a [`SingleGame`](crate::SingleGame).
pub struct Server {
    pub(crate) service: Service,
    watcher: Box<dyn Watcher>,
    bot_thread: BotThread,
    /// `None` without a store.
    recalls: Option<RecallThread>,
    is_stopping: Arc<AtomicBool>,
}

impl Server {
    /// Opens the store and the mailboxes, and says so in the log.
    pub fn open(config: Config) -> Result<Self, Error> {
        let mut watcher = if config.poll {
            portable_watcher()
        } else {
            fastest_watcher()
        };
        let recalls = match &config.persistence {
            Persistence::Stored { state, .. } => Some(RecallThread::new(state.clone())),
            Persistence::Nothing => None,
        };
        let service = Service::open(config, &mut *watcher, Instant::now())?;
        Ok(Self {
            service,
            bot_thread: BotThread::new(watcher.waker()),
            recalls,
            watcher,
            is_stopping: Arc::default(),
        })
    }

    /// Serves until it is stopped, or until its store is taken away.
    pub fn run(mut self) -> Result<(), Error> {
        info!("{}", tr!(self.service.log_lang, "log-ready"));
        let outcome = self.serve_until_stopped();
        self.service.tidy_up(Instant::now());
        info!("{}", tr!(self.service.log_lang, "log-stopped"));
        outcome
    }

    fn serve_until_stopped(&mut self) -> Result<(), Error> {
        while !self.is_stopping.load(Ordering::SeqCst) {
            self.turn(Duration::MAX)?;
        }
        self.service.commit_last(Instant::now())
    }

    /// One pass of the loop, which waits no more than `longest`. Returns what it committed.
    pub(crate) fn turn(&mut self, longest: Duration) -> Result<Effects, Error> {
        let until_next_timer = self
            .service
            .next_timer()
            .saturating_duration_since(Instant::now());
        let events = self.watcher.wait(until_next_timer.min(longest));

        self.service.take_whole_requests(&events, Instant::now());
        self.service.play_requests(Instant::now());
        for choice in self.bot_thread.finished_moves() {
            self.service.play_bot_move(choice, Instant::now());
        }
        let mut effects = self.service.commit_and_publish(Instant::now())?;

        for turn in effects.bot_turns.drain(..) {
            self.bot_thread.think_about(turn);
        }
        if let Some(thread) = &self.recalls {
            effects
                .recalls
                .drain(..)
                .for_each(|recall| thread.begin(recall));
        }
        self.service
            .run_due_timers(&mut *self.watcher, Instant::now())?;
        Ok(effects)
    }

    /// Ends the wait in [`turn`](Self::turn), from any thread.
    pub(crate) fn waker(&self) -> Waker {
        self.watcher.waker()
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        Stopper {
            is_stopping: self.is_stopping.clone(),
            wake: self.waker(),
        }
    }
}

/// Asks a server to stop, from any thread.
#[derive(Clone)]
pub struct Stopper {
    is_stopping: Arc<AtomicBool>,
    wake: Waker,
}

impl Stopper {
    /// Lets the requests in hand finish, and no more.
    pub fn stop(&self) {
        self.is_stopping.store(true, Ordering::SeqCst);
        (self.wake)();
    }
}
