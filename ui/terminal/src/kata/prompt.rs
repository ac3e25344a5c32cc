//! The kata at a prompt, with history and completion.

use std::io::{self, Write, stdout};

use battleship_bots::Level;
use battleship_lang::tr;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::Kata;
use super::command::WORDS;
use crate::Left;

impl Kata {
    /// Plays until `quit` or Ctrl-D.
    pub fn prompt(&mut self) -> io::Result<Left> {
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .build();
        let mut editor =
            Editor::<Completion, DefaultHistory>::with_config(config).map_err(io::Error::other)?;
        writeln!(stdout(), "{}", tr!(self.lang, "kata-welcome"))?;
        while !self.has_quit {
            if self.is_over() {
                let next = tr!(self.lang, "kata-after-the-game");
                writeln!(stdout(), "{next}")?;
            }
            editor.set_helper(Some(Completion {
                players: self.names(),
            }));
            match editor.readline(&format!("{}> ", self.current_name())) {
                // A paste brings several commands at once.
                Ok(pasted) => {
                    for line in pasted.split(['\r', '\n']) {
                        if !self.has_quit {
                            stdout().write_all(
                                self.obey(line).unwrap_or_else(|why| why + "\n").as_bytes(),
                            )?;
                        }
                    }
                }
                Err(ReadlineError::Eof) => break,
                Err(ReadlineError::Interrupted) => return Ok(Left::Interrupted),
                // Bytes that are not text spoil one line, not the game.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        Ok(Left::Normally)
    }
}

struct Completion {
    players: Vec<String>,
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..position].rfind(' ').map_or(0, |space| space + 1);
        let before = line[..start].to_lowercase();
        let begun = line[start..position].to_lowercase();
        let words: Vec<&str> = match before.split_whitespace().collect::<Vec<_>>()[..] {
            [] => WORDS.into(),
            ["start"] => self.players.iter().map(String::as_str).collect(),
            ["start", _] => vec!["random"],
            ["addplayer", _] => vec!["ai"],
            ["addplayer", _, "ai"] => Level::ALL.iter().map(|level| level.name()).collect(),
            _ => Vec::new(),
        };
        Ok((
            start,
            words
                .iter()
                .filter(|word| word.to_lowercase().starts_with(&begun))
                .map(|word| format!("{word} "))
                .collect(),
        ))
    }
}

impl Helper for Completion {}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
