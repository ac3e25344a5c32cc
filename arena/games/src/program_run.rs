//! One program in one game: its folder, its supervisor, its clock, and whether it has failed.

use std::time::{Duration, Instant};

use battleship_building::{BuildPurpose, failure_site};
use battleship_engine::Side;
use battleship_findings::{Finding, ProgramFailure, StartFault};
use battleship_lang::{Explain, Lang};
use battleship_protocol::Conventions;
use battleship_running::{
    End, ExitReport, MAX_OUTPUT_BYTES, OutputPipe, Supervisor, Workspace, max_processes,
    replace_folder,
};
use battleship_server::{Activity, Observation, ReplyState, SingleGame};
use battleship_store::{Forfeit, Remarks};

use crate::contestant::{InstalledProgram, QUOTA};
use crate::diagnosis::{Conduct, Evidence, diagnose, hang_site, stray_files};
use crate::move_clock::{Moment, MoveClock, TimedStep};
use crate::transcriber::Transcriber;
use crate::{Conditions, GameSetup, MachineFault};

/// Most opponents answer sooner than this, which saves stopping and waking the program.
const PAUSE_AFTER: Duration = Duration::from_millis(5);
/// In the wrong dialect a program waits for ever for its first reply. A trial need not sit out a long clock for that.
const TIME_TO_ANSWER_IN_A_TRIAL: Duration = Duration::from_secs(3);
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
const TIME_TO_PRINT_STACKS: Duration = Duration::from_secs(2);
const TIME_FOR_A_SANITIZERS_REPORT: Duration = Duration::from_secs(10);

pub(crate) struct ProgramRun<'a> {
    /// Dropped before the workspace, so that nothing still writes there.
    process: Process,
    workspace: Workspace,
    program: &'a InstalledProgram,
    conditions: &'a Conditions,
    side: Side,
    pub(crate) conventions: Conventions,
    is_a_trial: bool,
    /// It may need time after the game to save it.
    has_a_memory: bool,
    pub(crate) conduct: Conduct,
    clock: MoveClock,
    seed: u32,
    transcriber: Transcriber,
    /// Since when it has been waiting for its opponent, and running all the same.
    waiting_since: Option<Instant>,
    /// It seems to have failed, and the server is looking for a last request from it.
    is_at_last_call: bool,
    failed: Option<Failed>,
}

enum Process {
    NotLaunched,
    NotStarted(StartFault),
    Supervised(Supervisor),
}

/// A failure, and what was to be seen at that moment.
struct Failed {
    failure: ProgramFailure,
    stray_files: Vec<Finding>,
    last_reply: ReplyState,
    was_still_asking: bool,
    /// What its clock showed.
    used: Duration,
}

