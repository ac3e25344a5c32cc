//! A tournament as one file that opens without a server.

use std::collections::VecDeque;

use battleship_arena::Standings;
use battleship_engine::Dice;
use battleship_server::{Listing, StoreError, StoreReader};
use serde_json::{Value, json};

use crate::{assets, data};

/// Its name in the tournament's folder.
pub const REPORT_FILE: &str = "report.html";
/// With the standings and a mail's encoding on top, this still fits the usual 25 MB.
const MAX_REPLAY_BYTES: usize = 15_000_000;
/// More than can fit in those bytes.
const MAX_REPLAYS: usize = 100_000;

/// The standings, and the replays of as many games as fit, from the first.
pub fn report(standings: &Standings, reader: &StoreReader) -> Result<String, StoreError> {
    // The list runs from the newest game to the oldest.
    let mut oldest_ids = VecDeque::new();
    reader.visit(Listing::FINISHED, |game| {
        oldest_ids.push_front(game.id);
        oldest_ids.truncate(MAX_REPLAYS);
    })?;
    let mut replays = String::new();
    for id in oldest_ids {
        let Some(found) = reader.find(id)? else { continue };
        let replay = script_safe(&data::game(id, &found));
        if replays.len() + replay.len() >= MAX_REPLAY_BYTES {
            break;
        }
        replays += if replays.is_empty() { "" } else { "," };
        replays += &replay;
    }
    // No name can know this, so none can bring its own script.
    let nonce = format!("{:016x}{:016x}", Dice::unseeded().seed(), Dice::unseeded().seed());
    let (standings, style, script) = (script_safe(&json!(standings)), assets::STYLE, assets::SCRIPT);
    Ok(assets::page(&format!(
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<style nonce="{nonce}">{style}</style>
<script type="application/json" id="report">{{"standings":{standings},"games":[{replays}]}}</script>
<script type="module" nonce="{nonce}">{script}</script>"#
    )))
}

/// JSON that cannot close the element that holds it.
fn script_safe(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
