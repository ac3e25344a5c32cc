//! The runner's side of the sandbox: what this machine allows, and the confinement of each program.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use battleship_lang::{Explain, Text};

use super::Confinement;
use super::cgroup::CgroupParent;
use super::keeper::Keeper;
use super::kernel::is_kernel_too_old;
use super::landlock::Landlock;
use super::mounts::{OWN_FOLDERS, WRITABLE_FOLDERS};
use super::owner::Owner;
use super::spec::SandboxSpec;
use super::users::{namespace_mapping, program_user};
use super::view::{Origin, Shown, View, ViewBuilder};
use super::volume::Volume;
use crate::launch_spec::LaunchSpec;
use crate::sandbox::{Guard, Readable, SHARED_MEMORY};
use crate::system::procfs;
use crate::{End, HostOptions, OutputPipe, Supervisor, Usage, WantedGuard, Workspace};

/// These lie in the system's folders, and yet a class may be kept there, as is the habit in containers.
const NOT_THE_SYSTEM: [&str; 3] = ["/usr/src", "/usr/local/src", "/usr/home"];

/// The best way to confine programs on this machine.
pub(crate) enum Confiner {
    Sandboxes(Box<Sandboxes>),
    Landlock(Landlock),
}

pub(crate) struct Sandboxes {
    keeper: Arc<Keeper>,
    user: Option<Owner>,
    cgroups: Option<CgroupParent>,
    quota: Usage,
    secrets: Vec<PathBuf>,
    always_sifted: Vec<PathBuf>,
    mount_points: Vec<PathBuf>,
    /// By what a program may read, which is the same in each of its games.
    views: Mutex<HashMap<[Vec<PathBuf>; 2], View>>,
    /// For each owner of files that programs read. `None` where it cannot be made.
    owner_namespaces: Mutex<HashMap<Owner, Option<File>>>,
    volumes_made: AtomicU64,
}

impl Confiner {
    /// `None` if programs are not to be confined, or cannot be and need not be.
    pub(crate) fn best(run_folder: &Path, options: &HostOptions) -> io::Result<Option<Self>> {
        if options.guard == WantedGuard::Nothing {
            return Ok(None);
        }
        match Sandboxes::new(run_folder, &options.secrets, options.quota) {
            Ok(sandboxes) => Ok(Some(Self::Sandboxes(sandboxes.into()))),
            Err(cause) if options.guard == WantedGuard::Sandbox => Err(io::Error::other(cause)),
            Err(_) => Ok(Landlock::best(run_folder, &options.secrets).map(Self::Landlock)),
        }
    }

    pub(crate) fn guard(&self) -> Guard {
        match self {
            Self::Sandboxes(_) => Guard::Sandbox,
            Self::Landlock(_) => Guard::Landlock,
        }
    }

    /// For a workspace that starts with so much in it. `None` if a plain folder will do.
    pub(crate) fn new_volume(&self, to_copy: Usage) -> io::Result<Option<Volume>> {
        match self {
            Self::Sandboxes(sandboxes) => sandboxes.new_volume(to_copy).map(Some),
            Self::Landlock(_) => Ok(None),
        }
    }

    pub(crate) fn confinement(
        &self,
        workspace: &Workspace,
        readable: &Readable,
    ) -> io::Result<Confinement> {
        let own_folders = workspace.own_folders();
        Ok(match self {
            Self::Sandboxes(sandboxes) => {
                let volume = workspace
                    .location
                    .volume()
                    .ok_or(io::ErrorKind::InvalidInput)?;
                let spec = sandboxes.spec(volume, &own_folders, readable);
                Confinement::Sandbox(spec.into())
            }
            Self::Landlock(landlock) => {
                Confinement::Landlock(landlock.spec(own_folders.into(), readable))
            }
        })
    }
}

