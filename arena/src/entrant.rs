//! Who takes part.

use std::path::{Path, PathBuf};

use battleship_bots::Level;
use battleship_protocol::Dialect;
use battleship_server::Tokens;

/// Where commands are looked up, whatever the teacher's own `PATH` is.
pub(crate) const SEARCH_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// One row of the standings.
#[derive(Debug, Clone)]
pub struct Entrant {
    /// Its name there, whatever its handshake says.
    pub name: String,
    /// Who plays for it.
    pub player: Player,
}

/// Who plays for an entrant.
#[derive(Debug, Clone)]
pub enum Player {
    /// A bot of ours.
    Builtin(Level),
    /// A team's program.
    Program(Program),
}

/// How to start a team's program. Its paths are absolute.
#[derive(Debug, Clone)]
pub struct Program {
    /// The executable and its arguments, in which `{dir}` and `{seat}` are replaced.
    pub command: Vec<String>,
    /// What `{dir}` and a relative executable refer to.
    pub dir: PathBuf,
    /// What it may read beyond the system's files and its executable.
    pub readable: Vec<PathBuf>,
    /// What it speaks.
    pub dialect: Dialect,
    /// What its token looks like.
    pub tokens: Tokens,
}

impl Program {
    /// The executable and its arguments for one game.
    pub(crate) fn command_line(&self, seat: &str) -> (PathBuf, Vec<String>) {
        let mut words = self
            .command
            .iter()
            .map(|word| word.replace("{seat}", seat).replace("{dir}", &self.dir.to_string_lossy()));
        let first = PathBuf::from(words.next().unwrap_or_default());
        let executable = if first.components().count() > 1 {
            self.dir.join(first)
        } else {
            SEARCH_PATH
                .split(':')
                .map(|folder| Path::new(folder).join(&first))
                .find(|path| path.is_file())
                .unwrap_or(first)
        };
        (executable, words.collect())
    }
}
