//! What a program may reach. Only Linux has a sandbox.

mod confinement;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod shared_memory;

pub(crate) use self::confinement::{
    Confinement, Mount, RUN_FOLDER_PREFIX, SHARED_MEMORY, SYSTEM_FOLDERS, SharedMemory,
};
pub use self::confinement::{Gap, Sandbox};
#[cfg(target_os = "linux")]
pub(crate) use self::landlock::{best_level, confine};
#[cfg(target_os = "linux")]
pub(crate) use self::shared_memory::make_shared_memory_private;

#[cfg(not(target_os = "linux"))]
pub(crate) fn best_level() -> Option<u8> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn confine(_: &Confinement) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn make_shared_memory_private(_: &std::path::Path, _: Option<&Mount>) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
