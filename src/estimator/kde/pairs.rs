//! Sums of a kernel over all pairs of values, in time linear in their number.
//!
//! The values are binned linearly, at a width tied to the kernel and not to their range, and only
//! occupied bins are held. So outliers and heavy tails cost no accuracy.

use super::leading;
use crate::data::Sample;
use crate::normal::PEAK;
use crate::simd::double::sum;
use std::collections::BTreeMap;

/// Kernels are followed out to this many SDs.
const REACH: f64 = 7.0;
/// One table serves kernels whose SD is from 1 to `SPAN` times `LEAST_BINS` bins.
const LEAST_BINS: f64 = 10.0;
const SPAN: f64 = 6.0;
const LAGS: usize = (REACH * LEAST_BINS * SPAN) as usize;

pub struct Pairs<'a> {
    sample: &'a Sample,
    /// The least SD that table 0 serves.
    unit: f64,
    /// For each bin width, the share of ordered pairs at each distance in bins.
    tables: BTreeMap<i32, Vec<f64>>,
}

impl<'a> Pairs<'a> {
    /// One table will serve SDs from a quarter of `typical` to somewhat above it.
    pub fn new(sample: &'a Sample, typical: f64) -> Self {
        Self { sample, unit: typical / 4.0, tables: BTreeMap::new() }
    }

    /// The mean over all n² pairs of the derivative of even `order` (0, 4 or 6) of a normal
    /// density with the given SD, taken at the pair's difference.
    pub fn mean(&mut self, order: i32, sd: f64) -> f64 {
        let level = (sd / self.unit).log(SPAN).floor() as i32;
        let width = self.unit * SPAN.powi(level) / LEAST_BINS;
        let table = self.tables.entry(level).or_insert_with(|| lags(self.sample, width));
        // Binning has already spread each difference by a variance of a third of a bin squared.
        let sd = (sd * sd - width * width / 3.0).sqrt();
        let term = |(lag, share): (usize, &f64)| {
            let square = (lag as f64 * width / sd).powi(2);
            let hermite = match order {
                0 => 1.0,
                4 => (square - 6.0) * square + 3.0,
                _ => ((square - 15.0) * square + 45.0) * square - 15.0,
            };
            share * hermite * (-square / 2.0).exp()
        };
        table.iter().enumerate().map(term).sum::<f64>() * PEAK / sd.powi(order + 1)
    }
}

fn lags(sample: &Sample, width: f64) -> Vec<f64> {
    let mut table = vec![0.0; LAGS];
    let per_pair = (sample.len() as f64).powi(-2);
    let bins = bins(sample, width);
    for (index, &(here, weight)) in bins.iter().enumerate() {
        table[0] += weight * weight * per_pair;
        let twice = 2.0 * weight * per_pair;
        for &(there, other) in &bins[index + 1..] {
            let Some(share) = table.get_mut((there - here) as usize) else { break };
            *share += twice * other;
        }
    }
    table
}

/// The occupied bins with their weights. Gaps too wide to matter are shortened.
fn bins(sample: &Sample, width: f64) -> Vec<(u64, f64)> {
    let mut bins: Vec<(u64, f64)> = Vec::new();
    let (mut origin, mut origin_bin, per_width) = (sample.min(), 0, width.recip());
    let (mut rest, mut previous) = (sample.values(), origin);
    while let Some(&first) = rest.first() {
        if first - previous > width * LAGS as f64 {
            (origin, origin_bin) = (first, bins.last().map_or(0, |last| last.0) + LAGS as u64);
        }
        let bin = ((first - origin) * per_width).floor();
        let count = leading(rest, |value| (value - origin) * per_width - bin < 1.0);
        let mean = sum([&rest[..count]], |[values]| values) / count as f64;
        let upper = count as f64 * ((mean - origin) * per_width - bin).clamp(0.0, 1.0);
        let bin = origin_bin + bin as u64;
        let carried = bins.pop_if(|last| last.0 == bin).map_or(0.0, |last| last.1);
        bins.extend([(bin, carried + count as f64 - upper), (bin + 1, upper)]);
        (previous, rest) = (rest[count - 1], &rest[count..]);
    }
    bins
}
