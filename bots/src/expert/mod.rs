//! The strongest bot. `docs/bots.md` explains it.

mod appeal;
mod bits;
mod last_ship;
mod lattice;
mod placement;
mod posterior;
mod sea;
mod stories;
#[cfg(test)]
mod tests;

use battleship_engine::{Coord, Dice, PlayerView};

use self::appeal::Appeal;
use self::bits::{Bits, Wide};
pub(crate) use self::placement::place;
use self::posterior::Posterior;
use self::sea::Sea;
use crate::best::best;

/// How many ships it places in sampled fleets for each shot. Work, not time, so that a seed repeats.
const EFFORT: usize = 3000;

/// `None` if no fleet was found that fits the replies.
pub(crate) fn fire(view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    match Sea::<u128>::of(view) {
        Some(sea) => aim(&sea, view, dice),
        None => aim(&Sea::<Wide>::of(view)?, view, dice),
    }
}

fn aim<B: Bits>(sea: &Sea<B>, view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
    let stories = stories::stories(sea, view, dice);
    let appeal = Appeal::of(sea, &Posterior::of(sea, &stories, EFFORT, dice)?);
    let scores = match appeal.last_ship {
        Some((class, ref favour)) => last_ship::search(sea, class, appeal.ranked(), favour),
        None => appeal.scores,
    };
    sea.cell(best(scores.into_iter(), dice)?)
}
