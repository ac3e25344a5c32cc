//! Trying one program as a tournament would.

use std::time::Duration;

use battleship_bots::Level;
use battleship_engine::{BySide, Side};
use battleship_server::StoredGame;

use crate::bout::TournamentGame;
use crate::{Conditions, Entrant, Error, Player, Program};

/// How long a program has to stop by itself, once it has been told the result.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

/// How a program behaved in one game.
pub struct Checkup {
    /// The game, with the program's rejections and any forfeit.
    pub stored: StoredGame,
    /// The side that it played.
    pub side: Side,
    /// The longest that it took to send a request.
    pub slowest_move: Duration,
    /// It had to be stopped after the end.
    pub kept_running: bool,
}

/// Plays `program`'s `number`th game against a built-in bot. It starts the odd ones.
pub fn check(program: &Program, conditions: &Conditions, number: u64, seed: u64) -> Result<Checkup, Error> {
    conditions.check_sandbox()?;
    let side = if number % 2 == 1 { Side::First } else { Side::Second };
    let own = Entrant { name: "Your program".into(), player: Player::Program(program.clone()) };
    // The weakest opponent lets the most of a program's code run.
    let house = Entrant { name: "House".into(), player: Player::Builtin(Level::Random) };
    let played = TournamentGame {
        id: number,
        entrants: BySide::facing(side, &own, &house),
        conditions,
        seed,
        linger: Some(TIME_TO_STOP),
    }
    .play(&|_, _| ())?;
    Ok(Checkup {
        stored: played.stored,
        side,
        slowest_move: played.slowest_move[side],
        kept_running: played.kept_running[side],
    })
}
