//! A tournament's TOML file, checked before anything starts.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{LineError, Rules, TomlText, Turns};
use battleship_lang::Lang;
use battleship_protocol::{Dialect, NameFault, check_name, name_key};
use battleship_server::Tokens;
use serde::{Deserialize, Serialize};
use serde_json::json;
use toml::Spanned;

use crate::{Conditions, Entrant, Error, Player, Program};

const MAX_GAMES: u64 = 100_000;
const MAX_ENTRANTS: usize = 500;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rules: Option<Spanned<String>>,
    games: Option<Spanned<u64>>,
    move_timeout: Option<Spanned<String>>,
    memory_mb: Option<Spanned<u64>>,
    turns: Option<Turns>,
    seed: Option<u64>,
    #[serde(default)]
    bot: Vec<Spanned<Bot>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Bot {
    name: Spanned<String>,
    builtin: Option<Level>,
    command: Option<Vec<String>>,
    dir: Option<Spanned<String>>,
    #[serde(default)]
    read: Vec<Spanned<String>>,
    dialect: Option<Dialect>,
    tokens: Option<Tokens>,
}

/// Where a mistake is, and what it is.
type Mistake = (Range<usize>, String);

/// A round robin.
#[derive(Debug, Clone)]
pub struct Tournament {
    /// Who takes part.
    pub entrants: Vec<Entrant>,
    /// How each game is played.
    pub conditions: Conditions,
    pub(crate) games_per_pair: u64,
    pub(crate) seed: Option<u64>,
    /// The entrants as the file spells them, which is the same on every machine.
    pub(crate) spelling: serde_json::Value,
    /// A name that cannot be seen, or two that look the same. It stops only a new tournament.
    pub(crate) unreadable_names: Option<(PathBuf, LineError)>,
}

impl Tournament {
    /// Reads the `text` of `file`. `load_rules` finds a preset, or a file named from a folder.
    pub fn parse(
        file: &Path,
        text: &str,
        load_rules: &dyn Fn(&str, &Path) -> Result<Rules, String>,
    ) -> Result<Self, Error> {
        let (path, text) = (std::path::absolute(file).map_err(Error::at(file))?, TomlText::new(text));
        let locate = |(span, message): Mistake| text.mistake(span.start, message);
        let check = |parsed: File| {
            let unreadable_names = parsed.unreadable_names().map(|mistake| (file.into(), locate(mistake)));
            Ok(Self { unreadable_names, ..parsed.check(&path, load_rules).map_err(locate)? })
        };
        text.parse().and_then(check).map_err(|mistake| Error::Mistake { file: file.into(), mistake })
    }
}

/// The value of an optional key, if `read` accepts it.
fn optional<T, U>(
    key: Option<Spanned<T>>,
    read: impl FnOnce(&T) -> Result<U, String>,
) -> Result<Option<U>, Mistake> {
    key.map(|key| read(key.get_ref()).map_err(|message| (key.span(), message))).transpose()
}

impl File {
    fn unreadable_names(&self) -> Option<Mistake> {
        let mut seen = HashMap::new();
        for bot in self.bot.iter().map(Spanned::get_ref) {
            let name = bot.name.get_ref().trim();
            if let Err(fault) = check_name(name) {
                return Some(bot.name_mistake(&fault));
            }
            if let Some(twin) = seen.insert(name_key(name), name) {
                let (twin, name) = (twin.escape_default(), name.escape_default());
                let message = format!(
                    "the names \"{twin}\" and \"{name}\" look the same, as they differ only in invisible characters, \
                     spaces or how an accent is encoded; give each bot its own name"
                );
                return Some((bot.name.span(), message));
            }
        }
        None
    }

