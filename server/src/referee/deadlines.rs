//! The deadlines of players and games, the earliest first.

use std::collections::{BTreeSet, HashMap};

use super::RowId;
use crate::clock::Millis;

#[derive(Default)]
pub(super) struct Deadlines {
    by_row: HashMap<RowId, Millis>,
    pub(super) by_time: BTreeSet<(Millis, RowId)>,
}

impl Deadlines {
    pub(super) fn set(&mut self, row: RowId, deadline: Option<Millis>) {
        if let Some(old) = self.by_row.remove(&row) {
            self.by_time.remove(&(old, row));
        }
        if let Some(deadline) = deadline {
            self.by_row.insert(row, deadline);
            self.by_time.insert((deadline, row));
        }
    }
}
