//! The way people play: search every other cell, and follow a hit until the ship sinks.

use battleship_engine::{Coord, Dice, Mark, Outcome, PlayerView, Revealed};

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    let wounded = wounded_cells(view);
    let open: Vec<Coord> =
        view.fresh_cells().into_iter().filter(|&cell| !is_ruled_out(view, &wounded, cell)).collect();

    let longest_run =
        |cell| DIRECTIONS.iter().map(|&step| run(&wounded, cell, step).len()).max().unwrap_or(0).min(2);
    let best = open.iter().map(|&cell| longest_run(cell)).max()?;
    let choices: Vec<Coord> = if best > 0 {
        open.iter().copied().filter(|&cell| longest_run(cell) == best).collect()
    } else {
        // Every ship of two cells or more crosses a dark square.
        open.iter().copied().filter(|cell| (cell.column() + cell.row()) % 2 == 0).collect()
    };
    dice.pick(&choices).or_else(|| dice.pick(&open))
}

/// Hits on ships that seem to be afloat. Unless the rules say which cells sank, this guesses at the longest line.
fn wounded_cells(view: &PlayerView) -> Vec<Coord> {
    let mut wounded = Vec::new();
    for shot in view.shots() {
        let sunk = match shot.outcome {
            Outcome::Miss => continue,
            Outcome::Hit => {
                wounded.push(shot.cell);
                continue;
            }
            Outcome::Sunk(Revealed::Ship(ship)) => ship.cells().collect(),
            Outcome::Sunk(revealed) => {
                let line = |(right, down): (i8, i8)| {
                    [run(&wounded, shot.cell, (right, down)), run(&wounded, shot.cell, (-right, -down))]
                        .concat()
                };
                let mut line = std::cmp::max_by_key(line((1, 0)), line((0, 1)), Vec::len);
                let kind = revealed.letter().and_then(|letter| view.rules().kind(letter));
                line.truncate(kind.map_or(usize::MAX, |kind| usize::from(kind.length) - 1));
                line
            }
        };
        wounded.retain(|cell| !sunk.contains(cell));
    }
    wounded
}

/// The unbroken line of wounded cells that starts next to `from`.
fn run(wounded: &[Coord], from: Coord, (right, down): (i8, i8)) -> Vec<Coord> {
    let steps = std::iter::successors(from.offset(right, down), |cell| cell.offset(right, down));
    steps.take_while(|cell| wounded.contains(cell)).collect()
}

/// Where ships may not touch, there is water at every corner of a hit and all around a sunk ship.
fn is_ruled_out(view: &PlayerView, wounded: &[Coord], cell: Coord) -> bool {
    let is_hit = |cell: &Coord| matches!(view.mark(*cell), Some(Mark::Hit | Mark::Sunk));
    let around = |steps: [(i8, i8); 4]| {
        steps.into_iter().filter_map(|(right, down)| cell.offset(right, down)).filter(is_hit)
    };
    !view.rules().ships_may_touch()
        && (around([(1, 1), (1, -1), (-1, 1), (-1, -1)]).next().is_some()
            || around(DIRECTIONS).any(|hit| !wounded.contains(&hit)))
}
