//! Single values that are far more frequent than their neighbours: point masses, or the round
//! numbers that people favour.
//!
//! The shares were tuned on simulated zero-inflated amounts, scores with a ceiling, and blood
//! pressures of which some were rounded to 5.

use super::Sample;
use super::rounding::{Lattice, tidy};

/// A frequent value inside the range of the data is a point mass if it holds this share.
const INNER_SHARE: f64 = 0.08;
/// Among several inner ones it must hold this share.
const RIVALLED_SHARE: f64 = 0.25;

/// The point masses, ascending; and the round numbers, if many values were rounded to them and
/// others not.
pub fn find(sample: &Sample) -> (Vec<f64>, Option<Lattice>) {
    let share = |value: f64| sample.count_of(value) as f64 / sample.len() as f64;
    let mut frequent = frequent(sample);
    let is_inner = |value: f64| sample.min() < value && value < sample.max();
    let inner: Vec<f64> = frequent.iter().copied().filter(|&value| is_inner(value)).collect();
    let several = inner.len() >= 3;
    let step = inner.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::MAX, f64::min);
    let heaping = (several
        && step <= sample.spread()
        && inner.iter().map(|&value| share(value)).sum::<f64>() >= INNER_SHARE)
        .then(|| Lattice { origin: inner[0], step: tidy(step) })
        .filter(|lattice| inner.iter().all(|&value| lattice.holds(value)));
    let least = if several { RIVALLED_SHARE } else { INNER_SHARE };
    frequent.retain(|&value| !is_inner(value) || share(value) >= least);
    (frequent, heaping)
}

/// The greatest count among the four distinct values nearest to `value` in rank.
fn usual_count(sample: &Sample, value: f64) -> usize {
    let below = sample.values()[..sample.count_below(value)].chunk_by(|a, b| a == b).rev().take(2);
    let above =
        sample.values()[sample.count_below(value.next_up())..].chunk_by(|a, b| a == b).take(2);
    below.chain(above).map(<[f64]>::len).max().unwrap_or(0)
}

/// The values that are three times as frequent as is usual near them, and beyond chance: by five
/// Poisson standard deviations, or by two at an end of the sample.
fn frequent(sample: &Sample) -> Vec<f64> {
    let least = (sample.len() / 100).max(3);
    // A run of `least` equal values cannot slip between probes this far apart.
    let mut suspects: Vec<f64> = sample.values().iter().copied().step_by(least).collect();
    suspects.dedup();
    suspects.retain(|&value| {
        let (count, usual) = (sample.count_of(value), usual_count(sample, value));
        let margin = if value == sample.min() || value == sample.max() { 2.0 } else { 5.0 };
        count >= least.max(3 * usual) && (count - usual) as f64 >= margin * (usual as f64).sqrt()
    });
    suspects
}
