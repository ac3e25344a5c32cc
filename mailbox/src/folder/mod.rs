//! An open folder. All that differs between systems is behind this type.

mod contents;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod writer;

pub(crate) use contents::{Contents, Entry};
pub(crate) use system::{Folder, Owner};
pub use system::{create_private_file, is_held_open, is_on_a_network_share};
pub(crate) use writer::{Writer, WriterCheck};
