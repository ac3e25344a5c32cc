//! Where practice games are played, and the folder that keeps them.

use std::path::Path;
use std::sync::Mutex;

use battleship_competition::is_a_tournaments_folder;
use battleship_games::{BotProgram, Conditions, Contestant, Installer, MachineFault};
use battleship_lang::Text;
use battleship_store::{STATE_FOLDER, StoreError, StoredGame, TournamentStore};

pub struct Practice {
    pub(crate) conditions: Conditions,
    /// `None` until there is a program.
    pub(crate) installer: Option<Installer>,
    store: Option<Mutex<TournamentStore>>,
}

impl Practice {
    /// Its games are added to those in `out`, which must not be a server's or a tournament's folder.
    pub fn open(mut conditions: Conditions, out: Option<&Path>) -> Result<Self, StoreError> {
        let mut store = None;
        if let Some(out) = out {
            if is_a_tournaments_folder(out) {
                return Err(StoreError::OtherOwner(out.into()));
            }
            store = Some(TournamentStore::open(&out.join(STATE_FOLDER))?.into());
            conditions.secrets.push(out.join(STATE_FOLDER));
        }
        Ok(Self {
            conditions,
            installer: None,
            store,
        })
    }

    pub fn install(&mut self, name: &str, program: BotProgram) -> Result<Contestant, MachineFault> {
        let installer = self
            .installer
            .take()
            .map_or_else(|| Installer::new(&self.conditions), Ok)?;
        Ok(self.installer.insert(installer).install(name, program))
    }

    /// What the author of the installed programs should know first, one line each.
    pub fn warnings(&self) -> Vec<Text> {
        self.installer
            .iter()
            .flat_map(|installer| installer.warnings(&self.conditions))
            .collect()
    }

    /// If games are kept, this one gets the folder's next number.
    pub(crate) fn keep(&self, game: &mut StoredGame) -> Result<(), StoreError> {
        self.store.as_ref().map_or(Ok(()), |store| {
            store.lock().expect("a panic ends the process").append(game)
        })
    }
}
