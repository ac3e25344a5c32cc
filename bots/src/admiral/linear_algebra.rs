//! The little that the regressions need.

use nalgebra::{DMatrix, DVector};

pub(super) type Matrix<const N: usize> = [[f32; N]; N];

pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Adds `weight` times the product of `vector` with itself.
pub(super) fn add_outer_product<const N: usize>(
    matrix: &mut Matrix<N>,
    weight: f32,
    vector: &[f32; N],
) {
    for (row, scale) in matrix.iter_mut().zip(vector) {
        for (value, other) in row.iter_mut().zip(vector) {
            *value += weight * scale * other;
        }
    }
}

/// The `x` for which `(matrix + ridge) x = right`. `ridge` is added to the diagonal, which makes it positive definite.
pub(super) fn solve<const N: usize>(
    matrix: &Matrix<N>,
    ridge: impl Fn(usize) -> f32,
    right: &[f32; N],
) -> [f32; N] {
    let entry = |row: usize, column: usize| {
        f64::from(matrix[row][column] + if row == column { ridge(row) } else { 0.0 })
    };
    let Some(factors) = DMatrix::from_fn(N, N, entry).cholesky() else {
        return [0.0; N];
    };
    let x = factors.solve(&DVector::from_iterator(N, right.map(f64::from)));
    std::array::from_fn(|index| x[index] as f32)
}

/// A linear fit in which older cases count for less.
#[derive(Clone)]
pub(super) struct LeastSquares<const N: usize> {
    /// The sums of the features times each other.
    products: Matrix<N>,
    /// The sums of the features times what happened.
    agreements: [f32; N],
}

impl<const N: usize> Default for LeastSquares<N> {
    fn default() -> Self {
        Self {
            products: [[0.0; N]; N],
            agreements: [0.0; N],
        }
    }
}

impl<const N: usize> LeastSquares<N> {
    pub(super) fn add(&mut self, features: &[f32; N], happened: f32) {
        add_outer_product(&mut self.products, 1.0, features);
        for (agreement, feature) in self.agreements.iter_mut().zip(features) {
            *agreement += feature * happened;
        }
    }

    /// Makes all the cases so far count for only this share.
    pub(super) fn fade(&mut self, share: f32) {
        let products = self.products.as_flattened_mut();
        for sum in products.iter_mut().chain(&mut self.agreements) {
            *sum *= share;
        }
    }

    /// The weights that fit best, if those of the `first` guess count for `ridge` cases.
    pub(super) fn weights(&self, first: &[f32; N], ridge: f32) -> [f32; N] {
        let right = std::array::from_fn(|index| self.agreements[index] + ridge * first[index]);
        solve(&self.products, |_| ridge, &right)
    }
}
