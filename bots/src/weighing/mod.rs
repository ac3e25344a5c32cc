//! Weighing whole fleets: where the ships are, given the replies so far and a prior. `expert`, `admiral` and the review
//! of a game all build on this.

mod assignment;
mod bit_grid;
mod bits;
mod evidence;
mod hit_assignments;
mod posterior;
mod prior;
#[cfg(test)]
mod tests;
mod thinning;

pub(crate) use self::bit_grid::BitGrid;
pub(crate) use self::bits::{Bits, Wide};
pub(crate) use self::evidence::{Weighing, weigh};
pub(crate) use self::hit_assignments::Assignments;
pub(crate) use self::posterior::Posterior;
pub(crate) use self::prior::{Contact, Prior};
