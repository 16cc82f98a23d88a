//! Single values that are far more frequent than their neighbours: point masses, or the round
//! numbers that people favour.

use super::Sample;
use super::ties::{Lattice, tidy};

/// A pile inside the range of the data is a point mass if it holds this share of some group.
const INNER_SHARE: f64 = 0.08;
/// Among several inner piles it must hold this share.
const RIVALLED_SHARE: f64 = 0.25;

#[derive(Default)]
pub struct Piles {
    /// Ascending.
    pub point_masses: Vec<f64>,
    /// The round numbers, if many values were rounded to them and others not.
    pub heaping: Option<Lattice>,
}

impl Piles {
    pub fn find(samples: &[Sample], pooled: &Sample) -> Self {
        let share = |value: f64| {
            samples
                .iter()
                .map(|sample| sample.count_of(value) as f64 / sample.len() as f64)
                .fold(0.0, f64::max)
        };
        // A pile in one small group can vanish in the pool, so groups are searched too.
        let in_groups =
            samples.iter().flat_map(piles_of).filter(|&value| share(value) >= 2.0 * INNER_SHARE);
        let mut piles: Vec<f64> = piles_of(pooled).into_iter().chain(in_groups).collect();
        crate::order::sort(&mut piles);
        piles.dedup();
        // Among the values of a finely recorded group, each level of a rounded one looks like a pile.
        piles.retain(|&value| {
            let holder = samples.iter().max_by_key(|sample| sample.count_of(value));
            holder.is_some_and(|sample| sample.count_of(value) >= 2 * usual_count(sample, value))
        });
        let is_inner = |value: f64| pooled.min() < value && value < pooled.max();
        let inner: Vec<f64> = piles.iter().copied().filter(|&value| is_inner(value)).collect();
        let several = inner.len() >= 3;
        let step = inner.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::MAX, f64::min);
        let heaping = (several
            && step <= pooled.spread()
            && inner.iter().map(|&value| share(value)).sum::<f64>() >= INNER_SHARE)
            .then(|| Lattice { origin: inner[0], step: tidy(step) })
            .filter(|lattice| inner.iter().all(|&value| lattice.holds(value)));
        piles.retain(|&value| {
            !is_inner(value) || share(value) >= if several { RIVALLED_SHARE } else { INNER_SHARE }
        });
        Self { point_masses: piles, heaping }
    }
}

/// The greatest count among the four distinct values nearest to `value` in rank.
fn usual_count(sample: &Sample, value: f64) -> usize {
    let below = sample.values()[..sample.count_below(value)].chunk_by(|a, b| a == b).rev().take(2);
    let above =
        sample.values()[sample.count_below(value.next_up())..].chunk_by(|a, b| a == b).take(2);
    below.chain(above).map(<[f64]>::len).max().unwrap_or(0)
}

/// The values that are three times as frequent as is usual near them, and beyond chance.
fn piles_of(sample: &Sample) -> Vec<f64> {
    let least = (sample.len() / 100).max(3);
    // A run of `least` equal values cannot slip between probes this far apart.
    let mut suspects: Vec<f64> = sample.values().iter().copied().step_by(least).collect();
    suspects.dedup();
    suspects.retain(|&value| {
        let (count, usual) = (sample.count_of(value), usual_count(sample, value));
        // At an end of the sample, a small pile is already telling.
        let margin = if value == sample.min() || value == sample.max() { 2.0 } else { 5.0 };
        count >= least.max(3 * usual) && (count - usual) as f64 >= margin * (usual as f64).sqrt()
    });
    suspects
}
