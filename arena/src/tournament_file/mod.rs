//! A tournament's TOML file, checked before anything starts.

mod bot_table;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use battleship_engine::{Rules, TomlText, Turns};
use battleship_lang::{Explain, Text, text};
use battleship_protocol::{check_name, name_key};
use serde::Deserialize;
use toml::Spanned;

use self::bot_table::{BotTable, existing_path};
pub(crate) use self::bot_table::{Entry, EntryPlayer};
use crate::playoff::PlayoffRules;
use crate::toml_values::{Keyword, Mistake, OneOrMore, optional, time_limit, within};
use crate::{Conditions, Error};

const MAX_GAMES: u64 = 100_000;
const USUAL_GAMES: u64 = 10;
const USUAL_PLAYOFF_GAMES: u64 = 5;
pub(crate) const MAX_ENTRANTS: usize = 500;

/// Finds a preset, or a rules file named from a folder.
type LoadRules<'a> = &'a dyn Fn(&str, &Path) -> Result<Rules, Text>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rules: Option<Spanned<String>>,
    games: Option<Spanned<u64>>,
    move_timeout: Option<Spanned<toml::Value>>,
    start_timeout: Option<Spanned<toml::Value>>,
    pause: Option<bool>,
    #[serde(default)]
    series: bool,
    memory_mb: Option<Spanned<u64>>,
    submissions: Option<Spanned<String>>,
    read: Option<Spanned<OneOrMore>>,
    playoff: Option<Spanned<u64>>,
    playoff_games: Option<Spanned<u64>>,
    turns: Option<Keyword<Turns>>,
    seed: Option<u64>,
    #[serde(default)]
    bot: Vec<Spanned<BotTable>>,
}

/// A round robin.
#[derive(Debug, Clone)]
pub struct Tournament {
    /// Its `[[bot]]` tables.
    pub(crate) entries: Vec<Entry>,
    /// A folder or a zip, each of whose programs takes part too.
    pub(crate) submissions: Option<PathBuf>,
    /// What hand-ins may read, while they are built and while they play.
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) playoff: Option<PlayoffRules>,
    /// How each game is played.
    pub conditions: Conditions,
    pub(crate) games_per_pair: u64,
    /// Each pair plays its games in order, and remembers them.
    pub(crate) series: bool,
    pub(crate) seed: Option<u64>,
    /// A mistake that earlier releases let pass. It stops only a new tournament.
    pub(crate) newly_refused: Option<(PathBuf, Text)>,
}

impl Tournament {
    /// The hand-ins in a folder or a zip, with every setting as usual.
    pub fn of_hand_ins(submissions: &Path) -> Self {
        Self {
            entries: Vec::new(),
            submissions: Some(submissions.into()),
            readable: Vec::new(),
            playoff: None,
            conditions: Conditions::new(Rules::default()),
            games_per_pair: USUAL_GAMES,
            series: false,
            seed: None,
            newly_refused: None,
        }
    }

    /// Reads the `text` of `file`.
    pub fn parse(file: &Path, text: &str, load_rules: LoadRules) -> Result<Self, Error> {
        let (path, text) = (std::path::absolute(file).map_err(Error::at(file))?, TomlText::new(text));
        let locate = |(span, message): Mistake| text.mistake(span.start, message).to_text();
        let check = |parsed: File| {
            parsed.check_count().map_err(locate)?;
            let newly_refused = parsed.newly_refused().map(|mistake| (file.into(), locate(mistake)));
            Ok(Self { newly_refused, ..parsed.check(&path, load_rules).map_err(locate)? })
        };
        text.parse()
            .map_err(|error| error.to_text())
            .and_then(check)
            .map_err(|mistake| Error::Mistake { file: file.into(), mistake })
    }
}

