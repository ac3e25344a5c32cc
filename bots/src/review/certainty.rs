//! What follows from the replies for certain. A sample of fleets can never show that.

use battleship_engine::{Outcome, PlayerView};

use crate::weighing::{Assignments, BitGrid, Bits, Posterior};

/// What logic proves about the fresh cells.
pub(super) struct Certainty<B> {
    /// No ship lies anywhere else.
    pub(super) possible: B,
    /// A ship must lie here.
    pub(super) ship: B,
    /// A ship that has been hit must still be afloat.
    pub(super) has_a_wounded_ship: bool,
}

impl<B: Bits> Certainty<B> {
    pub(super) fn of(
        bits: &BitGrid<B>,
        view: &PlayerView,
        assignments: &Assignments<B>,
        posterior: &Posterior,
    ) -> Self {
        if !assignments.is_complete {
            return Self::without_all_assignments(bits, view, assignments);
        }
        let mut certainty = Self {
            possible: B::NONE,
            ship: bits.fresh,
            has_a_wounded_ship: true,
        };
        for (index, assignment) in assignments.all.iter().enumerate() {
            let is_sampled = posterior.sampled.binary_search(&index).is_ok();
            if !is_sampled && posterior.of_assignments[index] == 0.0 {
                continue;
            }
            let open = bits.fresh & !assignment.shadow;
            let mut forced = assignment.cells;
            certainty.possible = certainty.possible | assignment.cells;
            for class in (0..bits.classes.len()).filter(|&class| assignment.unseen[class] > 0) {
                if is_sampled {
                    certainty.possible = certainty.possible | room_for(bits, class, open);
                }
                if certainty.ship != B::NONE {
                    forced = forced
                        | bits
                            .ships(class, open)
                            .fold(open, |shared, (ship, ..)| shared & ship);
                }
            }
            certainty.ship = certainty.ship & forced;
            certainty.has_a_wounded_ship &= assignment.cells.meets(bits.fresh);
        }
        for class in 0..bits.classes.len() {
            let cover = posterior.cover(bits, class, |_, _| 1.0);
            let counted = bits.fresh.ones().filter(|&bit| cover[bit] > 0.0);
            certainty.possible =
                counted.fold(certainty.possible, |cells, bit| cells | B::ONE << bit);
        }
        certainty.possible = certainty.possible & bits.fresh;
        certainty
    }

    fn without_all_assignments(
        bits: &BitGrid<B>,
        view: &PlayerView,
        assignments: &Assignments<B>,
    ) -> Self {
        let through_hits = assignments
            .candidates
            .iter()
            .fold(B::NONE, |cells, ship| cells | ship.cells);
        let anywhere = (0..bits.classes.len()).fold(through_hits, |cells, class| {
            cells | room_for(bits, class, bits.fresh)
        });
        let whole = assignments
            .candidates
            .iter()
            .filter(|ship| !ship.cells.meets(bits.fresh));
        let may_have_sunk = whole.fold(B::NONE, |cells, ship| cells | ship.cells);
        let mut hits = view
            .shots()
            .iter()
            .filter(|shot| shot.outcome == Outcome::Hit);
        Self {
            possible: anywhere & bits.fresh,
            ship: B::NONE,
            has_a_wounded_ship: hits.any(|shot| !may_have_sunk.has(bits.bit(shot.cell))),
        }
    }
}

fn room_for<B: Bits>(bits: &BitGrid<B>, class: usize, open: B) -> B {
    bits.ships(class, open)
        .fold(B::NONE, |cells, (ship, ..)| cells | ship)
}
