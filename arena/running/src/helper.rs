//! The way into this executable's helper processes.

use std::io::{self, stdin};
use std::path::Path;
use std::thread;
use std::time::Duration;

use battleship_files::remove_tree;

use crate::sandbox::run_task;
use crate::supervisor::{Assignment, supervise};
use crate::system::leave_the_terminal;

/// The programs of a runner that was killed take a moment to follow it, and write on until then.
const CLEAN_UP_TRIES: usize = 200;
const CLEAN_UP_PAUSE: Duration = Duration::from_millis(25);

/// Reads its assignment from standard input, and carries it out. `on_signal` is given what to call on SIGTERM.
pub fn run_helper(on_signal: impl FnOnce(Box<dyn Fn() + Send>)) -> io::Result<()> {
    leave_the_terminal();
    let mut line = String::new();
    stdin().read_line(&mut line)?;
    match serde_json::from_str(&line)? {
        Assignment::Supervise(spec) => supervise(&spec, on_signal),
        Assignment::Sandbox(task) => run_task(task, || on_signal(Box::new(|| ()))),
        Assignment::CleanUp(folders) => {
            // A scheduler signals every process of a job, and the runner needs the folders until it has stopped.
            on_signal(Box::new(|| ()));
            io::copy(&mut stdin(), &mut io::sink())?;
            folders
                .iter()
                .map(|folder| clean_up(folder))
                .fold(Ok(()), Result::and)
        }
    }
}

fn clean_up(folder: &Path) -> io::Result<()> {
    for _ in 0..CLEAN_UP_TRIES {
        if remove_tree(folder).is_ok() {
            return Ok(());
        }
        thread::sleep(CLEAN_UP_PAUSE);
    }
    remove_tree(folder)
}
