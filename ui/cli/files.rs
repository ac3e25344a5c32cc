//! Reading the files that users write.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use battleship_bots::MeasureLimits;
use battleship_games::Conditions;
use battleship_lang::{Text, text};
use battleship_settings::{MOST_TEXT_BYTES, load_rules, read_text, read_text_up_to, settings_file};
use battleship_store::{GameFile, StoredGame};
use battleship_terminal::Line;
use battleship_tournament::{ClassKeys, Tournament};

use crate::exit::Result;

const MAX_BYTES: u64 = MOST_TEXT_BYTES as u64;
const MAX_GAME_FILE_BYTES: usize = 256 << 20;

/// One game, or all of a team's, as its class's site gives them.
pub(crate) fn read_game_file(file: &Path) -> Result<Vec<StoredGame>> {
    let games = GameFile::games_in(&read_text_up_to(MAX_GAME_FILE_BYTES, file)?);
    Ok(games.ok_or_else(|| text!("game-file-unreadable", file))?)
}

/// Standard input, read as [`read_text`] reads a file, but line by line as it comes.
pub(crate) fn stdin_lines() -> impl Iterator<Item = io::Result<Line>> {
    let mut input = io::stdin().lock();
    let chunks = std::iter::from_fn(move || match next_lines(&mut input) {
        Ok(lines) if lines.is_empty() => None,
        Ok(lines) => Some(lines.into_iter().map(Ok).collect()),
        Err(error) => Some(vec![Err(error)]),
    });
    chunks.flatten()
}

/// One line, or all of them in UTF-16, where a line does not end at the byte of its LF.
fn next_lines(input: &mut impl BufRead) -> io::Result<Vec<Line>> {
    let is_utf16 = matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let mut bytes = Vec::new();
    let mut limited = input.by_ref().take(MAX_BYTES + 1);
    let count = if is_utf16 {
        limited.read_to_end(&mut bytes)
    } else {
        limited.read_until(b'\n', &mut bytes)
    }?;
    if count as u64 <= MAX_BYTES {
        return Ok(battleship_protocol::decode(&bytes)
            .lines()
            .map(|line| Line::Text(line.into()))
            .collect());
    } else if is_utf16 {
        return Err(io::Error::other(text!("input-too-large")));
    } else if !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(vec![Line::TooLong])
}

/// Where this user's own games and scores are kept.
pub(crate) fn data_folder() -> Result<PathBuf, Text> {
    let folders = directories::BaseDirs::new().ok_or(text!("no-home-folder"))?;
    Ok(folders.data_local_dir().join("battleship"))
}

/// The `known_teams` are in its competition already.
pub(crate) fn read_tournament(file: &Path, known_teams: &[String]) -> Result<Tournament> {
    let text = read_text(file)?;
    Ok(Tournament::parse(file, &text, known_teams, &load_rules)?)
}

/// What a class asks of a program, and how it measures that.
pub(crate) fn read_demands(path: &Path) -> Result<(ClassKeys, MeasureLimits)> {
    let file = settings_file(path);
    Ok(Tournament::demands_in(&file, &read_text(&file)?)?)
}

pub(crate) fn read_conditions(path: &Path) -> Result<Conditions> {
    let file = settings_file(path);
    Ok(Tournament::conditions_in(
        &file,
        &read_text(&file)?,
        &load_rules,
    )?)
}
