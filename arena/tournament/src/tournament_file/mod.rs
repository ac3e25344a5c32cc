//! A tournament's TOML file, checked before anything starts.

mod bot_table;
mod class_keys;
mod class_tables;
mod milestone_table;
#[cfg(test)]
mod tests;
mod whole_keys;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::MeasureLimits;
use battleship_competition::{Error, Settings, is_a_class_folder};
use battleship_engine::{Rules, TomlText, Turns};
use battleship_findings::Language;
use battleship_games::{Conditions, Keyword, MachineFault};
use battleship_lang::{Explain, Lang, Text, text};
use battleship_protocol::{check_name, name_key};
use battleship_ranking::{Goal, MarkScheme, PlayoffRules};
use battleship_settings::{
    CLASS_FILE, Mistake, OneOrMore, fleet_count, measure_limits, optional, time_limit,
};
use serde::Deserialize;
use toml::Spanned;

pub use self::bot_table::ListedBot;
use self::bot_table::{BotTable, existing_path};
pub use self::class_keys::ClassKeys;
pub(crate) use self::class_tables::TeamTable;
use self::class_tables::{MarkKeys, TeamKeys, mark_scheme};
use self::milestone_table::{MilestoneKeys, deadline, milestones};
pub use self::whole_keys::WholeKey;
use crate::milestone::Milestone;

const USUAL_GAMES: u64 = 10;
const USUAL_PLAYOFF_GAMES: u64 = 5;
pub const MAX_ENTRANTS: usize = 500;

/// Finds a preset, or a rules file named from a folder.
type LoadRules<'a> = &'a dyn Fn(&str, &Path) -> Result<Rules, Text>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: Option<Spanned<String>>,
    deadline: Option<Spanned<toml::Value>>,
    submissions_per_day: Option<Spanned<u64>>,
    ladder_games: Option<Spanned<u64>>,
    #[serde(default)]
    milestone: Vec<Spanned<MilestoneKeys>>,
    statement: Option<Spanned<String>>,
    starter: Option<Spanned<String>>,
    languages: Option<Spanned<OneOrMore>>,
    rules: Option<Spanned<String>>,
    games: Option<Spanned<u64>>,
    fleets: Option<Spanned<u64>>,
    measure_time: Option<Spanned<toml::Value>>,
    move_timeout: Option<Spanned<toml::Value>>,
    start_timeout: Option<Spanned<toml::Value>>,
    pause: Option<bool>,
    #[serde(default)]
    series: bool,
    memory_mb: Option<Spanned<u64>>,
    submissions: Option<Spanned<String>>,
    roster: Option<Spanned<String>>,
    assignment: Option<Spanned<String>>,
    marks: Option<Spanned<MarkKeys>>,
    #[serde(default)]
    team: Vec<Spanned<TeamKeys>>,
    read: Option<Spanned<OneOrMore>>,
    playoff: Option<Spanned<u64>>,
    playoff_games: Option<Spanned<u64>>,
    turns: Option<Keyword<Turns>>,
    seed: Option<u64>,
    #[serde(default)]
    bot: Vec<Spanned<BotTable>>,
}

/// What a teacher asks for.
#[derive(Debug, Clone)]
pub struct Tournament {
    /// Its `[[bot]]` tables, each with its name.
    pub(crate) bots: Vec<(String, ListedBot)>,
    /// A folder or a zip, each of whose programs takes part too.
    pub(crate) submissions: Option<PathBuf>,
    /// A class's folder, whose teams take part too.
    pub class: Option<PathBuf>,
    pub class_keys: ClassKeys,
    pub(crate) teams: Vec<TeamTable>,
    pub roster: Option<PathBuf>,
    /// Which one, where the download or the roster has several.
    pub assignment: Option<String>,
    pub marks: Option<MarkScheme>,
    /// What hand-ins may read, while they are built and while they play.
    pub readable: Vec<PathBuf>,
    pub(crate) playoff: Option<PlayoffRules>,
    /// How each game is played.
    pub conditions: Conditions,
    pub games_per_pair: u64,
    /// The most that each hand-in is measured on.
    pub(crate) fleets: u64,
    /// For all of one hand-in's fleets. `None` for the usual one.
    pub(crate) measure_time: Option<Duration>,
    /// Each pair plays its games in order, and remembers them.
    pub(crate) series: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) names_its_rules: bool,
    /// What the file has that is passed over.
    pub warnings: Vec<Text>,
}

