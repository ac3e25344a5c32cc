//! `battleship play`

use std::io::{Write, stderr};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use battleship_engine::{Game, Rules, Turns};
use battleship_games::{Conditions, Installer, ProgramOpponent, TranscriptLimits};
use battleship_lang::{Explain, Lang, Text, text};
use battleship_practice::{BuildPurpose, OwnBuild};
use battleship_running::WantedGuard;
use battleship_store::StoredGame;
use battleship_terminal::{Opponent, PlayOptions, Style, play};

use crate::arguments::{RulesArgs, SeedArgs};
use crate::exit::Result;
use crate::findings_output::build_text;
use crate::program_arguments::ProgramOrLevel;
use crate::{browser_game, exit, own_games, progress, signals, spectators};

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

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let lang = style.lang;
        let mut rules = self.rules.load()?;
        let opponent = match ProgramOrLevel::of(&self.bot)? {
            _ if self.hot_seat => Opponent::Person,
            ProgramOrLevel::Level(level) => Opponent::Bot(level),
            ProgramOrLevel::Program(_) => {
                // Without turns, the program's clock would run while the person thinks.
                if rules.turns() == Turns::Free {
                    rules = rules.with_turns(Turns::Alternate);
                }
                Opponent::Program(self.program(lang, &rules)?)
            }
        };
        match (self.web, opponent) {
            (Some(address), Opponent::Bot(level)) => {
                browser_game::run(lang, address, self.state, rules, level)
            }
            (Some(address), Opponent::Program(program)) => {
                let state = self.state.map_or_else(own_games::usual_folder, Ok)?;
                browser_game::run_against_a_program(lang, address, state, rules, program)
            }
            (_, opponent) => {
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
        }
    }

    /// Built and held as `check` would.
    fn program(&self, lang: Lang, rules: &Rules) -> Result<Arc<ProgramOpponent>> {
        let name = &self.bot;
        let conditions = Conditions {
            guard: WantedGuard::Best,
            transcripts: TranscriptLimits::AMPLE,
            ..Conditions::new(rules.clone())
        };
        let build = OwnBuild::of(
            Path::new(name),
            &conditions,
            Vec::new(),
            BuildPurpose::Playing,
        )?;
        stderr().write_all(build_text(lang, &build).as_bytes())?;
        let program = build.program.ok_or(text!("play-does-not-build", name))?;
        let installer = Installer::new(&conditions)?;
        progress::warn(lang, &installer.warnings(&conditions));
        let state = self.state.clone();
        let keep = move |stored: &mut StoredGame| -> Vec<Text> {
            let findings: Vec<Text> = stored
                .remarks
                .second
                .findings
                .iter()
                .map(Explain::to_text)
                .collect();
            [
                findings,
                vec![own_games::keep_stored(state.as_deref(), stored)],
            ]
            .concat()
        };
        Ok(ProgramOpponent::new(
            conditions,
            installer.install(name, program),
            self.seed.dice(),
            Box::new(keep),
        ))
    }
}
