//! What runs in a supervisor's own process.

use std::io::{self, stdin, stdout};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use battleship_findings::Crash;

use super::core_waits::CoreWaits;
use super::limits::{MAX_THREADS, cores, max_processes};
use super::messages::{ExitReport, Instruction, Update, send};
use crate::End;
use crate::keyboard;
use crate::launch_spec::{LaunchSpec, launch_plainly};
use crate::sandbox::launch_confined;
use crate::system::{RunningProgram, TreeEvent};

/// A program can fill its volume in a few hundredths of a second, and empty it again by crashing.
const QUICK_LOOK_EVERY: Duration = Duration::from_millis(10);
const CENSUS_EVERY: Duration = Duration::from_millis(50);
/// Figures that are read while a program forks can count its memory twice, so an excess is checked again this soon.
const RECOUNT_AFTER: Duration = Duration::from_millis(5);

enum Event {
    Instruction(Instruction),
    Tree(TreeEvent),
    End(End),
}

/// Starts a program, and reports its end. `on_signal` is given what to call on SIGTERM.
pub(crate) fn supervise(
    spec: &LaunchSpec,
    on_signal: impl FnOnce(Box<dyn Fn() + Send>),
) -> io::Result<()> {
    keyboard::prepare();
    let launched = match &spec.confinement {
        Some(confinement) => launch_confined(spec, confinement),
        None => launch_plainly(spec),
    };
    let mut tree = match launched {
        Ok(launched) => launched,
        Err(end) => return send(stdout(), &Update::Ended(ExitReport::silent(end))),
    };
    let (sender, events) = channel();
    let for_tree = sender.clone();
    let for_signals = sender.clone();
    tree.follow(Box::new(move |event| tell(&for_tree, Event::Tree(event))));
    on_signal(Box::new(move || {
        tell(&for_signals, Event::End(End::Failed(Crash::FromOutside)))
    }));
    thread::spawn(move || read_instructions(&sender));

    let mut watch = Watch::new(tree, spec.memory_mb << 20);
    // A runner that no longer listens has gone, and the program must go too.
    let end = watch.until_the_end(&events).unwrap_or(End::Stopped);
    watch.kill_all(&events);
    let refusal = watch.tree.refusal(&end);
    send(
        stdout(),
        &Update::Ended(ExitReport {
            refusal,
            has_read_input: keyboard::was_read(),
            ..ExitReport::silent(end)
        }),
    )
}

fn tell(events: &Sender<Event>, event: Event) {
    // Nobody listens any more once the program has ended.
    let _ = events.send(event);
}

fn read_instructions(events: &Sender<Event>) {
    for instruction in stdin()
        .lines()
        .map_while(|line| serde_json::from_str(&line.ok()?).ok())
    {
        tell(events, Event::Instruction(instruction));
    }
    tell(events, Event::End(End::Stopped));
}

struct Watch {
    tree: Box<dyn RunningProgram>,
    memory_limit: u64,
    process_limit: usize,
    waits: CoreWaits,
    last_census: Instant,
    last_quick_look: Instant,
    was_over_memory: bool,
    is_paused: bool,
    have_all_ended: bool,
}

impl Watch {
    fn new(tree: Box<dyn RunningProgram>, memory_limit: u64) -> Self {
        Self {
            tree,
            memory_limit,
            process_limit: max_processes(),
            waits: CoreWaits::new(cores() as u32),
            last_census: Instant::now(),
            last_quick_look: Instant::now(),
            was_over_memory: false,
            is_paused: false,
            have_all_ended: false,
        }
    }

    fn until_the_end(&mut self, events: &Receiver<Event>) -> io::Result<End> {
        send(stdout(), &Update::Running)?;
        loop {
            let next_census = self.last_census
                + if self.was_over_memory {
                    RECOUNT_AFTER
                } else {
                    CENSUS_EVERY
                };
            let mut must_answer = false;
            let mut longest = next_census.saturating_duration_since(Instant::now());
            if self.tree.has_quick_limits() && !self.is_paused {
                longest =
                    longest.min(QUICK_LOOK_EVERY.saturating_sub(self.last_quick_look.elapsed()));
            }
            match events.recv_timeout(longest) {
                Ok(Event::End(end)) => return Ok(end),
                Ok(Event::Tree(TreeEvent::FirstEnded(status))) if !status.success() => {
                    // A limit that made it fail says more than its exit code.
                    let limit = self.tree.broken_limit().or(self.take_census()?);
                    return Ok(limit.unwrap_or(End::Failed(status.into())));
                }
                // A script may start the real program in the background, and leave.
                Ok(Event::Tree(TreeEvent::FirstEnded(_))) | Err(_) => {}
                Ok(Event::Tree(TreeEvent::AllEnded)) => {
                    self.have_all_ended = true;
                    return Ok(self.tree.broken_limit().unwrap_or(End::Exited));
                }
                Ok(Event::Instruction(Instruction::Pause)) => self.set_paused(true)?,
                Ok(Event::Instruction(Instruction::Resume)) => self.set_paused(false)?,
                Ok(Event::Instruction(Instruction::Interrupt)) => self.tree.interrupt(),
                Ok(Event::Instruction(Instruction::Measure)) => must_answer = true,
            }
            if self.last_quick_look.elapsed() >= QUICK_LOOK_EVERY {
                self.last_quick_look = Instant::now();
                if let Some(end) = self.tree.broken_limit() {
                    return Ok(end);
                }
            }
            if (must_answer || Instant::now() >= next_census)
                && let Some(end) = self.take_census()?
            {
                return Ok(end);
            }
            if must_answer {
                send(stdout(), &Update::Measured)?;
            }
        }
    }

    fn set_paused(&mut self, is_paused: bool) -> io::Result<()> {
        self.is_paused = is_paused;
        if is_paused {
            self.tree.pause();
            return Ok(());
        }
        self.tree.resume();
        send(stdout(), &Update::Running)
    }

    /// Returns the limit that the program has broken, if any.
    fn take_census(&mut self) -> io::Result<Option<End>> {
        let census = self.tree.census();
        let now = Instant::now();
        let waited_before = self.waits.total();
        self.waits.count(
            &census.threads,
            now - std::mem::replace(&mut self.last_census, now),
        );
        if self.waits.total() > waited_before {
            send(stdout(), &Update::Waited(self.waits.total()))?;
        }
        if self.is_paused && census.threads.iter().any(|thread| thread.is_runnable) {
            // A timer of its own can send it SIGCONT.
            self.tree.pause();
        }
        let is_over_memory = census.memory_bytes > self.memory_limit;
        if std::mem::replace(&mut self.was_over_memory, is_over_memory) && is_over_memory {
            return Ok(Some(End::MemoryFlood));
        }
        Ok(
            (census.processes > self.process_limit || census.threads.len() > MAX_THREADS)
                .then_some(End::ProcessFlood),
        )
    }

    fn kill_all(&mut self, events: &Receiver<Event>) {
        while !self.have_all_ended {
            self.tree.kill();
            let event = events.recv_timeout(Duration::from_millis(5));
            self.have_all_ended = matches!(event, Ok(Event::Tree(TreeEvent::AllEnded)));
        }
    }
}
