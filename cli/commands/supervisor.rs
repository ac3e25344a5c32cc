//! The hidden subcommand that `tournament` and `check` start for each program.

use crate::signals;

pub(crate) fn run() -> anyhow::Result<()> {
    Ok(battleship_programs::run_helper(|stop| {
        // Without a handler the program is still stopped when the runner goes.
        let _ = signals::on_every_stop(stop);
    })?)
}
