//! Rules for the kernel's standard deviation, with the constants of R's `bw.*` functions.

use super::pairs::Pairs;
use crate::data::Sample;
use crate::normal::{self, PEAK};
use crate::settings::BandwidthRule;
use std::f64::consts::SQRT_2;

/// The integral of the squared standard normal density.
const ROUGHNESS: f64 = PEAK / SQRT_2;
/// Stands in for the spread of a constant sample.
const LEAST_SPREAD: f64 = 1e-12;

/// Always positive and finite.
pub fn bandwidth(sample: &Sample, rule: BandwidthRule) -> f64 {
    let shrink = (sample.len() as f64).powf(-0.2);
    match rule {
        BandwidthRule::Sj => sheather_jones(sample, spread(sample, 1.349)),
        BandwidthRule::Silverman => 0.9 * spread(sample, 1.34) * shrink,
        BandwidthRule::Scott => 1.06 * spread(sample, 1.34) * shrink,
        BandwidthRule::Cv => {
            let spread = spread(sample, 1.349);
            let widest = 1.144 * spread * shrink;
            let narrowest = (widest / 10.0).min(sheather_jones(sample, spread) / 4.0);
            cross_validated(sample, narrowest, widest)
        }
    }
}

/// The smaller of the SD and the scaled interquartile range, which ties cannot bring to zero.
fn spread(sample: &Sample, iqr_per_sd: f64) -> f64 {
    let robust = sample.spread() * normal::IQR / iqr_per_sd;
    sample.sd().min(robust).max(LEAST_SPREAD)
}

/// The solve-the-equation rule of Sheather and Jones (1991), doi:10.1111/j.2517-6161.1991.tb01857.x.
fn sheather_jones(sample: &Sample, spread: f64) -> f64 {
    let n = sample.len() as f64;
    let pilots = (1.24 * spread * n.powf(-1.0 / 7.0), 1.23 * spread * n.powf(-1.0 / 9.0));
    let mut pairs = Pairs::new(sample, pilots.0);
    let ratio = pairs.mean(4, pilots.0) / -pairs.mean(6, pilots.1);
    let pilot_factor = 1.357 * ratio.powf(1.0 / 7.0);
    let mut too_wide = |h: f64| {
        let curvature = pairs.mean(4, pilot_factor * h.powf(5.0 / 7.0)) * n / (n - 1.0).max(1.0);
        h.powi(5) * n * curvature > ROUGHNESS
    };
    // Come down from above, so that of several roots (ties make them) the widest is taken.
    const STEP: f64 = 1.25;
    let mut wide = 2.0 * spread * n.powf(-0.2);
    while wide > spread * 1e-9 && too_wide(wide / STEP) {
        wide /= STEP;
    }
    let mut narrow = wide / STEP;
    for _ in 0..16 {
        let middle = narrow.midpoint(wide);
        *(if too_wide(middle) { &mut wide } else { &mut narrow }) = middle;
    }
    wide
}

/// The bandwidth in a range with the least unbiased estimate of the integrated squared error.
fn cross_validated(sample: &Sample, mut narrowest: f64, mut widest: f64) -> f64 {
    const STEPS: i32 = 24;
    let n = sample.len() as f64;
    let mut pairs = Pairs::new(sample, widest);
    let mut error = |h: f64| pairs.mean(0, SQRT_2 * h) - 2.0 * (pairs.mean(0, h) - PEAK / (n * h));
    for _ in 0..3 {
        let step = (widest / narrowest).powf(1.0 / f64::from(STEPS));
        let scores = (0..=STEPS).map(|i| narrowest * step.powi(i)).map(|h| (h, error(h)));
        let best = scores.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(widest, |best| best.0);
        (narrowest, widest) = (narrowest.max(best / step), widest.min(best * step));
    }
    narrowest.midpoint(widest)
}
