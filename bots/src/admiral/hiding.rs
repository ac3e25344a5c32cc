//! Placing a fleet where this opponent's search will come last.
//!
//! Some opponents search in the same order for ever, some drift, and some look where our ships have been. So several
//! guesses are kept, and a regression finds the mix of them that has foretold its searches best.

use std::collections::HashMap;
use std::sync::Arc;

use battleship_engine::{Dice, Fleet, Outcome, Rules, Ship, ShipKind, Shot};

use super::linear_algebra::{LeastSquares, dot};
use super::shelter::Shelter;
use super::tallies::{FadingMeans, found_at, kinds, lateness, standardise};
use crate::PastGame;
use crate::expert::{self, Taste};
use crate::hit_counts::HitCounts;

const GUESSES: usize = 8;
/// So many of the last guesses are that the opponent looks where our ships have been.
const GUESSES_OF_PURSUIT: usize = 3;
/// Before any game, the opponent is taken to look first where the most ships could lie. That is the first guess.
const FIRST_MIX: [f32; GUESSES] = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
/// What is left of a game's weight in the regression after each later one.
const RETENTION: f32 = 0.98;
/// The first mix counts for this share of a game.
const RIDGE_PER_PLACE: f32 = 0.3;
/// An opponent that follows our ships shows it late. So what is seen of that is multiplied, and a little is added.
const WARINESS: (f32, f32) = (1.2, 0.005);
const MOST_FLEETS_TRIED: usize = 6;
/// A server waits while a fleet is placed. So the cells of the board, times the ships that are tried, stay within this.
const EFFORT: usize = 6000;

#[derive(Clone)]
pub(super) struct Hiding {
    rules: Rules,
    places: Arc<[Ship]>,
    /// For each cell, how late a usual hunter comes there.
    usual_lateness: Vec<f32>,
    /// For each cell, how late this opponent has searched it.
    lateness: FadingMeans,
    /// For each place, how late it would have found a ship there: in the long run, lately, and just now.
    found_at: [FadingMeans; 3],
    /// For each cell, how often our own ships have been there: in the long run, and lately.
    own_ships: [FadingMeans; 2],
    /// All that the opponent has seen of our ships.
    incoming: HitCounts,
    /// Fits the guesses to what has happened.
    fit: LeastSquares<GUESSES>,
    shelter: Shelter,
    games: usize,
    /// Up to 1. It falls while our hiding places are found sooner than random ones would be.
    boldness: f64,
}

impl Hiding {
    pub(super) fn new(rules: &Rules, places: Arc<[Ship]>) -> Self {
        let usual_lateness: Vec<f32> = expert::heat(rules)
            .iter()
            .map(|&heat| 0.8 - 0.5 * heat as f32)
            .collect();
        let usual = found_at(rules.grid(), &places, &usual_lateness);
        Self {
            lateness: FadingMeans::new(usual_lateness.clone(), 2.0, 0.93),
            found_at: [0.99, 0.9, 0.5]
                .map(|retention| FadingMeans::new(usual.clone(), 1.0, retention)),
            own_ships: [0.99, 0.85]
                .map(|retention| FadingMeans::new(vec![0.0; usual_lateness.len()], 0.0, retention)),
            incoming: HitCounts::new(rules.grid(), 0.995),
            fit: LeastSquares::default(),
            shelter: Shelter::default(),
            games: 0,
            boldness: 1.0,
            rules: rules.clone(),
            places,
            usual_lateness,
        }
    }

