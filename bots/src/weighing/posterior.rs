//! Where the ships are, among the whole fleets that fit the replies.
//!
//! An assignment weighs as much as all the ways to place its unseen ships. Those are counted where they are few, and
//! sampled otherwise.

use std::sync::LazyLock;

use battleship_engine::Dice;

use super::assignment::HitAssignment;
use super::bit_grid::{BitGrid, ByWay};
use super::bits::Bits;
use super::hit_assignments::Assignments;
use super::prior::{Group, Prior};

/// Counting one fleet takes about this many times less than sampling one.
const COUNTED_PER_SAMPLE: f64 = 4.0;

/// Each ship's picks start at random and then go round its places in strides, which spreads them more evenly than
/// dice would. These are the fractional parts of the square roots of primes, which never fall into step.
static STRIDES: LazyLock<[u32; 12]> = LazyLock::new(|| {
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 41]
        .map(|prime| (f64::from(prime).sqrt().fract() * f64::from(u32::MAX)) as u32)
});

pub(crate) struct Posterior {
    /// For each bit: the chance that a ship which was hit lies there.
    pub(crate) wounded: Vec<f32>,
    /// For each class, way and bit: how many unseen ships are expected to have their origin there.
    pub(crate) unseen: Vec<ByWay<Vec<f32>>>,
    /// The chance of each assignment.
    pub(crate) of_assignments: Vec<f32>,
    /// The logarithm of the prior weight of all the fleets that fit.
    pub(crate) log_weight: f64,
    /// The assignments whose fleets were sampled, and not counted.
    pub(crate) sampled: Vec<usize>,
}

impl Posterior {
    /// `effort` bounds the work, in ships placed. `None` if no fleet was found to fit.
    pub(crate) fn of<B: Bits>(
        grid: &BitGrid<B>,
        assignments: &Assignments<B>,
        prior: &Prior,
        effort: usize,
        dice: &mut Dice,
    ) -> Option<Self> {
        let blank = || vec![0.0; BitGrid::<B>::BITS];
        let mut posterior = Self {
            wounded: blank(),
            unseen: grid.classes.iter().map(|_| [blank(), blank()]).collect(),
            of_assignments: vec![0.0; assignments.all.len()],
            log_weight: 0.0,
            sampled: Vec::new(),
        };
        let room =
            |(index, assignment)| Some((index, Room::of(grid, prior, assignments, assignment)?));
        let rooms: Vec<(usize, Room<B>)> = assignments
            .all
            .iter()
            .enumerate()
            .filter_map(room)
            .collect();
        let largest = rooms
            .iter()
            .map(|(_, room)| room.log_size)
            .fold(f64::MIN, f64::max);
        let sum: f64 = rooms
            .iter()
            .map(|(_, room)| (room.log_size - largest).exp())
            .sum();
        let mut total = 0.0;
        for (index, room) in &rooms {
            let weight = posterior.add_room(
                *index,
                room,
                (room.log_size - largest).exp() / sum,
                effort,
                dice,
            );
            room.wounded.spread(weight as f32, &mut posterior.wounded);
            posterior.of_assignments[*index] = weight as f32;
            total += weight;
        }
        let scale = (1.0 / total) as f32;
        let Self {
            wounded,
            unseen,
            of_assignments,
            ..
        } = &mut posterior;
        for chance in unseen
            .iter_mut()
            .flatten()
            .chain([wounded, of_assignments])
            .flatten()
        {
            *chance *= scale;
        }
        // Each place has been credited without its own weight, which is the same every time.
        for (class, by_way) in posterior
            .unseen
            .iter_mut()
            .enumerate()
            .filter(|_| !prior.is_even())
        {
            for (way, chances) in by_way.iter_mut().enumerate() {
                for (origin, chance) in chances
                    .iter_mut()
                    .enumerate()
                    .filter(|(_, chance)| **chance > 0.0)
                {
                    *chance *= prior.weight(grid, class, way, origin) as f32;
                }
            }
        }
        posterior.log_weight = largest + (sum * total).ln();
        scale.is_finite().then_some(posterior)
    }

    /// Credits the places of one assignment's unseen ships, and returns the assignment's weight.
    fn add_room<B: Bits>(
        &mut self,
        index: usize,
        room: &Room<B>,
        share: f64,
        effort: usize,
        dice: &mut Dice,
    ) -> f64 {
        let samples = (share * effort as f64 / room.ships.len().max(1) as f64).ceil();
        let all_but_last: f64 = room
            .ships
            .iter()
            .rev()
            .skip(1)
            .map(|ship| ship.places)
            .product();
        if all_but_last <= samples * COUNTED_PER_SAMPLE {
            return self.count(room, 0, room.free, share);
        }
        self.sampled.push(index);
        let mut picks: Vec<u32> = room.ships.iter().map(|_| dice.seed() as u32).collect();
        let mut placed = Vec::new();
        (0..samples as usize)
            .map(|_| self.sample(room, share / samples, &mut picks, &mut placed))
            .sum()
    }

    /// Goes through every way to place the ships from `next` on, and returns their weight.
    fn count<B: Bits>(&mut self, room: &Room<B>, next: usize, free: Water<B>, weight: f64) -> f64 {
        let Some(&Unseen { class, alone, .. }) = room.ships.get(next) else {
            return weight;
        };
        let Room { grid, prior, .. } = *room;
        if next + 1 == room.ships.len() {
            let groups = prior.groups(grid, class, free.open, free.near);
            self.spread(class, groups, weight / alone);
            return weight / alone * prior.total(grid, class, groups);
        }
        let branches = grid.ships(class, free.open).map(|(ship, way, origin)| {
            let weight = weight / alone * prior.contact_factor(ship, free.near);
            let own = prior.weight(grid, class, way, origin);
            let below = self.count(room, next + 1, free.and(room.left_by(ship)), weight * own);
            self.unseen[class][way][origin] += (below / own) as f32;
            below
        });
        branches.sum()
    }

