//! How many games a second a tournament plays, beside one that plays a game on each core.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::sandbox::build_starter;
use crate::subject::BINARY;

/// Names another build to compare with, in place of this one under `--jobs`.
const BASELINE: &str = "BATTLESHIP_BASELINE";

struct Field {
    name: &'static str,
    command: String,
    turns: u32,
    /// In each turn, for each core.
    baseline_games: usize,
    own_games: usize,
}

pub(crate) fn run(dir: &Path) -> Result<()> {
    build_starter(dir)?;
    fs::create_dir(dir.join("sleeper"))?;
    let cores = std::thread::available_parallelism()?.get();
    let starters = Field {
        name: "C++ starters",
        command: "dir = 'team'\ncommand = './bot'".into(),
        turns: 3,
        baseline_games: 200,
        own_games: 200,
    };
    let command = format!(
        "dir = 'sleeper'\ncommand = ['{BINARY}', 'join', '--bot', 'random', '--pace', '100ms']"
    );
    let sleepers = Field {
        name: "100 ms a move",
        command,
        turns: 1,
        baseline_games: 6,
        own_games: 60,
    };
    for field in [starters, sleepers] {
        let mut base = 0.0;
        let mut own = 0.0;
        for _ in 0..field.turns {
            let mut baseline = Command::new(std::env::var(BASELINE).unwrap_or(BINARY.into()));
            baseline.args(["tournament", "--jobs", &cores.to_string()]);
            base += games_a_second(dir, &mut baseline, &field, field.baseline_games * cores)?
                / f64::from(field.turns);
            own += games_a_second(
                dir,
                Command::new(BINARY).arg("tournament"),
                &field,
                field.own_games * cores,
            )? / f64::from(field.turns);
        }
        println!(
            "  games a second, {}: baseline {base:.2}, default {own:.2}, ratio {:.2}",
            field.name,
            own / base
        );
    }
    Ok(())
}

fn games_a_second(dir: &Path, runner: &mut Command, field: &Field, games: usize) -> Result<f64> {
    let table = |name| format!("[[bot]]\nname = '{name}'\n{}\n", field.command);
    fs::write(
        dir.join("pair.toml"),
        format!("games = {games}\nseed = 1\n{}{}", table("A"), table("B")),
    )?;
    runner
        .args(["pair.toml", "--out", "results"])
        .current_dir(dir);
    let started = Instant::now();
    ensure!(
        runner
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?
            .success()
    );
    let seconds = started.elapsed().as_secs_f64();
    let rows: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read(dir.join("results/standings.json"))?)?;
    ensure!(
        rows.iter()
            .all(|row| row["games"] == games && row["forfeits"] == 0),
        "some games were forfeited"
    );
    fs::remove_dir_all(dir.join("results"))?;
    Ok(games as f64 / seconds)
}
