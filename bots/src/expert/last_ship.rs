//! The look-ahead for the last ship. Each promising shot is followed by a whole search, to the last place that
//! the ship could be, and the shot whose search misses least is chosen.

use crate::weighing::{BitGrid, Bits};

/// How many first shots are tried on a board of one `u128`.
const FIRST_SHOTS: usize = 24;
/// What one place counts for when a search compares cells.
const PLACE: u16 = 10;

/// The shots that were tried, each with a score above zero. The ship is unseen, and lies on the `ranked` bits.
pub(super) fn search<B: Bits>(
    grid: &BitGrid<B>,
    class: usize,
    ranked: Vec<usize>,
    favour: &[f32],
) -> Vec<(usize, f64)> {
    let open = ranked
        .iter()
        .fold(B::NONE, |open, &bit| open | B::ONE << bit);
    let mut start = Hunt {
        grid,
        length: grid.classes[class].length,
        origins: grid.origins(class, open),
        places: 0,
        through: vec![0; BitGrid::<B>::BITS],
    };
    for (ship, ..) in grid.ships(class, open) {
        start.places += 1;
        for bit in ship.ones() {
            start.through[bit] += 1;
        }
    }
    // One search only breaks its ties by the lattice. The other would give up a place to keep to it.
    let orders = [0.75, 1.5].map(|places| {
        favour
            .iter()
            .map(|favour| (favour * places * f32::from(PLACE)) as u16)
            .collect::<Vec<_>>()
    });
    let tried = ranked
        .iter()
        .take(FIRST_SHOTS * 2 / B::WORDS)
        .map(|&first| {
            let least = orders
                .iter()
                .map(|order| start.clone().misses(first, order))
                .fold(f64::MAX, f64::min);
            (first, 1.0 / (1.0 + least))
        });
    tried.collect()
}

#[derive(Clone)]
struct Hunt<'a, B> {
    grid: &'a BitGrid<B>,
    length: usize,
    origins: [B; 2],
    /// How many places are left.
    places: usize,
    /// For each bit, how many of them cover it.
    through: Vec<u16>,
}

impl<B: Bits> Hunt<'_, B> {
    /// The misses, summed over all places, of firing at `bit` and then always where the most places cross.
    fn misses(mut self, mut bit: usize, order: &[u16]) -> f64 {
        let mut misses = 0.0;
        while self.places > 0 {
            let found = f64::from(self.through[bit]);
            self.rule_out(bit);
            // After a hit, finding which way the ship lies costs about this many misses more.
            misses += self.places as f64 + found * (found - 1.0) / self.length as f64;
            let key = |(&through, &order): (&u16, &u16)| {
                if through == 0 {
                    0
                } else {
                    through * PLACE + order
                }
            };
            let top = self.through.iter().zip(order).map(key).max();
            bit = self
                .through
                .iter()
                .zip(order)
                .position(|pair| Some(key(pair)) == top)
                .unwrap_or(0);
        }
        misses
    }

    fn rule_out(&mut self, bit: usize) {
        for (origins, step) in self.origins.iter_mut().zip(self.grid.steps()) {
            for origin in (0..self.length).filter_map(|along| bit.checked_sub(along * step)) {
                if origins.has(origin) {
                    *origins = *origins & !(B::ONE << origin);
                    self.places -= 1;
                    for along in 0..self.length {
                        self.through[origin + along * step] -= 1;
                    }
                }
            }
        }
    }
}
