//! The hidden subcommand that `tournament` and `check` start for each program.

use crate::exit::Result;
use crate::signals;

/// It starts twice for each game, so it is recognised without building the parser of all the other subcommands.
pub(crate) fn is_asked_for() -> bool {
    std::env::args_os()
        .skip(1)
        .eq([battleship_running::HELPER_COMMAND])
}

pub(crate) fn run() -> Result {
    Ok(battleship_running::run_helper(|stop| {
        // Without a handler the program is still stopped when the runner goes.
        let _ = signals::on_every_stop(stop);
    })?)
}
