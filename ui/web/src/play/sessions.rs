//! Finding a session by its secret: in memory while it is in use, and otherwise in its file.

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, io};

use battleship_files::{Readers, write_whole};

use super::limits::{MAX_PLAYERS, MAX_PLAYERS_PER_ADDRESS};
use super::refusal::PlayRefusal;
use super::session::Session;
use crate::api::Secret;

/// For this long after its last request, a session counts as a player.
const IN_USE_FOR: Duration = Duration::from_secs(30 * 60);
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

impl Secret {
    /// Whether it could hold 128 random bits.
    pub(super) fn is_long_enough(&self) -> bool {
        self.0.len() >= 32
    }

    fn file_name(&self) -> String {
        format!("{}.json", blake3::hash(self.0.as_bytes()))
    }
}

/// Empty until its first game has begun. The requests of one session wait for each other, and for no others.
pub(super) type SharedSession = Arc<tokio::sync::Mutex<Option<Session>>>;

struct InUse {
    session: SharedSession,
    address: IpAddr,
    last_request: Instant,
    /// Its game is over, so it gives way to new players.
    is_finished: bool,
}

pub(super) struct Sessions {
    folder: PathBuf,
    in_use: Mutex<HashMap<String, InUse>>,
}

impl Sessions {
    /// Deletes the files of sessions that were left long ago.
    pub(super) fn open(folder: PathBuf) -> Self {
        for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let age = file
                .metadata()
                .and_then(|metadata| metadata.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > KEPT_FOR) {
                let _ = fs::remove_file(file.path());
            }
        }
        Self {
            folder,
            in_use: Mutex::default(),
        }
    }

    pub(super) fn find(
        &self,
        secret: &Secret,
        address: IpAddr,
    ) -> Result<SharedSession, PlayRefusal> {
        if let Some(found) = self.in_use().get_mut(&secret.file_name()) {
            found.last_request = Instant::now();
            return Ok(found.session.clone());
        }
        let stored = fs::read(self.folder.join(secret.file_name())).ok();
        let session = stored
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .ok_or(PlayRefusal::UnknownSecret)?;
        self.admit(secret, address, Some(session))
    }

    pub(super) fn admit(
        &self,
        secret: &Secret,
        address: IpAddr,
        session: Option<Session>,
    ) -> Result<SharedSession, PlayRefusal> {
        let mut in_use = self.in_use();
        in_use.retain(|_, player| player.last_request.elapsed() < IN_USE_FOR);
        let is_full = |in_use: &HashMap<String, InUse>| {
            in_use.len() >= MAX_PLAYERS
                || in_use
                    .values()
                    .filter(|player| player.address == address)
                    .count()
                    >= MAX_PLAYERS_PER_ADDRESS
        };
        if is_full(&in_use) {
            in_use.retain(|_, player| !player.is_finished);
        }
        if is_full(&in_use) {
            return Err(PlayRefusal::TooManyPlayers);
        }
        let newcomer = InUse {
            session: SharedSession::new(session.into()),
            address,
            last_request: Instant::now(),
            is_finished: false,
        };
        Ok(in_use
            .entry(secret.file_name())
            .or_insert(newcomer)
            .session
            .clone())
    }

    pub(super) fn note_finished(&self, secret: &Secret) {
        if let Some(player) = self.in_use().get_mut(&secret.file_name()) {
            player.is_finished = true;
        }
    }

    /// The file holds tokens, so only its owner can read it.
    pub(super) fn save(&self, secret: &Secret, session: &Session) -> io::Result<()> {
        write_whole(
            &self.folder.join(secret.file_name()),
            &serde_json::to_vec(session)?,
            Readers::Owner,
        )
    }

    fn in_use(&self) -> MutexGuard<'_, HashMap<String, InUse>> {
        self.in_use.lock().expect("a panic ends the process")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_with_too_many_players_stops_no_other() {
        let sessions = Sessions::open("nowhere".into());
        let is_admitted = |host: u8| {
            sessions
                .admit(
                    &Secret(uuid::Uuid::new_v4().to_string()),
                    [10, 0, 0, host].into(),
                    None,
                )
                .is_ok()
        };
        assert_eq!((0..300).filter(|_| is_admitted(1)).count(), 200);
        assert!(is_admitted(2));
    }
}
