//! A server's part in upgrading its store from format 1.

use std::collections::HashMap;
use std::path::Path;

use battleship_bots::Level;
use battleship_engine::{Dice, Side};
use battleship_protocol::Token;
use battleship_store::sql::{DatabaseFault, json_rows};
use rusqlite::{Connection, params};
use serde::Deserialize;

use crate::referee::{Battle, Occupant};

/// What a browser's game kept in `pages/`, when the web server played the bot's side as a second client.
#[derive(Deserialize)]
struct PageFile {
    bot: PageBot,
}

#[derive(Deserialize)]
struct PageBot {
    level: Level,
    player: PagePlayer,
}

#[derive(Deserialize)]
struct PagePlayer {
    token: Token,
}

/// The built-in bot takes over the bot's side of each unfinished game of a browser.
pub(super) fn hand_over_bots_of_pages(
    connection: &Connection,
    state: &Path,
) -> Result<(), DatabaseFault> {
    let bots = bots_of_pages(state);
    for mut battle in json_rows::<Battle>(connection, "SELECT state FROM running")? {
        let Some(&level) = battle
            .player(Side::Second)
            .and_then(|player| bots.get(&player.token))
        else {
            continue;
        };
        battle.occupants.second = Occupant::Bot {
            level,
            seed: Dice::unseeded().seed(),
            thinking: false,
        };
        let row = params![serde_json::to_string(&battle)?, battle.id];
        connection.execute("UPDATE running SET state = ? WHERE id = ?", row)?;
    }
    Ok(())
}

fn bots_of_pages(state: &Path) -> HashMap<Token, Level> {
    let files = std::fs::read_dir(state.join("pages"))
        .into_iter()
        .flatten()
        .flatten();
    let pages = files.filter_map(|file| {
        serde_json::from_slice::<PageFile>(&std::fs::read(file.path()).ok()?).ok()
    });
    pages
        .map(|page| (page.bot.player.token, page.bot.level))
        .collect()
}