    fn check(
        self,
        path: &Path,
        load_rules: &dyn Fn(&str, &Path) -> Result<Rules, String>,
    ) -> Result<Tournament, Mistake> {
        let folder = path.parent().unwrap_or(path);
        let within = |key: &'static str, low: u64, high: u64| {
            move |&number: &u64| {
                (low..=high)
                    .contains(&number)
                    .then_some(number)
                    .ok_or(format!("give {key} from {low} to {high}"))
            }
        };
        let timeout = |text: &String| {
            let timeout = humantime::parse_duration(text)
                .ok()
                .filter(|time| !time.is_zero() && *time <= Duration::from_secs(86_400));
            timeout.ok_or(
                "give move_timeout as a time above zero and up to a day, like \"5s\" or \"500ms\"".into(),
            )
        };
        let rules = optional(self.rules, |name| load_rules(name, folder))?.unwrap_or_default();
        let mut conditions = Conditions::new(rules.with_turns(self.turns.unwrap_or(rules.turns())));
        conditions.move_timeout = optional(self.move_timeout, timeout)?.unwrap_or(conditions.move_timeout);
        conditions.memory_mb =
            optional(self.memory_mb, within("memory_mb", 16, 1 << 20))?.unwrap_or(conditions.memory_mb);
        conditions.secrets.push(path.into());
        let games_per_pair = optional(self.games, within("games", 1, MAX_GAMES))?.unwrap_or(10);

        let mut entrants: Vec<Entrant> = Vec::new();
        for bot in &self.bot {
            let entrant = bot.get_ref().check(bot.span(), folder)?;
            if entrants.iter().any(|other| other.name.to_lowercase() == entrant.name.to_lowercase()) {
                return Err((
                    bot.get_ref().name.span(),
                    format!("two bots are called {:?}; give each its own name", entrant.name),
                ));
            }
            entrants.push(entrant);
        }
        if !(2..=MAX_ENTRANTS).contains(&entrants.len()) {
            return Err((
                self.bot.last().map(Spanned::span).unwrap_or_default(),
                format!("a tournament needs from 2 to {MAX_ENTRANTS} [[bot]] tables"),
            ));
        }
        Ok(Tournament {
            entrants,
            conditions,
            games_per_pair,
            seed: self.seed,
            spelling: json!(self.bot),
            unreadable_names: None,
        })
    }
}

impl Bot {
    fn name_mistake(&self, fault: &NameFault) -> Mistake {
        (self.name.span(), format!("the name {}", fault.explain(Lang::En)))
    }

    fn check(&self, span: Range<usize>, folder: &Path) -> Result<Entrant, Mistake> {
        let name = self.name.get_ref().trim();
        match check_name(name) {
            Ok(()) | Err(NameFault::Invisible) => {}
            Err(fault) => return Err(self.name_mistake(&fault)),
        }
        let existing = |path: &Spanned<String>| {
            // Files that were written on Windows come with its separators.
            let found = folder.join(path.get_ref().replace('\\', "/")).canonicalize();
            found.map_err(|error| {
                (path.span(), format!("{:?}: {error}; give a path relative to this file", path.get_ref()))
            })
        };
        let has_program_keys =
            self.dir.is_some() || !self.read.is_empty() || self.dialect.is_some() || self.tokens.is_some();
        let player = match (self.builtin, &self.command) {
            (Some(level), None) if !has_program_keys => Player::Builtin(level),
            (Some(_), _) => {
                return Err((
                    span,
                    format!("{name} is builtin, so it takes only a name; remove its other keys"),
                ));
            }
            (None, Some(command)) if command.first().is_some_and(|first| !first.is_empty()) => {
                if self.dir.is_none() && command.iter().any(|word| word.contains("{dir}")) {
                    return Err((span, format!("{name}'s command uses {{dir}}; add dir = \"its folder\"")));
                }
                let readable: Vec<PathBuf> =
                    self.dir.iter().chain(&self.read).map(existing).collect::<Result<_, _>>()?;
                let dir =
                    readable.first().filter(|_| self.dir.is_some()).map_or(folder, PathBuf::as_path).into();
                let dialect = self.dialect.unwrap_or_default();
                Player::Program(Program {
                    command: command.clone(),
                    dir,
                    readable,
                    dialect,
                    tokens: self.tokens.unwrap_or(Tokens::usual_in(dialect)),
                })
            }
            (None, _) => {
                return Err((
                    span,
                    format!(
                        "{name} has nothing to run; add builtin = \"hunter\", or command = [\"python3\", \"{{dir}}/bot.py\"]"
                    ),
                ));
            }
        };
        Ok(Entrant { name: name.into(), player })
    }
}
