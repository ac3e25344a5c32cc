//! What `eval` prints, as text and as JSON.

use std::time::Duration;

use battleship_bots::{Duels, Level, Mean, Measured, MoveTimes, Shooting, ShotsNeeded};
use battleship_engine::printable;
use battleship_lang::{Decimal, Explain, Lang, Text, tr, trln};
use battleship_practice::Figures;
use battleship_ranking::{Comparison, Conclusion, Difference, Scale};
use battleship_terminal::{duels_report, interval_of, mean_with_interval, shooting_report};
use serde_json::{Value, json};

use crate::failed_games::Commands;
use crate::findings_output::{findings_json, findings_text, forfeit_output_text};

const PERCENTILES: [u8; 7] = [1, 10, 25, 50, 75, 90, 99];

pub(crate) struct Contest {
    /// In whole games, its name and the commands for the games that it fails.
    pub(crate) opponent: Option<(String, Commands)>,
    pub(crate) series_length: u64,
}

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

    fn of_a_measure(lang: Lang, figures: &Figures) -> Self {
        let Measured {
            fleets, forfeits, ..
        } = figures.measured;
        let mut output = match &figures.shooting {
            Some(shooting) => Self::of_shooting(lang, shooting),
            None => Self {
                text: String::new(),
                json: json!({ "shots": null, "misses": null }),
            },
        };
        output.text += &format!(
            "\n{}",
            trln!(lang, "eval-as-marked", sunk = fleets - forfeits, fleets)
        );
        output.json["not_sunk"] = json!(forfeits);
        output
    }

    pub(crate) fn add_worth(&mut self, lang: Lang, worth: &Text) {
        self.text += &format!("\n{}\n", printable(worth.get(lang)));
        self.json["worth"] = json!(worth.get(lang));
    }

    pub(crate) fn of_duels(lang: Lang, opponent: &str, duels: &Duels) -> Self {
        Self {
            text: duels_report(lang, opponent, duels),
            json: duels_json(opponent, duels),
        }
    }

    pub(crate) fn of_a_program(
        lang: Lang,
        contest: &Contest,
        figures: &Figures,
        commands: &Commands,
    ) -> Self {
        let mut output = match &contest.opponent {
            Some((opponent, _)) => Self::of_duels(lang, opponent, &figures.duels),
            None => Self::of_a_measure(lang, figures),
        };
        output.json["forfeits"] = json!(figures.forfeits.count);
        output.json["findings"] = findings_json(lang, &figures.findings);
        output.json["failed_games"] = commands.json(&figures.forfeits.kept);
        if let Some((_, commands)) = &contest.opponent {
            output.json["opponent_forfeits"] = json!(figures.opponents_forfeits.count);
            output.json["opponent_failed_games"] = commands.json(&figures.opponents_forfeits.kept);
        }
        output.text += &format!("\n{}", forfeits_text(lang, contest, figures, commands));
        output
    }

    pub(crate) fn add_baseline(
        &mut self,
        lang: Lang,
        name: &str,
        contest: &Contest,
        figures: &Figures,
        comparison: &Comparison,
        commands: &Commands,
    ) {
        let (word, verdict) = match comparison.conclusion() {
            Conclusion::Better => ("better", tr!(lang, "eval-better", name)),
            Conclusion::Worse => ("worse", tr!(lang, "eval-worse", name)),
            Conclusion::Unclear { games_needed } => {
                let games_needed = games_needed.saturating_mul(contest.series_length);
                self.json["games_needed"] = json!(games_needed);
                ("unclear", tr!(lang, "eval-unclear", games_needed))
            }
        };
        let Difference { mean, low, high } = comparison.difference();
        let (own_line, [mean, low, high], unit) = match contest.opponent {
            None => {
                let shots = figures.shooting.as_ref().map_or("–".into(), |shooting| {
                    mean_with_interval(lang, shooting.shots)
                });
                (
                    tr!(lang, "eval-baseline-shots", name, shots),
                    [mean, low, high],
                    tr!(lang, "eval-in-shots"),
                )
            }
            Some(_) => {
                let Duels {
                    wins,
                    draws,
                    losses,
                    ..
                } = figures.duels;
                let gained = [mean, high, low].map(|dropped| (0.0 - dropped).clamp(-100.0, 100.0));
                (
                    tr!(lang, "eval-baseline-duels", name, wins, draws, losses),
                    gained,
                    tr!(lang, "eval-in-points"),
                )
            }
        };
        self.json["baseline"] = Self::of_a_program(lang, contest, figures, commands).json;
        self.json["baseline"]["bot"] = json!(name);
        self.json["difference"] = json!({ "mean": mean, "low": low, "high": high });
        self.json["verdict"] = json!(word);

        let has_news = !figures.findings.is_empty() || figures.opponents_forfeits.count > 0;
        let findings = if has_news {
            forfeits_text(lang, contest, figures, commands)
        } else {
            String::new()
        };
        let signed = |number: f64| {
            format!(
                "{}{}",
                if number < 0.0 { "" } else { "+" },
                Decimal(number, 2).explain(lang)
            )
        };
        let difference = tr!(
            lang,
            "eval-difference",
            mean = signed(mean),
            unit,
            low = signed(low),
            high = signed(high)
        );
        let has_failures =
            figures.measured.forfeits > 0 || self.json["not_sunk"].as_u64() > Some(0);
        let note = if has_failures {
            trln!(lang, "eval-difference-with-failures")
        } else {
            String::new()
        };
        self.text += &format!("\n{own_line}\n{findings}{difference}\n{note}{verdict}\n");
    }

    /// How the built-in bots shoot under these rules, and what could mislead. `forgetful` is a bot that cannot learn here.
    pub(crate) fn add_notes(
        &mut self,
        lang: Lang,
        scale: Option<&Scale>,
        forgetful: Option<Level>,
    ) {
        let mut notes = Vec::new();
        if let Some(scale) = scale.filter(|_| self.json.get("shots").is_some()) {
            let means = scale
                .levels()
                .iter()
                .map(|(level, shots)| format!("{level} {}", Decimal(shots.mean, 1).explain(lang)));
            self.text += &format!(
                "\n{}",
                trln!(
                    lang,
                    "eval-built-in-bots",
                    means = means.collect::<Vec<_>>().join(" · ")
                )
            );
            self.json["built_in"] = scale
                .levels()
                .iter()
                .map(|(level, shots)| (level.name(), shots.mean))
                .collect();
        }
        if let Some(scale) = scale.filter(|scale| scale.has_little_room()) {
            notes.push(tr!(
                lang,
                "eval-little-room",
                shots = Decimal(scale.room_for_skill(), 1)
            ));
        }
        notes.extend(forgetful.map(|bot| tr!(lang, "eval-remembers-nothing", bot)));
        self.text
            .extend(notes.iter().map(|note| format!("\n{note}\n")));
        self.json["notes"] = json!(notes);
    }
}

