//! Diagonals so spaced that every ship of some length crosses exactly one. Keeping to one wastes no shot on a
//! place that another shot has ruled out.

use crate::weighing::{BitGrid, Bits};

/// Lattices whose costs differ by less than about this many shots are all still in the running.
const SOFTNESS: f32 = 0.28;

/// For each bit, from 0 to 1: how well it lies on the lattices that would find this ship soonest. `cover` is the
/// chance that the ship is on each bit.
pub(super) fn favour<B: Bits>(grid: &BitGrid<B>, length: usize, cover: &[f32]) -> Vec<f32> {
    let lattices_of = |bit: usize| {
        let column = bit % grid.stride;
        let row = bit / grid.stride;
        [
            (column + row) % length,
            length + (column + (length - 1) * row) % length,
        ]
    };
    let mut bits: Vec<(usize, [usize; 2])> = grid
        .fresh
        .ones()
        .map(|bit| (bit, lattices_of(bit)))
        .collect();
    bits.sort_unstable_by(|a, b| cover[b.0].total_cmp(&cover[a.0]));
    let ships = cover.iter().sum::<f32>() / length as f32;

    // The expected number of shots, if each lattice were fired at from its likeliest cell down.
    let mut shots = vec![0.0; 2 * length];
    let mut costs = vec![0.0; 2 * length];
    for &(bit, lattices) in &bits {
        for lattice in lattices {
            shots[lattice] += 1.0;
            costs[lattice] += shots[lattice] * cover[bit] / ships;
        }
    }
    let least = costs.iter().copied().fold(f32::MAX, f32::min);
    let merits: Vec<f32> = costs
        .iter()
        .map(|cost| ((least - cost) / SOFTNESS).exp())
        .collect();
    let sum: f32 = merits.iter().sum();
    let mut favour = vec![0.0; cover.len()];
    for &(bit, [falling, rising]) in bits.iter() {
        favour[bit] = (merits[falling] + merits[rising]) / sum;
    }
    favour
}
