//! The server's one loop. One thread owns the service, and other threads only wake it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use battleship_lang::tr;
use battleship_mailbox::{Waker, Watcher, fastest_watcher, portable_watcher};
use tracing::info;

use crate::bot_thread::BotThread;
use crate::handle::{Command, Handle};
use crate::recall_thread::RecallThread;
use crate::stand_in_lines::{StandInHost, StandInLines, nobody_runs_them};
use crate::{Config, Effects, Error, Persistence, Service};

/// A service, and what it waits on. `serve` runs it, and a tournament turns it through a [`SingleGame`](crate::SingleGame).
pub struct Server {
    pub(crate) service: Service,
    watcher: Box<dyn Watcher>,
    bot_thread: BotThread,
    /// `None` without a store.
    recalls: Option<RecallThread>,
    stand_ins: StandInLines,
    handle: Handle,
    commands: Receiver<Command>,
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
        let (sender, commands) = channel();
        let handle = Handle {
            commands: sender,
            wake: watcher.waker(),
        };
        let nobody = nobody_runs_them(service.referee().settings().rules.clone());
        Ok(Self {
            service,
            stand_ins: StandInLines::new(nobody, handle.clone()),
            handle,
            commands,
            bot_thread: BotThread::new(watcher.waker()),
            recalls,
            watcher,
            is_stopping: Arc::default(),
        })
    }

    /// Games that were left unfinished under other rules are given up.
    pub fn open_under_any_rules(mut config: Config) -> Result<Self, Error> {
        match (Self::open(config.clone()), &mut config.persistence) {
            (Err(Error::OtherSetup { .. }), Persistence::Stored { fresh, .. }) => {
                *fresh = true;
                Self::open(config)
            }
            (opened, _) => opened,
        }
    }

    /// The `host` runs the programs that [`Handle::set_stand_ins`] names.
    pub fn with_stand_ins(mut self, host: StandInHost) -> Self {
        self.stand_ins = StandInLines::new(host, self.handle());
        self
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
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
        // Only those that are there now, so that a flood cannot put off the commit.
        for command in Vec::from_iter(self.commands.try_iter()) {
            self.service.obey(command, Instant::now());
        }
        self.service.play_requests(Instant::now());
        for choice in self.bot_thread.finished_moves() {
            self.service.play_bot_move(choice, Instant::now());
        }
        let mut effects = self.service.commit_and_publish(Instant::now())?;

        for turn in effects.bot_turns.drain(..) {
            self.bot_thread.think_about(turn);
        }
        self.stand_ins.follow(&mut effects, self.service.referee());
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