    /// The safest of a few fleets. One ship at a time cannot see what shelter it leaves to the next.
    pub(super) fn place(&self, dice: &mut Dice) -> Fleet {
        let mut mix = self.mix();
        // Where our ships have been, its search is hard to see. That must never pass for a reason to go there again.
        for weight in &mut mix[GUESSES - GUESSES_OF_PURSUIT..] {
            *weight = weight.min(0.0) * WARINESS.0 - WARINESS.1;
        }
        let safety = self
            .guesses()
            .into_iter()
            .map(|guesses| dot(&mix, &guesses));
        let alone: HashMap<Ship, f32> = self.places.iter().copied().zip(safety).collect();
        let draw = |_| {
            let weigh = |fleet: &Fleet, kind: &ShipKind| self.weigh(fleet, kind, &alone);
            let fleet = expert::place_by(&self.rules, weigh, dice);
            (self.safety_of(&fleet, &alone), fleet)
        };
        let work = self.rules.grid().area() * Fleet::empty(&self.rules).missing().count();
        let tries = (EFFORT / work).min(self.games).clamp(1, MOST_FLEETS_TRIED);
        let safest = (0..tries).map(draw).max_by(|a, b| a.0.total_cmp(&b.0));
        safest.expect("one fleet at least is tried").1
    }

    /// The places that `fleet` leaves to a ship of this kind, each with its weight.
    fn weigh(
        &self,
        fleet: &Fleet,
        kind: &ShipKind,
        alone: &HashMap<Ship, f32>,
    ) -> Vec<(Ship, f64)> {
        let sheltered = self.shelter.beside(fleet, kind.length);
        let (places, mut safety): (Vec<Ship>, Vec<f32>) = self
            .rules
            .positions(kind)
            .filter_map(|place| Some((place, sheltered(place, alone[&place])?)))
            .unzip();
        standardise(&mut safety);
        let Taste { shyness, company } = expert::taste(fleet, kind);
        let sharpness = self.boldness * sharpness(shyness);
        let beside_a_ship = expert::cells_beside(fleet);
        let weigh = |(place, safety): (Ship, f32)| {
            let touches = place
                .cells()
                .any(|cell| beside_a_ship[self.rules.grid().index(cell)]);
            // The shelter learns when to keep apart. It cannot see that a huddle of ships confuses.
            let company = if touches { company.max(1.0) } else { 1.0 };
            (place, company * (sharpness * f64::from(safety)).exp())
        };
        places.into_iter().zip(safety).map(weigh).collect()
    }

