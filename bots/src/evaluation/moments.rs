//! A mean and a variance, as the values come in.

/// Sums of whole numbers are exact, so the order in which they come changes nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    count: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64, times: u64) {
        self.count += times;
        self.sum += value * times as f64;
        self.sum_of_squares += value * value * times as f64;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// The sample's standard deviation.
    pub fn deviation(&self) -> f64 {
        let spread = (self.sum_of_squares - self.sum * self.mean()).max(0.0);
        (spread / (self.count.max(2) - 1) as f64).sqrt()
    }

    /// The standard error of the mean.
    pub fn error(&self) -> f64 {
        self.deviation() / (self.count.max(1) as f64).sqrt()
    }
}
