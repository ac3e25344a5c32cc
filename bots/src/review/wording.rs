//! A review in words, for the terminal and the pages alike.

use battleship_engine::{BySide, Side};
use battleship_lang::{Decimal, Explain, Lang, tr};

use super::game::Luck;
use super::habits::{Habit, Remark};
use super::team::TeamReview;

/// A chance that is not zero never shows as zero.
fn percent(chance: f32) -> String {
    if chance > 0.0 && chance < 0.005 {
        "<1%".into()
    } else {
        format!("{:.0}%", 100.0 * chance)
    }
}

fn tenths(number: f32) -> Decimal {
    Decimal(number.into(), 1)
}

impl Explain for Remark {
    fn explain(&self, lang: Lang) -> String {
        let habit = match self.habit {
            Habit::Impossible => tr!(lang, "habit-impossible"),
            Habit::WoundedLeftAlone => tr!(lang, "habit-wounded-left-alone"),
            Habit::PoorFollowUp => tr!(lang, "habit-poor-follow-up"),
            Habit::WastefulSearch => tr!(lang, "habit-wasteful-search"),
        };
        let Self {
            shots,
            move_number,
            shot: (cell, chance),
            best: (best_cell, best),
            ..
        } = *self;

        let game = self
            .game
            .map(|id| tr!(lang, "remark-of-game", id))
            .unwrap_or_default();
        let chance = percent(chance);
        let best = percent(best);
        tr!(
            lang,
            "remark",
            shots,
            habit,
            move_number,
            game,
            cell,
            chance,
            best_cell,
            best
        )
    }
}

impl Explain for Luck {
    fn explain(&self, lang: Lang) -> String {
        let hits = self.hits;
        let expected = tenths(self.expected);
        let usual = tenths(self.variance.sqrt());
        let verdict = match self.surplus() / self.variance.sqrt().max(0.5) {
            1.0.. => tr!(lang, "luck-good"),
            ..-1.0 => {
                tr!(lang, "luck-bad")
            }
            _ => tr!(lang, "luck-ordinary"),
        };
        tr!(lang, "luck", hits, expected, usual, verdict)
    }
}

impl Luck {
    /// How much of the lead in hits was luck.
    pub fn explain_result(lang: Lang, names: &BySide<String>, luck: BySide<Self>) -> String {
        let leader = if luck.first.hits >= luck.second.hits {
            Side::First
        } else {
            Side::Second
        };
        let own = luck[leader];
        let other = luck[leader.other()];
        let name = &names[leader];
        let lead = own.hits - other.hits;
        let by_luck = own.surplus() - other.surplus();
        let by_play = tenths((lead as f32 - by_luck).abs());
        let amount = tenths(by_luck.abs());
        if by_luck <= 0.0 {
            tr!(lang, "lead-by-play", name, lead, by_play)
        } else if by_luck < lead as f32 {
            tr!(lang, "lead-partly-luck", name, lead, amount, by_play)
        } else {
            tr!(lang, "lead-by-luck", name, lead, by_play)
        }
    }
}

impl TeamReview {
    /// Whether its fleets, and then its first shots, can be predicted.
    pub fn explain_patterns(&self, lang: Lang) -> [String; 2] {
        let placing = (
            tr!(lang, "pattern-fleets"),
            tr!(lang, "pattern-fleets-threat"),
        );
        let opening = (
            tr!(lang, "pattern-opening"),
            tr!(lang, "pattern-opening-threat"),
        );
        [(&self.placing, placing), (&self.opening, opening)].map(|(pattern, (what, threat))| {
            let own = percent(pattern.overlap);
            let usual = percent(pattern.chance_overlap);
            match pattern.is_predictable {
                None => tr!(lang, "pattern-too-few-games", what),
                Some(true) => tr!(lang, "pattern-predictable", what, own, usual, threat),
                Some(false) => tr!(lang, "pattern-unpredictable", what, own, usual),
            }
        })
    }
}