impl<'a> ProgramRun<'a> {
    pub(crate) fn prepare(
        game: &GameSetup<'a>,
        side: Side,
        program: &'a InstalledProgram,
    ) -> Result<Self, MachineFault> {
        let conditions = game.conditions;
        let workspace = program
            .installed
            .take_workspace(side.name())
            .map_err(MachineFault::in_temporary_folder)?;
        if let Some(latest) = game.memories.and_then(|memories| memories[side].latest()) {
            replace_folder(&latest, &workspace.memory()).map_err(MachineFault::at(&latest))?;
        }
        Ok(Self {
            process: Process::NotLaunched,
            workspace,
            program,
            conditions,
            side,
            conventions: if game.in_other_dialect {
                program.conventions.in_other_dialect()
            } else {
                program.conventions
            },
            has_a_memory: game.memories.is_some(),
            is_a_trial: game.in_other_dialect,
            conduct: Conduct::new(conditions.rules.grid()),
            clock: MoveClock::default(),
            seed: game.seed_of_program(side),
            transcriber: Transcriber::default(),
            waiting_since: None,
            is_at_last_call: false,
            failed: None,
        })
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub(crate) fn launch(&mut self, server: &mut SingleGame) -> Result<(), MachineFault> {
        if let Process::NotLaunched = self.process {
            let placeholders = [("{seat}", self.side.name())];
            let wake = server.waker();
            let output =
                OutputPipe::new().map_err(|error| MachineFault::Referee(error.to_text()))?;
            let bookmark = output.bookmark();
            server.on_request(self.side, move || bookmark.place());
            let launched = self.program.installed.launch(
                &self.workspace,
                &placeholders,
                self.seed,
                output,
                move || wake(),
            );
            self.process = launched
                .map_err(|error| MachineFault::Referee(error.to_text()))?
                .map_or_else(Process::NotStarted, Process::Supervised);
            self.clock
                .set_step(Some(TimedStep::ShakeHands), self.now(server));
        }
        Ok(())
    }

    /// Notes what it sent and was told in one turn of the server. It has fired so many `shots` by now.
    pub(crate) fn note(&mut self, activity: Activity, shots: u32, server: &SingleGame) {
        for observation in activity.observations {
            if let Observation::Request { name, written, .. } = &observation {
                let used = self
                    .clock
                    .step()
                    .map(|_| self.clock.charged(self.now(server)));
                self.transcriber.note_request(name, written, used);
                self.clock.note_request(self.now(server));
            }
            self.conduct.observe(observation);
        }
        for outgoing in &activity.replies {
            let text =
                outgoing
                    .reply
                    .print(outgoing.format, self.conventions.dialect, Lang::ENGLISH);
            self.transcriber.note_reply(&outgoing.name, text);
            self.conduct.note_reply(&outgoing.name, &outgoing.reply);
        }
        self.transcriber.shots = shots;
    }

    pub(crate) fn has_ended(&self) -> bool {
        match &self.process {
            Process::NotLaunched => false,
            Process::NotStarted(_) => true,
            Process::Supervised(supervisor) => supervisor.has_ended(),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(&self.process, Process::Supervised(supervisor) if !supervisor.has_ended())
    }

    pub(crate) fn failure(&self) -> Option<&ProgramFailure> {
        self.failed.as_ref().map(|failed| &failed.failure)
    }

    pub(crate) fn move_times(&self) -> &[Duration] {
        self.clock.move_times()
    }

    pub(crate) fn is_over_quota(&self) -> bool {
        self.workspace.exceeds(QUOTA)
    }

    fn now(&self, server: &SingleGame) -> Moment {
        let excused = match &self.process {
            Process::Supervised(supervisor) => supervisor.excused_time(),
            _ => Duration::ZERO,
        };
        Moment {
            game_time: server.game_time(),
            excused,
        }
    }

    /// Runs its clock while the referee waits for it, and pauses it while the referee does not.
    pub(crate) fn follow_the_game(&mut self, server: &mut SingleGame, has_just_fired: bool) {
        if !self.conduct.has_shaken_hands {
            return;
        }
        self.clock.set_step(
            server.due_since(self.side).map(TimedStep::Move),
            self.now(server),
        );
        if self.clock.step().is_some() || !self.conditions.takes_turns() {
            self.waiting_since = None;
            return self.set_paused(server, false);
        }
        if has_just_fired || self.waiting_since.is_none() {
            self.waiting_since = Some(Instant::now());
        }
        if self.pause_due().is_some_and(|due| due <= Instant::now()) {
            self.set_paused(server, true);
        }
    }

    /// When it is to be paused, unless it is already.
    pub(crate) fn pause_due(&self) -> Option<Instant> {
        let Process::Supervised(supervisor) = &self.process else {
            return None;
        };
        self.waiting_since
            .filter(|_| !supervisor.is_paused() && self.failed.is_none())
            .map(|since| since + PAUSE_AFTER)
    }

    /// After the game, it runs until its time to stop is over.
    pub(crate) fn may_still_stop_by_itself(&mut self, server: &mut SingleGame) -> bool {
        self.waiting_since = None;
        self.set_paused(server, false);
        let step = if self.conduct.knows_the_result {
            TimedStep::Exit
        } else {
            TimedStep::LearnTheResult
        };
        self.clock.set_step(Some(step), self.now(server));
        self.is_running() && !self.clock.is_over(self.time_limit(), self.now(server))
    }

    fn set_paused(&mut self, server: &mut SingleGame, is_paused: bool) {
        server.set_paused(self.side, is_paused);
        if let Process::Supervised(supervisor) = &mut self.process {
            supervisor.set_paused(is_paused);
        }
    }

    fn time_limit(&self) -> Duration {
        match self.clock.step() {
            Some(TimedStep::ShakeHands) => self.conditions.time_to_start(),
            Some(TimedStep::Exit) if self.has_a_memory => {
                self.conditions.move_timeout.max(TIME_TO_EXIT)
            }
            Some(TimedStep::Exit) => TIME_TO_EXIT,
            _ if self.is_a_trial && self.conduct.has_only_shaken_hands() => {
                self.conditions.move_timeout.min(TIME_TO_ANSWER_IN_A_TRIAL)
            }
            _ => self.conditions.move_timeout,
        }
    }

    /// Fails it if it has ended or is out of time, but only after one more turn of the server, which plays any request
    /// that was still on its way.
    pub(crate) fn judge(&mut self, server: &mut SingleGame) {
        let limit = self.time_limit();
        let now = self.now(server);
        let has_ended = self.has_ended();
        let seems_to_have_failed = has_ended || self.clock.is_over(limit, now);
        let has_had_last_call = std::mem::replace(&mut self.is_at_last_call, seems_to_have_failed);
        if !seems_to_have_failed {
            return;
        }
        let failure = match &mut self.process {
            Process::NotLaunched => return,
            Process::NotStarted(fault) => ProgramFailure::NotStarted(fault.clone()),
            Process::Supervised(supervisor) if !has_had_last_call => {
                supervisor.measure();
                return server.look_everywhere();
            }
            Process::Supervised(supervisor) if has_ended => {
                failure_of(supervisor.finish().end, self.conditions.memory_mb)
            }
            Process::Supervised(supervisor)
                if supervisor.is_measuring() && !self.clock.is_far_over(limit, now) =>
            {
                return;
            }
            Process::Supervised(_) if self.conduct.has_shaken_hands => {
                ProgramFailure::TooSlow { limit }
            }
            Process::Supervised(_) => ProgramFailure::NoHandshake { limit },
        };
        self.fail(failure, server);
    }

    /// Its first failure is the one that counts. It is stopped, as the other may still be placing.
    pub(crate) fn fail(&mut self, failure: ProgramFailure, server: &mut SingleGame) {
        if self.failed.is_some() {
            return;
        }
        let reply_name = self
            .conduct
            .last_request
            .as_ref()
            .and_then(|last| last.reply_name.as_ref());
        let last_reply =
            reply_name.map_or(ReplyState::Gone, |name| server.reply_state(self.side, name));
        let stray_files = if failure.may_be_a_misunderstanding() {
            stray_files(&self.workspace)
        } else {
            Vec::new()
        };
        let now = self.now(server);
        let was_still_asking = failure.is_lateness() && self.clock.has_had_a_late_request(now);
        if let Process::Supervised(supervisor) = &mut self.process
            && failure.is_lateness()
        {
            supervisor.interrupt(match self.program.purpose {
                BuildPurpose::Playing => TIME_TO_PRINT_STACKS,
                BuildPurpose::Debugging => TIME_FOR_A_SANITIZERS_REPORT,
            });
        }
        self.failed = Some(Failed {
            failure,
            stray_files,
            last_reply,
            was_still_asking,
            used: self.clock.charged(now),
        });
        server.close_mailbox(self.side);
        self.stop();
    }

    /// Has it killed, and does not wait for that.
    pub(crate) fn stop(&mut self) {
        if let Process::Supervised(supervisor) = &mut self.process {
            supervisor.stop();
        }
    }

    /// Waits until nothing of it is left, and sums it up. A failure counts only if it decided the game.
    pub(crate) fn into_remarks(
        mut self,
        game: &GameSetup,
        is_forfeited: bool,
        must_have_stopped: bool,
    ) -> Result<Remarks, MachineFault> {
        let ExitReport {
            end,
            refusal,
            has_read_input,
            output,
            ..
        } = match &mut self.process {
            Process::Supervised(supervisor) => supervisor.finish(),
            _ => ExitReport::silent(End::Exited),
        };
        if let End::NoSandbox(cause) = end {
            return Err(MachineFault::Sandbox(cause));
        }
        if is_forfeited
            && self.failed.is_some()
            && let Some(path) = self.program.installed.changed_original(&self.workspace)
        {
            return Err(MachineFault::FilesChanged(path));
        }
        self.keep_memory(game)?;
        let failed = self.failed.as_ref().filter(|_| is_forfeited);
        let late = failed
            .filter(|failed| failed.failure.is_lateness())
            .map(|failed| failed.used);
        let was_still_asking = failed.is_some_and(|failed| failed.was_still_asking);
        let limits = self.conditions.transcripts;
        let most_bytes = failed.map_or(limits.usual, |_| limits.of_a_forfeit);
        let transcript = (most_bytes > 0).then(|| {
            let mut prints = output.prints();
            for text in prints.iter_mut().filter_map(|print| print.text.as_mut()) {
                *text = self.workspace.shorten_paths(text);
            }
            self.transcriber.finish(prints, late, most_bytes)
        });
        let stack_dump = self.workspace.shorten_paths(&output.stack_dump());
        let output = self.workspace.shorten_paths(&output.ending());
        let (failure, stray_files, last_reply) = match self.failed.filter(|_| is_forfeited) {
            Some(Failed {
                failure,
                stray_files,
                last_reply,
                ..
            }) => (Some(failure), stray_files, last_reply),
            None => (None, Vec::new(), ReplyState::Gone),
        };
        let site = failure
            .as_ref()
            .and_then(|failure| match self.program.purpose {
                BuildPurpose::Playing => hang_site(&stack_dump),
                BuildPurpose::Debugging => {
                    failure_site(&self.workspace, &output, failure.is_lateness())
                }
            });
        let findings = diagnose(&Evidence {
            site,
            has_read_input,
            find_file: &|path| self.workspace.as_windows_would_find(path),
            conduct: &self.conduct,
            conditions: self.conditions,
            refusal,
            tokens: self.conventions.tokens,
            failure: failure.clone(),
            stray_files,
            last_reply,
            was_still_asking,
            output: &output,
            slowest_move: self
                .clock
                .move_times()
                .iter()
                .copied()
                .max()
                .unwrap_or_default(),
            kept_running: must_have_stopped && end == End::Stopped,
            crash: if let End::Failed(crash) = end {
                Some(crash)
            } else {
                None
            },
        });
        self.program.installed.give_back(self.workspace);

        let mut remarks = Remarks {
            findings,
            seed: Some(self.seed),
            had_a_memory: game
                .memories
                .is_some_and(|memories| memories[self.side].latest().is_some()),
            transcript: transcript.flatten(),
            ..self.conduct.remarks
        };
        let output = output
            [output.ceil_char_boundary(output.len().saturating_sub(game.output_bytes))..]
            .into();
        match failure {
            Some(failure) => {
                remarks.forfeit = Some(Forfeit {
                    cause: failure.cause(),
                    detail: None,
                    had_shaken_hands: self.conduct.has_shaken_hands,
                    output,
                })
            }
            None => remarks.output = output,
        }
        Ok(remarks)
    }

    /// A memory that is over the quota would lose every later game too, so the one before it stays.
    fn keep_memory(&self, game: &GameSetup) -> Result<(), MachineFault> {
        let Some(memory) = game.memories.map(|memories| &memories[self.side]) else {
            return Ok(());
        };
        let Some(snapshot) = memory.after_game(game.id) else {
            return Ok(());
        };
        let source = if self.is_over_quota() {
            memory.latest().unwrap_or_default()
        } else {
            self.workspace.memory()
        };
        replace_folder(&source, &snapshot).map_err(MachineFault::at(&snapshot))
    }
}

/// For a program that has ended in the middle of a game.
fn failure_of(end: End, limit_mb: u64) -> ProgramFailure {
    match end {
        End::NotStarted(fault) => ProgramFailure::NotStarted(fault),
        End::Failed(crash) => ProgramFailure::Crashed(crash),
        // A game whose sandbox failed ends in a fault of the machine, so this is never stored.
        End::NoSandbox(cause) => ProgramFailure::NotStarted(StartFault::Refused(cause)),
        End::Exited | End::Stopped => ProgramFailure::LeftEarly,
        End::FileFlood => ProgramFailure::MailboxFlood,
        End::OutputFlood => ProgramFailure::OutputFlood {
            limit_mib: MAX_OUTPUT_BYTES >> 20,
        },
        End::MemoryFlood => ProgramFailure::MemoryFlood { limit_mb },
        End::ProcessFlood => ProgramFailure::ProcessFlood {
            limit: max_processes(),
        },
    }
}
