//! Recognising a fleet that comes again.

use battleship_engine::{Coord, Dice, PlayerView, Shot};

use crate::best::best;

const MAX_FLEETS: usize = 64;
/// How much likelier a fleet becomes with each hit, and each miss, that it has foretold.
const ODDS_PER_HIT: f64 = 2.5;
const ODDS_PER_MISS: f64 = 1.2;
/// A fleet is this much likelier if it has followed the last one before, as in a rotation.
const ODDS_FOR_SUCCESSOR: f64 = 10.0;
/// A search seldom has a better chance of a hit than this.
const WORTH_A_SHOT: f64 = 0.3;
/// What is left of a game's weight after each later one.
const RETENTION: f64 = 0.95;

#[derive(Clone, Default)]
pub(super) struct KnownFleets {
    /// The one that was seen last is the last.
    fleets: Vec<KnownFleet>,
    games: u64,
    /// Of the recent games, and of those among them whose fleet had been seen before.
    recent_games: f64,
    recent_repeats: f64,
}

/// It is kept as cells, since a sinking may not tell ships apart.
#[derive(Clone)]
struct KnownFleet {
    /// The game in which it was first seen.
    id: u64,
    /// For each cell, whether it holds a ship, if that is known.
    cells: Vec<Option<bool>>,
    /// How often it has come, with older games counting for less.
    sightings: f64,
    /// The fleet that came after it last time.
    successor: Option<u64>,
}

impl KnownFleet {
    /// How many hits and how many misses it has foretold. `None` if a shot contradicts it.
    fn agreement(&self, view: &PlayerView) -> Option<(i32, i32)> {
        view.shots()
            .iter()
            .try_fold((0, 0), |(hits, misses), Shot { cell, outcome }| {
                match (
                    self.cells[view.rules().grid().index(*cell)],
                    outcome.is_hit(),
                ) {
                    (None, _) => Some((hits, misses)),
                    (Some(true), true) => Some((hits + 1, misses)),
                    (Some(false), false) => Some((hits, misses + 1)),
                    _ => None,
                }
            })
    }
}

impl KnownFleets {
    /// A cell that the fleets which still fit make likely enough, if there is one.
    pub(super) fn likely_hit(&self, view: &PlayerView, dice: &mut Dice) -> Option<Coord> {
        let successor = self.fleets.last()?.successor;
        let share = |fleet: &KnownFleet| {
            fleet.sightings
                * if Some(fleet.id) == successor {
                    ODDS_FOR_SUCCESSOR
                } else {
                    1.0
                }
        };
        let repeat_odds =
            (self.recent_repeats + 0.02) / (self.recent_games - self.recent_repeats + 0.5);
        let scale = repeat_odds / self.fleets.iter().map(share).sum::<f64>();
        let odds = |fleet: &KnownFleet| {
            let (hits, misses) = fleet.agreement(view)?;
            Some(scale * share(fleet) * ODDS_PER_HIT.powi(hits) * ODDS_PER_MISS.powi(misses))
        };
        let fitting: Vec<(&KnownFleet, f64)> = self
            .fleets
            .iter()
            .filter_map(|fleet| Some((fleet, odds(fleet)?)))
            .collect();
        let all_odds = 1.0 + fitting.iter().map(|(_, odds)| odds).sum::<f64>();
        let chance = |cell: Coord| {
            let with_a_ship = fitting
                .iter()
                .filter(|(fleet, _)| fleet.cells[view.rules().grid().index(cell)] == Some(true));
            (
                cell,
                with_a_ship.map(|(_, odds)| odds).sum::<f64>() / all_odds,
            )
        };
        best(
            view.fresh_cells()
                .into_iter()
                .map(chance)
                .filter(|&(_, chance)| chance > WORTH_A_SHOT),
            dice,
        )
    }

    pub(super) fn remember(&mut self, view: &PlayerView) {
        let grid = view.rules().grid();
        let ship_cells: i32 = view
            .enemy_ships()
            .iter()
            .map(|kind| i32::from(kind.length) * i32::from(kind.count))
            .sum();
        let is_the_same = |fleet: &KnownFleet| {
            fleet
                .agreement(view)
                .is_some_and(|(hits, _)| 2 * hits > ship_cells)
        };
        let repeated = self.fleets.iter().rposition(is_the_same);

        self.games += 1;
        self.recent_games = self.recent_games * RETENTION + 1.0;
        self.recent_repeats =
            self.recent_repeats * RETENTION + f64::from(u8::from(repeated.is_some()));
        let id = repeated.map_or(self.games, |index| self.fleets[index].id);
        if let Some(last) = self.fleets.last_mut() {
            last.successor = Some(id);
        }
        for fleet in &mut self.fleets {
            fleet.sightings *= RETENTION;
        }
        let fresh = || KnownFleet {
            id,
            cells: vec![None; grid.area()],
            sightings: 0.0,
            successor: None,
        };
        let mut fleet = repeated.map_or_else(fresh, |index| self.fleets.remove(index));
        fleet.sightings += 1.0;
        for shot in view.shots() {
            fleet.cells[grid.index(shot.cell)] = Some(shot.outcome.is_hit());
        }
        self.fleets.push(fleet);
        if self.fleets.len() > MAX_FLEETS {
            self.fleets.remove(0);
        }
    }
}
