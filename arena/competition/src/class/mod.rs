//! A class's site, without its pages: teams hand in versions, each is judged, and the chosen ones meet on a ladder.
//!
//! Its folder has `class.toml`, and a `.battleship/` like a tournament's. Requests change the `Register` under one lock,
//! and `judging.rs` turns the loop beside them. Every change is on the disk before it is in memory.

mod access;
mod backup;
mod creation;
mod deadline;
mod final_entrants;
mod importing;
mod judging;
mod planning;
mod records;
mod register;
mod teachers_acts;
#[cfg(test)]
mod tests;
mod uploads;
mod views;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use battleship_games::{Conditions, MachineFault};
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_store::{STATE_FOLDER, StoreError, TournamentStore};

pub use self::access::{Invitation, Visitor, invitations};
pub use self::backup::back_up;
pub use self::creation::create_class;
pub use self::deadline::Deadline;
pub(crate) use self::final_entrants::{final_seed, final_teams};
use self::records::Change;
pub use self::records::{Act, Address, Deed};
use self::register::Register;
pub use self::uploads::Upload;
pub use self::views::*;
use crate::{Error, Tournament};

pub const CLASS_FILE: &str = "class.toml";
/// In its `.battleship/`. It holds the folder's format.
const FORMAT_FILE: &str = "class.json";
const FORMAT: i32 = 1;

/// What `class.toml` has beyond a tournament's file.
#[derive(Debug, Clone)]
pub struct ClassKeys {
    pub title: String,
    pub deadline: Option<Deadline>,
    pub submissions_per_day: usize,
}

impl Default for ClassKeys {
    fn default() -> Self {
        Self {
            title: "Battleship".into(),
            deadline: None,
            submissions_per_day: 20,
        }
    }
}

/// An open class. Any thread may call it.
pub struct Class {
    dir: PathBuf,
    tournament: Tournament,
    register: Mutex<Register>,
    store: Mutex<TournamentStore>,
    /// Wakes the loop when the register has changed.
    news: Condvar,
}

/// Why a request changed nothing.
#[derive(Debug)]
pub enum Refusal {
    NoSuchThing,
    /// What was asked cannot be, for this reason.
    Mistake(Text),
    /// The deadline has passed, or the team is excluded.
    Closed(Text),
    OverALimit(Text),
    /// Its cause is for the teacher's page, as it may name paths.
    Machine,
}

pub fn is_a_class_folder(dir: &Path) -> bool {
    dir.join(STATE_FOLDER).join(FORMAT_FILE).exists()
}

impl Class {
    /// Locks the folder, and takes in what has changed in its `class.toml`, which gave the `tournament`, and in its roster.
    pub fn open(dir: &Path, tournament: Tournament) -> Result<Arc<Self>, Error> {
        let dir = dunce::canonicalize(dir).map_err(|_| Error::NoClass(dir.into()))?;
        register::check_format(&dir)?;
        let store = TournamentStore::open(&dir.join(STATE_FOLDER))?;
        let class = Self {
            register: Register::load(&dir)?.into(),
            dir,
            tournament,
            store: store.into(),
            news: Condvar::new(),
        };
        class.take_in_settings()?;
        Ok(class.into())
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn keys(&self) -> &ClassKeys {
        &self.tournament.class_keys
    }

    pub fn conditions(&self) -> &Conditions {
        &self.tournament.conditions
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// A request that has panicked has changed nothing, as changes are worked out before any is applied.
    fn register(&self) -> MutexGuard<'_, Register> {
        self.register.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn store(&self, changes: &[Change]) -> Result<(), StoreError> {
        let records: Vec<_> = changes.iter().map(Change::to_record).collect();
        self.store
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .write(&records)
    }

    fn commit(&self, register: &mut Register, changes: Vec<Change>) -> Result<(), StoreError> {
        if !changes.is_empty() {
            self.store(&changes)?;
            register.apply(changes);
            self.news.notify_all();
        }
        Ok(())
    }

    /// Works out a request's changes, stores them and applies them.
    fn change<T>(
        &self,
        work_out: impl FnOnce(&Register) -> Result<(Vec<Change>, T), Refusal>,
    ) -> Result<T, Refusal> {
        let mut register = self.register();
        let (changes, answer) = work_out(&register)?;
        match self.commit(&mut register, changes) {
            Ok(()) => Ok(answer),
            Err(error) => {
                register.note_fault(error.to_text());
                Err(Refusal::Machine)
            }
        }
    }

    /// Puts a fault of the machine on the teacher's page.
    pub fn machine_failed(&self, fault: impl Into<MachineFault>) -> Refusal {
        self.register().note_fault(fault.into().to_text());
        Refusal::Machine
    }
}

impl Explain for Refusal {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NoSuchThing => tr!(lang, "site-not-found"),
            Self::Mistake(why) | Self::Closed(why) | Self::OverALimit(why) => why.explain(lang),
            Self::Machine => tr!(lang, "site-machine-failed"),
        }
    }
}
