//! A review in words, for the terminal and the pages alike.

use battleship_engine::{BySide, Side};
use battleship_lang::{Decimal, Explain, Lang, tr};

use super::game::PlayerReview;
use super::habits::Habit;
use super::hiding::{Hideout, Hiding};
use super::luck::{Fortune, Luck};
use super::remarks::Remark;
use super::shot::ReviewedShot;
use super::team::TeamReview;
use crate::Level;

/// A chance, which shows as 0% or 100% only if it is exactly that.
#[derive(Debug, Clone, Copy)]
pub struct Percent(pub f32);

impl Percent {
    pub fn whole(self) -> u8 {
        let rounded = (100.0 * self.0).round() as u8;
        if self.0 > 0.0 && self.0 < 1.0 {
            rounded.clamp(1, 99)
        } else {
            rounded
        }
    }
}

impl Explain for Percent {
    fn explain(&self, _: Lang) -> String {
        let whole = self.whole();
        match (100.0 * self.0).round() as u8 {
            rounded if rounded < whole => format!("<{whole}%"),
            rounded if rounded > whole => format!(">{whole}%"),
            _ => format!("{whole}%"),
        }
    }
}

fn tenths(number: f32) -> Decimal {
    Decimal(number.into(), 1)
}

impl Habit {
    fn what_and_remedy(self, lang: Lang) -> (String, String) {
        match self {
            Self::Impossible => (
                tr!(lang, "habit-impossible"),
                tr!(lang, "remedy-impossible"),
            ),
            Self::WoundedLeftAlone => (
                tr!(lang, "habit-wounded-left-alone"),
                tr!(lang, "remedy-wounded-left-alone"),
            ),
            Self::PoorFollowUp => (
                tr!(lang, "habit-poor-follow-up"),
                tr!(lang, "remedy-poor-follow-up"),
            ),
            Self::WastefulSearch => (
                tr!(lang, "habit-wasteful-search"),
                tr!(lang, "remedy-wasteful-search"),
            ),
        }
    }

    /// As `review --json` has it.
    pub fn code(self) -> &'static str {
        match self {
            Self::Impossible => "impossible",
            Self::WoundedLeftAlone => "wounded-left-alone",
            Self::PoorFollowUp => "poor-follow-up",
            Self::WastefulSearch => "wasteful-search",
        }
    }
}

/// Completes "A miss …".
impl Explain for Habit {
    fn explain(&self, lang: Lang) -> String {
        self.what_and_remedy(lang).0
    }
}

impl Explain for Remark {
    fn explain(&self, lang: Lang) -> String {
        let (habit, remedy) = self.habit.what_and_remedy(lang);
        let Self {
            shots,
            move_number,
            shot: (cell, chance),
            best: (best_cell, best),
            ..
        } = *self;
        let cost = tenths(self.cost);
        let (cost, example) = match self.game {
            Some(game) => (
                tr!(lang, "remark-cost-a-game", cost),
                tr!(lang, "remark-move-of-game", move_number, game),
            ),
            None => (
                tr!(lang, "remark-cost", cost),
                tr!(lang, "remark-move", move_number),
            ),
        };
        tr!(
            lang,
            "remark",
            shots,
            habit,
            cost,
            remedy,
            example,
            cell,
            chance = Percent(chance),
            best_cell,
            best = Percent(best)
        )
    }
}

/// Its chance, and what was wrong with it.
impl Explain for ReviewedShot {
    fn explain(&self, lang: Lang) -> String {
        let cell = self.aim;
        let Some((chance, (best_cell, best))) = self.chance().zip(self.best()) else {
            return tr!(lang, "shot-not-judged", cell);
        };
        let chances = if Percent(chance).whole() == Percent(best).whole() {
            tr!(lang, "shot-was-the-best", cell, chance = Percent(chance))
        } else {
            tr!(
                lang,
                "shot-chances",
                cell,
                chance = Percent(chance),
                best_cell,
                best = Percent(best)
            )
        };
        match self.mistake {
            Some(mistake) => tr!(
                lang,
                "shot-was-poor",
                habit = mistake.habit.explain(lang),
                chances
            ),
            None if self.is_a_free_miss => tr!(lang, "shot-was-free", chances),
            None => chances,
        }
    }
}

impl Luck {
    fn in_figures(self, lang: Lang) -> String {
        tr!(
            lang,
            "luck-figures",
            misses = self.misses,
            expected = tenths(self.expected),
            usual = tenths(self.variance.sqrt())
        )
    }

    /// Words the luck of a player's own shots.
    fn of_aiming(self, lang: Lang) -> String {
        let verdict = match self.fortune() {
            Fortune::TooFewShots => return tr!(lang, "luck-too-few-shots"),
            Fortune::WorseThanChance => tr!(lang, "luck-worse-than-chance"),
            Fortune::Bad => tr!(lang, "luck-bad"),
            Fortune::Ordinary => tr!(lang, "luck-ordinary"),
            Fortune::Good => tr!(lang, "luck-good"),
            Fortune::BetterThanChance => tr!(lang, "luck-better-than-chance"),
        };
        tr!(
            lang,
            "luck-of-aiming",
            figures = self.in_figures(lang),
            verdict
        )
    }

