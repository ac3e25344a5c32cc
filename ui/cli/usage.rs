//! What is said of a command line that asks for help, or is wrong.

use std::error::Error as _;
use std::process::ExitCode;

use battleship_lang::{Explain, Lang, Text, tr};
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::exit::complain;
use crate::help;

/// The words are only looked up now, so that a command that is right does not wait for them.
pub(crate) fn explain(command_line: clap::Command) -> ExitCode {
    let lang = asked_language().unwrap_or_else(Lang::from_locale);
    let error = help::worded(lang, command_line)
        .try_get_matches()
        .err()
        .unwrap_or_else(|| clap::Error::new(ErrorKind::Format));
    if matches!(
        error.kind(),
        ErrorKind::DisplayHelp
            | ErrorKind::DisplayVersion
            | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
    ) {
        error.exit();
    }
    complain(&tr!(lang, "usage-mistake", mistake = mistake(lang, &error)));
    ExitCode::from(2)
}

/// clap stops at `--help` or at a mistake, and `--lang` may come after it.
fn asked_language() -> Option<Lang> {
    let words: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into())
        .collect();
    let parts = words
        .iter()
        .take_while(|word| *word != "--")
        .flat_map(|word| word.splitn(2, '='));
    Lang::of_code(parts.skip_while(|part| *part != "--lang").nth(1)?)
}

fn mistake(lang: Lang, error: &clap::Error) -> String {
    let part = |kind| {
        error
            .get(kind)
            .map(ContextValue::to_string)
            .unwrap_or_default()
    };
    let (argument, typed) = (
        part(ContextKind::InvalidArg),
        part(ContextKind::InvalidValue),
    );
    let mistake = match error.kind() {
        ErrorKind::UnknownArgument => tr!(lang, "usage-unknown-argument", typed = argument),
        ErrorKind::InvalidSubcommand => tr!(
            lang,
            "usage-unknown-command",
            typed = part(ContextKind::InvalidSubcommand)
        ),
        ErrorKind::InvalidValue if typed.is_empty() => tr!(lang, "usage-no-value", argument),
        ErrorKind::InvalidValue => {
            let remedy = tr!(
                lang,
                "usage-choose",
                choices = part(ContextKind::ValidValue)
            );
            tr!(lang, "usage-wrong-value", typed, argument, remedy)
        }
        ErrorKind::ValueValidation => {
            // Only the parsers of plain numbers are not ours.
            let remedy = match error
                .source()
                .and_then(|cause| cause.downcast_ref::<Text>())
            {
                Some(text) => text.explain(lang),
                None => tr!(lang, "usage-whole-number"),
            };
            tr!(lang, "usage-wrong-value", typed, argument, remedy)
        }
        ErrorKind::TooManyValues => tr!(lang, "usage-takes-no-value", argument),
        ErrorKind::MissingRequiredArgument => tr!(lang, "usage-missing", arguments = argument),
        ErrorKind::MissingSubcommand => {
            tr!(
                lang,
                "usage-missing",
                arguments = format!("<{}>", tr!(lang, "help-placeholder", word = "COMMAND"))
            )
        }
        ErrorKind::ArgumentConflict => match part(ContextKind::PriorArg) {
            others if others == argument => tr!(lang, "usage-repeated", argument),
            others => tr!(lang, "usage-conflict", argument, others),
        },
        _ => tr!(lang, "usage-unreadable"),
    };
    match part(ContextKind::SuggestedArg) + &part(ContextKind::SuggestedSubcommand) {
        meant if meant.is_empty() => mistake,
        meant => tr!(lang, "usage-perhaps", mistake, meant),
    }
}
