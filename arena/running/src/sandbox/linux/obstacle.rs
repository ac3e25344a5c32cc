//! Finding out why this machine allows no sandbox.

use std::fs;
use std::path::Path;

use battleship_files::ScratchFolder;
use battleship_lang::Text;

use super::confiner::Sandboxes;
use super::kernel::is_kernel_too_old;
use crate::Usage;
use crate::sandbox::Obstacle;

/// Tries to make a sandbox, and says what is in the way if that fails.
pub fn sandbox_obstacle() -> Option<Obstacle> {
    // Without a temporary folder nothing runs at all, which the run itself reports.
    let scratch = ScratchFolder::new().ok()?;
    let cause = Sandboxes::new(
        scratch.path(),
        &[],
        Usage {
            entries: 100,
            bytes: 1 << 20,
        },
    )
    .err()?;
    if is_kernel_too_old() {
        return Some(Obstacle::OldKernel);
    }
    let is_container = ["/.dockerenv", "/run/.containerenv"]
        .iter()
        .any(|mark| Path::new(mark).exists());
    let setting = |name: &str| {
        fs::read_to_string(Path::new("/proc/sys").join(name))
            .ok()?
            .trim()
            .parse()
            .ok()
    };
    Some(explain(
        cause,
        is_container,
        rustix::process::geteuid().is_root(),
        setting,
    ))
}

fn explain(
    cause: Text,
    is_container: bool,
    is_root: bool,
    setting: impl Fn(&str) -> Option<u64>,
) -> Obstacle {
    if setting("user/max_user_namespaces") == Some(0) {
        Obstacle::Setting("user.max_user_namespaces=10000")
    } else if is_container {
        Obstacle::Container
    } else if !is_root && setting("kernel/apparmor_restrict_unprivileged_userns") == Some(1) {
        Obstacle::AppArmor
    } else if !is_root && setting("kernel/unprivileged_userns_clone") == Some(0) {
        Obstacle::Setting("kernel.unprivileged_userns_clone=1")
    } else {
        Obstacle::Other(cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_machine_is_told_its_own_obstacle() {
        let cause = Text::untranslated("refused");
        let on = |is_container, is_root, (name, value): (&str, u64)| {
            explain(cause.clone(), is_container, is_root, |asked| {
                (asked == name).then_some(value)
            })
        };
        let ubuntu = ("kernel/apparmor_restrict_unprivileged_userns", 1);
        assert_eq!(on(false, false, ubuntu), Obstacle::AppArmor);
        assert_eq!(on(true, false, ubuntu), Obstacle::Container);
        assert_eq!(on(false, true, ubuntu), Obstacle::Other(cause.clone()));
        assert!(matches!(
            on(false, true, ("user/max_user_namespaces", 0)),
            Obstacle::Setting(_)
        ));
        assert!(matches!(
            on(false, false, ("kernel/unprivileged_userns_clone", 0)),
            Obstacle::Setting(_)
        ));
    }
}
