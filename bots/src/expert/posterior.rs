//! Where the ships are, if every whole fleet that fits the replies is equally likely.
//!
//! An assignment weighs as much as there are ways to place its unseen ships. Those are counted where they are few, and
//! sampled otherwise.

use std::sync::LazyLock;

use battleship_engine::Dice;

use super::bit_grid::{BitGrid, ByWay};
use super::bits::Bits;
use super::hit_assignments::HitAssignment;

/// Counting one fleet takes about this many times less than sampling one.
const COUNTED_PER_SAMPLE: f64 = 4.0;

/// Each ship's picks start at random and then go round its places in strides, which spreads them more evenly than
/// dice would. These are the fractional parts of the square roots of primes, which never fall into step.
static STRIDES: LazyLock<[u32; 12]> = LazyLock::new(|| {
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 41]
        .map(|prime| (f64::from(prime).sqrt().fract() * f64::from(u32::MAX)) as u32)
});

pub(super) struct Posterior {
    /// For each bit: the chance that a ship which was hit lies there.
    pub(super) wounded: Vec<f32>,
    /// For each class, way and bit: how many unseen ships are expected to have their origin there.
    pub(super) unseen: Vec<ByWay<Vec<f32>>>,
    /// The weight that these are to be divided by.
    total: f64,
}

impl Posterior {
    /// `effort` bounds the work, in ships placed. `None` if no fleet was found to fit.
    pub(super) fn of<B: Bits>(
        grid: &BitGrid<B>,
        assignments: &[HitAssignment<B>],
        effort: usize,
        dice: &mut Dice,
    ) -> Option<Self> {
        let blank = || vec![0.0; BitGrid::<B>::BITS];
        let mut posterior = Self {
            wounded: blank(),
            unseen: grid.classes.iter().map(|_| [blank(), blank()]).collect(),
            total: 0.0,
        };
        let rooms: Vec<Room<B>> =
            assignments.iter().filter_map(|assignment| Room::of(grid, assignment)).collect();
        let largest = rooms.iter().map(|room| room.log_size).fold(f64::MIN, f64::max);
        let sum: f64 = rooms.iter().map(|room| (room.log_size - largest).exp()).sum();
        for room in &rooms {
            let share = (room.log_size - largest).exp() / sum;
            let samples = (share * effort as f64 / room.ships.len().max(1) as f64).ceil();
            let all_but_last: f64 = room.ships.iter().rev().skip(1).map(|ship| ship.alone).product();
            let weight = if all_but_last <= samples * COUNTED_PER_SAMPLE {
                posterior.count(room, 0, room.open, share)
            } else {
                let (mut picks, mut placed): (Vec<u32>, _) =
                    (room.ships.iter().map(|_| dice.seed() as u32).collect(), Vec::new());
                (0..samples as usize)
                    .map(|_| posterior.sample(room, share / samples, &mut picks, &mut placed))
                    .sum()
            };
            room.wounded.spread(weight as f32, &mut posterior.wounded);
            posterior.total += weight;
        }
        let scale = (1.0 / posterior.total) as f32;
        for chance in posterior.unseen.iter_mut().flatten().chain([&mut posterior.wounded]).flatten() {
            *chance *= scale;
        }
        scale.is_finite().then_some(posterior)
    }

    /// Goes through every way to place the ships from `next` on, and gives their weight.
    fn count<B: Bits>(&mut self, room: &Room<B>, next: usize, open: B, weight: f64) -> f64 {
        let Some(&Unseen { class, alone }) = room.ships.get(next) else { return weight };
        if next + 1 == room.ships.len() {
            let origins = room.grid.origins(class, open);
            self.spread(class, origins, weight / alone);
            return weight / alone * count(origins) as f64;
        }
        let branches = room.grid.ships(class, open).map(|(ship, way, origin)| {
            let below = self.count(room, next + 1, open & !room.grid.shadow(ship), weight / alone);
            self.unseen[class][way][origin] += below as f32;
            below
        });
        branches.sum()
    }

