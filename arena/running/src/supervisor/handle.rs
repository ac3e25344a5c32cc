//! The runner's end of a supervisor.

use std::io::{self, BufRead, BufReader, PipeWriter};
use std::process::{Child, ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use battleship_findings::Crash;

use super::messages::{
    Assignment, ExitReport, Instruction, Update, send, start_helper_printing_to,
};
use super::output::{Bookmark, Output, OutputPipe};
use crate::End;
use crate::launch_spec::LaunchSpec;
use crate::system::wake_up;

/// Where a process can escape us, it could hold the output open for ever.
const WAIT_FOR_OUTPUT: Duration = Duration::from_secs(2);

/// A running program. Dropping it stops the program, and waits until nothing of it is left.
pub struct Supervisor {
    helper: Child,
    /// Closing it stops the program.
    instructions: Arc<Mutex<Option<ChildStdin>>>,
    /// Keeps the pipe open for bookmarks.
    output_writer: Option<Arc<PipeWriter>>,
    bookmark: Bookmark,
    output: Receiver<Output>,
    listener: Option<JoinHandle<()>>,
    status: Arc<Mutex<Status>>,
    is_paused: bool,
}

#[derive(Default)]
struct Status {
    waited_for_cores: Duration,
    /// The time that the supervisor itself took to start and to resume the program.
    waited_for_us: Duration,
    /// Since when it has been asked to.
    asked_to_run_at: Option<Instant>,
    is_measuring: bool,
    report: Option<ExitReport>,
}

impl Supervisor {
    pub(crate) fn start(
        spec: LaunchSpec,
        pipe: OutputPipe,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let status = Arc::new(Mutex::new(Status {
            asked_to_run_at: Some(Instant::now()),
            ..Status::default()
        }));
        let bookmark = pipe.bookmark();
        let OutputPipe {
            reader,
            writer,
            tag,
        } = pipe;
        let mut helper = start_helper_printing_to(
            writer.try_clone()?.into(),
            &Assignment::Supervise(spec.into()),
        )?;
        let instructions = Arc::new(Mutex::new(helper.stdin.take()));
        let to_close = instructions.clone();
        let (sender, output) = channel();
        thread::spawn(move || {
            sender
                .send(Output::read(reader, tag, || *lock(&to_close) = None))
                .is_ok()
        });
        let updates = helper.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let shared = status.clone();
        let listener = thread::spawn(move || listen(updates, &shared, wake));
        Ok(Self {
            helper,
            instructions,
            output_writer: Some(writer),
            bookmark,
            output,
            listener: Some(listener),
            status,
            is_paused: false,
        })
    }

    /// Pauses or resumes all its processes.
    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) == is_paused {
            return;
        }
        if !is_paused {
            lock(&self.status)
                .asked_to_run_at
                .get_or_insert_with(Instant::now);
        }
        self.instruct(if is_paused {
            Instruction::Pause
        } else {
            Instruction::Resume
        });
    }

    /// Whether it was last told to pause.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// How long it could not run so far, because of load that was not its own. This lags by a few hundredths of a
    /// second, unless it has just been [measured](Self::measure).
    pub fn excused_time(&self) -> Duration {
        let status = lock(&self.status);
        status.waited_for_cores + status.waited_for_us
    }

    /// Asks for [`excused_time`](Self::excused_time) to be brought up to date.
    pub fn measure(&mut self) {
        lock(&self.status).is_measuring = true;
        wake_up(&self.helper);
        self.instruct(Instruction::Measure);
    }

    /// Whether that is still under way.
    pub fn is_measuring(&self) -> bool {
        let status = lock(&self.status);
        status.is_measuring && status.report.is_none()
    }

    /// Whether nothing of the program is left.
    pub fn has_ended(&self) -> bool {
        lock(&self.status).report.is_some()
    }

    /// Has its runtime or its sanitizer report where it is, which ends it. Waits for that no longer than `patience`.
    pub fn interrupt(&mut self, patience: Duration) {
        self.set_paused(false);
        self.bookmark.place_before_an_interruption();
        self.instruct(Instruction::Interrupt);
        let began = Instant::now();
        while !self.has_ended() && began.elapsed() < patience {
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Has the program killed, and does not wait for that.
    pub fn stop(&mut self) {
        *lock(&self.instructions) = None;
    }

    /// Stops the program if it still runs, and tells how it ended.
    pub fn finish(&mut self) -> ExitReport {
        self.stop();
        if let Some(listener) = self.listener.take() {
            wake_up(&self.helper);
            listener.join().expect("a panic ends the process");
            // It has closed its output, so it is ending. Its status tells nothing more.
            let _ = self.helper.wait();
            self.output_writer = None;
            let output = self
                .output
                .recv_timeout(WAIT_FOR_OUTPUT)
                .unwrap_or_default();
            if let Some(report) = &mut lock(&self.status).report {
                if output.is_a_flood() {
                    report.end = End::OutputFlood;
                }
                report.output = output;
            }
        }
        lock(&self.status)
            .report
            .clone()
            .expect("the listener always leaves a report")
    }

    fn instruct(&mut self, instruction: Instruction) {
        if let Some(pipe) = &mut *lock(&self.instructions) {
            // If the supervisor has ended, its report says why.
            let _ = send(pipe, &instruction);
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.finish();
    }
}

fn listen(updates: ChildStdout, status: &Mutex<Status>, wake: impl Fn()) {
    for line in BufReader::new(updates).lines().map_while(Result::ok) {
        let mut status = lock(status);
        match serde_json::from_str(&line) {
            Ok(Update::Running) => {
                let delay = status.asked_to_run_at.take().map(|asked| asked.elapsed());
                status.waited_for_us += delay.unwrap_or_default();
            }
            Ok(Update::Waited(total)) => status.waited_for_cores = total,
            Ok(Update::Measured) => {
                status.is_measuring = false;
                wake();
            }
            Ok(Update::Ended(report)) => status.report = Some(report),
            Err(_) => break,
        }
    }
    let end = End::Failed(Crash::FromOutside);
    lock(status).report.get_or_insert(ExitReport::silent(end));
    wake();
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a panic ends the process")
}
