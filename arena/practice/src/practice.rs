//! Where practice games are played, and the folder that keeps them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use battleship_engine::BySide;
use battleship_games::{
    BotProgram, Conditions, Contestant, Installer, MachineFault, TranscriptLimits,
};
use battleship_lang::{Explain, Text, text};
use battleship_store::{
    STATE_FOLDER, StoreError, StoredGame, TournamentStore, is_a_tournaments_folder,
};

use crate::{KeptGame, keep_in};

/// Without a folder of its own, a run adds no more failed games than the first to a folder that holds the second.
const FAILED_GAMES_OF_A_RUN: usize = 100;
const FAILED_GAMES_IN_ALL: u64 = 500;

enum Keeping {
    All(PathBuf, Box<TournamentStore>),
    Failed {
        folder: PathBuf,
        count: usize,
    },
    /// No game is kept, for this reason.
    Nothing(Text),
}

pub struct Practice {
    pub(crate) conditions: Conditions,
    /// `None` until there is a program.
    pub(crate) installer: Option<Installer>,
    keeping: Mutex<Keeping>,
}

impl Practice {
    /// Its games are added to those in `out`, which must not be a server's or a tournament's folder. Without that, those
    /// that are forfeited go to the folder `for_failures`.
    pub fn open(
        mut conditions: Conditions,
        out: Option<&Path>,
        for_failures: Result<PathBuf, Text>,
    ) -> Result<Self, StoreError> {
        conditions.transcripts = TranscriptLimits::AMPLE;
        let keeping = match out {
            Some(out) if is_a_tournaments_folder(out) => {
                return Err(StoreError::OtherWriter(out.into()));
            }
            Some(out) => {
                conditions.secrets.push(out.join(STATE_FOLDER));
                Keeping::All(
                    out.into(),
                    Box::new(TournamentStore::open(&out.join(STATE_FOLDER))?),
                )
            }
            None => {
                conditions.transcripts = conditions.transcripts.only_of_forfeits();
                for_failures.map_or_else(Keeping::Nothing, |folder| Keeping::Failed {
                    folder,
                    count: 0,
                })
            }
        };
        Ok(Self {
            conditions,
            installer: None,
            keeping: keeping.into(),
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

    /// Why a failed game was not kept.
    pub fn why_not_kept(&self) -> Option<Text> {
        match &*self.keeping.lock().expect("a panic ends the process") {
            Keeping::Nothing(why) => Some(why.clone()),
            _ => None,
        }
    }

    /// A game that is kept gets its folder's next number. Returns where each side that has forfeited it will find it.
    pub(crate) fn keep(
        &self,
        game: &mut StoredGame,
    ) -> Result<BySide<Option<KeptGame>>, StoreError> {
        let has_failed = BySide::from_fn(|side| game.remarks[side].forfeit.is_some());
        let mut keeping = self.keeping.lock().expect("a panic ends the process");
        let kept_in = match &mut *keeping {
            Keeping::All(folder, store) => store.append(game).map(|()| Ok(folder.clone()))?,
            Keeping::Failed { .. } if !has_failed.first && !has_failed.second => {
                return Ok(BySide::default());
            }
            Keeping::Failed {
                count: FAILED_GAMES_OF_A_RUN,
                ..
            } => Err(text!("too-many-failed-games", most = FAILED_GAMES_OF_A_RUN)),
            Keeping::Failed { folder, count } => {
                *count += 1;
                let kept = keep_in(&folder.join(STATE_FOLDER), game, FAILED_GAMES_IN_ALL);
                kept.map(|()| folder.clone())
                    .map_err(|error| error.to_text())
            }
            Keeping::Nothing(why) => Err(why.clone()),
        };
        let folder = kept_in.map_err(|why| *keeping = Keeping::Nothing(why)).ok();
        Ok(BySide::from_fn(|side| {
            let folder = folder.clone().filter(|_| has_failed[side])?;
            Some(KeptGame {
                folder,
                id: game.id,
                side,
            })
        }))
    }
}
