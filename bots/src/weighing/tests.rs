//! The posterior against brute force: every legal fleet, kept if the engine gives it the same replies.

use battleship_engine::{Board, Dice, Draft, Fleet, PlayerView, Reveal, Rules, Ship, ShipKind};

use super::bit_grid::BitGrid;
use super::bits::{Bits, Wide};
use super::{Assignments, Contact, Posterior, Prior, weigh};
use crate::{Care, Chances};

/// Each layout comes once for each order of its twin ships, which favours none.
fn every_fleet(fleet: &Fleet) -> Vec<Fleet> {
    let Some(kind) = fleet.missing().next() else {
        return vec![fleet.clone()];
    };
    let with = |ship: Ship| {
        Fleet::of(
            fleet.rules(),
            fleet.placements().into_iter().chain([ship.into()]),
        )
        .ok()
    };
    fleet
        .rules()
        .positions(kind)
        .filter_map(with)
        .flat_map(|fleet| every_fleet(&fleet))
        .collect()
}

fn largest_error<B: Bits>(view: &PlayerView, fitting: &[Board], effort: usize) -> f32 {
    let grid = BitGrid::<B>::of(view).unwrap();
    let mut dice = Dice::seeded(1);
    let posterior = Posterior::of(
        &grid,
        &Assignments::of(&grid, view, &mut dice),
        &Prior::FLAT,
        effort,
        &mut dice,
    )
    .unwrap();
    let covers: Vec<Vec<f32>> = (0..grid.classes.len())
        .map(|class| posterior.cover(&grid, class, |_, _| 1.0))
        .collect();
    let errors = view.fresh_cells().into_iter().map(|cell| {
        let truth = fitting
            .iter()
            .filter(|board| board.fleet().ship_at(cell).is_some())
            .count() as f32
            / fitting.len() as f32;
        (posterior.wounded[grid.bit(cell)]
            + covers
                .iter()
                .map(|cover| cover[grid.bit(cell)])
                .sum::<f32>()
            - truth)
            .abs()
    });
    errors.fold(0.0, f32::max)
}

#[test]
fn the_posterior_matches_brute_force_under_every_reveal_and_touch_rule() {
    let ships = vec![
        ShipKind::new('A', "", 3, 1),
        ShipKind::new('B', "", 2, 2),
        ShipKind::new('C', "", 1, 1),
    ];
    let mut dice = Dice::seeded(1);
    for (touch, columns, rows) in [(true, 4, 3), (false, 5, 5)] {
        for reveal in [Reveal::Nothing, Reveal::Name, Reveal::Cells] {
            let rules = Draft {
                columns,
                rows,
                touch,
                reveal,
                ships: ships.clone(),
                ..Draft::of(&Rules::default()).clone()
            }
            .check()
            .unwrap();
            let all: Vec<Board> = every_fleet(&Fleet::empty(&rules))
                .into_iter()
                .map(Board::new)
                .collect();
            for _ in 0..8 {
                let mut fitting = all.clone();
                let mut truth = all[dice.below(all.len())].clone();
                let mut view = PlayerView::new(Fleet::empty(&rules));
                while let Some(cell) = dice.pick(&view.fresh_cells()) {
                    // So much effort that everything is counted, and so little that it is mostly sampled.
                    assert!(
                        largest_error::<u128>(&view, &fitting, 1 << 30) < 1e-3,
                        "{view:?}"
                    );
                    assert!(
                        largest_error::<Wide>(&view, &fitting, 1 << 30) < 1e-3,
                        "{view:?}"
                    );
                    assert!(
                        largest_error::<u128>(&view, &fitting, 8000) < 0.05,
                        "{view:?}"
                    );
                    for care in [Care::Thorough, Care::Quick] {
                        let chances = Chances::of(&view, care).unwrap();
                        for cell in view.fresh_cells() {
                            let count = fitting
                                .iter()
                                .filter(|board| board.fleet().ship_at(cell).is_some())
                                .count();
                            let error =
                                (chances.at(cell) - count as f32 / fitting.len() as f32).abs();
                            assert!(
                                (count == 0 || chances.at(cell) > 0.0)
                                    && (care == Care::Quick || error < 0.02),
                                "{view:?}"
                            );
                        }
                    }
                    let outcome = truth.fire(cell).unwrap();
                    fitting.retain_mut(|board| board.fire(cell) == Ok(outcome));
                    view.record(cell, outcome);
                }
            }
        }
    }
}

#[test]
fn a_prior_weighs_each_fleet_by_its_ships_and_their_contact() {
    let ships = vec![ShipKind::new('A', "", 3, 1), ShipKind::new('B', "", 2, 1)];
    let rules = Draft {
        columns: 5,
        rows: 4,
        ships,
        ..Draft::of(&Rules::default()).clone()
    }
    .check()
    .unwrap();
    let places: Vec<Ship> = rules
        .ships()
        .iter()
        .flat_map(|kind| rules.positions(kind))
        .collect();
    let own_weight =
        |ship: Ship| 1.0 + f32::from(ship.origin().column() + ship.length() * ship.origin().row());
    let mut prior = Prior::new(&rules, places.iter().map(|&ship| (ship, own_weight(ship))));
    prior.contact = Contact {
        factor: 0.25,
        with_corners: false,
    };
    let weight = |board: &Board| {
        let &[a, b] = board.fleet().ships() else {
            unreachable!()
        };
        let touch = a
            .cells()
            .flat_map(|cell| rules.grid().neighbours(cell))
            .any(|cell| b.covers(cell));
        own_weight(a) * own_weight(b) * if touch { 0.25 } else { 1.0 }
    };

    let mut dice = Dice::seeded(1);
    let mut fitting: Vec<Board> = every_fleet(&Fleet::empty(&rules))
        .into_iter()
        .map(Board::new)
        .collect();
    let mut truth = fitting[99].clone();
    let mut view = PlayerView::new(Fleet::empty(&rules));
    while let Some(cell) = dice.pick(&view.fresh_cells()) {
        let total: f32 = fitting.iter().map(weight).sum();
        let weighing = weigh(&view, &prior, &places, 1 << 30, &mut dice).unwrap();
        assert!((weighing.log_weight - f64::from(total.ln())).abs() < 1e-3);
        for (place, chance) in places.iter().zip(weighing.chances) {
            let there: f32 = fitting
                .iter()
                .filter(|board| board.fleet().ships().contains(place))
                .map(weight)
                .sum();
            assert!((chance - there / total).abs() < 1e-3, "{place:?}");
        }
        // With so little effort, it samples.
        let sampled: f64 = (0..400)
            .filter_map(|_| weigh(&view, &prior, &[], 2, &mut dice))
            .map(|sample| sample.log_weight.exp())
            .sum();
        assert!((sampled / 400.0 / f64::from(total) - 1.0).abs() < 0.1);
        let outcome = truth.fire(cell).unwrap();
        fitting.retain_mut(|board| board.fire(cell) == Ok(outcome));
        view.record(cell, outcome);
    }
}
