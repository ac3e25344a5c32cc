//! What all the programs of one run share, and each program made ready to start.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use crate::environment::{self, Environment};
use crate::launch_spec::LaunchSpec;
use crate::runtimes::Runtimes;
use crate::sandbox::{self, Confinement, Mount, RUN_FOLDER_PREFIX, SHARED_MEMORY, SharedMemory};
use crate::supervisor::{Assignment, start_helper};
use crate::workspace::{CopyPlan, LeaveOut, Location, RamDisk, SPARE_BYTES};
use crate::{Program, Sandbox, StartFault, Supervisor, Usage, Workspace};

/// How the programs of a run are treated.
pub struct HostOptions {
    /// Whether to confine them, as far as this system can.
    pub wants_sandbox: bool,
    /// For all the processes of a program together.
    pub memory_mb: u64,
    /// What no program may read, even inside its own folder.
    pub secrets: Vec<PathBuf>,
    /// What is not copied from a program's folder.
    pub leave_out: LeaveOut,
    /// Whether small programs may work in memory, where the system has room for that.
    pub may_use_ram_disk: bool,
}

/// The temporary folder, the sandbox and the runtimes of one run.
pub struct Host {
    options: HostOptions,
    run_folder: PathBuf,
    ram_disk: Option<RamDisk>,
    /// Removes the run's folders once this process lets go of it, even by being killed.
    cleaner: Child,
    sandbox: Option<Sandbox>,
    runtimes: Runtimes,
    environment: Environment,
    workspaces_made: AtomicU64,
}

impl Host {
    /// Fails if there is no temporary folder to work in.
    pub fn new(mut options: HostOptions) -> io::Result<Arc<Self>> {
        options.secrets =
            options.secrets.iter().filter_map(|secret| dunce::canonicalize(secret).ok()).collect();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(RUN_FOLDER_PREFIX).rand_bytes(12).tempdir()?;
        let run_folder = dunce::canonicalize(folder.path())?;
        let ram_folder = RamDisk::folder_for(&run_folder);
        let folders = ram_folder.iter().chain([&run_folder]).cloned().collect();
        let cleaner = start_helper(&Assignment::CleanUp(folders))?;
        let _cleaned_by_the_helper = folder.keep();

        let level = if options.wants_sandbox { sandbox::best_level() } else { None };
        let sandbox =
            level.map(|level| Sandbox { level, shared_memory: shared_memory(&run_folder, &options.secrets) });
        // Programs that share the machine's `/dev/shm` could reach each other's folders there.
        let may_use_ram_disk = options.may_use_ram_disk
            && sandbox.is_none_or(|sandbox| sandbox.shared_memory == SharedMemory::Private);
        let ram_disk = ram_folder.filter(|_| may_use_ram_disk).and_then(RamDisk::create);
        let runtimes = Runtimes::discover();
        let environment = environment::for_every_program(&runtimes, sandbox.is_some(), options.memory_mb);
        Ok(Arc::new(Self {
            options,
            run_folder,
            ram_disk,
            cleaner,
            sandbox,
            runtimes,
            environment,
            workspaces_made: 0.into(),
        }))
    }

    /// Whether this system can confine programs at all.
    pub fn has_sandbox() -> bool {
        sandbox::best_level().is_some()
    }

    /// `None` if programs are not confined.
    pub fn sandbox(&self) -> Option<Sandbox> {
        self.sandbox
    }

    /// Nothing is copied or started yet.
    pub fn install(self: &Arc<Self>, program: Program) -> Installed {
        Installed { program, plan: OnceLock::new(), spare_workspaces: Mutex::default(), host: self.clone() }
    }

    fn place_workspace(&self, plan: &CopyPlan) -> io::Result<Location> {
        let name = self.workspaces_made.fetch_add(1, Ordering::Relaxed).to_string();
        let on_disk = self.run_folder.join(&name);
        let reserved = self.ram_disk.as_ref().and_then(|disk| Some((disk, disk.reserve(plan.bytes())?)));
        let Some((ram_disk, reservation)) = reserved else { return Ok(Location::on_disk(on_disk)) };
        let mount_point =
            self.sandbox.map(|_| std::fs::create_dir(&on_disk).map(|()| on_disk)).transpose()?;
        Ok(Location { root: ram_disk.folder().join(name), mount_point, reservation: Some(reservation) })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Waiting closes its input, which tells it to begin. If it fails, the system's own clean-up remains.
        let _ = self.cleaner.wait();
    }
}