impl Sandboxes {
    /// Settings of the kernel do not tell for sure whether a sandbox can be made, so this makes one.
    pub(super) fn new(run_folder: &Path, secrets: &[PathBuf], quota: Usage) -> Result<Self, Text> {
        let in_words = |error: io::Error| error.to_text();
        if is_kernel_too_old() {
            return Err(in_words(io::ErrorKind::Unsupported.into()));
        }
        let holds_the_class =
            |folder: &&str| secrets.iter().any(|secret| secret.starts_with(folder));
        let never_shown = NOT_THE_SYSTEM
            .into_iter()
            .filter(holds_the_class)
            .chain(OWN_FOLDERS);
        let mut sandboxes = Self {
            keeper: Keeper::start(run_folder).map_err(in_words)?.into(),
            user: program_user(),
            cgroups: CgroupParent::find(),
            quota,
            secrets: secrets
                .iter()
                .cloned()
                .chain(never_shown.map(PathBuf::from))
                .collect(),
            always_sifted: WRITABLE_FOLDERS
                .map(Path::new)
                .into_iter()
                .chain([run_folder])
                .map(Into::into)
                .collect(),
            mount_points: procfs::mount_points(),
            views: Mutex::default(),
            owner_namespaces: Mutex::default(),
            volumes_made: 0.into(),
        };
        let mut trial = sandboxes.try_one();
        if trial.is_err() && sandboxes.cgroups.take().is_some() {
            trial = sandboxes.try_one();
        }
        trial.map(|()| sandboxes)
    }

    /// Makes a sandbox for a program that is not there.
    fn try_one(&self) -> Result<(), Text> {
        let in_words = |error: io::Error| error.to_text();
        let volume = self.new_volume(Usage::default()).map_err(in_words)?;
        let spec = self.spec(&volume, &[], &Readable::default());
        let launch = LaunchSpec {
            memory_mb: 64,
            confinement: Some(Confinement::Sandbox(spec.into())),
            ..LaunchSpec::default()
        };
        match OutputPipe::new()
            .and_then(|pipe| Supervisor::start(launch, pipe, || ()))
            .map_err(in_words)?
            .finish()
            .end
        {
            End::NotStarted(_) => Ok(()),
            End::NoSandbox(cause) => Err(cause),
            other => Err(Text::untranslated(format!("{other:?}"))),
        }
    }

    fn new_volume(&self, to_copy: Usage) -> io::Result<Volume> {
        let name = self
            .volumes_made
            .fetch_add(1, Ordering::Relaxed)
            .to_string();
        Volume::new(&self.keeper, &name, to_copy, self.quota, self.user)
    }

    fn spec(&self, volume: &Volume, own_folders: &[PathBuf], readable: &Readable) -> SandboxSpec {
        let mut views = self.views.lock().expect("a panic ends the process");
        let key = [readable.runtimes.to_vec(), readable.given.to_vec()];
        let view = views
            .entry(key)
            .or_insert_with(|| self.view_of(readable))
            .clone();
        SandboxSpec {
            keeper: self.keeper.address(),
            volume: volume.mount_point.clone(),
            own_folders: own_folders
                .iter()
                .filter_map(|folder| folder.file_name())
                .map(Into::into)
                .collect(),
            copied: volume.copied,
            quota: self.quota,
            view,
            user: self.user,
            cgroups: self.cgroups.clone(),
        }
    }

    fn view_of(&self, readable: &Readable) -> View {
        let mut view = ViewBuilder::new(&self.secrets, &self.always_sifted, &self.mount_points)
            .for_program(readable);
        let is_reserved = |path: &Path| {
            OWN_FOLDERS.iter().any(|folder| path.starts_with(folder))
                && !path.starts_with(SHARED_MEMORY)
        };
        view.retain(|(path, _)| !is_reserved(Path::new(path)));
        for (path, shown) in &mut view {
            if let Shown::Whole(source) = shown
                && source.origin != Origin::System
            {
                source.owners = self.namespace_for_owner_of(Path::new(path));
            }
        }
        view
    }

    /// Under root a program is another user than the teacher, whose private files it may still have been given.
    fn namespace_for_owner_of(&self, path: &Path) -> Option<PathBuf> {
        let user = self.user?;
        let owner = Owner::of(&path.metadata().ok()?);
        let mut namespaces = self
            .owner_namespaces
            .lock()
            .expect("a panic ends the process");
        let namespace = namespaces
            .entry(owner)
            .or_insert_with(|| namespace_mapping(owner, user).ok())
            .as_ref()?;
        Some(format!("/proc/{}/fd/{}", std::process::id(), namespace.as_raw_fd()).into())
    }
}
