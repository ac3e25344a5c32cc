//! Percentiles of a histogram.

/// The first index at which the counts add up to so many percent of their total.
pub(super) fn percentile(counts: &[u64], percent: f64) -> usize {
    let wanted = (counts.iter().sum::<u64>() as f64 * percent.min(100.0) / 100.0).max(1.0);
    let mut so_far = 0;
    let reaches = |count: &u64| {
        so_far += count;
        so_far as f64 >= wanted
    };
    counts.iter().position(reaches).unwrap_or(0)
}
