//! The arguments that say how a student's program is run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use battleship_games::{BotProgram, Conditions};
use battleship_lang::text;
use battleship_practice::{OwnBuild, Purpose};
use battleship_programs::{Home, Program, WantedGuard};
use battleship_protocol::Dialect;
use battleship_protocol::{Conventions, Tokens};

use crate::arguments::{RulesArgs, dialect, duration, tokens};
use crate::exit::{Result, ensure};
use crate::files::read_conditions;
use crate::progress::Spinner;

#[derive(clap::Args)]
#[command(next_help_heading = "Running the program")]
pub(crate) struct ProgramArgs {
    /// Use the rules and the limits in this file from your class's kit
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "turns", "move_timeout", "start_timeout", "memory_mb", "no_pause"])]
    class: Option<PathBuf>,

    /// The time for each move
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    move_timeout: Duration,

    /// The time from launch to handshake [default: 10s, or the move's if that is longer]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    start_timeout: Option<Duration>,

    /// The memory for all its processes together
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u64).range(16..=1 << 20))]
    memory_mb: u64,

    /// The folder of a COMMAND, which runs in a copy of it
    #[arg(long, default_value = ".")]
    dir: PathBuf,

    /// Another path that it may read
    #[arg(long, value_name = "PATH")]
    read: Vec<PathBuf>,

    /// What it speaks [default: standard]
    #[arg(long, ignore_case = true, value_parser = dialect())]
    dialect: Option<Dialect>,

    /// What its token looks like [default: uuid, or numeric in the seats dialect]
    #[arg(long, ignore_case = true, value_parser = tokens())]
    tokens: Option<Tokens>,

    /// Let it run while it waits for its opponent
    #[arg(long)]
    no_pause: bool,

    /// Let it reach all that you can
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
        if let Some(file) = &self.class {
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
        Ok(Conditions {
            rules: rules.load()?,
            move_timeout: self.move_timeout,
            start_timeout: self.start_timeout,
            pause: !self.no_pause,
            memory_mb: self.memory_mb,
            guard,
            secrets: Vec::new(),
        })
    }

    /// The program that a PROGRAM or a COMMAND names. A hand-in is built first.
    pub(crate) fn build(
        &self,
        named: &Named,
        conditions: &Conditions,
        purpose: Purpose,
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

/// How the command line names a program.
#[derive(clap::Args)]
pub(crate) struct WhichProgram {
    /// A source file, an executable, a folder or a zip
    #[arg(value_name = "PROGRAM")]
    hand_in: Vec<String>,

    /// Instead: the command that starts it, as you would type it in its folder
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
    /// As the user wrote it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::HandIn(path) => path.display().to_string(),
            Self::Command(command) => command.join(" "),
        }
    }
}

fn existing(path: &Path) -> Result<PathBuf> {
    let shown = path.display();
    let missing = |_| text!("path-not-found", shown);
    Ok(dunce::canonicalize(path).map_err(missing)?)
}
