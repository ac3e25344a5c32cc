//! The arguments that say how a student's program is run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::Rules;
use battleship_games::{BotProgram, Conditions};
use battleship_lang::text;
use battleship_practice::{BuildPurpose, OwnBuild};
use battleship_protocol::Dialect;
use battleship_protocol::{Conventions, Tokens};
use battleship_running::{Home, Program, WantedGuard};

use crate::arguments::number;
use crate::arguments::{RulesArgs, dialect, duration, tokens};
use crate::exit::{Result, ensure};
use crate::files::read_conditions;
use crate::progress::Spinner;

#[derive(clap::Args)]
#[command(next_help_heading = "help-running")]
pub(crate) struct ProgramArgs {
    #[arg(long, value_name = "TIME", default_value = "5s", conflicts_with = "class", value_parser = duration)]
    move_timeout: Duration,

    #[arg(long, value_name = "TIME", conflicts_with = "class", value_parser = duration)]
    start_timeout: Option<Duration>,

    #[arg(long, value_name = "MB", default_value_t = 512, conflicts_with = "class", value_parser = number(16..=1 << 20))]
    memory_mb: u64,

    #[arg(long, default_value = ".")]
    dir: PathBuf,

    #[arg(long, value_name = "PATH")]
    read: Vec<PathBuf>,

    #[arg(long, ignore_case = true, value_parser = dialect())]
    dialect: Option<Dialect>,

    #[arg(long, ignore_case = true, value_parser = tokens())]
    tokens: Option<Tokens>,

    #[arg(long, conflicts_with = "class")]
    no_pause: bool,

    #[arg(long)]
    no_sandbox: bool,
}

impl ProgramArgs {
    pub(crate) fn conditions(&self, rules: &RulesArgs) -> Result<Conditions> {
        let guard = if self.no_sandbox {
            WantedGuard::Nothing
        } else {
            WantedGuard::Best
        };
        if let Some(file) = &rules.class.file {
            return Ok(Conditions {
                guard,
                ..read_conditions(file)?
            });
        }
        let is_usable = |time: Duration| !time.is_zero() && time <= Duration::from_secs(86_400);
        ensure!(
            is_usable(self.move_timeout) && self.start_timeout.is_none_or(is_usable),
            text!("program-needs-a-clock")
        );
        let rules = rules.load()?;
        Ok(Conditions {
            move_timeout: self.move_timeout,
            start_timeout: self.start_timeout,
            pause: !self.no_pause,
            memory_mb: self.memory_mb,
            guard,
            ..Conditions::new(rules)
        })
    }

    /// Those that were given, for a command that runs the program in the same way.
    pub(crate) fn flags(&self, rules: &RulesArgs) -> Vec<String> {
        let usual = Conditions::new(Rules::default());
        let time = |time: Duration| format!("{}ms", time.as_millis());
        let path = |path: &PathBuf| path.to_string_lossy().into_owned();
        let with_values = [
            ("--class", rules.class.file.as_ref().map(path)),
            (
                "--move-timeout",
                (self.move_timeout != usual.move_timeout).then(|| time(self.move_timeout)),
            ),
            ("--start-timeout", self.start_timeout.map(time)),
            (
                "--memory-mb",
                (self.memory_mb != usual.memory_mb).then(|| self.memory_mb.to_string()),
            ),
            (
                "--dir",
                (self.dir != Path::new(".")).then(|| path(&self.dir)),
            ),
            (
                "--dialect",
                self.dialect.map(|dialect| dialect.spec().name.into()),
            ),
            (
                "--tokens",
                self.tokens.map(|tokens| {
                    if tokens == Tokens::Uuid {
                        "uuid"
                    } else {
                        "numeric"
                    }
                    .into()
                }),
            ),
        ];
        let readable = self
            .read
            .iter()
            .map(|readable| ("--read", Some(path(readable))));
        let switches = [
            ("--no-pause", self.no_pause),
            ("--no-sandbox", self.no_sandbox),
        ];
        let given = with_values
            .into_iter()
            .chain(readable)
            .filter_map(|(flag, value)| Some([flag.into(), value?]));
        given
            .flatten()
            .chain(
                switches
                    .into_iter()
                    .filter(|(_, is_on)| *is_on)
                    .map(|(flag, _)| flag.into()),
            )
            .collect()
    }

