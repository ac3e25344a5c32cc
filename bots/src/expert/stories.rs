//! Every way to account for the hits so far. Where a sinking does not say which cells sank, all readings are kept.

use battleship_engine::{Dice, Outcome, PlayerView, Revealed};

use super::bits::Bits;
use super::sea::Sea;

/// Beyond this many, divided by the words in a board, a random share of the stories stands for the rest.
const MAX_STORY_WORDS: usize = 2048;

/// One assignment of ships to all the hits. The other ships are unseen, somewhere on fresh cells.
#[derive(Clone)]
pub(super) struct Story<B> {
    /// The cells of the ships that were hit, fired at or not.
    pub(super) cells: B,
    /// Where no unseen ship can lie.
    pub(super) shadow: B,
    /// How many of each class are unseen.
    pub(super) unseen: [u8; 26],
}

/// None if the replies contradict each other.
pub(super) fn stories<B: Bits>(sea: &Sea<B>, view: &PlayerView, dice: &mut Dice) -> Vec<Story<B>> {
    let candidates = candidates(sea, view);
    let unseen = std::array::from_fn(|class| sea.classes.get(class).map_or(0, |class| class.count));
    let (mut stories, mut longer) = (vec![Story { cells: B::NONE, shadow: B::NONE, unseen }], Vec::new());
    // In the order of firing, a doubt is mostly settled by the next few hits, before it can multiply.
    for hit in view.shots().iter().filter(|shot| shot.outcome.is_hit()).map(|shot| sea.bit(shot.cell)) {
        let through_hit: Vec<_> = candidates.iter().filter(|(_, ship)| ship.has(hit)).collect();
        for story in stories.drain(..) {
            if story.cells.has(hit) {
                longer.push(story);
                continue;
            }
            for &&(class, ship) in through_hit
                .iter()
                .filter(|(class, ship)| story.unseen[*class] > 0 && !ship.meets(story.shadow))
            {
                let mut unseen = story.unseen;
                unseen[class] -= 1;
                longer.push(Story {
                    cells: story.cells | ship,
                    shadow: story.shadow | sea.shadow(ship),
                    unseen,
                });
            }
        }
        while longer.len() > MAX_STORY_WORDS / B::WORDS {
            longer.swap_remove(dice.below(longer.len()));
        }
        std::mem::swap(&mut stories, &mut longer);
    }
    stories
}

/// Each ship, with its class, that covers a hit and would have given the replies that were heard.
fn candidates<B: Bits>(sea: &Sea<B>, view: &PlayerView) -> Vec<(usize, B)> {
    let mut found = Vec::new();
    let (mut damaged, mut hits) = (B::NONE, B::NONE);
    let mut add = |class: usize, open: B, through: B, fits: &dyn Fn(B) -> bool| {
        let near = sea.steps().iter().fold(B::NONE, |near, &step| {
            near | (1..sea.classes[class].length).fold(through, |line, _| line | line << step | line >> step)
        });
        let ships = sea.ships(class, open & near).map(|(ship, ..)| ship);
        found.extend(ships.filter(|&ship| ship.meets(through) && fits(ship)).map(|ship| (class, ship)));
    };
    for shot in view.shots().iter().filter(|shot| shot.outcome.is_hit()) {
        let cell = B::ONE << sea.bit(shot.cell);
        hits = hits | cell;
        // A ship sinks at its last cell, so all its others were only damaged, and earlier.
        match shot.outcome {
            Outcome::Sunk(revealed) => {
                let open = match revealed {
                    Revealed::Ship(ship) => {
                        sea.set_of(ship.cells().filter(|&cell| view.rules().grid().contains(cell)))
                    }
                    _ => damaged,
                };
                let is_named = |class: &usize| {
                    revealed.letter().is_none_or(|letter| letter == sea.classes[*class].letter)
                };
                (0..sea.classes.len())
                    .filter(is_named)
                    .for_each(|class| add(class, open | cell, cell, &|_| true));
            }
            _ => damaged = damaged | cell,
        }
    }
    (0..sea.classes.len())
        .for_each(|class| add(class, damaged | sea.fresh, damaged, &|ship| ship.meets(sea.fresh)));
    found.retain(|&(_, ship)| !sea.shadow(ship).meets(hits & !ship));
    found
}