fn forfeits_text(lang: Lang, contest: &Contest, figures: &Figures, commands: &Commands) -> String {
    let Figures {
        forfeits,
        opponents_forfeits,
        findings,
        ..
    } = figures;
    let mut text = trln!(lang, "eval-forfeits", forfeits = forfeits.count)
        + &findings_text(lang, findings)
        + &forfeit_output_text(lang, &forfeits.output)
        + &commands.text(lang, &forfeits.kept);
    if let Some((opponent, commands)) = contest
        .opponent
        .as_ref()
        .filter(|_| opponents_forfeits.count > 0)
    {
        text += &trln!(
            lang,
            "eval-opponent-forfeits",
            opponent,
            forfeits = opponents_forfeits.count
        );
        text += &commands.text(lang, &opponents_forfeits.kept);
    }
    text
}

fn shooting_json(shooting: &Shooting) -> Value {
    let mean = |mean: Mean| {
        let [low, high] = interval_of(mean);
        json!({ "mean": mean.mean, "standard_error": mean.error, "low": low, "high": high })
    };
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

fn duels_json(opponent: &str, duels: &Duels) -> Value {
    let opponent_shots = match duels.opponents_shots {
        ShotsNeeded::About(shots) => json!({ "median": shots }),
        ShotsNeeded::MoreThan(shots) => json!({ "more_than": shots }),
    };
    json!({
        "against": opponent,
        "wins": duels.wins,
        "draws": duels.draws,
        "losses": duels.losses,
        "win_rate": duels.win_rate,
        "win_rate_low": duels.interval.0,
        "win_rate_high": duels.interval.1,
        "opponent_shots": opponent_shots,
        "tenths": duels.tenths,
        "move_ms": time_json(duels.time),
    })
}

fn time_json(time: MoveTimes) -> Value {
    let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
    json!({ "mean": ms(time.mean), "p99": ms(time.p99), "max": ms(time.max) })
}
