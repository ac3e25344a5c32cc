//! The little that the two regressions need.

const SOLVER_SWEEPS: usize = 100;

pub(super) type Matrix<const N: usize> = [[f32; N]; N];

pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Adds `weight` times the product of `vector` with itself.
pub(super) fn add_outer_product<const N: usize>(matrix: &mut Matrix<N>, weight: f32, vector: &[f32; N]) {
    for (row, scale) in matrix.iter_mut().zip(vector) {
        for (value, other) in row.iter_mut().zip(vector) {
            *value += weight * scale * other;
        }
    }
}

/// The `x` for which `(matrix + ridge) x = right`, by the Gauss-Seidel method. `ridge` is added to the diagonal.
pub(super) fn solve<const N: usize>(
    matrix: &Matrix<N>,
    ridge: impl Fn(usize) -> f32,
    right: &[f32; N],
) -> [f32; N] {
    let mut x = [0.0; N];
    for row in (0..N).cycle().take(SOLVER_SWEEPS * N) {
        x[row] +=
            (right[row] - dot(&matrix[row], &x) - ridge(row) * x[row]) / (matrix[row][row] + ridge(row));
    }
    x
}
