//! How the program ends: one line, and a code.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use battleship_engine::printable;
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_site::OpenClass;
use battleship_store::StoreError;
use battleship_terminal::Left;

/// Why a command did not reach its end.
pub(crate) enum Failure {
    /// Ctrl-C or SIGTERM cut it short.
    Interrupted,
    /// The reader has seen enough, as in `battleship games | head`.
    ReaderLeft,
    /// A mistake on the command line that clap cannot see.
    Usage(Text),
    Fault(Text),
}

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe {
            Self::ReaderLeft
        } else {
            Self::Fault(error.to_text())
        }
    }
}

macro_rules! faults {
    ($($error:ty),*) => {
        $(impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Fault(error.to_text())
            }
        })*
    };
}

faults!(
    Text,
    battleship_competition::Error,
    battleship_games::MachineFault,
    battleship_bots::Foul,
    battleship_observer::Error,
    battleship_server::Error,
    StoreError
);

impl From<battleship_site::Refusal> for Failure {
    fn from(refusal: battleship_site::Refusal) -> Self {
        battleship_competition::Error::from(refusal).into()
    }
}

impl Explain for Failure {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Usage(text) | Self::Fault(text) => text.explain(lang),
            Self::Interrupted | Self::ReaderLeft => tr!(lang, "interrupted"),
        }
    }
}

/// Fails with the `failure` unless the `condition` holds.
macro_rules! ensure {
    ($condition:expr, $failure:expr $(,)?) => {
        if !$condition {
            return Err($failure.into());
        }
    };
}
pub(crate) use ensure;

pub(crate) const PANICKED: i32 = 101;

/// A panic on any thread ends the process, so that nothing half-changed is committed afterwards.
pub(crate) fn end_at_any_panic() {
    let print_message = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_message(panic);
        // Rayon hands a panic on to the thread that gave it the work.
        let is_a_requests = std::thread::current().name() == Some(OpenClass::THREAD)
            || rayon::current_thread_index().is_some();
        if !(is_a_requests && SERVES_A_CLASS.load(SeqCst)) {
            std::process::exit(PANICKED);
        }
    }));
}

static SERVES_A_CLASS: AtomicBool = AtomicBool::new(false);

/// A class's request changes nothing until it is stored, so its panic need not end the site.
pub(crate) fn survive_panics_of_requests() {
    SERVES_A_CLASS.store(true, SeqCst);
}

pub(crate) fn unless_interrupted(left: Left) -> Result {
    if left == Left::Interrupted {
        Err(Failure::Interrupted)
    } else {
        Ok(())
    }
}

pub(crate) fn after(result: Result, lang: Lang) -> ExitCode {
    match result {
        Ok(()) | Err(Failure::ReaderLeft) => ExitCode::SUCCESS,
        Err(Failure::Interrupted) => ExitCode::from(130),
        Err(Failure::Usage(mistake)) => {
            complain(&tr!(lang, "usage-mistake", mistake = mistake.get(lang)));
            ExitCode::from(2)
        }
        Err(Failure::Fault(fault)) => {
            complain(&format!("error: {}", fault.get(lang)));
            ExitCode::FAILURE
        }
    }
}

/// Writes one line to standard error. If that is closed, nobody is left to tell.
pub(crate) fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_of_a_classs_request_leaves_the_process_running() {
        let usual_hook = std::panic::take_hook();
        end_at_any_panic();
        survive_panics_of_requests();
        let request = std::thread::Builder::new()
            .name(OpenClass::THREAD.into())
            .spawn(|| panic!("in a request"));
        let outcome = request.unwrap().join();
        std::panic::set_hook(usual_hook);
        assert!(outcome.is_err());
    }
}
