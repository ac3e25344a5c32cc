//! What the sandbox adds to a game between two C++ starters.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::subject::BINARY;

const GAMES: u32 = 300;
const TURNS: u32 = 4;
/// The kernel takes namespaces apart in the background.
const REST: Duration = Duration::from_millis(500);

/// Makes `team/bot`.
pub(crate) fn build_starter(dir: &Path) -> Result<()> {
    fs::create_dir(dir.join("team"))?;
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cpp/bot.cpp");
    let mut build = Command::new("g++");
    ensure!(
        build
            .args(["-std=c++17", "-O2", source, "-o", "team/bot"])
            .current_dir(dir)
            .status()?
            .success()
    );
    Ok(())
}

pub(crate) fn run(dir: &Path) -> Result<()> {
    build_starter(dir)?;
    let table = |name| format!("[[bot]]\nname = '{name}'\ndir = 'team'\ncommand = './bot'\n");
    fs::write(
        dir.join("pair.toml"),
        format!("games = {GAMES}\nseed = 1\n{}{}", table("A"), table("B")),
    )?;

    let mut totals = [Duration::ZERO; 2];
    for _ in 0..TURNS {
        for (flags, total) in [&["--no-sandbox"][..], &[]].into_iter().zip(&mut totals) {
            *total += cost_of_the_games(dir, flags)?;
        }
    }
    let [base, own] = totals.map(|total| (total / (GAMES * TURNS)).as_secs_f64() * 1e3);
    println!(
        "  CPU for a game: --no-sandbox {base:.1} ms, sandbox {own:.1} ms, ratio {:.2}",
        own / base
    );
    Ok(())
}

fn cost_of_the_games(dir: &Path, flags: &[&str]) -> Result<Duration> {
    let before = busy_time()?;
    let mut runner = Command::new(BINARY);
    runner
        .args(["tournament", "pair.toml", "--out", "results"])
        .args(flags);
    ensure!(
        runner
            .current_dir(dir)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?
            .success()
    );
    std::thread::sleep(REST);
    let cost = busy_time()? - before;
    let rows: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read(dir.join("results/standings.json"))?)?;
    ensure!(
        rows.iter()
            .all(|row| row["games"] == GAMES && row["forfeits"] == 0),
        "some games were forfeited"
    );
    fs::remove_dir_all(dir.join("results"))?;
    Ok(cost)
}

/// Of the whole machine, as part of the sandbox's work is done by the kernel's own threads.
fn busy_time() -> Result<Duration> {
    const USER_NICE_SYSTEM_AND_INTERRUPTS: [usize; 5] = [1, 2, 3, 6, 7];
    let figures = fs::read_to_string("/proc/stat")?;
    let columns: Vec<&str> = figures
        .lines()
        .next()
        .context("/proc/stat is empty")?
        .split_whitespace()
        .collect();
    let ticks: u64 = USER_NICE_SYSTEM_AND_INTERRUPTS
        .iter()
        .map(|&index| columns[index].parse::<u64>())
        .sum::<Result<_, _>>()?;
    Ok(Duration::from_secs_f64(
        ticks as f64 / rustix::param::clock_ticks_per_second() as f64,
    ))
}
