//! Bradley-Terry strengths on the Elo scale, by Newton's method.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use statrs::distribution::{Continuous, ContinuousCDF, Normal};

use battleship_bots::Z_95;

const MEAN_RATING: f64 = 1500.0;
/// 400 points are odds of ten to one.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The spread that strengths are thought to have before any game. It keeps a perfect score's rating finite.
const PRIOR_ELO: f64 = 500.0;
const MOST_STEPS: usize = 200;

pub(crate) struct Ratings {
    logits: DVector<f64>,
    covariance: DMatrix<f64>,
    clear_lead: f64,
}

impl Ratings {
    /// `points[a][b]` is what `a` scored against `b`: 1 for each win, and a half for each draw.
    pub(crate) fn fit(points: &[Vec<f64>]) -> Self {
        let mut logits = DVector::zeros(points.len());
        for _ in 0..MOST_STEPS {
            let (gradient, curvature) = slope(&logits, points);
            let step = curvature.solve(&gradient);
            let longest = step
                .iter()
                .fold(0.0, |longest, step| step.abs().max(longest));
            // Far from the answer, a whole step can overshoot.
            logits += step / longest.max(1.0);
            if longest < 1e-9 {
                break;
            }
        }
        let (_, curvature) = slope(&logits, points);
        Self {
            logits,
            covariance: curvature.inverse(),
            clear_lead: clear_lead(points.len()),
        }
    }

    /// Each rating, and how far its 95% interval reaches each way. Both are relative to the mean of the `centre`.
    pub(crate) fn around(&self, centre: &[usize]) -> Vec<(f64, f64)> {
        let mean_of = |value: &dyn Fn(usize) -> f64| {
            centre.iter().map(|&team| value(team)).sum::<f64>() / centre.len().max(1) as f64
        };
        let with_the_mean: Vec<f64> = self
            .covariance
            .row_iter()
            .map(|row| mean_of(&|team| row[team]))
            .collect();
        let mean = mean_of(&|team| self.logits[team]);
        let of_the_mean = mean_of(&|team| with_the_mean[team]);
        let rating = |entrant: usize| {
            let variance = (self.covariance[(entrant, entrant)] - 2.0 * with_the_mean[entrant]
                + of_the_mean)
                .max(0.0);
            (
                MEAN_RATING + ELO_PER_LOGIT * (self.logits[entrant] - mean),
                Z_95 * ELO_PER_LOGIT * variance.sqrt(),
            )
        };
        (0..self.logits.len()).map(rating).collect()
    }

    /// Whether `a` is stronger than luck can explain. Among equals, this holds for any pair at all one time in twenty.
    pub(crate) fn is_clearly_ahead(&self, a: usize, b: usize) -> bool {
        self.logits[a] - self.logits[b] > self.clear_lead * self.variance_between(a, b).sqrt()
    }

    /// How many others it is expected to be on the wrong side of.
    pub(crate) fn misplacings(&self, team: usize) -> f64 {
        let chance = |other: usize| {
            let lead = (self.logits[team] - self.logits[other]).abs();
            Normal::standard().cdf(-lead / self.variance_between(team, other).sqrt())
        };
        (0..self.logits.len())
            .filter(|&other| other != team)
            .map(chance)
            .sum()
    }

    /// What one game tells of a team. It is most against an equal whose own strength is well known.
    pub(crate) fn worth_of_a_game(&self, team: usize, opponent: usize) -> f64 {
        let chance = 1.0 / (1.0 + (self.logits[opponent] - self.logits[team]).exp());
        let information = chance * (1.0 - chance);
        information / (1.0 + information * self.variance_between(team, opponent))
    }

    fn variance_between(&self, a: usize, b: usize) -> f64 {
        (self.covariance[(a, a)] + self.covariance[(b, b)] - 2.0 * self.covariance[(a, b)]).max(0.0)
    }
}