    /// Short ships count most, as they are found last.
    fn safety_of(&self, fleet: &Fleet, alone: &HashMap<Ship, f32>) -> f32 {
        let mut earlier = Fleet::empty(&self.rules);
        let mut ships = fleet.ships().to_vec();
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.length()));
        let safety = |ship: Ship| {
            let safety = self.shelter.beside(&earlier, ship.length())(ship, alone[&ship])?;
            earlier.place(ship.into()).ok()?;
            Some(safety / f32::from(ship.length()).powi(2))
        };
        ships.into_iter().filter_map(safety).sum()
    }

    /// The weight of each guess.
    fn mix(&self) -> [f32; GUESSES] {
        let ridge = RIDGE_PER_PLACE * self.places.len() as f32;
        self.fit.weights(&FIRST_MIX, ridge)
    }

    pub(super) fn remember(&mut self, game: &PastGame) {
        let grid = self.rules.grid();
        let fleet = game.view.fleet();
        let (searching, following) = split_shots(game);
        if searching.is_empty() {
            return;
        }
        let mut late = lateness(grid, &searching);
        // These say where our ships were, and nothing of when the search would have come there.
        for index in following.iter().map(|shot| grid.index(shot.cell)) {
            late[index] = self.lateness.means[index];
        }
        let found = found_at(grid, &self.places, &late);
        let guesses = self.guesses();
        self.games += 1;
        self.judge_shelter(&guesses, game);
        self.judge_guesses(&guesses, &self.standardised(found.clone()), fleet);
        for means in &mut self.found_at {
            means.add(found.iter().copied());
        }
        for means in &mut self.own_ships {
            means.add(
                grid.cells()
                    .map(|cell| f32::from(fleet.ship_at(cell).is_some())),
            );
        }
        self.incoming.add(&game.incoming);
        self.lateness.add(late);
    }

    /// Every shot counts here: one that follows a hit may find the ship next to it.
    fn judge_shelter(&mut self, guesses: &[[f32; GUESSES]], game: &PastGame) {
        let grid = self.rules.grid();
        let mix = self.mix();
        let found = found_at(grid, &self.places, &lateness(grid, &game.incoming));
        let places = self
            .places
            .iter()
            .zip(guesses)
            .zip(self.standardised(found));
        self.shelter.remember(
            game.view.fleet(),
            places.map(|((&place, guesses), shown)| (place, dot(&mix, guesses), shown)),
        );
    }

    /// `safety` says for each place how late a ship there would have been found in the last game.
    fn judge_guesses(&mut self, guesses: &[[f32; GUESSES]], safety: &[f32], fleet: &Fleet) {
        self.fit.fade(RETENTION);
        for (guesses, &safety) in guesses.iter().zip(safety) {
            self.fit.add(guesses, safety);
        }
        let ours = self
            .places
            .iter()
            .zip(safety)
            .filter(|(place, _)| fleet.ships().contains(place));
        let advantage: f32 = ours.map(|(_, safety)| safety).sum();
        self.boldness = (self.boldness * (0.03 * f64::from(advantage)).exp()).clamp(0.1, 1.0);
    }

    /// What each guess says of each place.
    fn guesses(&self) -> Vec<[f32; GUESSES]> {
        let grid = self.rules.grid();
        let sums = |of_cells: &[f32]| {
            self.places
                .iter()
                .map(|ship| ship.cells().map(|cell| of_cells[grid.index(cell)]).sum())
                .collect()
        };
        let [long_run, lately, just_now] = self
            .found_at
            .each_ref()
            .map(|found_at| found_at.means.clone());
        let [own_long_run, own_lately] = self.own_ships.each_ref().map(|own| sums(&own.means));
        // Each cell begins with half a hit in three shots, so that no rate is zero.
        let log_hit_rates: Vec<f32> = self
            .incoming
            .cells
            .iter()
            .map(|cell| ((cell.hits + 0.5) / (cell.shots + 3.0)).ln())
            .collect();
        let columns = [
            sums(&self.usual_lateness),
            sums(&self.lateness.means),
            long_run,
            lately,
            just_now,
            own_long_run,
            own_lately,
            sums(&log_hit_rates),
        ];
        let columns = columns.map(|column| self.standardised(column));
        (0..self.places.len())
            .map(|place| columns.each_ref().map(|column| column[place]))
            .collect()
    }

    fn standardised(&self, mut of_places: Vec<f32>) -> Vec<f32> {
        for kind in kinds(&self.places) {
            standardise(&mut of_places[kind]);
        }
        of_places
    }
}

/// A place that is one deviation safer is e to this power likelier. The ships that `expert` hides best come first here
/// too, and those that it packs together hardly care.
fn sharpness(shyness: f64) -> f64 {
    match shyness {
        10.0.. => 9.0,
        1.0.. => 5.0,
        _ => 0.5,
    }
}

/// The opponent's shots: those that searched, and those beside a ship that it had just wounded.
fn split_shots(game: &PastGame) -> (Vec<Shot>, Vec<Shot>) {
    let fleet = game.view.fleet();
    let mut wounds = Vec::<Shot>::new();
    let on_board = game
        .incoming
        .iter()
        .filter(|shot| fleet.rules().grid().contains(shot.cell));
    on_board.partition(|shot| {
        let is_next_to = |wound: &Shot| {
            wound.cell.row().abs_diff(shot.cell.row())
                + wound.cell.column().abs_diff(shot.cell.column())
                == 1
        };
        let is_search = !wounds.iter().any(is_next_to);
        match shot.outcome {
            Outcome::Miss => {}
            Outcome::Hit => wounds.push(**shot),
            Outcome::Sunk(_) => {
                wounds.retain(|wound| fleet.ship_at(wound.cell) != fleet.ship_at(shot.cell))
            }
        }
        is_search
    })
}
