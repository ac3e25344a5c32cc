//! A figure by version, as a small picture.

use maud::{Markup, html};

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 130.0;
/// For the labels.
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
                    line.reach x1=(x(point)) x2=(x(point)) y1=(y(point.value - point.reach)) y2=(y(point.value + point.reach)) {}
                    circle cx=(x(point)) cy=(y(point.value)) r="3.5" {}
                }
                @for point in points.iter().rev().step_by(points.len().div_ceil(7)) {
                    text x=(x(point)) y=(HEIGHT - 4.0) text-anchor="middle" { "v" (point.version) }
                }
            }
        }
    }
}
