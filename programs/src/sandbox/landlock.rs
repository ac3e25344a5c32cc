//! Confining a program with Landlock, at the best level that the kernel has.

use std::path::{Path, PathBuf};
use std::{env, fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

use super::{Confinement, RUN_FOLDER_PREFIX, SHARED_MEMORY, SYSTEM_FOLDERS, SharedMemory};

const LEVELS: [ABI; 6] = [ABI::V1, ABI::V2, ABI::V3, ABI::V4, ABI::V5, ABI::V6];
/// Caps the level, to try a tournament as an older kernel would run it. 0 is no Landlock at all.
const CAP_VARIABLE: &str = "BATTLESHIP_LANDLOCK_ABI";
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

type Grant = (PathBuf, BitFlags<AccessFs>);

/// Some kernels report a level that they cannot create, so each is really tried, on a thread that then ends.
pub(crate) fn best_level() -> Option<u8> {
    let cap = env::var(CAP_VARIABLE).ok().and_then(|cap| cap.parse().ok()).unwrap_or(u8::MAX);
    let works = |abi| {
        thread::spawn(move || forbid_everything(abi).and_then(RulesetCreated::restrict_self).is_ok()).join()
    };
    (1..=cap.min(LEVELS.len() as u8)).rev().find(|&level| works(abi(level)).unwrap_or(false))
}

fn abi(level: u8) -> ABI {
    LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1]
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

/// Binds the calling thread, and whatever it starts.
pub(crate) fn confine(confinement: &Confinement) -> io::Result<()> {
    let abi = abi(confinement.sandbox.level);
    let mut ruleset = forbid_everything(abi).map_err(io::Error::other)?;
    for (path, access) in grants(confinement, abi) {
        let possible = if path.is_dir() { AccessFs::from_all(abi) } else { AccessFs::from_file(abi) };
        if let Ok(opened) = PathFd::new(&path) {
            ruleset =
                ruleset.add_rule(PathBeneath::new(opened, access & possible)).map_err(io::Error::other)?;
        }
    }
    ruleset.restrict_self().map_err(io::Error::other)?;
    Ok(())
}

fn grants(confinement: &Confinement, abi: ABI) -> Vec<Grant> {
    let write = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let use_files = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    let mut grants: Vec<Grant> = confinement.writable.iter().map(|path| (path.clone(), write)).collect();
    grants.extend(DEVICES.map(|device| (device.into(), use_files)));
    match confinement.sandbox.shared_memory {
        SharedMemory::Private => grants.push((SHARED_MEMORY.into(), write)),
        SharedMemory::Common => {
            grants.push((SHARED_MEMORY.into(), use_files | AccessFs::MakeReg | AccessFs::RemoveFile))
        }
        SharedMemory::Closed => {}
    }

    let readable =
        SYSTEM_FOLDERS.iter().map(Path::new).chain(confinement.readable.iter().map(PathBuf::as_path));
    let mut readable: Vec<PathBuf> = readable.filter_map(|path| path.canonicalize().ok()).collect();
    readable.sort();
    readable.dedup();
    for path in readable {
        grant_around_secrets(path, AccessFs::from_read(abi), confinement, &mut grants);
    }
    grants
}

/// Landlock cannot leave a hole in a folder. So one that holds a secret, or other programs' working folders, is
/// granted entry by entry.
fn grant_around_secrets(
    path: PathBuf,
    read: BitFlags<AccessFs>,
    confinement: &Confinement,
    grants: &mut Vec<Grant>,
) {
    let is_a_runs_folder =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(RUN_FOLDER_PREFIX));
    if confinement.secrets.contains(&path) || is_a_runs_folder || path.is_symlink() {
        return;
    }
    let holds_runs = confinement.run_folder.starts_with(&path);
    if !holds_runs && !confinement.secrets.iter().any(|secret| secret.starts_with(&path)) {
        return grants.push((path, read));
    }
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        grant_around_secrets(entry.path(), read, confinement, grants);
    }
    // Python must list a folder to import from it. That shows the secrets' names, and no more.
    grants.extend((!holds_runs).then(|| (path, AccessFs::ReadDir.into())));
}
