//! Finding the teams that failed for something that the machine lacked, and that it may have now.

use std::collections::HashSet;
use std::path::Path;

use battleship_engine::Side;
use battleship_server::{STATE_FOLDER, StoreReader, StoredFinding};

use crate::Error;
use crate::folder::{HandInRecord, Manifest};

/// Installing a compiler, a runtime or a library can mend these. An earlier release stored the last one too.
const MENDED_BY_THE_TEACHER: [&str; 4] =
    ["missing-compiler", "missing-dependency", "cannot-start", "no-room-to-build"];

fn shows_a_lack(findings: &[StoredFinding]) -> bool {
    findings.iter().any(|finding| MENDED_BY_THE_TEACHER.contains(&finding.code.as_str()))
}

impl HandInRecord {
    /// Whether its build or its check failed for such a lack.
    pub(super) fn lacked_something(&self) -> bool {
        (self.program.is_none() || self.forfeited_its_check) && shows_a_lack(&self.findings)
    }

    /// Whether it still fails for such a lack, and at the same step as `earlier`.
    pub(super) fn fails_as(&self, earlier: &Self) -> bool {
        self.lacked_something()
            && earlier.lacked_something()
            && self.program.is_some() == earlier.program.is_some()
    }
}

/// The teams that have forfeited all their games so far, each for such a lack.
pub(super) fn teams_that_lacked_something(dir: &Path, manifest: &Manifest) -> Result<HashSet<String>, Error> {
    let counted_pair = manifest.counted_pair();
    let mut lacked = HashSet::new();
    let mut did_not = HashSet::new();
    StoreReader::open(&dir.join(STATE_FOLDER))?.visit_remarks(|game, remarks| {
        for side in Side::BOTH.into_iter().filter(|_| counted_pair(&game).is_some()) {
            match &remarks[side].forfeit {
                Some(_) if shows_a_lack(&remarks[side].findings) => lacked.insert(game.names[side].clone()),
                // A win by forfeit shows little of the winner.
                None if remarks[side.other()].forfeit.is_some() => false,
                _ => did_not.insert(game.names[side].clone()),
            };
        }
    })?;
    Ok(&lacked - &did_not)
}
