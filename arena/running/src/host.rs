//! What all the programs of one run share, and each program made ready to start.

use std::io;
use std::path::PathBuf;
use std::process::Child;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use battleship_files::ScratchFolder;
use battleship_findings::StartFault;

use crate::environment::{self, Environment, SEED_VARIABLE};
use crate::launch_spec::LaunchSpec;
use crate::runtimes::Runtimes;
use crate::sandbox::{Confiner, Readable};
use crate::supervisor::{Assignment, start_helper};
use crate::workspace::{CopyPlan, Location, Medium, RamDisk, SPARE_BYTES};
use crate::{Guard, HostOptions, OutputPipe, Program, Supervisor, Usage, Workspace};

/// The temporary folder, the sandbox and the runtimes of one run.
pub struct Host {
    options: HostOptions,
    /// `None` if programs can reach all that the user can.
    confiner: Option<Confiner>,
    run_folder: ScratchFolder,
    ram_disk: Option<RamDisk>,
    /// Removes the run's folders once this process lets go of it, even by being killed.
    cleaner: Child,
    runtimes: Runtimes,
    search_path: Vec<PathBuf>,
    environment: Environment,
    workspaces_made: AtomicU64,
}

impl Host {
    /// Fails if there is no temporary folder to work in, or no sandbox where one is needed.
    pub fn new(mut options: HostOptions) -> io::Result<Arc<Self>> {
        options.secrets = options
            .secrets
            .iter()
            .filter_map(|secret| dunce::canonicalize(secret).ok())
            .collect();
        let run_folder = ScratchFolder::new()?;
        let confiner = Confiner::best(run_folder.path(), &options)?;
        // Under Landlock programs share the machine's `/dev/shm`, and could reach each other's folders there.
        let ram_disk = (options.may_use_ram_disk && confiner.is_none())
            .then(RamDisk::create)
            .flatten();
        let folders = ram_disk.iter().map(RamDisk::folder).chain([&run_folder]);
        let cleaner = start_helper(&Assignment::CleanUp(
            folders.map(|folder| folder.outer_folder().into()).collect(),
        ))?;

        let runtimes = Runtimes::discover();
        let search_path = environment::search_path(&runtimes, confiner.is_some());
        let environment =
            environment::for_every_program(&runtimes, &search_path, options.memory_mb);
        Ok(Arc::new(Self {
            options,
            confiner,
            run_folder,
            ram_disk,
            cleaner,
            runtimes,
            search_path,
            environment,
            workspaces_made: 0.into(),
        }))
    }

    /// How closely its programs are held.
    pub fn guard(&self) -> Guard {
        self.confiner
            .as_ref()
            .map_or(Guard::Nothing, Confiner::guard)
    }

    /// Nothing is copied or started yet.
    pub fn install(self: &Arc<Self>, program: Program) -> Installed {
        let line = program
            .command_line(self.run_folder.path(), &[], &self.runtimes)
            .ok();
        let named = line
            .into_iter()
            .flat_map(|line| line.readable.into_iter().chain([line.original_executable]));
        let originals = named
            .chain([program.home.path().into()])
            .filter(|path| path.exists())
            .collect();
        Installed {
            program,
            originals,
            plan: OnceLock::new(),
            spare_workspaces: Mutex::default(),
            host: self.clone(),
        }
    }

    fn place_workspace(&self, size: Usage) -> io::Result<Location> {
        if let Some(confiner) = &self.confiner
            && let Some(volume) = confiner.new_volume(size)?
        {
            return Ok(Location {
                root: volume.root(),
                medium: Medium::Volume(volume),
            });
        }
        let name = self
            .workspaces_made
            .fetch_add(1, Ordering::Relaxed)
            .to_string();
        if let Some(ram_disk) = &self.ram_disk
            && let Some(reservation) = ram_disk.reserve(size.bytes)
        {
            return Ok(Location {
                root: ram_disk.folder().path().join(name),
                medium: Medium::RamDisk(reservation),
            });
        }
        Ok(Location::on_disk(self.run_folder.path().join(name)))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Waiting closes its input, which tells it to begin. If it fails, the next run's clean-up remains.
        let _ = self.cleaner.wait();
    }
}

/// What one start needs beyond what every program gets.
pub struct Tooling {
    pub readable: Vec<PathBuf>,
    pub environment: Environment,
}

/// A program that can be started any number of times, also side by side.
pub struct Installed {
    program: Program,
    /// Its folder and the files that it was given, as far as they were there when it was installed.
    originals: Vec<PathBuf>,
    plan: OnceLock<Arc<CopyPlan>>,
    spare_workspaces: Mutex<Vec<Workspace>>,
    host: Arc<Host>,
}

