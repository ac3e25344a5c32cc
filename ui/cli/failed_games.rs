//! The games that a program has failed: where they are kept, how to see them, and which one to play again.

use std::path::PathBuf;

use battleship_engine::{Side, printable};
use battleship_games::Repetition;
use battleship_lang::{Lang, Text, text, tr, trln};
use battleship_practice::KeptGame;
use serde_json::{Value, json};

use crate::arguments::{find_game, one_of};
use crate::exit::Result;
use crate::files::data_folder;

/// The others are only numbered.
const COMMANDS_SHOWN: usize = 3;

pub(crate) fn usual_folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("failed"))
}

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    #[arg(long, value_name = "ID", conflicts_with_all = ["rules", "turns", "seed"])]
    replay: Option<u64>,

    #[arg(long, value_name = "DIR", requires = "replay")]
    from: Option<PathBuf>,

    #[arg(long, requires = "replay", ignore_case = true, value_parser = one_of(Side::BOTH.map(|side| (side.name(), side))))]
    side: Option<Side>,
}

impl ReplayArgs {
    /// `None` if no game is to be played again.
    pub(crate) fn repetition(&self) -> Result<Option<Repetition>> {
        let Some(id) = self.replay else {
            return Ok(None);
        };
        let stored = match &self.from {
            Some(place) => find_game(place, id)?,
            None => find_game(&usual_folder()?, id).map_err(|_| text!("replay-needs-from", id))?,
        };
        let the_only = |holds: &dyn Fn(Side) -> bool| {
            Side::BOTH
                .into_iter()
                .find(|&side| holds(side) && !holds(side.other()))
        };
        let names = stored.game.names();
        let side = self
            .side
            .or(the_only(&|side| stored.remarks[side].forfeit.is_some()))
            .or(the_only(&|side| stored.remarks[side].seed.is_some()))
            .ok_or_else(|| {
                text!(
                    "replay-which-side",
                    first = names.first,
                    second = names.second
                )
            })?;
        Ok(Some(Repetition { stored, side }))
    }
}

/// What its program cannot get back.
pub(crate) fn caveats(lang: Lang, repetition: &Repetition) -> String {
    let remarks = &repetition.stored.remarks[repetition.side];
    let no_seed = remarks
        .seed
        .is_none()
        .then(|| trln!(lang, "replay-has-no-seed"));
    let no_memory = remarks
        .had_a_memory
        .then(|| trln!(lang, "replay-has-no-memory"));
    no_seed.into_iter().chain(no_memory).collect()
}

/// Quotes a `word` for this system's shells.
pub(crate) fn quoted_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "._-/\\:=".contains(letter);
    if cfg!(unix) {
        shell_words::quote(word).into()
    } else if word.chars().all(is_plain) {
        word.into()
    } else {
        format!("\"{word}\"")
    }
}

/// The commands for one program's games.
pub(crate) struct Commands {
    /// The flags as they were typed.
    pub(crate) flags: Vec<String>,
    /// Its path, or `--` and its command.
    pub(crate) program: Vec<String>,
}

impl Commands {
    fn show(game: &KeptGame) -> String {
        format!(
            "battleship games {} --transcript --dir {}",
            game.id,
            quoted_word(&game.folder.to_string_lossy())
        )
    }

    fn repeat(&self, game: &KeptGame) -> String {
        let folder = game.folder.to_string_lossy();
        let id = game.id.to_string();
        let replay = [
            "--replay",
            &id,
            "--from",
            &folder,
            "--side",
            game.side.name(),
        ]
        .map(String::from);
        let words: Vec<String> = replay
            .iter()
            .chain(&self.flags)
            .chain(&self.program)
            .map(|word| quoted_word(word))
            .collect();
        format!("battleship check {}", words.join(" "))
    }

    pub(crate) fn text(&self, lang: Lang, games: &[KeptGame]) -> String {
        let (shown, others) = games.split_at(games.len().min(COMMANDS_SHOWN));
        let commands = shown.iter().map(|game| {
            trln!(
                lang,
                "failed-game",
                id = game.id,
                show = printable(&Self::show(game)),
                repeat = printable(&self.repeat(game))
            )
        });
        let ids: Vec<String> = others
            .iter()
            .map(|game| format!("{} ({})", game.id, game.side.name()))
            .collect();
        commands
            .chain(
                (!ids.is_empty()).then(|| trln!(lang, "failed-other-games", ids = ids.join(", "))),
            )
            .collect()
    }

    pub(crate) fn json(&self, games: &[KeptGame]) -> Value {
        let entry = |game: &KeptGame| json!({ "id": game.id, "dir": game.folder.to_string_lossy(), "side": game.side, "show": Self::show(game), "repeat": self.repeat(game) });
        games.iter().map(entry).collect()
    }
}

pub(crate) fn not_kept(lang: Lang, why: Option<Text>) -> String {
    why.map(|why| printable(&tr!(lang, "failed-games-not-kept", why)) + "\n")
        .unwrap_or_default()
}
