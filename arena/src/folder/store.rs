//! The games in an `--out` folder.

use std::path::Path;

use battleship_server::{MailboxError, STATE_FOLDER, TournamentStore};

use crate::Error;

/// Opens them for their one writer.
pub(super) fn open_store(dir: &Path) -> Result<TournamentStore, Error> {
    TournamentStore::open(&dir.join(STATE_FOLDER)).map_err(|error| match error {
        battleship_server::Error::AlreadyRunning(_) => Error::InUse(dir.into()),
        battleship_server::Error::OtherOwner(_) => Error::HoldsOtherGames(dir.into()),
        battleship_server::Error::Store(error) => Error::Store(error),
        battleship_server::Error::Mailbox(MailboxError::Io { path, cause }) => Error::Io { path, cause },
        other => Error::of_server(other),
    })
}
