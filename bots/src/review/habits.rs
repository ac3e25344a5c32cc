//! What a miss has cost, and which habit it shows. `docs/bots.md` has the method.

use battleship_engine::{Coord, Mark, PlayerView};

use super::chances::Chances;
use crate::guess::DIRECTIONS;

/// In shots. A cheaper miss is no mistake, as good play gives up some chance now for more later.
const LEAST_COST: f32 = 0.3;

/// A kind of poor shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    /// No ship could be there.
    Impossible,
    /// A ship was wounded for certain, and the shot went elsewhere.
    WoundedLeftAlone,
    /// It went after a wounded ship, but the wrong way.
    PoorFollowUp,
    /// It searched where few ships fit.
    WastefulSearch,
}

impl Habit {
    pub(super) const ALL: [Self; 4] = [
        Self::Impossible,
        Self::WoundedLeftAlone,
        Self::PoorFollowUp,
        Self::WastefulSearch,
    ];
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mistake {
    pub habit: Habit,
    /// About how many shots longer it has made the game, up to 1.
    pub cost: f32,
}

/// A miss costs a whole shot, less what it does for the search and for finishing a wounded ship. `cell` is `None` for
/// a shot off the board or at an old cell.
pub(super) fn mistake_in(
    view: &PlayerView,
    chances: &Chances,
    cell: Option<Coord>,
) -> Option<Mistake> {
    let Some(cell) = cell else {
        return Some(Mistake {
            habit: Habit::Impossible,
            cost: 1.0,
        });
    };
    let own = chances.of_cell(cell);
    let of_the_best_follow_up = chances.highest(|cell| cell.of_a_wounded_ship);
    let follow_up_worth =
        own.of_a_wounded_ship / of_the_best_follow_up.max(chances.highest(|cell| cell.of_a_hit));
    let is_search_over = chances.highest(|cell| cell.search_worth) == 0.0;
    let is_beside_a_hit = view
        .rules()
        .grid()
        .neighbours(cell)
        .any(|next| may_be_of_a_wounded_ship(view, chances, next));
    let habit = if own.of_a_hit == 0.0
        && (is_beside_a_hit || !is_search_over || !chances.has_a_wounded_ship)
    {
        Habit::Impossible
    } else if !chances.has_a_wounded_ship {
        Habit::WastefulSearch
    } else if is_beside_a_hit {
        Habit::PoorFollowUp
    } else {
        Habit::WoundedLeftAlone
    };
    let cost = (1.0 - own.search_worth).max(0.0) * (1.0 - follow_up_worth);
    let is_among_the_likeliest = own.of_a_hit >= 0.8 * chances.highest(|cell| cell.of_a_hit);
    (cost >= LEAST_COST && !is_among_the_likeliest).then_some(Mistake { habit, cost })
}

/// Whether an onlooker would take a shot at this `cell` for a blunder.
pub(super) fn passes_over_a_likely_hit(chances: &Chances, cell: Coord) -> bool {
    let best = chances.highest(|cell| cell.of_a_hit);
    best >= 0.5 && chances.at(cell) < best / 2.0
}

/// Whether this is a hit, in a line of hits that a wounded ship may well continue.
fn may_be_of_a_wounded_ship(view: &PlayerView, chances: &Chances, cell: Coord) -> bool {
    let is_a_hit = |cell: Coord| view.mark(cell) == Some(Mark::Hit);
    let goes_on = |(right, down)| {
        let mut line = std::iter::successors(Some(cell), |cell| cell.offset(right, down));
        let end = line
            .find(|&cell| !is_a_hit(cell))
            .filter(|&end| view.is_fresh(end));
        end.is_some_and(|end| chances.of_cell(end).of_a_wounded_ship > 0.05)
    };
    is_a_hit(cell) && DIRECTIONS.into_iter().any(goes_on)
}
