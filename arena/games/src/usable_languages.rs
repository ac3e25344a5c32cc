//! Which languages can be built and run on this machine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use battleship_building::Builder;

use crate::Conditions;

/// Whether the tools for a source of this name, such as `Bot.java`, start in the sandbox. They may also read `readable`.
///
/// The first call for a name tries them, and its answer holds until the process ends.
pub fn can_be_built_here(source_name: &str, conditions: &Conditions, readable: &[PathBuf]) -> bool {
    static ANSWERS: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let mut answers = ANSWERS.lock().expect("a panic ends the process");
    if let Some(&known) = answers.get(source_name) {
        return known;
    }
    // It builds nothing, so it needs no cache.
    Builder::new(
        PathBuf::new(),
        0,
        conditions.guard,
        readable.into(),
        conditions.secrets.clone(),
    )
    .and_then(|builder| builder.has_tools_for(source_name))
    // A fault such as a full disk says nothing of the tools.
    .map_or(true, |answer| {
        *answers.entry(source_name.into()).or_insert(answer)
    })
}