    /// Of the shots at a player's fleets. `None` if there is nothing to say.
    fn of_hiding(self, lang: Lang) -> Option<String> {
        let verdict = match self.fortune() {
            Fortune::WorseThanChance => tr!(lang, "hiding-good"),
            Fortune::Bad => tr!(lang, "hiding-perhaps-good"),
            Fortune::BetterThanChance => tr!(lang, "hiding-poor"),
            _ => return None,
        };
        Some(tr!(
            lang,
            "luck-of-hiding",
            figures = self.in_figures(lang),
            verdict
        ))
    }
}

impl Explain for Hideout {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Anywhere => tr!(lang, "hideout-anywhere"),
            Self::Apart => tr!(lang, "hideout-apart"),
            Self::AlongTheEdges => tr!(lang, "hideout-along-the-edges"),
        }
    }
}

/// The figures, and then the advice.
impl Explain for Hiding {
    fn explain(&self, lang: Lang) -> String {
        let opponent = |&(level, share): &(Level, f64)| {
            format!("{level} ({})", Percent(share as f32).explain(lang))
        };
        let other = |&(hideout, shots): &(Hideout, f64)| {
            tr!(
                lang,
                "hideout-would-take",
                hideout = hideout.explain(lang),
                shots = Decimal(shots, 1)
            )
        };
        let figures = tr!(
            lang,
            "hiding-figures",
            opponents = Vec::from_iter(self.opponents.iter().map(opponent)).join(", "),
            own = Decimal(self.own, 1),
            others = Vec::from_iter(self.others.iter().map(other)).join("; ")
        );
        let advice = match self.better {
            Some((hideout, shots)) => tr!(
                lang,
                "hiding-advice",
                hideout = hideout.explain(lang),
                gain = Decimal(shots - self.own, 1)
            ),
            None => tr!(lang, "hiding-no-advice"),
        };
        format!("{figures} {advice}")
    }
}

/// `None` if there are so few of them in a game that nobody would wonder.
fn why_misses_were_free(lang: Lang, shots: usize, games: usize) -> Option<String> {
    const FEWEST_IN_A_GAME: usize = 5;
    (shots >= FEWEST_IN_A_GAME * games).then(|| tr!(lang, "review-free-misses", shots))
}

fn aiming_and_hiding(
    lang: Lang,
    own: Luck,
    opponents: Luck,
    shots_not_judged: usize,
) -> Vec<String> {
    let not_judged =
        (shots_not_judged > 0).then(|| tr!(lang, "review-not-judged", shots = shots_not_judged));
    [
        Some(own.of_aiming(lang)),
        opponents.of_hiding(lang),
        not_judged,
    ]
    .into_iter()
    .flatten()
    .collect()
}

impl PlayerReview {
    /// What is to be said beside its habits, a paragraph each: its free misses, its luck, its hiding and the limits of the review.
    pub fn notes(&self, lang: Lang, opponent: &Self) -> Vec<String> {
        let luck = aiming_and_hiding(lang, self.luck(), opponent.luck(), self.shots_not_judged());
        why_misses_were_free(lang, self.free_misses(), 1)
            .into_iter()
            .chain(luck)
            .collect()
    }
}

/// Whom luck favoured.
pub fn explain_luck_of_a_game(
    lang: Lang,
    names: &BySide<String>,
    reviews: &BySide<PlayerReview>,
) -> String {
    match reviews.first.luck().lead_over(reviews.second.luck()) {
        Some(lead) => {
            let side = if lead > 0.0 {
                Side::First
            } else {
                Side::Second
            };
            tr!(
                lang,
                "luck-favoured",
                name = names[side],
                hits = lead.abs().round() as u32
            )
        }
        None => tr!(lang, "luck-was-even"),
    }
}

impl TeamReview {
    /// Like [`PlayerReview::notes`].
    pub fn notes(&self, lang: Lang) -> Vec<String> {
        let luck = aiming_and_hiding(lang, self.luck, self.opponents_luck, self.shots_not_judged);
        why_misses_were_free(lang, self.free_misses, self.games_weighed)
            .into_iter()
            .chain(luck)
            .collect()
    }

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
            let own = Percent(pattern.overlap);
            let usual = Percent(pattern.chance_overlap);
            match pattern.is_predictable {
                None => tr!(lang, "pattern-too-few-games", what),
                Some(true) => tr!(lang, "pattern-predictable", what, own, usual, threat),
                Some(false) => tr!(lang, "pattern-unpredictable", what, own, usual),
            }
        })
    }
}