/// Tukey's limit, in standard errors of a difference: the best of so many equals leads the worst by more only one time
/// in twenty.
fn clear_lead(entrants: usize) -> f64 {
    const STEP: f64 = 0.02;
    let normal = Normal::standard();
    let count = entrants.max(2) as f64;
    let chance_within = |range: f64| -> f64 {
        let with_the_best_at = |x: f64| {
            count * normal.pdf(x) * (normal.cdf(x) - normal.cdf(x - range)).powf(count - 1.0)
        };
        (-300..400)
            .map(|step| STEP * with_the_best_at(STEP * f64::from(step)))
            .sum()
    };
    let halve = |(low, high): (f64, f64), _| {
        let middle = f64::midpoint(low, high);
        if chance_within(middle) < 0.95 {
            (middle, high)
        } else {
            (low, middle)
        }
    };
    (0..14).fold((2.0, 8.0), halve).0 / std::f64::consts::SQRT_2
}

/// The gradient of the log posterior, and its negated Hessian.
fn slope(logits: &DVector<f64>, points: &[Vec<f64>]) -> (DVector<f64>, Cholesky<f64, Dyn>) {
    let count = points.len();
    let prior = (ELO_PER_LOGIT / PRIOR_ELO).powi(2);
    let mut gradient = logits * -prior;
    let mut curvature = DMatrix::from_diagonal_element(count, count, prior);
    for a in 0..count {
        for b in (0..count).filter(|&b| b != a) {
            let games = points[a][b] + points[b][a];
            let chance = 1.0 / (1.0 + (logits[b] - logits[a]).exp());
            gradient[a] += points[a][b] - games * chance;
            curvature[(a, a)] += games * chance * (1.0 - chance);
            curvature[(a, b)] -= games * chance * (1.0 - chance);
        }
    }
    (
        gradient,
        curvature
            .cholesky()
            .expect("the prior makes it positive definite"),
    )
}

#[cfg(test)]
mod tests {
    use battleship_engine::Dice;

    use super::*;

    const TRUE_RATINGS: [f64; 6] = [1250.0, 1400.0, 1500.0, 1500.0, 1600.0, 1750.0];
    const ALL: [usize; 6] = [0, 1, 2, 3, 4, 5];

    fn simulate(truth: &[f64], games: usize, dice: &mut Dice) -> Ratings {
        let mut points = vec![vec![0.0; truth.len()]; truth.len()];
        for (a, b) in (0..truth.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let chance = 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
            points[a][b] = (0..games).filter(|_| dice.fraction() < chance).count() as f64;
            points[b][a] = games as f64 - points[a][b];
        }
        Ratings::fit(&points)
    }

    #[test]
    fn many_games_recover_known_strengths() {
        let ratings = simulate(&TRUE_RATINGS, 5000, &mut Dice::seeded(1));
        assert!(
            ratings
                .around(&ALL)
                .iter()
                .zip(TRUE_RATINGS)
                .all(|((rating, _), truth)| (rating - truth).abs() < 8.0)
        );
        assert!(
            ratings.is_clearly_ahead(1, 0)
                && ratings.is_clearly_ahead(4, 3)
                && !ratings.is_clearly_ahead(0, 1)
        );
    }

    #[test]
    fn intervals_hold_the_truth_19_times_in_20() {
        let mut dice = Dice::seeded(1);
        let fits = (0..500).flat_map(|_| {
            simulate(&TRUE_RATINGS, 10, &mut dice)
                .around(&ALL)
                .into_iter()
                .zip(TRUE_RATINGS)
        });
        let held = fits
            .filter(|((rating, reach), truth)| (rating - truth).abs() <= *reach)
            .count();
        assert!((0.93..0.97).contains(&(held as f64 / 3000.0)), "{held}");
    }

    #[test]
    fn among_ten_equals_any_is_said_to_be_ahead_of_another_one_time_in_twenty() {
        let mut dice = Dice::seeded(1);
        let fits = (0..2000).map(|_| simulate(&[1500.0; 10], 10, &mut dice));
        let wrong = fits
            .filter(|ratings| (0..100).any(|pair| ratings.is_clearly_ahead(pair / 10, pair % 10)))
            .count();
        assert!((70..130).contains(&wrong), "{wrong} of 2000");
    }

    #[test]
    fn perfect_scores_and_no_games_stay_finite() {
        let ratings =
            Ratings::fit(&[vec![0.0, 1e5, 0.0], vec![0.0; 3], vec![0.0; 3]]).around(&[0, 1, 2]);
        assert!(
            ratings
                .iter()
                .all(|(rating, reach)| rating.is_finite() && reach.is_finite())
        );
        assert!(ratings[0].0 > ratings[2].0 && ratings[2].0 > ratings[1].0);
    }
}
