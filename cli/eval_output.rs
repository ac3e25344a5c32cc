//! What `eval` prints, as text and as JSON.

use std::time::Duration;

use battleship_arena::{Comparison, Difference, Figures, Verdict};
use battleship_bots::{Duels, Level, Mean, MoveTimes, Shooting};
use battleship_lang::{Lang, tr};
use battleship_terminal::{duels_report, shooting_report};
use serde_json::{Value, json};

use crate::troubles::{findings_json, findings_text, output_text};

const PERCENTILES: [u8; 7] = [1, 10, 25, 50, 75, 90, 99];

/// The same figures in both forms.
pub(crate) struct Output {
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl Output {
    pub(crate) fn of_shooting(lang: Lang, shooting: &Shooting) -> Self {
        Self { text: shooting_report(lang, shooting, &PERCENTILES), json: shooting_json(shooting) }
    }

    pub(crate) fn of_duels(lang: Lang, opponent: Level, duels: &Duels) -> Self {
        Self { text: duels_report(lang, opponent, duels), json: duels_json(opponent, duels) }
    }

    pub(crate) fn of_a_program(lang: Lang, against: Option<Level>, figures: &Figures) -> Self {
        let mut output = match against {
            Some(opponent) => Self::of_duels(lang, opponent, &figures.duels),
            None => Self::of_shooting(lang, &figures.shooting),
        };
        (output.json["forfeits"], output.json["findings"]) =
            (json!(figures.forfeits), findings_json(lang, &figures.findings));
        output.text += &format!("\n{}", troubles(lang, against.is_none(), figures));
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
        let (word, verdict) = match comparison.verdict() {
            Verdict::Better => ("better", tr!(lang, "It is better than {name}.", "Es mejor que {name}.")),
            Verdict::Worse => ("worse", tr!(lang, "It is worse than {name}.", "Es peor que {name}.")),
            Verdict::Unclear { games_needed } => {
                self.json["games_needed"] = json!(games_needed);
                let text = tr!(
                    lang,
                    "It is unclear which is better. If the difference is as it seems, --games {games_needed} would settle it.",
                    "No está claro cuál es mejor. Si la diferencia es la que parece, --games {games_needed} lo resolvería."
                );
                ("unclear", text)
            }
        };
        let Mean { mean: shots, error, .. } = figures.shooting.shots;
        let troubles =
            if figures.findings.is_empty() { String::new() } else { troubles(lang, true, figures) };
        self.text += &tr!(
            lang,
            "\n{name}, on the same fleets: {shots:.2} ± {error:.2} shots\n{troubles}Difference: {mean:+.2} shots (95% interval \
             {low:+.2} to {high:+.2})\n{verdict}\n",
            "\n{name}, con las mismas flotas: {shots:.2} ± {error:.2} disparos\n{troubles}Diferencia: {mean:+.2} disparos \
             (intervalo del 95%: de {low:+.2} a {high:+.2})\n{verdict}\n"
        );
        self.json["baseline"] = Self::of_a_program(lang, None, figures).json;
        self.json["baseline"]["bot"] = json!(name);
        (self.json["difference"], self.json["verdict"]) =
            (json!({ "mean": mean, "low": low, "high": high }), json!(word));
    }
}

fn troubles(lang: Lang, counts_shots: bool, Figures { forfeits, findings, output, .. }: &Figures) -> String {
    let counted = lang.pick(", each counted as the whole board", ", cada una contada como el tablero entero");
    let counted = if counts_shots && *forfeits > 0 { counted } else { "" };
    tr!(lang, "Forfeits: {forfeits}{counted}\n", "Descalificaciones: {forfeits}{counted}\n")
        + &findings_text(lang, findings)
        + &output_text(lang, output, 15)
}

fn shooting_json(shooting: &Shooting) -> Value {
    let mean = |mean: Mean| json!({ "mean": mean.mean, "standard_error": mean.error });
    let percentiles =
        PERCENTILES.map(|percent| (percent.to_string(), json!(shooting.percentile(percent.into()))));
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