impl Installed {
    /// Why it cannot start, as far as that shows without trying.
    pub fn start_fault(&self, placeholders: &[(&str, &str)]) -> Option<StartFault> {
        self.program
            .command_line(
                self.host.run_folder.path(),
                placeholders,
                &self.host.runtimes,
            )
            .err()
    }

    /// A file or a folder of its that somebody has moved or changed since, which may be why its run in `workspace` failed.
    pub fn changed_original(&self, workspace: &Workspace) -> Option<PathBuf> {
        self.originals
            .iter()
            .find(|path| !path.exists())
            .or(workspace.changed_original.as_ref())
            .cloned()
    }

    /// A fresh copy of its folder, called `name`.
    pub fn take_workspace(&self, name: &str) -> io::Result<Workspace> {
        let spare = self
            .spare_workspaces
            .lock()
            .expect("a panic ends the process")
            .pop();
        // One that cannot be restored is dropped, which removes it.
        if let Some(mut workspace) = spare
            && workspace.restore(name).is_ok()
        {
            return Ok(workspace);
        }
        let HostOptions {
            secrets, leave_out, ..
        } = &self.host.options;
        let plan = self
            .plan
            .get_or_init(|| CopyPlan::of(&self.program.home, secrets, *leave_out).into());
        Workspace::create(self.host.place_workspace(plan.size())?, name, plan.clone())
    }

    /// Keeps a workspace that has no sandbox for the next run, which then copies only what this one has changed.
    pub fn give_back(&self, workspace: Workspace) {
        let is_worth_keeping = match workspace.location.medium {
            Medium::Disk => true,
            Medium::RamDisk(_) => !workspace.exceeds(Usage {
                entries: 100,
                bytes: SPARE_BYTES,
            }),
            Medium::Volume(_) => false,
        };
        if is_worth_keeping {
            self.spare_workspaces
                .lock()
                .expect("a panic ends the process")
                .push(workspace);
        }
    }

    /// Starts it. `wake` is called on another thread when it has ended, or has been measured.
    /// The outer error is ours, and the inner one the program's.
    pub fn launch(
        &self,
        workspace: &Workspace,
        placeholders: &[(&str, &str)],
        seed: u32,
        output: OutputPipe,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Result<Supervisor, StartFault>> {
        let mut environment = environment::for_unbuffered_output();
        environment.push((SEED_VARIABLE.into(), seed.to_string().into()));
        self.start(
            &self.program,
            workspace,
            placeholders,
            Tooling {
                readable: Vec::new(),
                environment,
            },
            output,
            wake,
        )
    }

    /// Starts another command in its folder, such as a compiler.
    pub fn launch_tool(
        &self,
        workspace: &Workspace,
        command: Vec<String>,
        tooling: Tooling,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Result<Supervisor, StartFault>> {
        self.start(
            &Program {
                command,
                ..self.program.clone()
            },
            workspace,
            &[],
            tooling,
            OutputPipe::new()?,
            wake,
        )
    }

    fn start(
        &self,
        program: &Program,
        workspace: &Workspace,
        placeholders: &[(&str, &str)],
        more: Tooling,
        output: OutputPipe,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Result<Supervisor, StartFault>> {
        let host = &self.host;
        let [working, temporary, memory] = workspace
            .own_folders()
            .map(|folder| workspace.location.as_seen(&folder));
        let memory_text = memory.to_string_lossy();
        let placeholders = [placeholders, &[("{memory}", &memory_text)]].concat();
        let line = match program.command_line(&working, &placeholders, &host.runtimes) {
            Ok(line) => line,
            Err(fault) => return Ok(Err(fault)),
        };
        workspace.give_additions_to_program();
        let runtimes = [&host.runtimes.readable[..], &line.runtime, &more.readable].concat();
        let readable = Readable {
            runtimes: &runtimes,
            given: &line.readable,
            search_path: &host.search_path,
        };
        let confinement = host
            .confiner
            .as_ref()
            .map(|confiner| confiner.confinement(workspace, &readable))
            .transpose()?;
        let memory_mb = host.options.memory_mb;
        let spec = LaunchSpec {
            executable: line.executable,
            original_executable: line.original_executable,
            name: program.command.first().cloned().unwrap_or_default(),
            arguments: line.arguments,
            environment: [
                host.environment.clone(),
                environment::for_one_run(&working, &temporary, &memory, memory_mb),
                more.environment,
            ]
            .concat(),
            working,
            memory_mb,
            confinement,
        };
        Supervisor::start(spec, output, wake).map(Ok)
    }
}
