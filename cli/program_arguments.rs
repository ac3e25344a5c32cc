//! The arguments that say how a student's program is run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use battleship_arena::{Conditions, Program};
use battleship_engine::Rules;
use battleship_lang::text;
use battleship_programs::Home;
use battleship_protocol::Dialect;
use battleship_server::Tokens;

use crate::arguments::{dialect, duration, tokens};

#[derive(clap::Args)]
#[command(next_help_heading = "Running the program")]
pub(crate) struct ProgramArgs {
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
    pub(crate) fn conditions(&self, rules: Rules) -> anyhow::Result<Conditions> {
        let is_usable = |time: Duration| !time.is_zero() && time <= Duration::from_secs(86_400);
        ensure!(
            is_usable(self.move_timeout) && self.start_timeout.is_none_or(is_usable),
            text!(
                "a tournament always has a clock; give a --move-timeout and a --start-timeout above zero and up to a day",
                "un torneo siempre tiene reloj; da un --move-timeout y un --start-timeout mayores que cero y de hasta un día"
            )
        );
        Ok(Conditions {
            rules,
            move_timeout: self.move_timeout,
            start_timeout: self.start_timeout,
            pause: !self.no_pause,
            memory_mb: self.memory_mb,
            sandbox: !self.no_sandbox,
            secrets: Vec::new(),
        })
    }

    pub(crate) fn program(&self, command: &[String]) -> anyhow::Result<Program> {
        let (dir, mut command) = (existing(&self.dir)?, command.to_vec());
        if dir != existing(Path::new("."))? {
            // The shell has completed these names from here, and not from the program's folder.
            for word in command.iter_mut().filter(|word| Path::new(word).is_file()) {
                *word = std::path::absolute(&word)?.to_string_lossy().into();
            }
        }
        let readable = self.read.iter().map(|path| existing(path)).collect::<Result<_, _>>()?;
        let dialect = self.dialect.unwrap_or_default();
        Ok(Program {
            launch: battleship_programs::Program { command, home: Home::Own(dir), readable },
            dialect,
            tokens: self.tokens.unwrap_or(Tokens::usual_in(dialect)),
        })
    }
}

fn existing(path: &Path) -> anyhow::Result<PathBuf> {
    let shown = path.display();
    let missing =
        |_| text!("cannot find {shown}; check its name", "no se encuentra {shown}; revisa su nombre");
    Ok(dunce::canonicalize(path).map_err(missing)?)
}
