//! An estimate with its uncertainty.

use crate::number::at_resolution;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A posterior median with its central 90% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Interval {
    pub median: f64,
    pub lower: f64,
    pub upper: f64,
}

/// As precise as the interval's width deserves.
impl fmt::Display for Interval {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { median, lower, upper } = *self;
        let width = upper - lower;
        let resolution =
            if width > 0.0 { (width / 10.0).max(median.abs() / 1e9) } else { median / 100.0 };
        let [median, lower, upper] = [median, lower, upper].map(|x| at_resolution(x, resolution));
        write!(formatter, "{median} ({lower} to {upper})")
    }
}
