//! `battleship games`

use std::io::{Write, stdout};

use battleship_engine::{BySide, Side};
use battleship_lang::{Lang, tr, trln};
use battleship_store::{ListedGame, Listing, StoredGame};
use battleship_terminal::{Style, columns, ending, game_report, table};
use serde_json::json;

use crate::arguments::StoredGamesArgs;
use crate::exit::Result;
use crate::findings_output::{remarks_json, remarks_text};

const SCREENFUL: u32 = 50;

/// List the stored games, or print a finished one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  battleship games --dir class\n  battleship games 7 --json")]
pub(crate) struct Args {
    /// The game to print
    id: Option<u64>,

    #[command(flatten)]
    store: StoredGamesArgs,

    /// List only the games of teams whose name holds this
    #[arg(long, value_name = "TEXT", conflicts_with = "id")]
    team: Option<String>,

    /// List at most so many, the newest first [default: 50, or all with --json]
    #[arg(long, value_name = "N", conflicts_with = "id")]
    limit: Option<u32>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let text = match self.id {
            Some(id) if self.json => format!("{:#}\n", game_json(&self.store.finished_game(id)?)),
            Some(id) => game_text(style, &self.store.finished_game(id)?),
            None => {
                let limit = self
                    .limit
                    .unwrap_or(if self.json { u32::MAX } else { SCREENFUL });
                let listing = Listing {
                    team: self.team.as_deref().unwrap_or_default(),
                    limit,
                    ..Listing::ALL
                };
                let games = self.store.reader()?.list(listing)?;
                if self.json {
                    format!("{:#}\n", json!(games))
                } else {
                    list_text(style.lang, &games, limit)
                }
            }
        };
        Ok(stdout().write_all(text.as_bytes())?)
    }
}

fn list_text(lang: Lang, games: &[ListedGame], limit: u32) -> String {
    if games.is_empty() {
        return trln!(lang, "games-none");
    }
    let header = columns(&tr!(lang, "games-columns"));
    let rows = games.iter().map(
        |ListedGame {
             id,
             names,
             rules,
             started,
             ending: end,
             superseded,
             ..
         }| {
            let result = end.map_or_else(
                || tr!(lang, "games-running"),
                |end| ending(lang, names, end),
            );
            let result = if *superseded {
                tr!(lang, "games-superseded", result)
            } else {
                result
            };
            vec![
                id.to_string(),
                date(*started),
                names.first.clone(),
                names.second.clone(),
                rules.clone(),
                result,
            ]
        },
    );
    let text = table(&[header].into_iter().chain(rows).collect::<Vec<_>>());
    if games.len() < limit as usize {
        return text;
    }
    text + &trln!(lang, "games-only-newest", limit)
}

fn date(unix: u64) -> String {
    let time = jiff::Timestamp::from_second(unix.cast_signed()).unwrap_or(jiff::Timestamp::MAX);
    time.strftime("%F %R").to_string()
}

fn game_text(style: Style, stored: &StoredGame) -> String {
    let lang = style.lang;
    let id = stored.id;
    let began = date(stored.started);
    let mut text = tr!(lang, "games-title", id, began) + "\n\n" + &game_report(style, &stored.game);
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| stored.remarks[side].fleet_completed_by_server)
    {
        let name = &stored.game.names()[side];
        text += &trln!(lang, "games-fleet-completed", name);
    }
    for side in Side::BOTH {
        text += &remarks_text(lang, &stored.game.names()[side], &stored.remarks[side]);
    }
    text
}

fn game_json(stored: &StoredGame) -> serde_json::Value {
    let reports = BySide::from_fn(|side| {
        let report = stored.game.report(side);
        let sunk: Vec<String> = report.sunk.iter().map(ToString::to_string).collect();
        json!({ "shots": report.shots, "hits": report.hits, "misses": report.misses(), "sunk": sunk })
    });
    let remarks = BySide::from_fn(|side| remarks_json(&stored.remarks[side]));
    let mut game = json!(stored.game);
    for (key, value) in [
        ("id", json!(stored.id)),
        ("started", json!(stored.started)),
        ("ended", json!(stored.ended)),
        ("reports", json!(reports)),
        ("remarks", json!(remarks)),
    ] {
        game[key] = value;
    }
    game
}
