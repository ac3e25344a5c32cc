//! A tournament as one file that opens without a server.

use std::collections::VecDeque;

use battleship_arena::Standings;
use battleship_lang::Lang;
use battleship_server::{Listing, StoreError, StoreReader};
use serde_json::json;

use crate::assets::{script_safe, self_contained};
use crate::data;

/// Its name in the tournament's folder.
pub const REPORT_FILE: &str = "report.html";
/// With the standings and a mail's encoding on top, this still fits the usual 25 MB.
const MAX_REPLAY_BYTES: usize = 15_000_000;
/// More than can fit in those bytes.
const MAX_REPLAYS: usize = 100_000;

/// The standings, the replays of the final, and those of as many other games as fit, from the first.
pub fn report(lang: Lang, standings: &Standings, reader: &StoreReader) -> Result<String, StoreError> {
    // The list runs from the newest game to the oldest.
    let (mut of_the_final, mut oldest_ids) = (Vec::new(), VecDeque::new());
    reader.visit(Listing::FINISHED, |game| match game {
        _ if game.superseded => {}
        _ if game.playoff => of_the_final.push(game.id),
        _ => {
            oldest_ids.push_front(game.id);
            oldest_ids.truncate(MAX_REPLAYS);
        }
    })?;
    let mut replays = String::new();
    for id in of_the_final.iter().copied().chain(oldest_ids) {
        let Some(found) = reader.find(id)? else { continue };
        let mut game = data::game(id, &found);
        if of_the_final.contains(&id) {
            game["playoff"] = json!(true);
        }
        let replay = script_safe(&game);
        if replays.len() + replay.len() >= MAX_REPLAY_BYTES {
            break;
        }
        replays += if replays.is_empty() { "" } else { "," };
        replays += &replay;
    }
    Ok(self_contained(
        lang,
        &format!(r#"{{"standings":{},"games":[{replays}]}}"#, script_safe(&json!(standings))),
    ))
}
