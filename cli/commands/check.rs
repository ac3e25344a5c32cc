//! `battleship check`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use battleship_arena::{Checkup, Conditions, Program, check};
use battleship_engine::Move;
use battleship_lang::{Lang, tr};
use battleship_protocol::Dialect;
use battleship_server::Tokens;
use battleship_terminal::{Style, ending};

use crate::arguments::{RulesArgs, SeedArgs, dialect, duration, tokens};
use crate::troubles::troubles;

/// Try a program as a tournament would, and say what went wrong
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  battleship check -- python3 bot.py\n  battleship check --rules classic -- ./bot"
)]
pub(crate) struct Args {
    /// The program and its arguments. It runs in a fresh folder, so names of files here are made absolute
    #[arg(required = true, last = true)]
    command: Vec<String>,

    #[command(flatten)]
    rules: RulesArgs,

    /// How many games
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,

    /// The time for each move
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    move_timeout: Duration,

    /// The program's folder, which it may read, and which {dir} stands for
    #[arg(long, default_value = ".")]
    dir: PathBuf,

    /// Another path that it may read, such as an interpreter's folder
    #[arg(long, value_name = "PATH")]
    read: Vec<PathBuf>,

    /// What it speaks
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = dialect())]
    dialect: Dialect,

    /// What its token looks like [default: uuid, or numeric in the seats dialect]
    #[arg(long, ignore_case = true, value_parser = tokens())]
    tokens: Option<Tokens>,

    /// Let it reach all that you can
    #[arg(long)]
    no_sandbox: bool,

    #[command(flatten)]
    seed: SeedArgs,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> anyhow::Result<()> {
        ensure!(
            !self.move_timeout.is_zero(),
            "a tournament always has a clock; give a --move-timeout above zero"
        );
        let (lang, program, mut dice) = (style.lang, self.program()?, self.seed.dice());
        let conditions = Conditions {
            move_timeout: self.move_timeout,
            sandbox: !self.no_sandbox,
            ..Conditions::new(self.rules.load()?)
        };
        for number in 1..=self.games {
            let checkup = check(&program, &conditions, number, dice.seed())?;
            write!(stdout(), "{}", findings(lang, &checkup, self.move_timeout))?;
            ensure!(
                checkup.stored.remarks[checkup.side].forfeit.is_none(),
                tr!(
                    lang,
                    "it would forfeit in a tournament; see above",
                    "sería descalificado en un torneo; mira arriba"
                )
            );
        }
        Ok(writeln!(
            stdout(),
            "{}",
            tr!(
                lang,
                "It finished every game, and would not forfeit.",
                "Terminó todas las partidas y no sería descalificado."
            )
        )?)
    }

    fn program(&self) -> anyhow::Result<Program> {
        let absolute = |path: &PathBuf| {
            path.canonicalize()
                .map_err(|error| anyhow!("cannot find {}: {error}; check its name", path.display()))
        };
        let mut readable: Vec<PathBuf> =
            [&self.dir].into_iter().chain(&self.read).map(absolute).collect::<Result<_, _>>()?;
        let mut command = self.command.clone();
        for word in command.iter_mut().filter(|word| Path::new(word).is_file()) {
            let path = std::path::absolute(&word)?;
            *word = path.to_string_lossy().into();
            readable.push(path);
        }
        Ok(Program {
            command,
            dir: readable[0].clone(),
            readable,
            dialect: self.dialect,
            tokens: self.tokens.unwrap_or(Tokens::usual_in(self.dialect)),
        })
    }
}

fn findings(
    lang: Lang,
    Checkup { stored, side, slowest_move, kept_running }: &Checkup,
    limit: Duration,
) -> String {
    let (id, game, remarks) = (stored.id, &stored.game, &stored.remarks[*side]);
    let (result, shots) = (
        game.ending().map(|end| ending(lang, game.names(), end)).unwrap_or_default(),
        game.shots_used(*side),
    );
    let mut text = tr!(
        lang,
        "Game {id}: {result}, after {shots} shots.\n",
        "Partida {id}: {result}, tras {shots} disparos.\n"
    );
    text += &troubles(lang, lang.pick("Your program", "Tu programa"), remarks);

    let wasted = game
        .history()
        .iter()
        .filter(|played| played.by == *side && matches!(played.action, Move::Wasted(_)))
        .count();
    let warnings = [
        (
            wasted > 0,
            tr!(
                lang,
                "{wasted} shots were repeated or off the board, and each cost a turn.",
                "{wasted} disparos fueron repetidos o fuera del tablero, y cada uno costó un turno."
            ),
        ),
        (
            remarks.fleet_completed_by_server,
            tr!(
                lang,
                "It fired before all its ships were placed.",
                "Disparó antes de colocar todos sus barcos."
            ),
        ),
        (
            *slowest_move > limit / 2,
            tr!(
                lang,
                "It is slow: one move took {slowest_move:?}, and the limit is {limit:?}.",
                "Es lento: una jugada tardó {slowest_move:?} y el límite es {limit:?}."
            ),
        ),
        (
            *kept_running,
            tr!(
                lang,
                "It did not stop at the end. Exit on WINNER or GAMEOVER.",
                "No se detuvo al final. Debe salir al recibir WINNER o GAMEOVER."
            ),
        ),
    ];
    warnings
        .into_iter()
        .filter(|(applies, _)| *applies)
        .fold(text, |text, (_, warning)| text + &warning + "\n")
}
