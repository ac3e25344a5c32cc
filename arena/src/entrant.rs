//! Who takes part.

use battleship_bots::Level;
use battleship_protocol::Dialect;
use battleship_server::Tokens;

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

/// A team's program.
#[derive(Debug, Clone)]
pub struct Program {
    /// How to start it. `{seat}` in its command is replaced too.
    pub launch: battleship_programs::Program,
    /// What it speaks.
    pub dialect: Dialect,
    /// What its token looks like.
    pub tokens: Tokens,
}
