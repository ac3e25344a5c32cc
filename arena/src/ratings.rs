//! Bradley-Terry strengths on the Elo scale, by Newton's method.

const MEAN_RATING: f64 = 1500.0;
/// 400 points are odds of ten to one.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The spread that strengths are thought to have before any game. It keeps a perfect score's rating finite.
const PRIOR_ELO: f64 = 500.0;
const Z_95: f64 = 1.96;

type Matrix = Vec<Vec<f64>>;

pub(crate) struct Ratings {
    logits: Vec<f64>,
    covariance: Matrix,
}

impl Ratings {
    /// `points[a][b]` is what `a` scored against `b`: 1 for each win, and a half for each draw.
    pub(crate) fn fit(points: &[Vec<f64>]) -> Self {
        let mut ratings = Self { logits: vec![0.0; points.len()], covariance: Matrix::new() };
        for _ in 0..200 {
            let (gradient, curvature) = ratings.slope(points);
            ratings.covariance = inverse(curvature);
            let step: Vec<f64> = ratings
                .covariance
                .iter()
                .map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum())
                .collect();
            let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
            // Far from the answer, a whole step can overshoot.
            for (logit, step) in ratings.logits.iter_mut().zip(step) {
                *logit += step / longest.max(1.0);
            }
            if longest < 1e-9 {
                break;
            }
        }
        ratings
    }

    /// The gradient of the log posterior, and its negated Hessian.
    fn slope(&self, points: &[Vec<f64>]) -> (Vec<f64>, Matrix) {
        let (count, prior) = (points.len(), (ELO_PER_LOGIT / PRIOR_ELO).powi(2));
        let mut gradient: Vec<f64> = self.logits.iter().map(|logit| -prior * logit).collect();
        let mut curvature = vec![vec![0.0; count]; count];
        for a in 0..count {
            curvature[a][a] += prior;
            for b in (0..count).filter(|&b| b != a) {
                let (games, chance) =
                    (points[a][b] + points[b][a], 1.0 / (1.0 + (self.logits[b] - self.logits[a]).exp()));
                gradient[a] += points[a][b] - games * chance;
                curvature[a][a] += games * chance * (1.0 - chance);
                curvature[a][b] -= games * chance * (1.0 - chance);
            }
        }
        (gradient, curvature)
    }

    /// The rating, and how far its 95% interval reaches each way. Both are relative to the field's mean.
    pub(crate) fn of(&self, entrant: usize) -> (f64, f64) {
        // Games say nothing of the mean itself, so its variance is the prior's, and is no part of a rating's.
        let of_the_mean = (PRIOR_ELO / ELO_PER_LOGIT).powi(2) / self.logits.len() as f64;
        let variance = (self.covariance[entrant][entrant] - of_the_mean).max(0.0);
        (MEAN_RATING + ELO_PER_LOGIT * self.logits[entrant], Z_95 * ELO_PER_LOGIT * variance.sqrt())
    }

    /// Whether the 95% interval of the difference leaves out zero.
    pub(crate) fn differ(&self, a: usize, b: usize) -> bool {
        let variance = self.covariance[a][a] + self.covariance[b][b] - 2.0 * self.covariance[a][b];
        (self.logits[a] - self.logits[b]).powi(2) > Z_95 * Z_95 * variance
    }
}

/// Gauss-Jordan in place. The prior makes the matrix positive definite, so no pivot is zero.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut row[pivot], 1.0);
        for value in &mut row {
            *value /= scale;
        }
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            for (value, own) in other.iter_mut().zip(&row) {
                *value -= factor * own;
            }
        }
        matrix[pivot] = row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use battleship_engine::Dice;

    use super::*;

    const TRUE_RATINGS: [f64; 6] = [1250.0, 1400.0, 1500.0, 1500.0, 1600.0, 1750.0];

    fn simulate(games: usize, dice: &mut Dice) -> Ratings {
        let mut points = vec![vec![0.0; 6]; 6];
        for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let chance = 1.0 / (1.0 + 10f64.powf((TRUE_RATINGS[b] - TRUE_RATINGS[a]) / 400.0));
            points[a][b] = (0..games).filter(|_| dice.fraction() < chance).count() as f64;
            points[b][a] = games as f64 - points[a][b];
        }
        Ratings::fit(&points)
    }

    #[test]
    fn many_games_recover_known_strengths() {
        let ratings = simulate(5000, &mut Dice::seeded(1));
        assert!((0..6).all(|entrant| (ratings.of(entrant).0 - TRUE_RATINGS[entrant]).abs() < 8.0));
        assert!(ratings.differ(0, 1) && ratings.differ(3, 4));
    }

    #[test]
    fn intervals_hold_the_truth_19_times_in_20() {
        let mut dice = Dice::seeded(1);
        let fits: Vec<Ratings> = (0..500).map(|_| simulate(10, &mut dice)).collect();
        let holds = |ratings: &Ratings, entrant: usize| {
            (ratings.of(entrant).0 - TRUE_RATINGS[entrant]).abs() <= ratings.of(entrant).1
        };
        let held =
            fits.iter().flat_map(|ratings| (0..6).filter(move |&entrant| holds(ratings, entrant))).count();
        assert!((0.93..0.97).contains(&(held as f64 / 3000.0)), "{held}");
        assert!(
            (10..45).contains(&fits.iter().filter(|ratings| ratings.differ(2, 3)).count()),
            "equals seldom differ"
        );
    }

    #[test]
    fn perfect_scores_and_no_games_stay_finite() {
        let ratings = Ratings::fit(&[vec![0.0, 1e5, 0.0], vec![0.0; 3], vec![0.0; 3]]);
        assert!((0..3).all(|entrant| ratings.of(entrant).0.is_finite() && ratings.of(entrant).1.is_finite()));
        assert!(ratings.of(0).0 > ratings.of(2).0 && ratings.of(2).0 > ratings.of(1).0);
    }
}
