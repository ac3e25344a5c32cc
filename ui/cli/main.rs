//! The `battleship` program: arguments, wiring and exit codes.

mod arguments;
mod best_scores;
mod browser_game;
mod class_site;
mod commands;
mod eval_output;
mod exit;
mod files;
mod findings_output;
mod help;
mod own_games;
mod program_arguments;
mod progress;
mod results;
mod signals;
mod spectators;
mod standings_text;
mod sudo;
mod supervisor;

use std::process::ExitCode;

use battleship_lang::Lang;
use clap::{CommandFactory, FromArgMatches, Parser};

/// Battleship through files: a server, its clients, and games for the terminal.
#[derive(Parser)]
#[command(version, after_help = exit::CODES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// The language of games and reports: en or es [default: the system's; for serve's DETAIL lines, en]
    #[arg(long, global = true, display_order = 900)]
    lang: Option<Lang>,
}

fn main() -> ExitCode {
    exit::end_at_any_panic();
    if supervisor::is_asked_for() {
        return exit::after(supervisor::run(), Lang::ENGLISH);
    }
    match help::with_groups(Cli::command())
        .try_get_matches()
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(Cli { command, lang }) => {
            let result = command.run(lang);
            sudo::hand_results_over();
            exit::after(result, lang.unwrap_or_else(Lang::from_locale))
        }
        Err(error) => exit::after_usage(&error),
    }
}
