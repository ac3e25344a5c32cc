//! A board as a still picture. It has the classes of `assets/board.js`, and so its look.

use battleship_engine::{Board, Coord, Grid};
use maud::{Markup, html};

/// The `layers` are drawn in cells.
pub(super) fn sea(grid: Grid, title: &str, layers: Markup) -> Markup {
    let (columns, rows) = (grid.columns(), grid.rows());
    html! {
        svg.board viewBox={ "0 0 " (columns) " " (rows) } role="img" aria-label=(title) {
            rect.water width=(columns) height=(rows) {}
            path.lines d={ @for x in 0..=columns { "M" (x) " 0V" (rows) } @for y in 0..=rows { "M0 " (y) "H" (columns) } } {}
            (layers)
        }
    }
}

fn at(cell: Coord) -> String {
    format!("translate({} {})", cell.column(), cell.row())
}

/// Draws a ship from its first cell to its last.
pub(super) fn hull(first: Coord, last: Coord) -> Markup {
    let size = |from: u8, to: u8| f64::from(to - from) + 0.9;
    html! { rect.ship transform=(at(first)) x="0.05" y="0.05" width=(size(first.column(), last.column())) height=(size(first.row(), last.row())) rx="0.3" {} }
}

pub(super) fn shot(cell: Coord, is_a_hit: bool) -> Markup {
    html! {
        @if is_a_hit {
            g.hit transform=(at(cell)) { path d="M.25 .25L.75 .75M.75 .25L.25 .75" {} }
        } @else {
            g.miss transform=(at(cell)) { circle cx="0.5" cy="0.5" r="0.14" {} }
        }
    }
}

/// `strength` is from 0 to 1.
pub(super) fn shaded(cell: Coord, strength: f64, label: &str) -> Markup {
    html! { g.chances transform=(at(cell)) { rect width="1" height="1" fill-opacity=(format!("{:.2}", 0.6 * strength)) {} text x="0.5" y="0.64" { (label) } } }
}

/// Draws the board's fleet, and the shots at it.
pub(super) fn picture_of(board: &Board, title: &str) -> Markup {
    let layers = html! {
        @for ship in board.fleet().ships() { (hull(ship.origin(), ship.cells().last().unwrap_or(ship.origin()))) }
        @for fired in board.shots() { (shot(fired.cell, fired.outcome.is_hit())) }
    };
    sea(board.fleet().rules().grid(), title, layers)
}
