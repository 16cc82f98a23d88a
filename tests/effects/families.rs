//! Populations, each given by its value at a normal deviate, so that its quantiles are known.

use howalike::data::Group;
use howalike::normal::{cdf, quantile};
use howalike::rng::{FastRng, normal};

#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    pub at: fn(f64) -> f64,
}

pub const NORMAL: Family = Family { name: "normal", at: |z| z };
pub const UNIFORM: Family = Family { name: "uniform", at: cdf };
pub const EXPONENTIAL: Family = Family { name: "exponential", at: |z| -cdf(-z).ln() };
pub const LOG_NORMAL: Family = Family { name: "log-normal", at: f64::exp };
pub const LAPLACE: Family =
    Family { name: "Laplace", at: |z| (2.0 * cdf(-z.abs())).ln().copysign(z) };
pub const T2: Family =
    Family { name: "t, 2 df", at: |z| (2.0 * cdf(z) - 1.0) / (2.0 * cdf(z) * cdf(-z)).sqrt() };
pub const CAUCHY: Family =
    Family { name: "Cauchy", at: |z| (std::f64::consts::PI * (cdf(z) - 0.5)).tan() };
pub const TWO_MODES: Family = Family { name: "two modes", at: |z| z + 4.0_f64.copysign(z) };
pub const SLOW_TAIL: Family = Family {
    name: "5% ten times slower",
    at: |z| (20.0 + 2.0 * z) * if z > 1.645 { 10.0 } else { 1.0 },
};
pub const LIKERT: Family =
    Family { name: "five levels", at: |z| (3.3 + z).round().clamp(1.0, 5.0) };
pub const MOSTLY_ZERO: Family = Family {
    name: "80% zeros",
    at: |z| if cdf(-z) < 0.2 { (-quantile(cdf(-z) / 0.2)).exp() } else { 0.0 },
};
pub const COIN: Family = Family { name: "yes/no, 50%", at: |z| f64::from(z > 0.0) };
pub const RARE: Family = Family { name: "yes/no, 5%", at: |z| f64::from(cdf(-z) < 0.05) };

impl Family {
    pub fn draw(&self, n: usize, rng: &mut FastRng) -> Vec<f64> {
        (0..n).map(|_| (self.at)(normal(rng))).collect()
    }

    pub fn quantile(&self, level: f64) -> f64 {
        (self.at)(quantile(level))
    }
}

pub fn group(values: impl IntoIterator<Item = f64>) -> Group {
    Group::new("group", values.into_iter().collect())
}

/// A group of values with their ids.
pub fn with_ids(rows: impl IntoIterator<Item = (usize, f64)>) -> Group {
    let (ids, values): (Vec<usize>, Vec<f64>) = rows.into_iter().unzip();
    Group { ids: Some(ids.into_iter().map(|id| id as f64).collect()), ..group(values) }
}
