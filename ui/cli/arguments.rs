//! Arguments that several subcommands share.

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{Dice, Rules, Turns};
use battleship_lang::{Lang, Text, text};
use battleship_protocol::Dialect;
use battleship_protocol::Tokens;
use battleship_ranking::Shard;
use battleship_settings::{load_rules, parse_time};
use battleship_store::{Found, GameFile, STATE_FOLDER, STORE_FILE, StoreReader, StoredGame};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Command};

use crate::exit::Result;
use crate::files::{read_conditions, read_game_file};

#[derive(Args)]
pub(crate) struct RulesArgs {
    #[arg(
        long,
        value_name = "NAME|FILE",
        default_value = "course",
        conflicts_with = "class"
    )]
    rules: String,

    #[command(flatten)]
    pub(crate) class: ClassArgs,

    #[arg(long, conflicts_with = "class", ignore_case = true, value_parser = one_of([("hit-again", Turns::HitAgain), ("alternate", Turns::Alternate), ("free", Turns::Free)]))]
    turns: Option<Turns>,
}

impl RulesArgs {
    pub(crate) fn load(&self) -> Result<Rules> {
        let rules = self.class.rules_or(&self.rules)?;
        Ok(rules.with_turns(self.turns.unwrap_or(rules.turns())))
    }
}

// Whatever names rules in another way says `conflicts_with = "class"`.
#[derive(Args)]
pub(crate) struct ClassArgs {
    #[arg(id = "class", long, value_name = "FILE")]
    pub(crate) file: Option<PathBuf>,
}

impl ClassArgs {
    /// The class's rules, or without a class the preset or the file that is `named`.
    pub(crate) fn rules_or(&self, named: &str) -> Result<Rules> {
        match &self.file {
            Some(file) => Ok(read_conditions(file)?.rules),
            None => Ok(load_rules(named, Path::new(""))?),
        }
    }
}

#[derive(Args)]
pub(crate) struct SeedArgs {
    #[arg(long)]
    pub(crate) seed: Option<u64>,
}

impl SeedArgs {
    pub(crate) fn dice(&self) -> Dice {
        self.seed.map_or_else(Dice::unseeded, Dice::seeded)
    }
}

#[derive(Args)]
pub(crate) struct StoreArgs {
    #[arg(long, default_value = ".")]
    pub(crate) dir: PathBuf,

    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
}

impl StoreArgs {
    pub(crate) fn state(&self) -> PathBuf {
        self.state
            .clone()
            .unwrap_or_else(|| self.dir.join(STATE_FOLDER))
    }
}

#[derive(clap::Args)]
pub(crate) struct StoredGamesArgs {
    #[command(flatten)]
    store: StoreArgs,

    #[arg(long, conflicts_with_all = ["dir", "state"])]
    mine: bool,
}

impl StoredGamesArgs {
    pub(crate) fn reader(&self) -> Result<StoreReader> {
        let dir = &self.store.dir;
        if dir.is_file() && self.store.state.is_none() {
            return Ok(StoreReader::of_games(dir, &read_game_file(dir)?)?);
        }
        Ok(StoreReader::open(&if self.mine {
            crate::own_games::usual_folder()?
        } else {
            self.store.state()
        })?)
    }

    /// A finished game, or one that stalled and whose server has stopped.
    pub(crate) fn finished_game(&self, id: u64) -> Result<StoredGame> {
        if self.mine || self.store.state.is_some() {
            return game_in(&self.reader()?, id);
        }
        find_game(&self.store.dir, id)
    }

    /// As if it had been given as `--dir`.
    pub(crate) fn set_dir(&mut self, dir: PathBuf) {
        self.store.dir = dir;
    }
}

