//! The sandbox on Linux.
//!
//! Four processes take part:
//!
//! | Process | Lasts for | Its files here |
//! |---|---|---|
//! | the runner | the run | `confiner`, `view`, `volume`, `users`, `obstacle`, `kernel` |
//! | the keeper, which holds the programs' volumes | the run | `keeper` |
//! | a supervisor, outside the sandbox | one program | `running`, `keeper_address`, `calls`, `cgroup`, `held_memory` |
//! | its init, the first process inside | one program | `init`, `mounts`, `filter` |

mod calls;
mod cgroup;
mod confiner;
mod filter;
mod held_memory;
mod init;
mod keeper;
mod keeper_address;
mod kernel;
mod landlock;
mod mounts;
mod obstacle;
mod owner;
mod running;
mod spec;
mod syscalls;
mod users;
mod view;
mod volume;

use std::io;

pub(crate) use self::confiner::Confiner;
pub use self::obstacle::sandbox_obstacle;
pub(crate) use self::spec::{Confinement, SandboxTask};
pub(crate) use self::volume::Volume;
use crate::End;
use crate::launch_spec::LaunchSpec;
use crate::system::Launched;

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