    /// Places the ships one by one where there is room, and corrects the bias of that by a weight, which it gives.
    /// Each ship is then credited not to its own place but to every place that the others leave it, which is
    /// the same on average and far less noisy.
    fn sample<B: Bits>(
        &mut self,
        room: &Room<B>,
        mut weight: f64,
        picks: &mut [u32],
        placed: &mut Vec<(B, B)>,
    ) -> f64 {
        let (grid, mut open) = (room.grid, room.open);
        placed.clear();
        for (pick, &stride) in picks.iter_mut().zip(STRIDES.iter().cycle()) {
            *pick = pick.wrapping_add(stride);
        }
        for (&Unseen { class, alone }, &pick) in room.ships.iter().zip(&*picks) {
            let origins = grid.origins(class, open);
            let (across, all) = (origins[0].count(), count(origins));
            if all == 0 {
                return 0.0;
            }
            weight *= all as f64 / alone;
            let pick = ((u64::from(pick) * all as u64) >> 32) as usize;
            let way = usize::from(pick >= across);
            let shadow = grid.shadow(grid.ship(class, way, origins[way].nth(pick - way * across)));
            placed.push((open, shadow));
            open = open & !shadow;
        }
        let mut later = B::NONE;
        for (ship, &(open, shadow)) in room.ships.iter().zip(&*placed).rev() {
            let origins = grid.origins(ship.class, open & !later);
            self.spread(ship.class, origins, weight / count(origins) as f64);
            later = later | shadow;
        }
        weight
    }

    fn spread<B: Bits>(&mut self, class: usize, origins: ByWay<B>, weight: f64) {
        for (origins, totals) in
            origins.into_iter().zip(&mut self.unseen[class]).filter(|(origins, _)| *origins != B::NONE)
        {
            origins.spread(weight as f32, totals);
        }
    }

    /// For each bit: the chance that an unseen ship of this class covers it. Each place counts as many times as
    /// `weight` says of its origin and its step.
    pub(super) fn cover<B: Bits>(
        &self,
        grid: &BitGrid<B>,
        class: usize,
        weight: impl Fn(usize, usize) -> f32,
    ) -> Vec<f32> {
        let mut cover = vec![0.0; BitGrid::<B>::BITS];
        for (origins, step) in self.unseen[class].iter().zip(grid.steps()) {
            for (origin, &chance) in origins.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
                let chance = chance * weight(origin, step);
                for along in 0..grid.classes[class].length {
                    cover[origin + along * step] += chance;
                }
            }
        }
        cover
    }
}

fn count<B: Bits>([across, down]: ByWay<B>) -> usize {
    across.count() + down.count()
}

#[derive(Clone, Copy)]
struct Unseen {
    class: usize,
    /// How many places it would have without the other unseen ships.
    alone: f64,
}

/// What an assignment leaves for its unseen ships.
struct Room<'a, B> {
    grid: &'a BitGrid<B>,
    open: B,
    wounded: B,
    ships: Vec<Unseen>,
    /// The logarithm of the number of fleets, if unseen ships could overlap.
    log_size: f64,
}

impl<'a, B: Bits> Room<'a, B> {
    fn of(grid: &'a BitGrid<B>, assignment: &HitAssignment<B>) -> Option<Self> {
        let mut room = Self {
            grid,
            open: grid.fresh & !assignment.shadow,
            wounded: assignment.cells & grid.fresh,
            ships: Vec::new(),
            log_size: 0.0,
        };
        for (class, &unseen) in assignment.unseen.iter().enumerate().filter(|&(_, &unseen)| unseen > 0) {
            let alone = count(grid.origins(class, room.open)) as f64;
            // Swapping two ships of one kind gives the same fleet.
            room.log_size += (1..=unseen).map(|nth| (alone / f64::from(nth)).ln()).sum::<f64>();
            room.ships.extend(std::iter::repeat_n(Unseen { class, alone }, unseen.into()));
        }
        room.log_size.is_finite().then_some(room)
    }
}
