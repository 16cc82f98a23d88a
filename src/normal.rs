//! The standard normal distribution.

use statrs::function::erf::{erfc, erfc_inv};
use std::f64::consts::SQRT_2;

/// The density at 0.
pub const PEAK: f64 = 0.398_942_280_401_432_7;
/// The interquartile range.
pub const IQR: f64 = 1.348_979_500_392_163;

pub fn cdf(z: f64) -> f64 {
    0.5 * erfc(-z / SQRT_2)
}

pub fn quantile(level: f64) -> f64 {
    -SQRT_2 * erfc_inv(2.0 * level)
}