impl Tournament {
    /// The hand-ins in a folder or a zip, with every setting as usual.
    pub fn of_hand_ins(submissions: &Path) -> Self {
        Self {
            bots: Vec::new(),
            submissions: Some(submissions.into()),
            class: None,
            class_keys: ClassKeys::default(),
            teams: Vec::new(),
            roster: None,
            assignment: None,
            marks: None,
            readable: Vec::new(),
            playoff: None,
            conditions: Conditions::new(Rules::default()),
            games_per_pair: USUAL_GAMES,
            fleets: MeasureLimits::default().fleets,
            measure_time: None,
            series: false,
            seed: None,
            names_its_rules: false,
            warnings: Vec::new(),
        }
    }

    /// Reads the `text` of `file`. The `known_teams` are in the competition already, and are taken as they are spelled.
    pub fn parse(
        file: &Path,
        text: &str,
        known_teams: &[String],
        load_rules: LoadRules,
    ) -> Result<Self, Error> {
        let path = std::path::absolute(file).map_err(MachineFault::at(file))?;
        File::read(file, text, |parsed| {
            parsed.check_bots(known_teams)?;
            parsed.check(&path, load_rules)
        })
    }

    pub fn settings(&self, seed: u64) -> Settings {
        let mut settings = Settings::new(&self.conditions, seed);
        settings.games_per_pair = self.games_per_pair;
        settings.series = self.series;
        settings.playoff = self.playoff;
        settings.fleets = self.fleets;
        settings.measure_time = self.measure_time;
        settings.measures_commands = self.marks.is_some_and(|marks| marks.shooting > 0.0);
        settings
    }

    /// What marks a class's milestone in this `place`. It plays only what the marks need, and the last one always has its final.
    pub fn for_milestone(&self, place: usize) -> Self {
        let milestone = self.class_keys.milestones[place].clone();
        let is_the_last = place + 1 == self.class_keys.milestones.len();
        let mut own = Self {
            // They are on the ladder, and in no mark.
            bots: Vec::new(),
            marks: milestone.marks,
            assignment: milestone
                .assignment
                .clone()
                .or(Some(milestone.name.clone()).filter(|name| !name.is_empty())),
            ..self.clone()
        };
        if let Some(marks) = milestone.marks.filter(|_| !is_the_last) {
            own.playoff = own.playoff.filter(|_| marks.league > 0.0);
            if !marks.needs_games() {
                (own.games_per_pair, own.fleets) = (0, 0);
            }
        }
        own.class_keys.milestones = vec![milestone];
        own
    }

    /// Whether it could go on from where a competition with these settings has got to.
    pub fn can_go_on_from(&self, begun: &Settings) -> bool {
        let wanted = self.settings(self.seed.unwrap_or(begun.seed));
        begun.other_games(&wanted).is_none() && begun.games_per_pair <= wanted.games_per_pair
    }

    /// Its `[[bot]]` tables, each with its name.
    pub fn bots(&self) -> &[(String, ListedBot)] {
        &self.bots
    }

    /// Under the usual rules a good program needs about as many shots as a poor one. Only what has begun under them may go on.
    pub fn why_marks_would_be_luck(&self) -> Option<Text> {
        let needs_skill = |milestone: &Milestone| {
            matches!(milestone.goal, Goal::Level(_))
                || milestone.marks.is_some_and(|marks| marks.rewards_skill())
        };
        let rewards_skill = self.marks.is_some_and(|marks| marks.rewards_skill())
            || self.class_keys.milestones.iter().any(needs_skill);
        (rewards_skill && !self.names_its_rules).then(|| text!("marks-need-rules"))
    }