/// In a folder of games, in a file from a class's site, or in a folder that holds such a file.
pub(crate) fn find_game(place: &Path, id: u64) -> Result<StoredGame> {
    let state = place.join(STATE_FOLDER);
    let files = [place.to_owned(), place.join(GameFile::name(id))];
    let Some(file) = files
        .iter()
        .find(|file| file.is_file())
        .filter(|_| !state.exists())
    else {
        let is_a_store = place.join(STORE_FILE).is_file();
        return game_in(
            &StoreReader::open(if is_a_store { place } else { &state })?,
            id,
        );
    };
    let mut games = read_game_file(file)?;
    match (games.iter().position(|stored| stored.id == id), &games[..]) {
        (Some(place), _) => Ok(games.swap_remove(place)),
        (None, [only]) => Err(text!("game-file-of-another-game", file, found = only.id).into()),
        (None, _) => Err(text!("game-file-lacks-the-game", file, id).into()),
    }
}

fn game_in(reader: &StoreReader, id: u64) -> Result<StoredGame> {
    match reader.find(id)? {
        Some(Found::Finished(stored)) => Ok(*stored),
        Some(Found::Running(_)) => reader
            .find_stalled(id)?
            .ok_or_else(|| text!("games-still-running", id).into()),
        None => Err(text!("games-no-such-game", id).into()),
    }
}

/// One of some words, which `--help` and the shell's completion list.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    words: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let words: Vec<_> = words.into_iter().collect();
    PossibleValuesParser::new(words.iter().map(|&(word, _)| word)).try_map(move |chosen| {
        words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&chosen))
            .map(|&(_, value)| value)
            .ok_or("unknown word")
    })
}

/// Has every command refuse a web address for its folder, which it would otherwise make under the name `http:`.
pub(crate) fn with_checked_folders(command: Command) -> Command {
    let folder = |path: PathBuf| match path.to_str().filter(|typed| is_a_web_address(typed)) {
        Some(address) => Err(text!("usage-folder", address)),
        None => Ok(path),
    };
    command
        .mut_args(|argument| match argument.get_id().as_str() {
            "dir" | "state" | "out" => {
                argument.value_parser(PathBufValueParser::new().try_map(folder))
            }
            _ => argument,
        })
        .mut_subcommands(with_checked_folders)
}

/// `SCHEME://…`, or `HOST:PORT`. A folder of such a name can be written with `./` before it.
fn is_a_web_address(typed: &str) -> bool {
    // One letter is a drive.
    let is_a_word =
        |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_a_host = |host: &str| {
        host == "localhost"
            || host
                .rsplit_once('.')
                .is_some_and(|(_, last)| is_a_word(last))
    };
    let start = typed.split('/').next().unwrap_or_default();
    typed
        .split_once("://")
        .is_some_and(|(scheme, _)| is_a_word(scheme))
        || start.parse::<SocketAddr>().is_ok()
        || start
            .split_once(':')
            .is_some_and(|(host, port)| is_a_host(host) && port.parse::<u16>().is_ok())
}

pub(crate) fn level() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.iter().map(|&level| (level.name(), level)))
}

pub(crate) fn dialect() -> impl TypedValueParser<Value = Dialect> {
    one_of([Dialect::Standard, Dialect::Seats].map(|dialect| (dialect.spec().name, dialect)))
}

pub(crate) fn tokens() -> impl TypedValueParser<Value = Tokens> {
    one_of([("uuid", Tokens::Uuid), ("numeric", Tokens::Numeric)])
}

pub(crate) fn duration(text: &str) -> Result<Duration, Text> {
    parse_time(text).ok_or_else(|| text!("usage-duration"))
}

pub(crate) fn number(range: RangeInclusive<u64>) -> impl TypedValueParser<Value = u64> {
    move |typed: &str| {
        let (least, most) = (range.start(), range.end());
        let number = typed.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| text!("usage-number-between", least, most))
    }
}

pub(crate) fn language(code: &str) -> Result<Lang, Text> {
    let choices = Lang::all().map(Lang::code).collect::<Vec<_>>().join(", ");
    Lang::of_code(code).ok_or_else(|| text!("usage-choose", choices))
}

pub(crate) fn shard(typed: &str) -> Result<Shard, Text> {
    Shard::parse(typed).ok_or_else(|| text!("usage-shard"))
}

/// On the command line, a limit of 0 is none.
pub(crate) fn limit(duration: Duration) -> Option<Duration> {
    (!duration.is_zero()).then_some(duration)
}
