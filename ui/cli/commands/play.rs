//! `battleship play`

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use battleship_engine::Game;
use battleship_games::{Conditions, Contestant, ProgramOpponent};
use battleship_lang::{Explain, Text};
use battleship_store::StoredGame;
use battleship_terminal::{Opponent, PlayOptions, Style, play};

use crate::arguments::{RulesArgs, SeedArgs};
use crate::browser_game::{Against, Keeping};
use crate::exit::Result;
use crate::own_program::OwnProgram;
use crate::program_arguments::ProgramOrLevel;
use crate::{browser_game, exit, own_games, signals, spectators};

#[derive(clap::Args)]
#[command(after_help = "battleship play --rules classic --bot hunter
battleship play --hot-seat
battleship play --web")]
pub(crate) struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    #[arg(long, value_name = "LEVEL|PROGRAM", default_value = "expert")]
    bot: String,

    #[arg(long, conflicts_with = "bot")]
    hot_seat: bool,

    #[arg(long, conflicts_with = "web")]
    no_hints: bool,

    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,

    #[arg(long, value_name = "ADDR", num_args = 0..=1, conflicts_with_all = ["hot_seat", "seed"], value_parser = spectators::address)]
    web: Option<Option<SocketAddr>>,

    #[arg(long, requires = "web")]
    fresh: bool,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let lang = style.lang;
        let mut rules = self.rules.load()?;
        let keeping = Keeping {
            state: self.state.clone(),
            fresh: self.fresh,
        };
        let opponent = match (ProgramOrLevel::of(&self.bot)?, self.web) {
            _ if self.hot_seat => Opponent::Person,
            (ProgramOrLevel::Level(level), Some(address)) => {
                return browser_game::run(lang, address, keeping, rules, Against::Level(level));
            }
            (ProgramOrLevel::Level(level), None) => Opponent::Bot(level),
            (ProgramOrLevel::Program(_), web) => {
                let (program, contestant) = OwnProgram::open(lang, &self.bot, rules)?;
                rules = program.conditions.rules.clone();
                if let Some(address) = web {
                    drop(contestant);
                    return browser_game::run(
                        lang,
                        address,
                        keeping,
                        rules,
                        Against::Program(program.into()),
                    );
                }
                Opponent::Program(self.at_the_terminal(program.conditions, contestant))
            }
        };
        let mut keep = |game: &Game| own_games::keep(lang, self.state.as_deref(), game);
        let options = PlayOptions {
            opponent,
            has_hints: !self.no_hints,
        };
        exit::unless_interrupted(play(
            &signals::screen(style)?,
            &rules,
            options,
            self.seed.dice(),
            &mut keep,
        )?)
    }

    fn at_the_terminal(&self, conditions: Conditions, program: Contestant) -> Arc<ProgramOpponent> {
        let state = self.state.clone();
        let keep = move |stored: &mut StoredGame| -> Vec<Text> {
            let mut lines =
                Vec::from_iter(stored.remarks.second.findings.iter().map(Explain::to_text));
            lines.push(own_games::keep_stored(state.as_deref(), stored));
            lines
        };
        ProgramOpponent::new(conditions, program, self.seed.dice(), Box::new(keep))
    }
}
