//! The time during which players cannot count on an answer, and their clocks stand still.

use std::time::{Duration, Instant};

use battleship_engine::printable;
use battleship_lang::{Lang, tr};
use tracing::{info, warn};

/// A fault is over once it has stayed away this long. That is longer than any retry takes, and it gives players
/// back the moment that passed before the fault was noticed.
const SETTLE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Outage {
    fault_last_seen: Option<Instant>,
}

impl Outage {
    pub(super) fn is_on(&self) -> bool {
        self.fault_last_seen.is_some()
    }

    /// Logs the start and the end of an outage, once each.
    pub(super) fn update(&mut self, lang: Lang, fault: Option<&str>, now: Instant) {
        if let Some(fault) = fault {
            if self.fault_last_seen.replace(now).is_none() {
                warn!("{}", tr!(lang, "log-outage", fault = printable(fault)));
            }
        } else if self
            .fault_last_seen
            .take_if(|seen| now - *seen > SETTLE)
            .is_some()
        {
            info!("{}", tr!(lang, "log-outage-over"));
        }
    }
}
