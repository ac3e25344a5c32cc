//! Starting a service where the last one left off.

use std::time::Instant;

use battleship_lang::{Explain, tr};
use battleship_mailbox::{Durability, Watcher};
use tracing::info;

use super::Service;
use super::forgetting::Forgetting;
use super::laptops::Laptops;
use super::open_mailbox::OpenMailbox;
use super::outage::Outage;
use crate::clock::Clock;
use crate::ledger::{Ledger, MemoryLedger, Resumed, ServerStore, Setup};
use crate::{Config, Error, Persistence, Referee, Settings};

impl Service {
    /// Opens the store and the mailboxes.
    pub(crate) fn open(
        config: Config,
        watcher: &mut dyn Watcher,
        now: Instant,
    ) -> Result<Self, Error> {
        let setup = Setup {
            rules: config.settings.rules.clone(),
            dialect: config.dialect(),
        };
        let (ledger, resumed, durability): (Box<dyn Ledger + Send>, _, _) =
            match &config.persistence {
                Persistence::Nothing => (
                    Box::new(MemoryLedger::default()),
                    Resumed::default(),
                    Durability::None,
                ),
                &Persistence::Stored {
                    ref state, sync, ..
                } => {
                    let (store, resumed) = ServerStore::open(state, sync, setup.clone())?;
                    let durability = Durability::Stored {
                        committed: resumed.number,
                        sync,
                    };
                    (Box::new(store), resumed, durability)
                }
            };
        let is_fresh = matches!(config.persistence, Persistence::Stored { fresh: true, .. });
        let has_store = matches!(config.persistence, Persistence::Stored { .. });
        let mut referee = Referee::new(
            Settings {
                has_store,
                ..config.settings.clone()
            },
            resumed.saved,
        );
        let players = referee.player_count();
        if let Some(earlier) = resumed
            .setup
            .filter(|earlier| *earlier != setup && players > 0 && !is_fresh)
        {
            return Err(Error::OtherSetup {
                players,
                was: earlier.describe(),
            });
        }

        let mut mailboxes = Vec::new();
        for mailbox in &config.mailboxes {
            mailboxes.push(OpenMailbox::open(
                mailbox,
                config.poll,
                durability,
                &resumed.receipts,
                watcher,
                now,
            )?);
        }
        referee.set_ignores_letter_case(
            mailboxes
                .iter()
                .any(|mailbox| mailbox.end.ignores_letter_case()),
        );
        let mut clock = Clock::resume(resumed.game_time, config.longest_tick, now);
        if is_fresh {
            referee.start_afresh(clock.tick(now, false));
        }
        // The first turn commits in any case, which marks the store as a server's.
        referee.request_commit();
        announce(&config, &setup, &mailboxes, &referee);
        let mut service = Self {
            referee,
            ledger,
            number: mailboxes
                .iter()
                .map(|mailbox| mailbox.end.highest_number())
                .fold(resumed.number, u64::max),
            mailboxes,
            laptops: Laptops::of(resumed.posts),
            seeds: config.seeds,
            lang: config.lang,
            log_lang: config.log_lang,
            clock,
            failed_commit: None,
            overdue: None,
            outage: Outage::default(),
            forgetting: Forgetting::default(),
            last_store_check: now,
        };
        if !resumed.receipts.is_empty() {
            service.forgetting.note_receipts(resumed.number, now);
            service.forget_all_receipts();
        }
        Ok(service)
    }
}

fn announce(config: &Config, setup: &Setup, mailboxes: &[OpenMailbox], referee: &Referee) {
    let lang = config.log_lang;
    info!("{}", tr!(lang, "log-setup", setup = setup.describe()));
    if let Some(opponent) = config.settings.opponent {
        info!(
            "{}",
            tr!(lang, "log-opponent", level = opponent.level.name())
        );
    }
    for (requests, replies) in mailboxes.iter().map(|mailbox| mailbox.end.paths()) {
        if config.poll {
            info!("{}", tr!(lang, "log-polling", requests, replies));
        } else {
            info!("{}", tr!(lang, "log-watching", requests, replies));
        }
    }
    for line in referee.roll_call() {
        info!("{}", line.explain(lang));
    }
}
