//! The little that the two regressions need.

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
