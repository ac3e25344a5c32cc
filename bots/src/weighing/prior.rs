//! How likely each fleet is before the first shot: the product of its ships' weights, and of a factor for each ship that
//! touches an earlier one.

use battleship_engine::{Orientation, Rules, Ship};

use super::bit_grid::{BitGrid, ByWay};
use super::bits::Bits;

/// What a ship's weight is multiplied by if it touches another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Contact {
    pub(crate) factor: f64,
    /// Whether corner to corner counts as touching.
    pub(crate) with_corners: bool,
}

impl Contact {
    pub(crate) const INDIFFERENT: Self = Self {
        factor: 1.0,
        with_corners: false,
    };
}

#[derive(Clone)]
pub(crate) struct Prior {
    /// For each letter from A. Empty if all places are alike.
    kinds: Vec<ByWay<Weights>>,
    pub(crate) contact: Contact,
}

#[derive(Clone, Default)]
struct Weights {
    by_origin: Vec<f32>,
    /// For each group of four bits, the total weight of each of its 16 subsets.
    sums: Vec<[f32; 16]>,
}

/// Some origins, and what the weight of each is multiplied by.
pub(crate) type Group<B> = (ByWay<B>, f64);

impl Prior {
    /// Every legal fleet is equally likely.
    pub(crate) const FLAT: Self = Self {
        kinds: Vec::new(),
        contact: Contact::INDIFFERENT,
    };

    /// `weights` must be above zero, and cover every position of every kind.
    pub(crate) fn new(rules: &Rules, weights: impl Iterator<Item = (Ship, f32)>) -> Self {
        let stride = usize::from(rules.grid().columns()) + 1;
        let bits = (stride * usize::from(rules.grid().rows())).next_multiple_of(64);
        let mut kinds = vec![ByWay::<Weights>::default(); 26];
        for (ship, weight) in weights {
            let (way, origin) = way_and_origin(ship, stride);
            let by_origin = &mut kinds[letter_index(ship.letter())][way].by_origin;
            by_origin.resize(bits, 0.0);
            by_origin[origin] = weight;
        }
        for Weights { by_origin, sums } in kinds.iter_mut().flatten() {
            let subsets = |four: &[f32; 4]| {
                std::array::from_fn(|set| {
                    (0..4)
                        .filter(|bit| set >> bit & 1 == 1)
                        .map(|bit| four[bit])
                        .sum()
                })
            };
            *sums = by_origin.as_chunks().0.iter().map(subsets).collect();
        }
        Self {
            kinds,
            contact: Contact::INDIFFERENT,
        }
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.is_even() && self.contact == Contact::INDIFFERENT
    }

    /// Whether all the places of one ship weigh the same.
    pub(crate) fn is_even(&self) -> bool {
        self.kinds.is_empty()
    }

    pub(super) fn weight<B>(
        &self,
        grid: &BitGrid<B>,
        class: usize,
        way: usize,
        origin: usize,
    ) -> f64 {
        self.weights(grid, class)
            .map_or(1.0, |weights| weights[way].by_origin[origin].into())
    }

    /// The cells on which a later ship would touch this one, if that matters.
    pub(super) fn near<B: Bits>(&self, grid: &BitGrid<B>, ship: B) -> B {
        if self.contact == Contact::INDIFFERENT {
            B::NONE
        } else {
            grid.surroundings(ship, self.contact.with_corners)
        }
    }

    pub(super) fn contact_factor<B: Bits>(&self, ship: B, near: B) -> f64 {
        if ship.meets(near) {
            self.contact.factor
        } else {
            1.0
        }
    }

    /// Where a ship can lie on `open`: first apart from the cells `near` other ships, and then touching.
    pub(super) fn groups<B: Bits>(
        &self,
        grid: &BitGrid<B>,
        class: usize,
        open: B,
        near: B,
    ) -> [Group<B>; 2] {
        let all = grid.origins(class, open);
        let apart = if near == B::NONE {
            all
        } else {
            grid.origins(class, open & !near)
        };
        [
            (apart, 1.0),
            (
                [all[0] & !apart[0], all[1] & !apart[1]],
                self.contact.factor,
            ),
        ]
    }

    pub(super) fn total<B: Bits>(
        &self,
        grid: &BitGrid<B>,
        class: usize,
        groups: [Group<B>; 2],
    ) -> f64 {
        let weights = self.weights(grid, class);
        let of_way = |way: usize, origins: B| match weights {
            _ if origins == B::NONE => 0.0,
            None => origins.count() as f64,
            Some(weights) => weights[way].sums_of(origins).sum::<f32>().into(),
        };
        groups
            .iter()
            .map(|&([across, down], factor)| factor * (of_way(0, across) + of_way(1, down)))
            .sum()
    }

    /// The way and origin at `pick / 2^32` of the way through the `total` weight, which must be above zero.
    pub(super) fn pick<B: Bits>(
        &self,
        grid: &BitGrid<B>,
        class: usize,
        groups: [Group<B>; 2],
        total: f64,
        pick: u32,
    ) -> (usize, usize) {
        let mut rest = total * f64::from(pick) / (1_u64 << 32) as f64;
        let mut last = (0, 0);
        for (origins, factor) in groups {
            for (way, origins) in origins
                .into_iter()
                .enumerate()
                .filter(|&(_, origins)| origins != B::NONE)
            {
                let Some(weights) = self.weights(grid, class) else {
                    let count = origins.count();
                    last = (way, origins.nth(((rest / factor) as usize).min(count - 1)));
                    rest -= factor * count as f64;
                    if rest < 0.0 {
                        return last;
                    }
                    continue;
                };
                for origin in origins.ones() {
                    last = (way, origin);
                    rest -= factor * f64::from(weights[way].by_origin[origin]);
                    if rest < 0.0 {
                        return last;
                    }
                }
            }
        }
        // Rounding has left a little over.
        last
    }

    fn weights<B>(&self, grid: &BitGrid<B>, class: usize) -> Option<&ByWay<Weights>> {
        self.kinds.get(letter_index(grid.classes[class].letter))
    }
}

impl Weights {
    fn sums_of<B: Bits>(&self, origins: B) -> impl Iterator<Item = f32> {
        self.sums
            .as_chunks::<16>()
            .0
            .iter()
            .enumerate()
            .map(move |(index, sums)| {
                let word = origins.word(index);
                sums.iter()
                    .enumerate()
                    .map(|(four, sums)| sums[(word >> (4 * four) & 15) as usize])
                    .sum()
            })
    }
}

/// A ship of one cell always counts as lying across.
pub(super) fn way_and_origin(ship: Ship, stride: usize) -> (usize, usize) {
    let is_down = ship.length() > 1 && ship.orientation() == Orientation::Vertical;
    (
        is_down.into(),
        usize::from(ship.origin().row()) * stride + usize::from(ship.origin().column()),
    )
}

fn letter_index(letter: char) -> usize {
    letter as usize - 'A' as usize
}
