//! Keeping a program to its own files with Landlock, where no sandbox can be made.

use std::path::{Path, PathBuf};
use std::{io, thread};

use battleship_lang::Explain;
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

use super::mounts::DEVICES;
use super::spec::LandlockSpec;
use super::view::{Shown, ViewBuilder};
use crate::End;
use crate::launch_spec::{LaunchSpec, launch_plainly};
use crate::sandbox::{Readable, SHARED_MEMORY};
use crate::system::Launched;

/// Level 1 forbids every rename between folders, so it would fail programs that play in the sandbox.
const LEVELS: [ABI; 5] = [ABI::V2, ABI::V3, ABI::V4, ABI::V5, ABI::V6];

/// The best level that this kernel has.
pub(crate) struct Landlock {
    /// An index into [`LEVELS`].
    level: usize,
    secrets: Vec<PathBuf>,
    run_folder: PathBuf,
}

impl Landlock {
    /// Some kernels report a level that they cannot create, so each is really tried, on a thread that then ends.
    pub(super) fn best(run_folder: &Path, secrets: &[PathBuf]) -> Option<Self> {
        let works = |&abi: &ABI| {
            let trial = thread::spawn(move || {
                forbid_everything(abi)
                    .and_then(RulesetCreated::restrict_self)
                    .is_ok()
            });
            trial.join().unwrap_or(false)
        };
        Some(Self {
            level: LEVELS.iter().rposition(works)?,
            secrets: secrets.into(),
            run_folder: run_folder.into(),
        })
    }

    pub(super) fn spec(&self, writable: Vec<PathBuf>, readable: &Readable) -> LandlockSpec {
        let mut view = ViewBuilder::new(&self.secrets, std::slice::from_ref(&self.run_folder), &[])
            .for_program(readable);
        // The right to list a folder reaches all the way down.
        view.retain(|(path, shown)| *shown != Shown::Sifted || !self.run_folder.starts_with(path));
        let mut private = self.secrets.iter().chain([&self.run_folder]);
        let may_use_shared_memory = !private.any(|path| path.starts_with(SHARED_MEMORY));
        LandlockSpec {
            level: self.level,
            writable,
            view,
            may_use_shared_memory,
        }
    }
}

/// Landlock binds one thread and its children, so the supervisor itself stays free.
pub(super) fn launch(launch: &LaunchSpec, spec: &LandlockSpec) -> Result<Launched, End> {
    let confined = || {
        confine(spec).map_err(|error| End::NoSandbox(io::Error::other(error).to_text()))?;
        launch_plainly(launch)
    };
    thread::scope(|scope| {
        scope
            .spawn(confined)
            .join()
            .expect("a panic ends the process")
    })
}

fn forbid_everything(abi: ABI) -> Result<RulesetCreated, RulesetError> {
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if !AccessNet::from_all(abi).is_empty() {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    ruleset.create()
}

fn confine(spec: &LandlockSpec) -> Result<(), RulesetError> {
    let abi = LEVELS[spec.level];
    let mut ruleset = forbid_everything(abi)?;
    for (path, access) in grants(spec, abi) {
        let possible = if path.is_dir() {
            AccessFs::from_all(abi)
        } else {
            AccessFs::from_file(abi)
        };
        if let Ok(opened) = PathFd::new(path) {
            ruleset = ruleset.add_rule(PathBeneath::new(opened, access & possible))?;
        }
    }
    ruleset.restrict_self().map(drop)
}

fn grants(spec: &LandlockSpec, abi: ABI) -> Vec<(&Path, BitFlags<AccessFs>)> {
    let read = AccessFs::from_read(abi);
    let write = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let use_files = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    let mut grants: Vec<_> = spec
        .writable
        .iter()
        .map(|path| (path.as_path(), write))
        .collect();
    grants.extend(DEVICES.map(|device| (Path::new(device), use_files)));
    grants.extend(["/proc", "/sys"].map(|folder| (Path::new(folder), read)));
    if spec.may_use_shared_memory {
        grants.push((
            Path::new(SHARED_MEMORY),
            use_files | AccessFs::MakeReg | AccessFs::RemoveFile,
        ));
    }
    for (path, shown) in &spec.view {
        match shown {
            Shown::Whole(_) => grants.push((Path::new(path), read)),
            // Python must list a folder to import from it.
            Shown::Sifted => grants.push((Path::new(path), AccessFs::ReadDir.into())),
            Shown::Passage | Shown::Link { .. } => {}
        }
    }
    grants
}
