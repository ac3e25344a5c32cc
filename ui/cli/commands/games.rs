//! `battleship games`

use std::cmp::Reverse;
use std::io::{BufWriter, Write, stdout};
use std::path::Path;

use battleship_engine::{BySide, Game, Outcome, PlayedMove, Reason, Revealed, Side};
use battleship_lang::{Lang, text, tr, trln};
use battleship_store::{Found, ListedGame, Listing, StoreError, StoredGame};
use battleship_terminal::{Style, columns, ending, game_report, table};
use serde_json::json;

use crate::arguments::{StoredGamesArgs, one_of};
use crate::exit::{Result, ensure};
use crate::findings_output::{remarks_json, remarks_text};
use crate::transcript_text::{transcript_json, transcript_text};

const SCREENFUL: u32 = 50;

#[derive(clap::Args)]
#[command(after_help = "battleship games --dir class
battleship games 7 --json")]
pub(crate) struct Args {
    #[arg(value_name = "ID|DIR")]
    id: Option<String>,

    #[command(flatten)]
    store: StoredGamesArgs,

    #[arg(long, value_name = "TEXT")]
    team: Option<String>,

    #[arg(long, value_name = "N")]
    limit: Option<u32>,

    #[arg(
        long,
        value_name = "ORDER",
        default_value = "newest",
        ignore_case = true
    )]
    #[arg(value_parser = one_of([("newest", Order::Newest), ("shots", Order::FewestShots), ("most-shots", Order::MostShots)]))]
    sort: Order,

    #[arg(long, requires = "id", conflicts_with = "jsonl")]
    transcript: bool,

    #[arg(long)]
    json: bool,

    #[arg(long, conflicts_with = "json")]
    jsonl: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Newest,
    FewestShots,
    MostShots,
}

impl Args {
    pub(crate) fn run(mut self, style: Style) -> Result {
        let Some(word) = self.id.take() else {
            return self.list(style.lang);
        };
        let Ok(id) = word.parse() else {
            ensure!(
                Path::new(&word).exists() && !self.transcript,
                text!("games-neither-id-nor-folder", word)
            );
            self.store.set_dir(word.into());
            return self.list(style.lang);
        };
        let stored = self.store.finished_game(id)?;
        let text = match (self.transcript, self.json) {
            (true, true) => format!("{:#}\n", transcript_json(&stored)?),
            (true, false) => transcript_text(style.lang, &stored)?,
            (false, true) => format!("{:#}\n", game_json(&stored)),
            (false, false) if self.jsonl => format!("{}\n", training_json(&stored)),
            (false, false) => game_text(style, &stored),
        };
        Ok(stdout().write_all(text.as_bytes())?)
    }

    fn list(&self, lang: Lang) -> Result {
        let limit = self.limit.unwrap_or(if self.json || self.jsonl {
            u32::MAX
        } else {
            SCREENFUL
        });
        let reader = self.store.reader()?;
        let is_by_shots = self.sort != Order::Newest;
        let listing = Listing {
            team: self.team.as_deref().unwrap_or_default(),
            limit: if is_by_shots { u32::MAX } else { limit },
            running: (is_by_shots || self.jsonl).then_some(false),
            ..Listing::ALL
        };
        let finished = |id| {
            Ok::<_, StoreError>(match reader.find(id)? {
                Some(Found::Finished(stored)) => Some(stored),
                _ => None,
            })
        };
        let mut games = Vec::new();
        for listed in reader.list(listing)? {
            let stored = if self.jsonl && !is_by_shots {
                None
            } else {
                finished(listed.id)?
            };
            games.push((
                stored.and_then(|stored| winners_shots(&stored.game)),
                listed,
            ));
        }
        match self.sort {
            Order::Newest => {}
            Order::FewestShots => games.sort_by_key(|(shots, _)| shots.unwrap_or(u32::MAX)),
            Order::MostShots => games.sort_by_key(|(shots, _)| Reverse(*shots)),
        }
        games.truncate(limit as usize);
        let mut out = BufWriter::new(stdout().lock());
        if self.jsonl {
            for (_, listed) in &games {
                finished(listed.id)?
                    .map_or(Ok(()), |stored| writeln!(out, "{}", training_json(&stored)))?;
            }
        } else if self.json {
            let with_shots = |(shots, listed): &(Option<u32>, ListedGame)| {
                let mut json = json!(listed);
                json["shots"] = json!(shots);
                json
            };
            writeln!(
                out,
                "{:#}",
                games.iter().map(with_shots).collect::<serde_json::Value>()
            )?;
        } else {
            out.write_all(list_text(lang, &games, limit).as_bytes())?;
        }
        Ok(out.flush()?)
    }
}

/// `None` unless it was won by sinking a fleet.
fn winners_shots(game: &Game) -> Option<u32> {
    let winner = game
        .ending()
        .filter(|ending| ending.reason == Reason::Sunk)?
        .winner?;
    Some(game.shots_used(winner))
}

/// Its record, and each shot with its answer.
fn training_json(stored: &StoredGame) -> serde_json::Value {
    let shot = |played: &PlayedMove| {
        let (outcome, sunk) = match played.outcome {
            Outcome::Miss => ("miss", None),
            Outcome::Hit => ("hit", None),
            Outcome::Sunk(Revealed::Ship(ship)) => ("sunk", Some(ship.to_string())),
            Outcome::Sunk(revealed) => ("sunk", revealed.letter().map(String::from)),
        };
        Some(
            json!({ "by": played.by, "cell": played.action.aim()?.to_string(), "outcome": outcome, "sunk": sunk }),
        )
    };
    let mut json = json!(stored.game);
    json["id"] = json!(stored.id);
    json["shots"] = stored.game.history().iter().filter_map(shot).collect();
    json
}

fn list_text(lang: Lang, games: &[(Option<u32>, ListedGame)], limit: u32) -> String {
    if games.is_empty() {
        return trln!(lang, "games-none");
    }
    let header = columns(&tr!(lang, "games-columns"));
    let rows = games.iter().map(
        |(
            shots,
            ListedGame {
                id,
                names,
                rules,
                started,
                ending: end,
                superseded,
                ..
            },
        )| {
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
                shots.map(|shots| shots.to_string()).unwrap_or_default(),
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
