//! Every way to account for the hits so far. Where a sinking does not say which cells sank, all readings are kept.

use battleship_engine::{Dice, Outcome, PlayerView, Revealed};

use super::bit_grid::BitGrid;
use super::bits::Bits;

/// Beyond this many, divided by the words in a board, a random share of the assignments stands for the rest.
const MAX_ASSIGNMENT_WORDS: usize = 2048;

/// One assignment of ships to all the hits. The other ships are unseen, somewhere on fresh cells.
#[derive(Clone)]
pub(super) struct HitAssignment<B> {
    /// The cells of the ships that were hit, fired at or not.
    pub(super) cells: B,
    /// Where no unseen ship can lie.
    pub(super) shadow: B,
    /// How many of each class are unseen.
    pub(super) unseen: [u8; 26],
}

/// None if the replies contradict each other.
pub(super) fn assignments<B: Bits>(
    grid: &BitGrid<B>,
    view: &PlayerView,
    dice: &mut Dice,
) -> Vec<HitAssignment<B>> {
    let candidates = candidates(grid, view);
    let unseen = std::array::from_fn(|class| grid.classes.get(class).map_or(0, |class| class.count));
    let (mut assignments, mut longer) =
        (vec![HitAssignment { cells: B::NONE, shadow: B::NONE, unseen }], Vec::new());
    // In the order of firing, a doubt is mostly settled by the next few hits, before it can multiply.
    for hit in view.shots().iter().filter(|shot| shot.outcome.is_hit()).map(|shot| grid.bit(shot.cell)) {
        let through_hit: Vec<_> = candidates.iter().filter(|(_, ship)| ship.has(hit)).collect();
        for assignment in assignments.drain(..) {
            if assignment.cells.has(hit) {
                longer.push(assignment);
                continue;
            }
            for &&(class, ship) in through_hit
                .iter()
                .filter(|(class, ship)| assignment.unseen[*class] > 0 && !ship.meets(assignment.shadow))
            {
                let mut unseen = assignment.unseen;
                unseen[class] -= 1;
                longer.push(HitAssignment {
                    cells: assignment.cells | ship,
                    shadow: assignment.shadow | grid.shadow(ship),
                    unseen,
                });
            }
        }
        while longer.len() > MAX_ASSIGNMENT_WORDS / B::WORDS {
            longer.swap_remove(dice.below(longer.len()));
        }
        std::mem::swap(&mut assignments, &mut longer);
    }
    assignments
}

/// Each ship, with its class, that covers a hit and would have given the replies that were heard.
fn candidates<B: Bits>(grid: &BitGrid<B>, view: &PlayerView) -> Vec<(usize, B)> {
    let mut found = Vec::new();
    let (mut damaged, mut hits) = (B::NONE, B::NONE);
    let mut add = |class: usize, open: B, through: B, fits: &dyn Fn(B) -> bool| {
        let near = grid.steps().iter().fold(B::NONE, |near, &step| {
            near | (1..grid.classes[class].length).fold(through, |line, _| line | line << step | line >> step)
        });
        let ships = grid.ships(class, open & near).map(|(ship, ..)| ship);
        found.extend(ships.filter(|&ship| ship.meets(through) && fits(ship)).map(|ship| (class, ship)));
    };
    for shot in view.shots().iter().filter(|shot| shot.outcome.is_hit()) {
        let cell = B::ONE << grid.bit(shot.cell);
        hits = hits | cell;
        // A ship sinks at its last cell, so all its others were only damaged, and earlier.
        match shot.outcome {
            Outcome::Sunk(revealed) => {
                let open = match revealed {
                    Revealed::Ship(ship) => {
                        grid.set_of(ship.cells().filter(|&cell| view.rules().grid().contains(cell)))
                    }
                    _ => damaged,
                };
                let is_named = |class: &usize| {
                    revealed.letter().is_none_or(|letter| letter == grid.classes[*class].letter)
                };
                for class in (0..grid.classes.len()).filter(is_named) {
                    add(class, open | cell, cell, &|_| true);
                }
            }
            _ => damaged = damaged | cell,
        }
    }
    for class in 0..grid.classes.len() {
        add(class, damaged | grid.fresh, damaged, &|ship| ship.meets(grid.fresh));
    }
    found.retain(|&(_, ship)| !grid.shadow(ship).meets(hits & !ship));
    found
}
