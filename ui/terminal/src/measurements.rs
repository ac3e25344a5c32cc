//! What `eval` prints.

use battleship_bots::{Duels, Mean, MoveTimes, Shooting, ShotsNeeded, Z_95};
use battleship_lang::{Decimal, Explain, Lang, tr, trln};

use crate::table;

const MOST_BARS: usize = 20;
const LONGEST_BAR: u64 = 50;

/// Means, percentiles, a histogram and the time a move.
pub fn shooting_report(lang: Lang, shooting: &Shooting, percentiles: &[u8]) -> String {
    let shots = mean_with_interval(lang, shooting.shots);
    let misses = mean_with_interval(lang, shooting.misses);
    let means = tr!(lang, "eval-shooting", shots, misses);
    let row = |title: &str, cell: &dyn Fn(u8) -> String| {
        [title.into()]
            .into_iter()
            .chain(percentiles.iter().map(|&percent| cell(percent)))
            .collect()
    };
    let percentiles = table(&[
        row(&tr!(lang, "eval-percentile"), &|percent| {
            percent.to_string()
        }),
        row(&tr!(lang, "eval-shots"), &|percent| {
            shooting.percentile(percent.into()).to_string()
        }),
    ]);
    format!(
        "{means}\n{}\n{percentiles}\n{}",
        times(lang, shooting.time),
        histogram(shooting)
    )
}

/// The two ends of its 95% interval.
pub fn interval_of(Mean { mean, error, .. }: Mean) -> [f64; 2] {
    [mean - Z_95 * error, mean + Z_95 * error]
}

pub fn mean_with_interval(lang: Lang, mean: Mean) -> String {
    let [low, high] = interval_of(mean).map(|end| Decimal(end, 2));
    tr!(lang, "eval-mean", mean = Decimal(mean.mean, 2), low, high)
}

fn histogram(shooting: &Shooting) -> String {
    let fewest = shooting.percentile(0.0);
    let most = shooting.percentile(100.0);
    let width = (most - fewest + 1).div_ceil(MOST_BARS);
    let bars: Vec<u64> = shooting.histogram[fewest..=most]
        .chunks(width)
        .map(|games| games.iter().sum())
        .collect();
    let tallest = bars.iter().copied().fold(1, u64::max);
    let lines = bars
        .iter()
        .zip((fewest..).step_by(width))
        .map(|(&games, from)| {
            let bar = "#".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize);
            format!("{from:>3}-{:<3} {games:>7} {bar}", from + width - 1)
                .trim_end()
                .to_owned()
                + "\n"
        });
    lines.collect()
}

/// The win rate with its interval.
pub fn duels_report(lang: Lang, opponent: &str, duels: &Duels) -> String {
    let Duels {
        wins,
        draws,
        losses,
        ..
    } = duels;
    let [rate, low, high] = [duels.win_rate, duels.interval.0, duels.interval.1]
        .map(|share| Decimal(100.0 * share, 1).explain(lang) + "%");
    let text = trln!(
        lang,
        "eval-duels",
        opponent,
        wins,
        draws,
        losses,
        rate,
        low,
        high
    );
    let row = |title: &str, cell: &dyn Fn(usize) -> String| {
        [title.into()]
            .into_iter()
            .chain((0..duels.tenths.len()).map(cell))
            .collect()
    };
    let tenths = table(&[
        row(&tr!(lang, "eval-tenth"), &|tenth| (tenth + 1).to_string()),
        row(&tr!(lang, "eval-won"), &|tenth| {
            format!("{:.0}%", 100.0 * duels.tenths[tenth])
        }),
    ]);
    let hiding = match duels.opponents_shots {
        ShotsNeeded::About(shots) => trln!(lang, "eval-opponent-needs", opponent, shots),
        ShotsNeeded::MoreThan(0) => String::new(),
        ShotsNeeded::MoreThan(shots) => trln!(lang, "eval-opponent-needs-more", opponent, shots),
    };
    text + &hiding
        + &times(lang, duels.time)
        + &if duels.tenths.is_empty() {
            String::new()
        } else {
            format!("\n{tenths}")
        }
}

fn times(lang: Lang, time: MoveTimes) -> String {
    let [mean, p99, max] = [time.mean, time.p99, time.max]
        .map(|time| Decimal(time.as_secs_f64() * 1000.0, 3).explain(lang) + " ms");
    trln!(lang, "eval-move-times", mean, p99, max)
}
