//! From a server's store of format 1 to format 2. A tournament's store needs nothing of format 2, and stays as it is.

use std::collections::HashMap;
use std::path::Path;

use battleship_bots::Level;
use battleship_engine::{Dice, Side};
use battleship_protocol::Token;
use rusqlite::{Connection, params};
use serde::Deserialize;

use super::fault::Fault;
use super::json_rows::json_rows;
use crate::referee::{Occupant, Table};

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

/// Runs inside a transaction.
pub(super) fn to_format_2(connection: &Connection, state: &Path) -> Result<(), Fault> {
    connection.execute_batch(include_str!("schema_2.sql"))?;
    let bots = bots_of_pages(state);
    for mut table in json_rows::<Table>(connection, "SELECT state FROM running")? {
        let Some(&level) = table.player(Side::Second).and_then(|player| bots.get(&player.token)) else {
            continue;
        };
        table.occupants.second = Occupant::House { level, seed: Dice::unseeded().seed(), thinking: false };
        let row = params![serde_json::to_string(&table)?, table.id];
        connection.execute("UPDATE running SET state = ? WHERE id = ?", row)?;
    }
    Ok(())
}

fn bots_of_pages(state: &Path) -> HashMap<Token, Level> {
    let files = std::fs::read_dir(state.join("pages")).into_iter().flatten().flatten();
    let pages =
        files.filter_map(|file| serde_json::from_slice::<PageFile>(&std::fs::read(file.path()).ok()?).ok());
    pages.map(|page| (page.bot.player.token, page.bot.level)).collect()
}