    /// The folders of this run that a program or a compiler may come to print.
    pub fn own_paths(&self, results: [&Path; 2]) -> Vec<String> {
        let file_folders = self
            .conditions
            .secrets
            .iter()
            .filter_map(|file| file.parent());
        let named = self
            .submissions
            .iter()
            .chain(&self.readable)
            .map(PathBuf::as_path);
        let home = std::env::home_dir();
        let paths = file_folders
            .chain(named)
            .chain(results)
            .chain(home.as_deref());
        paths
            .filter_map(|path| Some(dunce::canonicalize(path).ok()?.to_string_lossy().into()))
            .collect()
    }

    /// Every file and folder that such a file names, as it is written there. They need not exist.
    pub fn paths_named_in(file: &Path, text: &str) -> Result<Vec<PathBuf>, Error> {
        File::read(file, text, |parsed| {
            let rules =
                (parsed.rules.iter()).filter(|name| Rules::preset(name.get_ref()).is_none());
            let single = rules
                .chain(&parsed.roster)
                .chain(&parsed.submissions)
                .chain(&parsed.statement)
                .chain(&parsed.starter);
            let paths = (single.map(Spanned::get_ref))
                .chain(parsed.read.iter().flat_map(|all| &all.get_ref().0))
                .chain(parsed.bot.iter().flat_map(|bot| bot.get_ref().paths()));
            Ok(paths.map(|path| path.replace('\\', "/").into()).collect())
        })
    }

    /// Only the rules and the limits of such a file. What else it names need not be on this machine.
    pub fn conditions_in(
        file: &Path,
        text: &str,
        load_rules: LoadRules,
    ) -> Result<Conditions, Error> {
        let folder = file.parent().unwrap_or(file);
        File::read(file, text, |parsed| parsed.conditions(folder, load_rules))
    }

    /// What such a file asks of a program, and how that is measured. It reads no other file.
    pub fn demands_in(file: &Path, text: &str) -> Result<(ClassKeys, MeasureLimits), Error> {
        File::read(file, text, |parsed| {
            let limits = measure_limits(&parsed.fleets, &parsed.measure_time)?;
            Ok((parsed.class_keys()?, limits))
        })
    }
}

impl File {
    fn read<T>(
        file: &Path,
        text: &str,
        check: impl FnOnce(Self) -> Result<T, Mistake>,
    ) -> Result<T, Error> {
        let text = TomlText::new(text);
        let parsed = text
            .parse()
            .map_err(|error| Error::in_settings(file, &error))?;
        check(parsed)
            .map_err(|(span, message)| Error::in_settings(file, &text.mistake(span.start, message)))
    }

    fn check_bots(&self, known_teams: &[String]) -> Result<(), Mistake> {
        // This comes first, so that a huge file is refused before any work is done for each table.
        if self.bot.len() > MAX_ENTRANTS {
            return Err(self.wrong_count());
        }
        let mut seen = HashMap::new();
        for bot in self.bot.iter().map(Spanned::get_ref) {
            let name = bot.name();
            let is_known = known_teams.iter().any(|known| known == name);
            if !is_known {
                bot.check_spelling()?;
            }
            let message = match seen.insert(name_key(name), (name, is_known)) {
                Some((twin, _)) if twin.to_lowercase() == name.to_lowercase() => {
                    text!("bot-name-doubled", name = format!("{name:?}"))
                }
                Some((twin, is_twin_known)) if !(is_known && is_twin_known) => {
                    text!(
                        "bot-names-look-alike",
                        twin = twin.escape_default().to_string(),
                        name = name.escape_default().to_string()
                    )
                }
                _ => continue,
            };
            return Err((bot.name.span(), message));
        }
        Ok(())
    }