    /// Places the ships one by one where there is room, and corrects the bias of that by a weight, which it returns.
    /// Each ship is then credited not to its own place but to every place that the others leave it, which is
    /// the same on average and far less noisy.
    fn sample<B: Bits>(
        &mut self,
        room: &Room<B>,
        mut weight: f64,
        picks: &mut [u32],
        placed: &mut Vec<(Water<B>, Water<B>)>,
    ) -> f64 {
        let Room {
            grid,
            prior,
            mut free,
            ..
        } = *room;
        placed.clear();
        for (pick, &stride) in picks.iter_mut().zip(STRIDES.iter().cycle()) {
            *pick = pick.wrapping_add(stride);
        }
        for (&Unseen { class, alone, .. }, &pick) in room.ships.iter().zip(&*picks) {
            let groups = prior.groups(grid, class, free.open, free.near);
            let total = prior.total(grid, class, groups);
            if total == 0.0 {
                return 0.0;
            }
            weight *= total / alone;
            let (way, origin) = prior.pick(grid, class, groups, total, pick);
            let left = room.left_by(grid.ship(class, way, origin));
            placed.push((free, left));
            free = free.and(left);
        }
        let mut left_by_later = Water {
            open: !B::NONE,
            near: B::NONE,
        };
        for (ship, &(before, left)) in room.ships.iter().zip(&*placed).rev() {
            let free = before.and(left_by_later);
            let groups = prior.groups(grid, ship.class, free.open, free.near);
            self.spread(
                ship.class,
                groups,
                weight / prior.total(grid, ship.class, groups),
            );
            left_by_later = left_by_later.and(left);
        }
        weight
    }

    fn spread<B: Bits>(&mut self, class: usize, groups: [Group<B>; 2], weight: f64) {
        for (origins, factor) in groups {
            for (origins, totals) in origins.into_iter().zip(&mut self.unseen[class]) {
                if origins != B::NONE {
                    origins.spread((weight * factor) as f32, totals);
                }
            }
        }
    }

    /// For each bit: the chance that an unseen ship of this class covers it. Each place counts as many times as
    /// `weight` says of its origin and its step.
    pub(crate) fn cover<B: Bits>(
        &self,
        grid: &BitGrid<B>,
        class: usize,
        weight: impl Fn(usize, usize) -> f32,
    ) -> Vec<f32> {
        let mut cover = vec![0.0; BitGrid::<B>::BITS];
        for (origins, step) in self.unseen[class].iter().zip(grid.steps()) {
            for (origin, &chance) in origins
                .iter()
                .enumerate()
                .filter(|&(_, &chance)| chance > 0.0)
            {
                let chance = chance * weight(origin, step);
                for along in 0..grid.classes[class].length {
                    cover[origin + along * step] += chance;
                }
            }
        }
        cover
    }
}

/// What some ships leave to the others.
#[derive(Clone, Copy)]
struct Water<B> {
    open: B,
    /// Where another ship would touch them, if the prior cares.
    near: B,
}

impl<B: Bits> Water<B> {
    fn and(self, other: Self) -> Self {
        Self {
            open: self.open & other.open,
            near: self.near | other.near,
        }
    }
}

#[derive(Clone, Copy)]
struct Unseen {
    class: usize,
    /// How many places it would have without the other unseen ships.
    places: f64,
    /// The weight of those places.
    alone: f64,
}

/// What an assignment leaves for its unseen ships.
struct Room<'a, B> {
    grid: &'a BitGrid<B>,
    prior: &'a Prior,
    free: Water<B>,
    wounded: B,
    ships: Vec<Unseen>,
    /// The logarithm of the weight of its fleets, if unseen ships could overlap.
    log_size: f64,
}

impl<'a, B: Bits> Room<'a, B> {
    fn of(
        grid: &'a BitGrid<B>,
        prior: &'a Prior,
        all: &Assignments<B>,
        assignment: &HitAssignment<B>,
    ) -> Option<Self> {
        let free = Water {
            open: grid.fresh & !assignment.shadow,
            near: B::NONE,
        };
        let mut room = Self {
            grid,
            prior,
            free,
            wounded: assignment.cells & grid.fresh,
            ships: Vec::new(),
            log_size: assignment.log_copies.into(),
        };
        for ship in all.ships(assignment) {
            let own = prior.weight(grid, ship.class, ship.way, ship.origin);
            room.log_size += (own * prior.contact_factor(ship.cells, room.free.near)).ln();
            room.free.near = room.free.near | prior.near(grid, ship.cells);
        }
        for (class, &unseen) in assignment
            .unseen
            .iter()
            .enumerate()
            .filter(|&(_, &unseen)| unseen > 0)
        {
            let groups = prior.groups(grid, class, room.free.open, room.free.near);
            let places = groups
                .iter()
                .flat_map(|(origins, _)| origins)
                .map(|origins| origins.count() as f64)
                .sum();
            let alone = prior.total(grid, class, groups);
            // Swapping two ships of one kind gives the same fleet.
            room.log_size += (1..=unseen)
                .map(|nth| (alone / f64::from(nth)).ln())
                .sum::<f64>();
            room.ships.extend(std::iter::repeat_n(
                Unseen {
                    class,
                    places,
                    alone,
                },
                unseen.into(),
            ));
        }
        room.log_size.is_finite().then_some(room)
    }

    fn left_by(&self, ship: B) -> Water<B> {
        Water {
            open: !self.grid.shadow(ship),
            near: self.prior.near(self.grid, ship),
        }
    }
}
