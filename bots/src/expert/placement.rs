//! Hiding a fleet. A good hunter looks first where most ships could lie, so this favours the other places.

use battleship_engine::{Coord, Dice, Fleet, Grid, Reveal, Rules, Ship, ShipKind};

/// Where a ship likes to lie.
pub(crate) struct Taste {
    /// How strongly it avoids heat.
    pub(crate) shyness: f64,
    /// The weight of a place beside another ship, against 1.
    pub(crate) company: f64,
}

/// Only the ship that is found last decides a game, so the shortest hide, and the others stay varied.
pub(crate) fn taste(fleet: &Fleet, next: &ShipKind) -> Taste {
    let rules = fleet.rules();
    // Where a sinking tells nothing, ships side by side leave a hunter looking for the wrong ones.
    let can_confuse = rules.ships_may_touch() && rules.reveal() == Reveal::Nothing;
    match (next.length, fleet.missing().count()) {
        (1, ..=2) => Taste {
            shyness: 30.0,
            company: 0.05,
        },
        (_, 1) => Taste {
            shyness: 13.0,
            company: 0.05,
        },
        _ if can_confuse => Taste {
            shyness: 0.0,
            company: 200.0,
        },
        _ => Taste {
            shyness: 4.0,
            company: 0.05,
        },
    }
}

/// Any fleet can come of this, so there is no layout to learn, only a leaning.
pub(crate) fn place(rules: &Rules, dice: &mut Dice) -> Fleet {
    let grid = rules.grid();
    let heat = heat(rules);
    let mean_heat = |ship: Ship| {
        ship.cells().map(|cell| heat[grid.index(cell)]).sum::<f64>() / f64::from(ship.length())
    };
    let weigh = |fleet: &Fleet, kind: &ShipKind| {
        let Taste { shyness, company } = taste(fleet, kind);
        let (taken, beside_a_ship) = (cells_of(fleet), cells_beside(fleet));
        let weight = |ship: Ship| {
            let touches = ship.cells().any(|cell| beside_a_ship[grid.index(cell)]);
            (-shyness * mean_heat(ship)).exp() * if touches { company } else { 1.0 }
        };
        let free = rules
            .positions(kind)
            .filter(|ship| ship.cells().all(|cell| !taken[grid.index(cell)]));
        free.map(|ship| (ship, weight(ship))).collect()
    };
    place_by(rules, weigh, dice)
}

/// For each cell, whether a ship is on it.
fn cells_of(fleet: &Fleet) -> Vec<bool> {
    let cells = fleet.ships().iter().flat_map(|ship| ship.cells());
    marked(fleet.rules().grid(), cells)
}

/// For each cell, whether a ship is next to it.
pub(crate) fn cells_beside(fleet: &Fleet) -> Vec<bool> {
    let grid = fleet.rules().grid();
    let cells = fleet.ships().iter().flat_map(|ship| ship.cells());
    marked(grid, cells.flat_map(|cell| grid.neighbours(cell)))
}

fn marked(grid: Grid, cells: impl Iterator<Item = Coord>) -> Vec<bool> {
    let mut marks = vec![false; grid.area()];
    for cell in cells {
        marks[grid.index(cell)] = true;
    }
    marks
}

/// Places the longest ship first. `weigh` gives the places of the next one, each with its weight.
pub(crate) fn place_by(
    rules: &Rules,
    weigh: impl Fn(&Fleet, &ShipKind) -> Vec<(Ship, f64)>,
    dice: &mut Dice,
) -> Fleet {
    let mut fleet = Fleet::empty(rules);
    let mut kinds: Vec<_> = rules.ships().iter().collect();
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.length));
    for kind in kinds
        .into_iter()
        .flat_map(|kind| std::iter::repeat_n(kind, kind.count.into()))
    {
        let mut places = weigh(&fleet, kind);
        loop {
            let Some(ship) = draw(&mut places, dice) else {
                return Fleet::random(rules, dice);
            };
            if fleet.place(ship.into()).is_ok() {
                break;
            }
        }
    }
    fleet
}

/// Takes one out, each as likely as its weight says.
fn draw(places: &mut Vec<(Ship, f64)>, dice: &mut Dice) -> Option<Ship> {
    let mut rest = dice.fraction() * places.iter().map(|(_, weight)| weight).sum::<f64>();
    let index = places.iter().position(|(_, weight)| {
        rest -= weight;
        rest <= 0.0
    });
    Some(places.swap_remove(index?).0)
}

/// For each cell, how many single ships could cover it, as a share of the most.
pub(crate) fn heat(rules: &Rules) -> Vec<f64> {
    let mut heat = vec![0.0; rules.grid().area()];
    for kind in rules.ships() {
        for cell in rules.positions(kind).flat_map(Ship::cells) {
            heat[rules.grid().index(cell)] += f64::from(kind.count);
        }
    }
    let most = heat.iter().copied().fold(1.0, f64::max);
    heat.iter().map(|heat| heat / most).collect()
}
