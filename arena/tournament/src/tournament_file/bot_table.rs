//! One `[[bot]]` of a tournament's file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use battleship_bots::Level;
use battleship_engine::TomlMistake;
use battleship_games::{BotProgram, CommandWords, Keyword};
use battleship_lang::{Explain, text};
use battleship_protocol::{Conventions, Dialect, Tokens, check_name};
use battleship_running::{Home, Program};
use battleship_settings::{Mistake, OneOrMore};
use battleship_store::CommandTable;
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BotTable {
    pub(super) name: Spanned<String>,
    builtin: Option<Keyword<Level>>,
    command: Option<Spanned<CommandWords>>,
    dir: Option<Spanned<String>>,
    read: Option<Spanned<OneOrMore>>,
    dialect: Option<Keyword<Dialect>>,
    tokens: Option<Keyword<Tokens>>,
    program: Option<Spanned<String>>,
}

/// What a `[[bot]]` enters.
#[derive(Debug, Clone)]
pub enum ListedBot {
    BuiltIn(Level),
    Command {
        table: CommandTable,
        program: BotProgram,
    },
    HandIn {
        as_written: String,
        path: PathBuf,
    },
}

impl BotTable {
    pub(super) fn name(&self) -> &str {
        self.name.get_ref().trim()
    }

    /// Mistakes that would not keep it from playing: an unreadable name, or a path like `"{dir}\bot.py"`, which is good TOML
    /// with a backspace in it.
    pub(super) fn check_spelling(&self) -> Result<(), Mistake> {
        check_name(self.name())
            .map_err(|fault| (self.name.span(), text!("bot-bad-name", fault)))?;
        // Code that is passed to an interpreter may well hold line ends, but it has more than a path's characters.
        let is_in_a_path =
            |c: char| c.is_alphanumeric() || c.is_control() || "{}._-/:\\".contains(c);
        let is_spoiled = |word: &String| {
            word.contains(['\u{8}', '\u{c}', '\u{1b}'])
                || (word.trim().contains(char::is_control) && word.chars().all(is_in_a_path))
        };
        match &self.command {
            Some(command) if command.get_ref().0.iter().any(is_spoiled) => {
                Err((command.span(), TomlMistake::Backslash.to_text()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check(&self, span: Range<usize>, folder: &Path) -> Result<ListedBot, Mistake> {
        let name = self.name();
        let has_program_keys = self.dir.is_some()
            || self.read_paths().next().is_some()
            || self.dialect.is_some()
            || self.tokens.is_some();
        let command = self.command.as_ref().map(|command| &command.get_ref().0);
        let message = match (&self.program, self.builtin, command) {
            (Some(program), None, None) if !has_program_keys => {
                let path = existing_path(folder, program.get_ref(), program.span())?;
                return Ok(ListedBot::HandIn {
                    as_written: program.get_ref().clone(),
                    path,
                });
            }
            (Some(_), ..) => text!("bot-program-with-keys", name),
            (None, Some(Keyword(level)), None) if !has_program_keys => {
                return Ok(ListedBot::BuiltIn(level));
            }
            (None, Some(_), _) => text!("bot-builtin-with-keys", name),
            (None, None, Some(command))
                if self.dir.is_none() && command.iter().any(|word| word.contains("{dir}")) =>
            {
                text!("bot-command-without-dir", name)
            }
            (None, None, Some(command))
                if command.first().is_some_and(|first| !first.is_empty()) =>
            {
                return self.as_command(command, folder);
            }
            (None, None, _) => text!("bot-nothing-to-run", name),
        };
        Err((span, message))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &String> {
        let own = self.program.iter().chain(&self.dir).map(Spanned::get_ref);
        own.chain(self.read_paths().map(|(path, _)| path))
    }

    fn read_paths(&self) -> impl Iterator<Item = (&String, Range<usize>)> {
        self.read
            .iter()
            .flat_map(|paths| paths.get_ref().0.iter().map(|path| (path, paths.span())))
    }

    fn as_command(&self, command: &[String], folder: &Path) -> Result<ListedBot, Mistake> {
        let home = match &self.dir {
            Some(dir) => Home::Own(existing_path(folder, dir.get_ref(), dir.span())?),
            None => Home::Shared(existing_path(folder, ".", self.name.span())?),
        };
        let readable = self
            .read_paths()
            .map(|(path, span)| existing_path(folder, path, span))
            .collect::<Result<_, _>>()?;
        let table = CommandTable {
            command: command.into(),
            dir: self.dir.as_ref().map(|dir| dir.get_ref().clone()),
            read: self.read_paths().map(|(path, _)| path.clone()).collect(),
            dialect: self.dialect.map(|dialect| dialect.0),
            tokens: self.tokens.map(|tokens| tokens.0),
        };
        let program = BotProgram {
            launch: Program {
                command: command.into(),
                home,
                readable,
                is_trusted: true,
            },
            conventions: Conventions::chosen(table.dialect, table.tokens),
        };
        Ok(ListedBot::Command { table, program })
    }
}

pub(super) fn existing_path(
    folder: &Path,
    path: &str,
    span: Range<usize>,
) -> Result<PathBuf, Mistake> {
    // Files that were written on Windows come with its separators.
    dunce::canonicalize(folder.join(path.replace('\\', "/"))).map_err(|error| {
        let message = match error.kind() {
            _ if path.contains(char::is_control) => TomlMistake::Backslash.to_text(),
            std::io::ErrorKind::NotFound => {
                text!("setting-path-missing", path = format!("{path:?}"))
            }
            _ => text!(
                "setting-path-unusable",
                path = format!("{path:?}"),
                cause = error
            ),
        };
        (span, message)
    })
}
