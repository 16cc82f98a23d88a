//! Confidence limits of a quantile from the order statistics, for any distribution.

use super::ecdf::Ecdf;
use super::posterior::{Limits, Z90};
use crate::normal;

/// Beyond the sample, the tail is taken to be Pareto with this index, which has a mean but no
/// variance. Tuned on log-normal samples of 10, whose 90th and 99th percentiles it still covers.
const TAIL_INDEX: f64 = 1.5;

pub struct Quantile {
    pub level: f64,
    pub limits: Limits,
    /// Whether the 90% interval lies within the sample.
    pub reached: bool,
}

pub struct QuantileModel<'a> {
    ecdf: &'a Ecdf<'a>,
    n: f64,
    median: f64,
    /// Whether the values are levels of a scale, which has no tails.
    bounded: bool,
}

impl<'a> QuantileModel<'a> {
    pub fn new(ecdf: &'a Ecdf<'a>, n: f64, bounded: bool) -> Self {
        Self { ecdf, n, median: ecdf.quantile(0.5), bounded }
    }

    /// `size` is the effective number of values.
    pub fn at(&self, level: f64, size: f64, deviates: Limits) -> Quantile {
        let limits =
            deviates.map(|z| self.limit(level, size, z)).centred(self.ecdf.quantile(level));
        Quantile { level, limits, reached: overshoot(level.min(1.0 - level), size, Z90) <= 1.0 }
    }

    /// The quantile lies below the r-th of n values if fewer than r fall below it, which is a
    /// binomial event. Its square-root approximation, z = 2√((r − ¼)(1 − p)) − 2√((n − r + ¾)p),
    /// can be solved for r.
    fn limit(&self, level: f64, size: f64, z: f64) -> f64 {
        let (min, max) = (self.ecdf.min(), self.ecdf.max());
        let stretch = |tail: f64, z: f64| match overshoot(tail, size, z) {
            ..=1.0 => 0.0,
            overshoot => overshoot.powf(TAIL_INDEX.recip()) - 1.0,
        };
        // Where half the values are tied at an end, the other side gives the scale.
        let scale = |distance: f64| if distance > 0.0 { distance } else { (max - min) / self.n };
        match (stretch(1.0 - level, z), stretch(level, -z)) {
            (above, _) if above > 0.0 && self.bounded => max,
            (above, _) if above > 0.0 => max + above * scale(max - self.median),
            (_, below) if below > 0.0 && (self.bounded || min == 0.0) => min,
            // Positive values stay positive: the fall is slowed as it nears zero.
            (_, below) if below > 0.0 && min > 0.0 => {
                min / (1.0 + below * scale(self.median - min) / min)
            }
            (_, below) if below > 0.0 => min - below * scale(self.median - min),
            _ => {
                let turn = (z / (2.0 * (size + 0.5).sqrt())).clamp(-1.0, 1.0).asin();
                let angle = (level.sqrt().asin() + turn).clamp(0.0, std::f64::consts::FRAC_PI_2);
                let share = ((size + 0.5) * angle.sin().powi(2) - 0.25) / size;
                self.ecdf
                    .quantile(((self.n * share - 0.5) / (self.n - 1.0).max(1.0)).clamp(0.0, 1.0))
            }
        }
    }
}

/// The mass that may lie beyond the most extreme of `size` values, at the confidence of the deviate
/// `z`, as a multiple of `tail`. Above 1, the limit of that tail's quantile is outside the sample.
fn overshoot(tail: f64, size: f64, z: f64) -> f64 {
    -(normal::cdf(-z).ln() / size).exp_m1() / tail
}
