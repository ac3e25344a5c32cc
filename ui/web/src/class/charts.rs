//! A team's figures, as small pictures.

use battleship_bots::Shots;
use battleship_lang::{Decimal, Explain, Lang};
use battleship_ranking::Scale;
use maud::{Markup, html};

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 130.0;
/// The room that the labels need at the left.
const LEFT: f64 = 44.0;
const BOTTOM: f64 = 22.0;
const MARGIN: f64 = 12.0;

pub(super) struct Point {
    pub(super) version: usize,
    pub(super) value: f64,
    /// How far its interval goes each way.
    pub(super) reach: f64,
}

/// The `points` are in the order of their versions. The scale begins and ends at multiples of the `step`.
pub(super) fn chart(title: &str, step: f64, points: &[Point]) -> Markup {
    let (Some(first), Some(last)) = (points.first(), points.last()) else {
        return html! {};
    };
    let lowest = points
        .iter()
        .map(|point| point.value - point.reach)
        .fold(f64::MAX, f64::min);
    let low = (lowest / step).floor() * step;
    let highest = points
        .iter()
        .map(|point| point.value + point.reach)
        .fold(low + step, f64::max);
    let high = (highest / step).ceil() * step;
    let x = |point: &Point| {
        let along = if points.len() == 1 {
            0.5
        } else {
            (point.version - first.version) as f64 / (last.version - first.version) as f64
        };
        (LEFT + MARGIN + along * (WIDTH - LEFT - 3.0 * MARGIN)).round()
    };
    let y =
        |value: f64| (MARGIN + (high - value) / (high - low) * (HEIGHT - BOTTOM - MARGIN)).round();
    let line: Vec<String> = points
        .iter()
        .map(|point| format!("{},{}", x(point), y(point.value)))
        .collect();
    html! {
        figure {
            figcaption { (title) }
            svg.history viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(title) {
                @for value in [low, high] {
                    line.guide x1=(LEFT) x2=(WIDTH) y1=(y(value)) y2=(y(value)) {}
                    text x=(LEFT - 6.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
                }
                polyline.first points=(line.join(" ")) {}
                @for point in points {
                    path.reach d={ "M" (x(point) - 4.0) " " (y(point.value - point.reach)) "h8m-4 0V" (y(point.value + point.reach)) "m-4 0h8" } {}
                    circle cx=(x(point)) cy=(y(point.value)) r="3.5" {}
                }
                @for point in points.iter().rev().step_by(points.len().div_ceil(7)) {
                    text x=(x(point)) y=(HEIGHT - 4.0) text-anchor="middle" { "v" (point.version) }
                }
            }
        }
    }
}

/// The levels are evenly spaced, as some may need almost the same shots.
pub(super) fn between_the_levels(lang: Lang, title: &str, scale: &Scale, shots: Shots) -> Markup {
    let means = Vec::from_iter(scale.levels().iter().map(|(_, shots)| shots.mean));
    let step = WIDTH / means.len() as f64;
    let x = |place: f64| (step * (place + 0.5)).round();
    let x_of = |shots: f64| x(place_among(&means, shots));
    html! {
        svg.history viewBox={ "0 0 " (WIDTH) " 52" } role="img" aria-label=(title) {
            line.guide x1="0" x2=(WIDTH) y1="12" y2="12" {}
            @for (place, (level, of_the_level)) in scale.levels().iter().enumerate() {
                @let x = x(place as f64);
                path.reach d={ "M" (x) " 7v10" } {}
                text x=(x) y="33" text-anchor="middle" { (level) }
                text x=(x) y="47" text-anchor="middle" { (Decimal(of_the_level.mean, 1).explain(lang)) }
            }
            line.reach-of-the-team x1=(x_of(shots.mean + shots.reach)) x2=(x_of(shots.mean - shots.reach)) y1="12" y2="12" {}
            circle.level-of-the-team cx=(x_of(shots.mean)) cy="12" r="6" {}
        }
    }
}

/// From 0 at the first of the falling `means`, and up to a third of a step beyond either end.
fn place_among(means: &[f64], shots: f64) -> f64 {
    let passed = means.iter().filter(|&&mean| shots <= mean).count();
    let lower = passed.clamp(1, means.len() - 1) - 1;
    let along = (means[lower] - shots) / (means[lower] - means[lower + 1]).max(f64::EPSILON);
    lower as f64 + along.clamp(-0.33, 1.33)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_stands_between_the_two_levels_that_it_is_between() {
        let places = [100.0, 90.0, 75.0, 60.0, 55.0, 10.0]
            .map(|shots| place_among(&[90.0, 60.0, 60.0, 50.0], shots));
        assert_eq!(
            places.map(|place| (100.0 * place).round()),
            [-33.0, 0.0, 50.0, 200.0, 250.0, 333.0]
        );
    }
}
