//! Every way to account for the hits so far. Where a sinking does not say which cells sank, all readings are kept.

use battleship_engine::{Dice, Outcome, PlayerView, Revealed};

use super::assignment::HitAssignment;
use super::bit_grid::BitGrid;
use super::bits::Bits;
use super::thinning::thin_out;

/// Beyond this many, divided by the words in a board, a sample of the assignments stands for the rest.
const MAX_ASSIGNMENT_WORDS: usize = 2048;

/// A ship in one place.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<B> {
    pub(crate) class: usize,
    pub(crate) way: usize,
    pub(crate) origin: usize,
    pub(crate) cells: B,
}

pub(crate) struct Assignments<B> {
    /// Empty if the replies contradict each other.
    pub(crate) all: Vec<HitAssignment<B>>,
    /// Whether no assignment was dropped for lack of room.
    pub(crate) is_complete: bool,
    pub(crate) candidates: Vec<Candidate<B>>,
    /// Assignments share their first ships. So each ship is kept once: its candidate, and the ship before it.
    trail: Vec<(u32, Option<u32>)>,
}

impl<B: Bits> Assignments<B> {
    pub(crate) fn of(grid: &BitGrid<B>, view: &PlayerView, dice: &mut Dice) -> Self {
        Self::up_to(MAX_ASSIGNMENT_WORDS, grid, view, dice)
    }

    /// Takes a limit other than the usual one.
    pub(crate) fn up_to(
        most_words: usize,
        grid: &BitGrid<B>,
        view: &PlayerView,
        dice: &mut Dice,
    ) -> Self {
        let candidates = candidates(grid, view);
        let mut trail = Vec::new();
        let mut is_complete = true;
        let unseen =
            std::array::from_fn(|class| grid.classes.get(class).map_or(0, |class| class.count));
        let mut all = vec![HitAssignment {
            cells: B::NONE,
            shadow: B::NONE,
            unseen,
            log_copies: 0.0,
            last: None,
        }];
        let mut longer = Vec::new();
        // In the order of firing, a doubt is mostly settled by the next few hits, before it can multiply.
        for hit in view
            .shots()
            .iter()
            .filter(|shot| shot.outcome.is_hit())
            .map(|shot| grid.bit(shot.cell))
        {
            let through_hit: Vec<_> = candidates
                .iter()
                .zip(0..)
                .filter(|(ship, _)| ship.cells.has(hit))
                .collect();
            for assignment in all.drain(..) {
                if assignment.cells.has(hit) {
                    longer.push(assignment);
                    continue;
                }
                for &(ship, index) in &through_hit {
                    if assignment.unseen[ship.class] == 0 || ship.cells.meets(assignment.shadow) {
                        continue;
                    }
                    let mut unseen = assignment.unseen;
                    unseen[ship.class] -= 1;
                    longer.push(HitAssignment {
                        cells: assignment.cells | ship.cells,
                        shadow: assignment.shadow | grid.shadow(ship.cells),
                        unseen,
                        log_copies: assignment.log_copies,
                        last: Some(trail.len() as u32),
                    });
                    trail.push((index, assignment.last));
                }
            }
            if longer.len() > most_words / B::WORDS {
                thin_out(&mut longer, most_words / B::WORDS, grid, dice);
                is_complete = false;
            }
            std::mem::swap(&mut all, &mut longer);
        }
        Self {
            all,
            is_complete,
            candidates,
            trail,
        }
    }

    /// The ships that an assignment has placed.
    pub(crate) fn ships(
        &self,
        assignment: &HitAssignment<B>,
    ) -> impl Iterator<Item = Candidate<B>> {
        let steps = std::iter::successors(assignment.last, |&step| self.trail[step as usize].1);
        steps.map(|step| self.candidates[self.trail[step as usize].0 as usize])
    }
}

/// Each ship that covers a hit and would have given the replies that were heard.
fn candidates<B: Bits>(grid: &BitGrid<B>, view: &PlayerView) -> Vec<Candidate<B>> {
    let mut found = Vec::new();
    let mut damaged = B::NONE;
    let mut hits = B::NONE;
    let mut add = |class: usize, open: B, through: B, fits: &dyn Fn(B) -> bool| {
        let near = grid.steps().iter().fold(B::NONE, |near, &step| {
            near | (1..grid.classes[class].length)
                .fold(through, |line, _| line | line << step | line >> step)
        });
        let ships = grid
            .ships(class, open & near)
            .map(|(cells, way, origin)| Candidate {
                class,
                way,
                origin,
                cells,
            });
        found.extend(ships.filter(|ship| ship.cells.meets(through) && fits(ship.cells)));
    };
    for shot in view.shots().iter().filter(|shot| shot.outcome.is_hit()) {
        let cell = B::ONE << grid.bit(shot.cell);
        hits = hits | cell;
        // A ship sinks at its last cell, so all its others were only damaged, and earlier.
        match shot.outcome {
            Outcome::Sunk(revealed) => {
                let open = match revealed {
                    Revealed::Ship(ship) => grid.set_of(
                        ship.cells()
                            .filter(|&cell| view.rules().grid().contains(cell)),
                    ),
                    _ => damaged,
                };
                let is_named = |class: &usize| {
                    revealed
                        .letter()
                        .is_none_or(|letter| letter == grid.classes[*class].letter)
                };
                for class in (0..grid.classes.len()).filter(is_named) {
                    add(class, open | cell, cell, &|_| true);
                }
            }
            _ => damaged = damaged | cell,
        }
    }
    for class in 0..grid.classes.len() {
        add(class, damaged | grid.fresh, damaged, &|ship| {
            ship.meets(grid.fresh)
        });
    }
    found.retain(|ship| !grid.shadow(ship.cells).meets(hits & !ship.cells));
    found
}
