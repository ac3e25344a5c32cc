//! The arguments that say how a student's program is run.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use battleship_arena::{Build, Conditions, PracticeFolder, Program, Submission, Workshop};
use battleship_engine::Rules;
use battleship_files::ScratchFolder;
use battleship_lang::text;
use battleship_programs::{Home, WantedGuard};
use battleship_protocol::Dialect;
use battleship_server::{STATE_FOLDER, Tokens};

use crate::arguments::{dialect, duration, tokens};
use crate::exit::{Result, ensure};
use crate::progress::Spinner;

const MOST_BUILDS_KEPT: usize = 30;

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
    pub(crate) fn conditions(&self, rules: Rules) -> Result<Conditions> {
        let is_usable = |time: Duration| !time.is_zero() && time <= Duration::from_secs(86_400);
        ensure!(
            is_usable(self.move_timeout) && self.start_timeout.is_none_or(is_usable),
            text!("program-needs-a-clock")
        );
        Ok(Conditions {
            rules,
            move_timeout: self.move_timeout,
            start_timeout: self.start_timeout,
            pause: !self.no_pause,
            memory_mb: self.memory_mb,
            guard: if self.no_sandbox { WantedGuard::Nothing } else { WantedGuard::Best },
            secrets: Vec::new(),
        })
    }

    /// The program that a PROGRAM or a COMMAND names. A hand-in is built first.
    pub(crate) fn build(&self, named: &Named, conditions: &Conditions) -> Result<Build> {
        let readable: Vec<PathBuf> = self.read.iter().map(|path| existing(path)).collect::<Result<_, _>>()?;
        let mut build = match named {
            Named::Command(command) => {
                let program = Some(self.command_program(command, readable)?);
                Build {
                    program,
                    story: Vec::new(),
                    findings: Vec::new(),
                    log: String::new(),
                    machine_fault: None,
                }
            }
            Named::HandIn(path) => {
                let spinner = Spinner::new();
                spinner.show(path.display().to_string());
                Workshop::new(conditions, build_cache()?, MOST_BUILDS_KEPT, readable)?
                    .build(&Submission::open_own(path))
            }
        };
        if let Some(program) = &mut build.program {
            program.dialect = self.dialect.unwrap_or(program.dialect);
            program.tokens = self.tokens.or(self.dialect.map(Tokens::usual_in)).unwrap_or(program.tokens);
        }
        Ok(build)
    }

    fn command_program(&self, command: &[String], readable: Vec<PathBuf>) -> Result<Program> {
        let (dir, mut command) = (existing(&self.dir)?, command.to_vec());
        if dir != existing(Path::new("."))? {
            // The shell has completed these names from here, and not from the program's folder.
            for word in command.iter_mut().filter(|word| Path::new(word).is_file()) {
                *word = std::path::absolute(&word)?.to_string_lossy().into();
            }
        }
        let launch =
            battleship_programs::Program { command, home: Home::Own(dir), readable, is_trusted: true };
        Ok(Program { launch, dialect: Dialect::Standard, tokens: Tokens::Uuid })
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
            ([_], []) => return Err(text!("program-not-found", line, subcommand).into()),
            _ => return Err(text!("program-several-words", subcommand, line).into()),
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

/// Opens the `--out` folder of `check` or `eval`, if there is one, and hides its store from the program.
pub(crate) fn open_practice_folder(
    out: Option<&Path>,
    conditions: &mut Conditions,
) -> Result<Option<PracticeFolder>> {
    let Some(out) = out else { return Ok(None) };
    crate::sudo::note_results_folder(out);
    conditions.secrets.push(out.join(STATE_FOLDER));
    Ok(Some(PracticeFolder::open(out)?))
}

/// In the user's cache folder, or where that cannot be written, among the temporary files.
fn build_cache() -> std::io::Result<PathBuf> {
    /// Builds are used until the process ends, so the next run removes this.
    static SCRATCH: OnceLock<ScratchFolder> = OnceLock::new();
    let own =
        directories::BaseDirs::new().map(|folders| folders.cache_dir().join("battleship").join("builds"));
    let is_usable = |folder: &PathBuf| {
        std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok()
    };
    if let Some(own) = own.filter(is_usable) {
        return Ok(own);
    }
    let scratch = ScratchFolder::new()?;
    Ok(SCRATCH.get_or_init(|| scratch).path().into())
}

fn existing(path: &Path) -> Result<PathBuf> {
    let shown = path.display();
    let missing = |_| text!("path-not-found", shown);
    Ok(dunce::canonicalize(path).map_err(missing)?)
}
