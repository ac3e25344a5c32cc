//! What an opponent might go by when it chooses a place for a ship.

use std::sync::Arc;

use battleship_engine::{Coord, Orientation, PlayerView, Rules, Ship};

use super::tallies::{FadingMeans, found_at, kinds, lateness, standardise};
use crate::expert;

const PLAIN: usize = 12;
/// Each feature comes twice: for every ship, and again for the shortest, which many players treat apart.
pub(super) const FEATURES: usize = 2 * PLAIN;

pub(super) type Features = [f32; FEATURES];

/// What both sides have done so far, as far as features are made of it.
#[derive(Clone)]
pub(super) struct History {
    rules: Rules,
    places: Arc<[Ship]>,
    heat: Vec<f64>,
    /// For each cell, how late we have fired at it: in the long run, lately, and in the last game.
    our_lateness: [FadingMeans; 3],
    /// For each cell, how often we have fired at it at all.
    our_shots: FadingMeans,
    /// For each place, how late we would have found a ship there.
    our_finds: FadingMeans,
    /// For each cell, how often a ship of theirs was there: in the long run, and in the last game.
    their_cells: [FadingMeans; 2],
    /// For each place, how often that kind of ship was there, as a multiple of its even share.
    their_places: FadingMeans,
}

impl History {
    pub(super) fn new(rules: &Rules, places: Arc<[Ship]>) -> Self {
        let area = rules.grid().area();
        let per_cell = |retention| FadingMeans::new(vec![0.0; area], 0.0, retention);
        let filled = rules
            .ships()
            .iter()
            .map(|kind| f32::from(kind.length) * f32::from(kind.count))
            .sum::<f32>()
            / area as f32;
        Self {
            heat: expert::heat(rules),
            our_lateness: [1.0, 0.9, 0.0].map(per_cell),
            our_shots: per_cell(1.0),
            our_finds: FadingMeans::new(vec![0.0; places.len()], 0.0, 0.96),
            their_cells: [
                FadingMeans::new(vec![filled; area], 6.0, 0.975),
                per_cell(0.0),
            ],
            their_places: FadingMeans::new(vec![0.0; places.len()], 0.0, 0.985),
            rules: rules.clone(),
            places,
        }
    }

    /// `chances` says for each place how many of their ships were there, as far as the game has shown.
    pub(super) fn add(&mut self, view: &PlayerView, chances: &[f32]) {
        let grid = self.rules.grid();
        let late = lateness(grid, view.shots());
        for means in &mut self.our_lateness {
            means.add(late.iter().copied());
        }
        self.our_shots
            .add(grid.cells().map(|cell| f32::from(!view.is_fresh(cell))));
        self.our_finds.add(found_at(grid, &self.places, &late));
        let mut covered = vec![0.0; grid.area()];
        for (ship, chance) in self.places.iter().zip(chances) {
            for cell in ship.cells() {
                covered[grid.index(cell)] += chance;
            }
        }
        for means in &mut self.their_cells {
            means.add(covered.iter().copied());
        }
        self.their_places
            .add(chances.iter().map(|chance| chance * grid.area() as f32));
    }

    /// After the opponent has changed its habits, its old fleets say little.
    pub(super) fn doubt_their_past(&mut self, share: f32) {
        self.their_cells[0].discount(share);
        self.their_places.discount(share);
    }

    /// For each place. Each feature is standardised over the places of one kind.
    pub(super) fn features(&self) -> Vec<Features> {
        let shortest = self.rules.ships().iter().map(|kind| kind.length).min();
        let mut all = vec![[0.0; FEATURES]; self.places.len()];
        for kind in kinds(&self.places) {
            let is_shortest = Some(self.places[kind.start].length()) == shortest;
            let raw: Vec<[f32; PLAIN]> = kind
                .clone()
                .map(|place| self.plain_features(place))
                .collect();
            for feature in 0..PLAIN {
                let mut column: Vec<f32> = raw.iter().map(|plain| plain[feature]).collect();
                standardise(&mut column);
                for (features, value) in all[kind.clone()].iter_mut().zip(column) {
                    features[feature] = value;
                    features[PLAIN + feature] = if is_shortest { value } else { 0.0 };
                }
            }
        }
        all
    }

    fn plain_features(&self, place: usize) -> [f32; PLAIN] {
        let ship = self.places[place];
        let grid = self.rules.grid();
        let sum = |of_cell: &dyn Fn(Coord) -> f32| ship.cells().map(of_cell).sum::<f32>();
        let sum_of = |means: &FadingMeans| sum(&|cell| means.means[grid.index(cell)]);
        let cells_on_the_edge = sum(&|cell| f32::from(grid.neighbours(cell).count() < 4));
        [
            sum(&|cell| self.heat[grid.index(cell)] as f32),
            cells_on_the_edge.min(1.0),
            cells_on_the_edge,
            f32::from(ship.orientation() == Orientation::Vertical),
            sum_of(&self.our_lateness[0]),
            sum_of(&self.our_lateness[1]),
            sum_of(&self.our_lateness[2]),
            sum_of(&self.our_shots),
            self.our_finds.means[place],
            sum(&|cell| (self.their_cells[0].means[grid.index(cell)] + 0.01).ln()),
            sum_of(&self.their_cells[1]),
            self.their_places.means[place].ln_1p(),
        ]
    }
}
