//! Where the referee's decisions are written down before anyone hears of them.

mod stored;
mod upgrade;

use std::collections::HashMap;

use battleship_engine::Game;
use battleship_mailbox::Receipt;
use battleship_protocol::Token;
use battleship_store::StoreError;

pub(crate) use self::stored::{Resumed, ServerStore, Setup};
use crate::clock::Millis;
use crate::referee::{Departed, Past};
use crate::service::LaptopPost;
use crate::{LaptopId, MailboxId, Referee};

/// All that changed since the last commit: the referee's [`effects`](Referee::effects).
#[derive(Clone, Copy)]
pub(crate) struct Commit<'a> {
    /// Every staged file up to this number takes effect with it.
    pub(crate) number: u64,
    /// The players' time.
    pub(crate) game_time: Millis,
    /// The state, with its changes marked.
    pub(crate) referee: &'a Referee,
    /// What it does to the mailboxes, if that must outlive a power cut.
    pub(crate) receipts: &'a [(MailboxId, &'a Receipt)],
    /// Those that have changed. `None` for one that is forgotten.
    pub(crate) laptops: &'a [(LaptopId, Option<&'a LaptopPost>)],
}

/// The store, or a stand-in for it.
pub(crate) trait Ledger {
    /// Writes all of it or none of it.
    fn commit(&mut self, commit: Commit) -> Result<(), StoreError>;

    /// What a finished player is told, as those have left the referee's memory.
    fn past(&self, token: &Token) -> Result<Option<Past>, StoreError>;

    /// Deletes the receipts of the commits up to this number.
    fn forget_receipts(&mut self, _up_to: u64) -> Result<(), StoreError> {
        Ok(())
    }

    /// Fails if what is committed would not be found again.
    fn check_in_place(&mut self) -> Result<(), StoreError> {
        Ok(())
    }
}

/// A ledger in memory, which knows the latest game of each token.
#[derive(Default)]
pub(crate) struct MemoryLedger {
    departed: HashMap<Token, (Departed, Option<Game>)>,
}

impl Ledger for MemoryLedger {
    fn commit(&mut self, commit: Commit) -> Result<(), StoreError> {
        let effects = commit.referee.effects();
        for departed in &effects.departed {
            let stored = effects
                .finished
                .iter()
                .find(|stored| departed.game_id() == Some(stored.id));
            self.departed.insert(
                departed.token.clone(),
                (departed.clone(), stored.map(|stored| stored.game.clone())),
            );
        }
        Ok(())
    }

    fn past(&self, token: &Token) -> Result<Option<Past>, StoreError> {
        Ok(self
            .departed
            .get(token)
            .map(|(departed, game)| departed.past(game.as_ref())))
    }
}
