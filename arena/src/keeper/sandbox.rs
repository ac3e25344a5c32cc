//! What a program may reach, enforced by Landlock.

use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

use super::{FOLDER_PREFIX, LaunchSpec};

/// The first that can forbid signals.
const NEEDED: ABI = ABI::V6;
const SYSTEM: [&str; 9] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/proc", "/sys"];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

fn forbid_everything() -> Result<RulesetCreated, RulesetError> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset
        .handle_access(AccessFs::from_all(NEEDED))?
        .handle_access(AccessNet::from_all(NEEDED))?
        .scope(Scope::from_all(NEEDED))?
        .create()
}

pub(crate) fn is_available() -> Result<(), String> {
    forbid_everything().map(drop).map_err(|_| "the kernel's Landlock is off or too old".into())
}

/// Binds the calling thread, and whatever it starts.
pub(super) fn confine(orders: &LaunchSpec) -> io::Result<()> {
    let read = AccessFs::from_read(NEEDED);
    let write = AccessFs::from_all(NEEDED) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let mut grants = vec![(orders.working.clone(), write)];
    grants.extend(
        DEVICES.map(|device| (device.into(), AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate)),
    );

    let temporary = orders.scratch.parent().unwrap_or(&orders.scratch);
    let executable = orders.executable.is_file().then_some(&orders.executable);
    let readable =
        SYSTEM.iter().map(Path::new).chain(orders.readable.iter().chain(executable).map(PathBuf::as_path));
    for path in readable.filter_map(|path| path.canonicalize().ok()) {
        grant_around_secrets(path, read, &orders.secrets, temporary, &mut grants);
    }

    let mut ruleset = forbid_everything().map_err(io::Error::other)?;
    for (path, access) in grants {
        let access = if path.is_dir() { access } else { access & AccessFs::from_file(NEEDED) };
        if let Ok(opened) = PathFd::new(&path) {
            ruleset = ruleset.add_rule(PathBeneath::new(opened, access)).map_err(io::Error::other)?;
        }
    }
    ruleset.restrict_self().map(drop).map_err(io::Error::other)
}

/// Landlock cannot leave a hole in a folder. So one that holds a secret, or other programs' working folders, is
/// granted entry by entry.
fn grant_around_secrets(
    path: PathBuf,
    read: BitFlags<AccessFs>,
    secrets: &[PathBuf],
    temporary: &Path,
    grants: &mut Vec<(PathBuf, BitFlags<AccessFs>)>,
) {
    let is_a_games_folder =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(FOLDER_PREFIX));
    if secrets.contains(&path) || is_a_games_folder || path.is_symlink() {
        return;
    }
    let holds_games = temporary.starts_with(&path);
    if !holds_games && !secrets.iter().any(|secret| secret.starts_with(&path)) {
        return grants.push((path, read));
    }
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        grant_around_secrets(entry.path(), read, secrets, temporary, grants);
    }
    // Python must list a folder to import from it. That shows the secrets' names, and no more.
    grants.extend((!holds_games).then(|| (path, AccessFs::ReadDir.into())));
}
