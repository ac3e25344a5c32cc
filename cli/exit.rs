//! How the program ends: one line, and a code.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use battleship_engine::{RulesError, printable};
use battleship_lang::{Lang, Text};
use battleship_server::StoreError;
use battleship_terminal::Left;
use clap::error::ErrorKind as Usage;

pub(crate) const CODES: &str = "\
Exit codes:
  0    done, whoever won
  1    it could not be done; one line says why
  2    the command line is wrong
  130  interrupted before the end";

/// The error of a command that Ctrl-C or SIGTERM cut short.
#[derive(Debug)]
pub(crate) struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// A panic on any thread ends the process, so that nothing half-changed is committed afterwards.
pub(crate) fn end_at_any_panic() {
    const PANICKED: i32 = 101;
    let print_message = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_message(panic);
        std::process::exit(PANICKED);
    }));
}

pub(crate) fn unless_interrupted(left: Left) -> anyhow::Result<()> {
    if left == Left::Interrupted { Err(Interrupted.into()) } else { Ok(()) }
}

pub(crate) fn after(result: anyhow::Result<()>, lang: Lang) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as in `battleship games | head`.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) if error.is::<Interrupted>() => ExitCode::from(130),
        Err(error) => {
            complain(&format!("error: {}", in_both_languages(&error).get(lang)));
            ExitCode::FAILURE
        }
    }
}

/// An error and its causes.
pub(crate) fn in_both_languages(error: &anyhow::Error) -> Text {
    let word = |cause: &(dyn std::error::Error + 'static), lang| {
        if let Some(text) = cause.downcast_ref::<Text>() {
            text.get(lang).into()
        } else if let Some(error) = cause.downcast_ref::<battleship_arena::Error>() {
            error.explain(lang)
        } else if let Some(error) = cause.downcast_ref::<battleship_server::Error>() {
            error.explain(lang)
        } else if let Some(error) = cause.downcast_ref::<StoreError>() {
            error.explain(lang)
        } else if let Some(error) = cause.downcast_ref::<RulesError>() {
            error.explain(lang)
        } else if let Some(error) = cause.downcast_ref::<io::Error>() {
            Text::from(error).get(lang).into()
        } else {
            cause.to_string()
        }
    };
    Text::from_fn(|lang| error.chain().map(|cause| word(cause, lang)).collect::<Vec<_>>().join(": "))
}

pub(crate) fn after_usage(error: &clap::Error) -> ExitCode {
    if matches!(
        error.kind(),
        Usage::DisplayHelp | Usage::DisplayVersion | Usage::DisplayHelpOnMissingArgumentOrSubcommand
    ) {
        error.exit();
    }
    let text = error.to_string();
    let paragraphs =
        text.split("\n\n").filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    let parts: Vec<String> =
        paragraphs.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    complain(&format!("{}; see --help", parts.join("; ")));
    ExitCode::from(2)
}

/// Writes one line to standard error. If that is closed, nobody is left to tell.
pub(crate) fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