    fn conditions(&self, folder: &Path, load_rules: LoadRules) -> Result<Conditions, Mistake> {
        let rules = optional(&self.rules, |name| load_rules(name, folder))?.unwrap_or_default();
        let usual =
            Conditions::new(rules.with_turns(self.turns.map_or(rules.turns(), |turns| turns.0)));
        Ok(Conditions {
            move_timeout: optional(&self.move_timeout, time_limit("move_timeout"))?
                .unwrap_or(usual.move_timeout),
            start_timeout: optional(&self.start_timeout, time_limit("start_timeout"))?,
            pause: self.pause.unwrap_or(usual.pause),
            memory_mb: WholeKey::MEMORY_MB
                .read(&self.memory_mb)?
                .unwrap_or(usual.memory_mb),
            ..usual
        })
    }

    fn class_keys(&self) -> Result<ClassKeys, Mistake> {
        let usual = ClassKeys::default();
        let title = |title: &String| {
            check_name(title.trim())
                .map(|()| title.trim().into())
                .map_err(|fault| text!("bot-bad-name", fault))
        };
        let language = |name: &String| {
            let known = Language::NAMED
                .map(|language| language.explain(Lang::ENGLISH))
                .join(", ");
            Language::called(name).ok_or_else(|| text!("setting-unknown-language", name, known))
        };
        let per_day = WholeKey::SUBMISSIONS_PER_DAY.read(&self.submissions_per_day)?;
        Ok(ClassKeys {
            title: optional(&self.title, title)?.unwrap_or(usual.title),
            milestones: self.milestones()?,
            languages: optional(&self.languages, |names| {
                names.0.iter().map(language).collect()
            })?
            .unwrap_or_default(),
            submissions_per_day: per_day.map_or(usual.submissions_per_day, |count| count as usize),
            ladder_games: WholeKey::LADDER_GAMES
                .read(&self.ladder_games)?
                .unwrap_or(usual.ladder_games),
            ..usual
        })
    }

    fn fleets(&self) -> Result<u64, Mistake> {
        Ok(optional(&self.fleets, fleet_count)?.unwrap_or(MeasureLimits::default().fleets))
    }

    fn marks(&self) -> Result<Option<MarkScheme>, Mistake> {
        self.marks
            .as_ref()
            .map(|table| mark_scheme(table, self.fleets()?))
            .transpose()
    }

    fn milestones(&self) -> Result<Vec<Milestone>, Mistake> {
        if self.milestone.is_empty() {
            return Ok(vec![Milestone {
                deadline: optional(&self.deadline, |value| deadline(value, None))?,
                assignment: self.assignment.clone().map(Spanned::into_inner),
                marks: self.marks()?,
                ..Milestone::default()
            }]);
        }
        let of_the_whole_class = [
            ("deadline", self.deadline.as_ref().map(Spanned::span)),
            ("assignment", self.assignment.as_ref().map(Spanned::span)),
            ("[marks]", self.marks.as_ref().map(Spanned::span)),
        ];
        match of_the_whole_class
            .into_iter()
            .find_map(|(key, span)| Some((key, span?)))
        {
            Some((key, span)) => Err((span, text!("milestone-beside-the-classs", key))),
            None => milestones(&self.milestone, self.fleets()?),
        }
    }

    /// Where it has something that only a class's site can give a meaning to.
    fn first_key_of_a_site(&self) -> Result<Option<Range<usize>>, Mistake> {
        let needs_a_site = self
            .marks()?
            .is_some_and(|marks| marks.goal > 0.0 || marks.by_hand > 0.0);
        let marks = self
            .marks
            .as_ref()
            .filter(|_| needs_a_site)
            .map(Spanned::span);
        Ok(self
            .milestone
            .first()
            .map(Spanned::span)
            .or(marks)
            .or(self.languages.as_ref().map(Spanned::span)))
    }

