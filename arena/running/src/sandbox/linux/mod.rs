//! The sandbox on Linux.
//!
//! Four processes take part:
//!
//! | Process | Lasts for | Its files here |
//! |---|---|---|
//! | the runner | the run | `confiner`, `view`, `volume`, `users`, `obstacle` |
//! | the keeper, which holds the programs' volumes | the run | `keeper` |
//! | a supervisor, outside the sandbox | one program | `running`, `calls`, `cgroup`, `held_memory` |
//! | its init, the first process inside | one program | `init`, `mounts`, `filter` |

mod calls;
mod cgroup;
mod confiner;
mod filter;
mod held_memory;
mod init;
mod keeper;
mod landlock;
mod mounts;
mod obstacle;
mod running;
mod spec;
mod syscalls;
mod users;
mod view;
mod volume;

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use self::confiner::Confiner;
use self::landlock::LandlockSpec;
pub(super) use self::obstacle::find_obstacle;
use self::spec::SandboxSpec;
pub(crate) use self::volume::Volume;
use crate::End;
use crate::launch_spec::LaunchSpec;
use crate::supervisor::Launched;

/// How a supervisor is to confine its program.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Confinement {
    Sandbox(Box<SandboxSpec>),
    Landlock(LandlockSpec),
}

/// What a helper process does for the sandbox, apart from supervising.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum SandboxTask {
    /// Mount volumes in this folder, as the runner asks for them.
    KeepVolumes(PathBuf),
    /// Make a user namespace, and stay in it until the runner has opened it.
    HoldUserNamespace,
}

/// Starts a program from its supervisor, which must still have only one thread.
pub(crate) fn launch_confined(
    launch: &LaunchSpec,
    confinement: &Confinement,
) -> Result<Launched, End> {
    match confinement {
        Confinement::Sandbox(spec) => running::launch(launch, spec),
        Confinement::Landlock(spec) => landlock::launch(launch, spec),
    }
}

/// `ignore_signals` may start a thread.
pub(crate) fn run_task(task: SandboxTask, ignore_signals: impl FnOnce()) -> io::Result<()> {
    match task {
        SandboxTask::KeepVolumes(folder) => keeper::keep_volumes(&folder, ignore_signals),
        SandboxTask::HoldUserNamespace => users::hold_user_namespace(),
    }
}
