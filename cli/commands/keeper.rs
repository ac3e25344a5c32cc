//! The hidden subcommand that `tournament` and `check` start for each program.

use crate::signals;

pub(crate) fn run() -> anyhow::Result<()> {
    // Without a handler the program is still stopped when the runner goes.
    Ok(battleship_arena::keep(|stop| drop(signals::on_every_stop(stop)))?)
}
