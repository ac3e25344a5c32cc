//! Arguments that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::Level;
use battleship_competition::parse_time;
use battleship_engine::{Dice, Rules, Turns};
use battleship_lang::text;
use battleship_protocol::Dialect;
use battleship_protocol::Tokens;
use battleship_store::{Found, STATE_FOLDER, StoreReader, StoredGame};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::exit::Result;
use crate::files::load_rules;

#[derive(Args)]
pub(crate) struct RulesArgs {
    /// A preset (course, no-touch, kata, solo, classic) or a TOML file
    #[arg(long, value_name = "NAME|FILE", default_value = "course")]
    rules: String,

    /// Who fires next, instead of what the rules say
    #[arg(long, ignore_case = true, value_parser = one_of([("hit-again", Turns::HitAgain), ("alternate", Turns::Alternate), ("free", Turns::Free)]))]
    turns: Option<Turns>,
}

impl RulesArgs {
    pub(crate) fn load(&self) -> Result<Rules> {
        let rules = load_rules(&self.rules, Path::new(""))?;
        Ok(rules.with_turns(self.turns.unwrap_or(rules.turns())))
    }
}

#[derive(Args)]
pub(crate) struct SeedArgs {
    /// Repeat every random choice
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
    /// The mailbox: the folder that holds in/ and out/
    #[arg(long, default_value = ".")]
    pub(crate) dir: PathBuf,

    /// Where games are stored [default: DIR/.battleship]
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

    /// Your own games of `battleship play`
    #[arg(long, conflicts_with_all = ["dir", "state"])]
    mine: bool,
}

impl StoredGamesArgs {
    pub(crate) fn reader(&self) -> Result<StoreReader> {
        Ok(StoreReader::open(&if self.mine {
            crate::own_games::usual_folder()?
        } else {
            self.store.state()
        })?)
    }

    /// A finished game, or one that stalled and whose server has stopped.
    pub(crate) fn finished_game(&self, id: u64) -> Result<StoredGame> {
        let reader = self.reader()?;
        match reader.find(id)? {
            Some(Found::Finished(stored)) => Ok(*stored),
            Some(Found::Running(_)) => reader
                .find_stalled(id)?
                .ok_or_else(|| text!("games-still-running", id).into()),
            None => Err(text!("games-no-such-game", id).into()),
        }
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

pub(crate) fn level() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL.iter().map(|&level| (level.name(), level)))
}

pub(crate) fn dialect() -> impl TypedValueParser<Value = Dialect> {
    one_of([Dialect::Standard, Dialect::Seats].map(|dialect| (dialect.spec().name, dialect)))
}

pub(crate) fn tokens() -> impl TypedValueParser<Value = Tokens> {
    one_of([("uuid", Tokens::Uuid), ("numeric", Tokens::Numeric)])
}

pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    parse_time(text).ok_or("give seconds, or a number and a unit, as in 500ms, 30s or 10m")
}

/// On the command line, a limit of 0 is none.
pub(crate) fn limit(duration: Duration) -> Option<Duration> {
    (!duration.is_zero()).then_some(duration)
}
