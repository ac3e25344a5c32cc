//! What `eval` prints, as text and as JSON.

use std::time::Duration;

use battleship_bots::{Duels, Level, Mean, MoveTimes, Shooting};
use battleship_lang::{Lang, tr, trln};
use battleship_practice::Figures;
use battleship_ranking::{Comparison, Conclusion, Difference};
use battleship_terminal::{duels_report, shooting_report};
use serde_json::{Value, json};

use crate::findings_output::{findings_json, findings_text, output_text};

const PERCENTILES: [u8; 7] = [1, 10, 25, 50, 75, 90, 99];

/// A measurement's figures, as text and as JSON.
pub(crate) struct Output {
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl Output {
    pub(crate) fn of_shooting(lang: Lang, shooting: &Shooting) -> Self {
        Self {
            text: shooting_report(lang, shooting, &PERCENTILES),
            json: shooting_json(shooting),
        }
    }

    pub(crate) fn of_duels(lang: Lang, opponent: Level, duels: &Duels) -> Self {
        Self {
            text: duels_report(lang, opponent, duels),
            json: duels_json(opponent, duels),
        }
    }

    pub(crate) fn of_a_program(lang: Lang, against: Option<Level>, figures: &Figures) -> Self {
        let mut output = match against {
            Some(opponent) => Self::of_duels(lang, opponent, &figures.duels),
            None => Self::of_shooting(lang, &figures.shooting),
        };
        output.json["forfeits"] = json!(figures.forfeits);
        output.json["findings"] = findings_json(lang, &figures.findings);
        output.text += &format!("\n{}", forfeits_text(lang, against.is_none(), figures));
        output
    }

    pub(crate) fn add_baseline(
        &mut self,
        lang: Lang,
        name: &str,
        figures: &Figures,
        comparison: &Comparison,
    ) {
        let Difference { mean, low, high } = comparison.difference();
        let (word, verdict) = match comparison.conclusion() {
            Conclusion::Better => ("better", tr!(lang, "eval-better", name)),
            Conclusion::Worse => ("worse", tr!(lang, "eval-worse", name)),
            Conclusion::Unclear { games_needed } => {
                self.json["games_needed"] = json!(games_needed);
                let text = tr!(lang, "eval-unclear", games_needed);
                ("unclear", text)
            }
        };
        let Mean {
            mean: shots, error, ..
        } = figures.shooting.shots;
        let findings = if figures.findings.is_empty() {
            String::new()
        } else {
            forfeits_text(lang, true, figures)
        };
        self.text += &format!(
            "\n{}\n",
            tr!(
                lang,
                "eval-baseline",
                name,
                shots = format!("{shots:.2}"),
                error = format!("{error:.2}"),
                findings,
                mean = format!("{mean:+.2}"),
                low = format!("{low:+.2}"),
                high = format!("{high:+.2}"),
                verdict
            )
        );
        self.json["baseline"] = Self::of_a_program(lang, None, figures).json;
        self.json["baseline"]["bot"] = json!(name);
        self.json["difference"] = json!({ "mean": mean, "low": low, "high": high });
        self.json["verdict"] = json!(word);
    }
}

fn forfeits_text(
    lang: Lang,
    counts_shots: bool,
    Figures {
        forfeits,
        findings,
        output,
        ..
    }: &Figures,
) -> String {
    let counted = tr!(lang, "eval-forfeits-counted");
    let counted = if counts_shots && *forfeits > 0 {
        counted
    } else {
        String::new()
    };
    trln!(lang, "eval-forfeits", forfeits, counted)
        + &findings_text(lang, findings)
        + &output_text(lang, output, 15)
}

fn shooting_json(shooting: &Shooting) -> Value {
    let mean = |mean: Mean| json!({ "mean": mean.mean, "standard_error": mean.error });
    let percentiles = PERCENTILES.map(|percent| {
        (
            percent.to_string(),
            json!(shooting.percentile(percent.into())),
        )
    });
    json!({
        "shots": mean(shooting.shots),
        "misses": mean(shooting.misses),
        "percentiles": Value::from_iter(percentiles),
        "histogram": shooting.histogram,
        "move_ms": time_json(shooting.time),
    })
}

fn duels_json(opponent: Level, duels: &Duels) -> Value {
    json!({
        "against": opponent,
        "wins": duels.wins,
        "draws": duels.draws,
        "losses": duels.losses,
        "win_rate": duels.win_rate,
        "win_rate_low": duels.interval.0,
        "win_rate_high": duels.interval.1,
        "tenths": duels.tenths,
        "move_ms": time_json(duels.time),
    })
}

fn time_json(time: MoveTimes) -> Value {
    let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
    json!({ "mean": ms(time.mean), "p99": ms(time.p99), "max": ms(time.max) })
}