fn shared_memory(run_folder: &Path, secrets: &[PathBuf]) -> SharedMemory {
    // A mount there would hide these from the program, and a grant there would show them to all.
    if secrets.iter().map(PathBuf::as_path).chain([run_folder]).any(|path| path.starts_with(SHARED_MEMORY)) {
        return SharedMemory::Closed;
    }
    let trial =
        start_helper(&Assignment::TryPrivateSharedMemory(run_folder.into())).and_then(|mut it| it.wait());
    if trial.is_ok_and(|status| status.success()) { SharedMemory::Private } else { SharedMemory::Common }
}

/// A program that can be started any number of times, also side by side.
pub struct Installed {
    program: Program,
    plan: OnceLock<Arc<CopyPlan>>,
    spare_workspaces: Mutex<Vec<Workspace>>,
    host: Arc<Host>,
}

impl Installed {
    /// Why it cannot start, as far as that shows without trying.
    pub fn start_fault(&self, placeholders: &[(&str, &str)]) -> Option<StartFault> {
        self.program.command_line(&self.host.run_folder, placeholders, &self.host.runtimes).err()
    }

    /// A fresh copy of its folder, called `name`.
    pub fn take_workspace(&self, name: &str) -> io::Result<Workspace> {
        let spare = self.spare_workspaces.lock().expect("a panic ends the process").pop();
        // One that cannot be restored is dropped, which removes it.
        if let Some(mut workspace) = spare
            && workspace.restore(name).is_ok()
        {
            return Ok(workspace);
        }
        let HostOptions { secrets, leave_out, .. } = &self.host.options;
        let plan =
            self.plan.get_or_init(|| CopyPlan::of(self.program.own_folder(), secrets, *leave_out).into());
        Workspace::create(self.host.place_workspace(plan)?, name, plan.clone())
    }

    /// Keeps a workspace for the next run, which then copies only what this one has changed.
    pub fn give_back(&self, workspace: Workspace) {
        let wastes_memory = workspace.location.reservation.is_some()
            && workspace.exceeds(Usage { entries: 100, bytes: SPARE_BYTES });
        if !wastes_memory {
            self.spare_workspaces.lock().expect("a panic ends the process").push(workspace);
        }
    }

    /// Starts it. `wake` is called on another thread when it has ended, or has been measured.
    /// The outer error is ours, and the inner one the program's.
    pub fn launch(
        &self,
        workspace: &Workspace,
        placeholders: &[(&str, &str)],
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Result<Supervisor, StartFault>> {
        self.start(&self.program, workspace, placeholders, Environment::new(), wake)
    }

    /// Starts another command in its folder, such as a compiler.
    pub(crate) fn launch_tool(
        &self,
        workspace: &Workspace,
        command: Vec<String>,
        readable: Vec<PathBuf>,
        environment: Environment,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Result<Supervisor, StartFault>> {
        self.start(&Program { command, readable, ..self.program.clone() }, workspace, &[], environment, wake)
    }

    fn start(
        &self,
        program: &Program,
        workspace: &Workspace,
        placeholders: &[(&str, &str)],
        more_environment: Environment,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Result<Supervisor, StartFault>> {
        let (host, location) = (&self.host, &workspace.location);
        let [working, temporary, memory] =
            [workspace.working(), &workspace.temporary(), &workspace.memory()].map(|it| location.as_seen(it));
        let memory_text = memory.to_string_lossy();
        let placeholders = [placeholders, &[("{memory}", &memory_text)]].concat();
        let line = match program.command_line(&working, &placeholders, &host.runtimes) {
            Ok(line) => line,
            Err(fault) => return Ok(Err(fault)),
        };
        let memory_mb = host.options.memory_mb;
        let spec = LaunchSpec {
            executable: line.executable,
            original_executable: line.original_executable,
            name: program.command.first().cloned().unwrap_or_default(),
            arguments: line.arguments,
            environment: [
                host.environment.clone(),
                environment::for_one_run(&working, &temporary, &memory, memory_mb),
                more_environment,
            ]
            .concat(),
            working: working.clone(),
            memory_mb,
            confinement: host.sandbox.map(|sandbox| Confinement {
                sandbox,
                writable: vec![working, temporary, memory],
                own_shared_memory: workspace.shared_memory(),
                mount: location.mount_point.clone().map(|at| Mount { folder: location.root.clone(), at }),
                readable: [line.readable, host.runtimes.readable.clone()].concat(),
                secrets: host.options.secrets.clone(),
                run_folder: host.run_folder.clone(),
            }),
        };
        Supervisor::start(spec, wake).map(Ok)
    }
}
