//! The `battleship` program: arguments, wiring and exit codes.

mod arguments;
mod best_scores;
mod browser_game;
mod class_site;
mod commands;
mod demo_class;
mod eval_output;
mod exit;
mod failed_games;
mod files;
mod findings_output;
mod goal_check;
mod help;
mod own_games;
mod own_program;
mod program_arguments;
mod progress;
mod relay_output;
mod results;
mod signals;
mod site_run;
mod spectators;
mod standings_text;
mod sudo;
mod supervisor;
mod transcript_text;
mod usage;

use std::process::ExitCode;

use battleship_lang::Lang;
use clap::{CommandFactory, FromArgMatches, Parser};

#[derive(Parser)]
#[command(name = "battleship", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    #[arg(long, global = true, display_order = 900, value_parser = arguments::language)]
    lang: Option<Lang>,
}

fn command_line() -> clap::Command {
    arguments::with_checked_folders(Cli::command())
}

fn main() -> ExitCode {
    exit::end_at_any_panic();
    if supervisor::is_asked_for() {
        return exit::after(supervisor::run(), Lang::ENGLISH);
    }
    match command_line()
        .try_get_matches()
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(Cli { command, lang }) => {
            let result = command.run(lang, command_line);
            sudo::hand_results_over();
            exit::after(result, lang.unwrap_or_else(Lang::from_locale))
        }
        Err(_) => usage::explain(command_line()),
    }
}