    fn check(self, path: &Path, load_rules: LoadRules) -> Result<Tournament, Mistake> {
        let folder = path.parent().unwrap_or(path);
        let conditions = Conditions {
            secrets: vec![path.into()],
            ..self.conditions(folder, load_rules)?
        };
        let class =
            (path.ends_with(CLASS_FILE) && is_a_class_folder(folder)).then(|| folder.to_owned());
        if let Some(submissions) = self.submissions.as_ref().filter(|_| class.is_some()) {
            return Err((submissions.span(), text!("class-with-submissions")));
        }
        if let Some(span) = self.first_key_of_a_site()?.filter(|_| class.is_none()) {
            return Err((span, text!("setting-only-for-a-class")));
        }
        let path_of = |key: &Option<Spanned<String>>| {
            key.as_ref()
                .map(|path| existing_path(folder, path.get_ref(), path.span()))
                .transpose()
        };
        Ok(Tournament {
            conditions,
            games_per_pair: WholeKey::GAMES.read(&self.games)?.unwrap_or(USUAL_GAMES),
            fleets: self.fleets()?,
            measure_time: optional(&self.measure_time, time_limit("measure_time"))?,
            teams: if class.is_some() {
                Vec::new()
            } else {
                self.teams()?
            },
            warnings: Vec::from_iter(
                (class.is_some() && !self.team.is_empty()).then(|| text!("class-with-team-tables")),
            ),
            roster: path_of(&self.roster)?,
            assignment: self.assignment.clone().map(Spanned::into_inner),
            marks: self.marks()?,
            bots: self.bots(folder, class.is_some())?,
            class,
            class_keys: ClassKeys {
                statement: path_of(&self.statement)?,
                starter: path_of(&self.starter)?,
                ..self.class_keys()?
            },
            submissions: path_of(&self.submissions)?,
            readable: self
                .read
                .iter()
                .flat_map(|all| {
                    all.get_ref()
                        .0
                        .iter()
                        .map(|path| existing_path(folder, path, all.span()))
                })
                .collect::<Result<_, _>>()?,
            playoff: self.playoff()?,
            series: self.series,
            seed: self.seed,
            names_its_rules: self.rules.is_some(),
        })
    }

    fn teams(&self) -> Result<Vec<TeamTable>, Mistake> {
        if let Some(first) = self.team.first().filter(|_| self.submissions.is_none()) {
            return Err((first.span(), text!("team-table-without-submissions")));
        }
        let mut names: HashSet<String> = self
            .bot
            .iter()
            .map(|bot| name_key(bot.get_ref().name()))
            .collect();
        for name in self
            .team
            .iter()
            .filter_map(|team| team.get_ref().name.as_ref())
        {
            if !names.insert(name_key(name.get_ref())) {
                return Err((
                    name.span(),
                    text!("bot-name-doubled", name = format!("{:?}", name.get_ref())),
                ));
            }
        }
        self.team
            .iter()
            .map(|team| team.get_ref().check())
            .collect()
    }

    fn playoff(&self) -> Result<Option<PlayoffRules>, Mistake> {
        let games = WholeKey::PLAYOFF_GAMES
            .read(&self.playoff_games)?
            .unwrap_or(USUAL_PLAYOFF_GAMES);
        match (WholeKey::PLAYOFF.read(&self.playoff)?, &self.playoff_games) {
            (None, Some(games)) => Err((games.span(), text!("setting-playoff-games-alone"))),
            (teams, _) => Ok(teams.map(|teams| PlayoffRules {
                teams: teams as usize,
                games,
            })),
        }
    }

    fn bots(&self, folder: &Path, is_a_class: bool) -> Result<Vec<(String, ListedBot)>, Mistake> {
        let checked = self.bot.iter().map(|bot| {
            Ok((
                bot.get_ref().name().into(),
                bot.get_ref().check(bot.span(), folder)?,
            ))
        });
        let bots = checked.collect::<Result<Vec<_>, Mistake>>()?;
        if self.submissions.is_none() && !is_a_class && bots.len() < 2 {
            Err(self.wrong_count())
        } else {
            Ok(bots)
        }
    }

    fn wrong_count(&self) -> Mistake {
        let message = text!("setting-entrant-count", max_entrants = MAX_ENTRANTS);
        (
            self.bot.last().map(Spanned::span).unwrap_or_default(),
            message,
        )
    }
}
