//! Plain rivals of two kinds that are often written. Both need rules under which a sinking shows its cells.

use battleship_bots::{Bot, PastGame};
use battleship_engine::{Coord, Dice, Fleet, Mark, Outcome, PlayerView, Rules, Ship};

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// How many cells that `count` follow `from` in each direction.
fn runs(from: Coord, counts: impl Fn(Coord) -> bool) -> [usize; 4] {
    DIRECTIONS.map(|(right, down)| {
        std::iter::successors(from.offset(right, down), |cell| cell.offset(right, down))
            .take_while(|&cell| counts(cell))
            .count()
    })
}

/// Along a line of hits, or beside a lone one. Without any, where `appeal` is highest. Ties fall at random.
fn finish_or_search(view: &PlayerView, appeal: impl Fn(Coord) -> f64, dice: &mut Dice) -> Coord {
    let worth = |cell: Coord| {
        let hits = runs(cell, |cell| view.mark(cell) == Some(Mark::Hit));
        match hits.into_iter().max().unwrap().min(2) {
            0 => (0, appeal(cell)),
            in_line => (in_line, 0.0),
        }
    };
    let mut cells = view.fresh_cells();
    dice.shuffle(&mut cells);
    let scored = cells.into_iter().map(|cell| (worth(cell), cell));
    scored
        .max_by(|a, b| a.0.partial_cmp(&b.0).unwrap())
        .unwrap()
        .1
}

/// Learns nothing. It places at random, and searches where there is most open water.
pub(crate) struct OpenWater;

impl Bot for OpenWater {
    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let water = |cell| runs(cell, |cell| view.is_fresh(cell)).iter().sum::<usize>() as f64;
        finish_or_search(view, water, dice)
    }
}

/// Counts where ships fit, looks where it has hit before, and expects ships not to touch. It hides from early shots.
pub(crate) struct Pursuer {
    /// For each cell: its hits there, and its shots.
    own_shots: Vec<(f64, f64)>,
    /// For each cell, how early and how often it was fired at.
    danger: Vec<f64>,
}

impl Pursuer {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            own_shots: vec![(3.0, 18.0); rules.grid().area()],
            danger: vec![0.0; rules.grid().area()],
        }
    }
}

impl Bot for Pursuer {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        let danger = |fleet: &Fleet| -> f64 {
            let cells = fleet.ships().iter().copied().flat_map(Ship::cells);
            cells
                .map(|cell| self.danger[rules.grid().index(cell)])
                .sum()
        };
        let fleets = (0..60).map(|_| Fleet::random(rules, dice));
        fleets
            .min_by(|a, b| danger(a).total_cmp(&danger(b)))
            .unwrap()
    }

    fn fire(&mut self, view: &PlayerView, dice: &mut Dice) -> Coord {
        let grid = view.rules().grid();
        let is_by_a_wreck = Vec::from_iter(grid.cells().map(|cell| {
            grid.neighbours(cell)
                .any(|next| view.mark(next) == Some(Mark::Sunk))
        }));
        let mut places = vec![0.0; grid.area()];
        for kind in view.enemy_ships() {
            let sinkings = view.shots().iter().filter(|shot| {
                matches!(shot.outcome, Outcome::Sunk(ship) if ship.letter() == Some(kind.letter))
            });
            if sinkings.count() == kind.count.into() {
                continue;
            }
            for ship in view
                .rules()
                .positions(kind)
                .filter(|ship| ship.cells().all(|cell| view.is_fresh(cell)))
            {
                let touches = ship.cells().any(|cell| is_by_a_wreck[grid.index(cell)]);
                for cell in ship.cells() {
                    places[grid.index(cell)] +=
                        if touches { 0.25 } else { 1.0 } / f64::from(kind.length);
                }
            }
        }
        let appeal = |cell| {
            let (hits, shots) = self.own_shots[grid.index(cell)];
            places[grid.index(cell)] * hits / shots
        };
        finish_or_search(view, appeal, dice)
    }

    fn remember(&mut self, game: &PastGame) {
        let grid = game.view.rules().grid();
        for shot in game.view.shots() {
            let (hits, shots) = &mut self.own_shots[grid.index(shot.cell)];
            *hits += f64::from(shot.outcome.is_hit());
            *shots += 1.0;
        }
        for (earlier, shot) in game.incoming.iter().enumerate() {
            self.danger[grid.index(shot.cell)] += 1.0 - earlier as f64 / grid.area() as f64;
        }
    }
}
