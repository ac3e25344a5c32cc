//! One `[[bot]]` of a tournament's file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use battleship_bots::Level;
use battleship_engine::TomlMistake;
use battleship_lang::{Explain, Text, text, tr};
use battleship_programs::Home;
use battleship_protocol::{Dialect, NameFault, check_name};
use battleship_server::Tokens;
use serde::{Deserialize, Serialize, Serializer};
use toml::Spanned;

use crate::toml_values::{CommandWords, Keyword, Mistake, OneOrMore};
use crate::{Player, Program};

/// A stopped tournament goes on only if these serialize as they did, so a new key must be left out when it is absent.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BotTable {
    pub(super) name: Spanned<String>,
    builtin: Option<Keyword<Level>>,
    command: Option<Spanned<CommandWords>>,
    dir: Option<Spanned<String>>,
    #[serde(serialize_with = "as_list")]
    read: Option<Spanned<OneOrMore>>,
    dialect: Option<Keyword<Dialect>>,
    tokens: Option<Keyword<Tokens>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<Spanned<String>>,
}

/// A `[[bot]]` that has been checked.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) player: EntryPlayer,
    /// The table as the file spells it, which is the same on every machine.
    pub(crate) spelling: serde_json::Value,
}

#[derive(Debug, Clone)]
pub(crate) enum EntryPlayer {
    Ready(Player),
    /// It has to be built first.
    HandIn(PathBuf),
}

fn as_list<S: Serializer>(paths: &Option<Spanned<OneOrMore>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().flat_map(|paths| &paths.get_ref().0))
}

impl BotTable {
    pub(super) fn name_mistake(&self, fault: &NameFault) -> Mistake {
        let message = Text::from_fn(|lang| tr!(lang, "bot-bad-name", fault));
        (self.name.span(), message)
    }

    /// `"{dir}\bot.py"` is good TOML, with a backspace in it.
    pub(super) fn spoiled_command(&self) -> Option<Mistake> {
        let command = self.command.as_ref()?;
        // Code that is passed to an interpreter may well hold line ends, but it has more than a path's characters.
        let is_in_a_path = |c: char| c.is_alphanumeric() || c.is_control() || "{}._-/:\\".contains(c);
        let is_spoiled = |word: &String| {
            word.contains(['\u{8}', '\u{c}', '\u{1b}'])
                || (word.trim().contains(char::is_control) && word.chars().all(is_in_a_path))
        };
        command.get_ref().0.iter().any(is_spoiled).then(|| (command.span(), TomlMistake::Backslash.to_text()))
    }

    pub(super) fn check(&self, span: Range<usize>, folder: &Path) -> Result<Entry, Mistake> {
        let name = self.name.get_ref().trim();
        match check_name(name) {
            Ok(()) | Err(NameFault::Invisible) => {}
            Err(fault) => return Err(self.name_mistake(&fault)),
        }
        let has_program_keys = self.dir.is_some()
            || self.read_paths().next().is_some()
            || self.dialect.is_some()
            || self.tokens.is_some();
        let entry = |player| Entry { name: name.into(), player, spelling: serde_json::json!(self) };
        if let Some(program) = &self.program {
            if has_program_keys || self.builtin.is_some() || self.command.is_some() {
                let message = text!("bot-program-with-keys", name);
                return Err((span, message));
            }
            return Ok(entry(EntryPlayer::HandIn(existing_path(folder, program.get_ref(), program.span())?)));
        }
        let player = match (self.builtin, self.command.as_ref().map(|command| &command.get_ref().0)) {
            (Some(Keyword(level)), None) if !has_program_keys => Ok(Player::Builtin(level)),
            (Some(_), _) => Err(text!("bot-builtin-with-keys", name)),
            (None, Some(command))
                if self.dir.is_none() && command.iter().any(|word| word.contains("{dir}")) =>
            {
                Err(text!("bot-command-without-dir", name))
            }
            (None, Some(command)) if command.first().is_some_and(|first| !first.is_empty()) => {
                Ok(Player::Program(self.program(command, folder)?))
            }
            (None, _) => Err(text!("bot-nothing-to-run", name)),
        };
        Ok(entry(EntryPlayer::Ready(player.map_err(|message| (span, message))?)))
    }

    fn read_paths(&self) -> impl Iterator<Item = (&String, Range<usize>)> {
        self.read.iter().flat_map(|paths| paths.get_ref().0.iter().map(|path| (path, paths.span())))
    }

    fn program(&self, command: &[String], folder: &Path) -> Result<Program, Mistake> {
        let home = match &self.dir {
            Some(dir) => Home::Own(existing_path(folder, dir.get_ref(), dir.span())?),
            None => Home::Shared(existing_path(folder, ".", self.name.span())?),
        };
        let readable = self
            .read_paths()
            .map(|(path, span)| existing_path(folder, path, span))
            .collect::<Result<_, _>>()?;
        let dialect = self.dialect.map(|dialect| dialect.0).unwrap_or_default();
        Ok(Program {
            launch: battleship_programs::Program {
                command: command.into(),
                home,
                readable,
                is_trusted: true,
            },
            dialect,
            tokens: self.tokens.map_or(Tokens::usual_in(dialect), |tokens| tokens.0),
        })
    }
}

pub(super) fn existing_path(folder: &Path, path: &str, span: Range<usize>) -> Result<PathBuf, Mistake> {
    // Files that were written on Windows come with its separators.
    dunce::canonicalize(folder.join(path.replace('\\', "/"))).map_err(|error| {
        let message = match error.kind() {
            _ if path.contains(char::is_control) => TomlMistake::Backslash.to_text(),
            std::io::ErrorKind::NotFound => text!("setting-path-missing", path = format!("{path:?}")),
            _ => text!("setting-path-unusable", path = format!("{path:?}"), cause = error),
        };
        (span, message)
    })
}
