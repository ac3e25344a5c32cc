//! Watches a folder for whole files and publishes files atomically, for both ends. It knows nothing of the
//! game: each end passes a function that says how complete some bytes are.
//!
//! The server's end answers two questions in two modules. `arrivals` knows whether a file is whole, and `staging`
//! whether it has been answered exactly once. Nothing there asks the time: it is always passed in.
//!
//! Internal to `battleship`.

mod arrivals;
mod client_end;
mod completeness;
mod error;
mod fingerprint;
mod folder;
mod folders;
mod lock;
mod monitor;
mod names;
mod notice;
mod reply_state;
mod server_end;
mod staging;
mod watch;

pub use arrivals::{Inspect, Inspection};
pub use client_end::{Awaited, ClientEnd};
pub use completeness::Completeness;
pub use error::Error;
pub use folder::{create_private_file, is_held_open, is_on_a_network_share};
pub use lock::Lock;
pub use names::{request_name, safe_name};
pub use notice::{Notice, Untaken};
pub use reply_state::ReplyState;
pub use server_end::{Claimed, Options, Proof, ServerEnd};
pub use staging::{Durability, Flush, RELAY_FOLDER, Receipt};
pub use watch::{Change, Event, Waker, Watch, Watcher, fastest_watcher, portable_watcher};
