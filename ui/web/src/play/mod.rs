//! Playing in the browser. This process plays for each person through the mailbox, as any other client would.
//!
//! A browser holds only a secret. The `Session` that it names is kept in a file, so it outlives a restart.

mod answers;
mod limits;
mod mailbox_games;
mod mailbox_player;
mod playing;
mod refusal;
mod routes;
mod session;
mod sessions;

pub use playing::Playing;
pub(crate) use routes::router;
