//! The standard normal distribution.

use statrs::function::erf::{erfc, erfc_inv};
use std::f64::consts::SQRT_2;

pub fn cdf(z: f64) -> f64 {
    0.5 * erfc(-z / SQRT_2)
}

pub fn quantile(level: f64) -> f64 {
    -SQRT_2 * erfc_inv(2.0 * level)
}