impl File {
    /// A name that cannot be seen, two that look the same, or a command with a path that an escape has spoiled.
    fn newly_refused(&self) -> Option<Mistake> {
        let mut seen = HashMap::new();
        for bot in self.bot.iter().map(Spanned::get_ref) {
            let name = bot.name.get_ref().trim();
            if let Some(mistake) =
                check_name(name).err().map(|fault| bot.name_mistake(&fault)).or(bot.spoiled_command())
            {
                return Some(mistake);
            }
            if let Some(twin) = seen.insert(name_key(name), name) {
                let (twin, name) = (twin.escape_default().to_string(), name.escape_default().to_string());
                let message = text!("bot-names-look-alike", twin, name);
                return Some((bot.name.span(), message));
            }
        }
        None
    }

    fn check(self, path: &Path, load_rules: LoadRules) -> Result<Tournament, Mistake> {
        let folder = path.parent().unwrap_or(path);
        let rules = optional(&self.rules, |name| load_rules(name, folder))?.unwrap_or_default();
        let usual = Conditions::new(rules.with_turns(self.turns.map_or(rules.turns(), |turns| turns.0)));
        let conditions = Conditions {
            move_timeout: optional(&self.move_timeout, time_limit("move_timeout"))?
                .unwrap_or(usual.move_timeout),
            start_timeout: optional(&self.start_timeout, time_limit("start_timeout"))?,
            pause: self.pause.unwrap_or(usual.pause),
            memory_mb: optional(&self.memory_mb, within("memory_mb", 16, 1 << 20))?
                .unwrap_or(usual.memory_mb),
            secrets: vec![path.into()],
            ..usual
        };
        Ok(Tournament {
            conditions,
            games_per_pair: optional(&self.games, within("games", 1, MAX_GAMES))?.unwrap_or(USUAL_GAMES),
            entries: self.entries(folder)?,
            submissions: self
                .submissions
                .as_ref()
                .map(|path| existing_path(folder, path.get_ref(), path.span()))
                .transpose()?,
            readable: self
                .read
                .iter()
                .flat_map(|all| all.get_ref().0.iter().map(|path| existing_path(folder, path, all.span())))
                .collect::<Result<_, _>>()?,
            playoff: self.playoff()?,
            series: self.series,
            seed: self.seed,
            newly_refused: None,
        })
    }

    fn playoff(&self) -> Result<Option<PlayoffRules>, Mistake> {
        let games =
            optional(&self.playoff_games, within("playoff_games", 1, 999))?.unwrap_or(USUAL_PLAYOFF_GAMES);
        match (optional(&self.playoff, within("playoff", 2, 16))?, &self.playoff_games) {
            (None, Some(games)) => Err((games.span(), text!("setting-playoff-games-alone"))),
            (teams, _) => Ok(teams.map(|teams| PlayoffRules { teams: teams as usize, games })),
        }
    }

    fn entries(&self, folder: &Path) -> Result<Vec<Entry>, Mistake> {
        let mut entrants: Vec<Entry> = Vec::new();
        let mut names = HashSet::new();
        for bot in &self.bot {
            let entrant = bot.get_ref().check(bot.span(), folder)?;
            let name = &entrant.name;
            if !names.insert(name.to_lowercase()) {
                let message = text!("bot-name-doubled", name = format!("{name:?}"));
                return Err((bot.get_ref().name.span(), message));
            }
            entrants.push(entrant);
        }
        if self.submissions.is_none() && entrants.len() < 2 {
            return Err(self.wrong_count());
        }
        Ok(entrants)
    }

    /// This comes first, so that a huge file is refused before any work is done for each table.
    fn check_count(&self) -> Result<(), Mistake> {
        if self.bot.len() > MAX_ENTRANTS { Err(self.wrong_count()) } else { Ok(()) }
    }

    fn wrong_count(&self) -> Mistake {
        let message = text!("setting-entrant-count", max_entrants = MAX_ENTRANTS);
        (self.bot.last().map(Spanned::span).unwrap_or_default(), message)
    }
}