    /// The program that a PROGRAM or a COMMAND names. A hand-in is built first.
    pub(crate) fn build(
        &self,
        named: &Named,
        conditions: &Conditions,
        purpose: BuildPurpose,
    ) -> Result<OwnBuild> {
        let readable: Vec<PathBuf> = self
            .read
            .iter()
            .map(|path| existing(path))
            .collect::<Result<_, _>>()?;
        let mut build = match named {
            Named::Command(command) => OwnBuild {
                program: Some(self.command_program(command, readable)?),
                ..OwnBuild::default()
            },
            Named::HandIn(path) => {
                let spinner = Spinner::new();
                spinner.show(path.display().to_string());
                OwnBuild::of(path, conditions, readable, purpose)?
            }
        };
        if let Some(BotProgram { conventions, .. }) = &mut build.program {
            conventions.dialect = self.dialect.unwrap_or(conventions.dialect);
            conventions.tokens = self
                .tokens
                .or(self.dialect.map(Tokens::usual_in))
                .unwrap_or(conventions.tokens);
        }
        Ok(build)
    }

    fn command_program(&self, command: &[String], readable: Vec<PathBuf>) -> Result<BotProgram> {
        let dir = existing(&self.dir)?;
        let mut command = command.to_vec();
        if dir != existing(Path::new("."))? {
            // The shell has completed these names from here, and not from the program's folder.
            for word in command.iter_mut().filter(|word| Path::new(word).is_file()) {
                *word = std::path::absolute(&word)?.to_string_lossy().into();
            }
        }
        let launch = Program {
            command,
            home: Home::Own(dir),
            readable,
            is_trusted: true,
        };
        Ok(BotProgram {
            launch,
            conventions: Conventions::chosen(None, None),
        })
    }
}

// How the command line names a program.
#[derive(clap::Args)]
pub(crate) struct WhichProgram {
    #[arg(value_name = "PROGRAM")]
    hand_in: Vec<String>,

    #[arg(last = true)]
    command: Vec<String>,
}

pub(crate) enum Named {
    HandIn(PathBuf),
    Command(Vec<String>),
}

impl WhichProgram {
    /// `None` if it names none.
    pub(crate) fn named(&self, subcommand: &str) -> Result<Option<Named>> {
        let line = [&self.hand_in[..], &self.command].concat().join(" ");
        match (&self.hand_in[..], &self.command[..]) {
            ([], []) => Ok(None),
            ([], command) => Ok(Some(Named::Command(command.into()))),
            ([path], []) if Path::new(path).exists() => Ok(Some(Named::HandIn(path.into()))),
            ([_], []) => Err(text!("program-not-found", line, subcommand).into()),
            _ => Err(text!("program-several-words", subcommand, line).into()),
        }
    }
}

impl Named {
    /// How a command line ends that names it.
    pub(crate) fn words(&self) -> Vec<String> {
        match self {
            Self::HandIn(_) => vec![self.name()],
            Self::Command(command) => [&["--".to_owned()], &command[..]].concat(),
        }
    }

    /// As the user wrote it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::HandIn(path) => path.display().to_string(),
            Self::Command(command) => command.join(" "),
        }
    }
}

/// A flag's value that is either of these.
pub(crate) enum ProgramOrLevel {
    Program(Named),
    Level(Level),
}

impl ProgramOrLevel {
    /// A level goes before a folder of its name, which can be written as `./expert`.
    pub(crate) fn of(word: &str) -> Result<Self> {
        match word.parse() {
            Ok(level) => Ok(Self::Level(level)),
            Err(_) if Path::new(word).exists() => Ok(Self::Program(Named::HandIn(word.into()))),
            Err(_) => {
                let levels: Vec<_> = Level::ALL.iter().map(|level| level.name()).collect();
                Err(text!("no-such-program-or-level", word, levels = levels.join(", ")).into())
            }
        }
    }

    pub(crate) fn level(&self) -> Option<Level> {
        if let Self::Level(level) = self {
            Some(*level)
        } else {
            None
        }
    }

    pub(crate) fn words(&self) -> Vec<String> {
        if let Self::Program(named) = self {
            named.words()
        } else {
            Vec::new()
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Program(named) => named.name(),
            Self::Level(level) => level.name().into(),
        }
    }
}

fn existing(path: &Path) -> Result<PathBuf> {
    let shown = path.display();
    let missing = |_| text!("path-not-found", shown);
    Ok(dunce::canonicalize(path).map_err(missing)?)
}
