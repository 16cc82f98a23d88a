//! Other ways to compare two distributions, from the same draws as M.

use super::bands::quantiles;
use super::cells::Cells;
use super::result::{Interval, QuantileDifference};
use crate::data::Scale;
use crate::simd::single::fold;
use wide::f32x4;

const LEVELS: [f64; 6] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
const MEDIAN: usize = 2;

/// Draws of one group's distribution.
pub struct Distributions {
    cells: usize,
    /// For each draw, the distribution function at the cells' edges, from 0 to 1.
    cumulative: Vec<f32>,
    /// For each draw, in data units.
    quantiles: Vec<[f64; LEVELS.len()]>,
    n: usize,
}

impl Distributions {
    pub fn new(
        densities: &[&[f32]],
        cells: &Cells,
        weights: &[f32],
        scale: &Scale,
        n: usize,
    ) -> Self {
        let count = cells.order.len();
        let mut cumulative = vec![0.0_f32; densities.len() * (count + 1)];
        let mut quantiles = Vec::with_capacity(densities.len());
        for (density, levels) in densities.iter().zip(cumulative.chunks_mut(count + 1)) {
            let mut total = 0.0;
            for (level, &cell) in levels[1..].iter_mut().zip(&cells.order) {
                total += density[cell] * weights[cell];
                *level = total;
            }
            let per_total = 1.0 / total.max(1e-30);
            levels.iter_mut().for_each(|level| *level *= per_total);
            quantiles.push(LEVELS.map(|level| {
                let rank = levels[1..count].partition_point(|&reached| reached < level as f32);
                let (from, to) = cells.spans[cells.order[rank]];
                let within =
                    (level as f32 - levels[rank]) / (levels[rank + 1] - levels[rank]).max(1e-30);
                scale.to_data(from + f64::from(within.min(1.0)) * (to - from))
            }));
        }
        Self { cells: count, cumulative, quantiles, n }
    }

    fn median_of(&self, level: usize) -> f64 {
        quantiles(self.quantiles.iter().take(101).map(|draw| draw[level]).collect(), [0.5])[0]
    }
}

/// The overlap, the Hellinger and Kolmogorov–Smirnov distances, and P(a value of a exceeds one of b).
pub fn distances(a: &Distributions, b: &Distributions) -> [Interval; 4] {
    let mut draws: [Vec<f64>; 4] = Default::default();
    for (a, b) in a.cumulative.chunks(a.cells + 1).zip(b.cumulative.chunks(b.cells + 1)) {
        let step = |[overlap, affinity, gap, above]: [f32x4; 4], [a1, b1, a0, b0]: [f32x4; 4]| {
            let (p, q) = (a1 - a0, b1 - b0);
            [
                overlap + p.fast_min(q),
                affinity + (p * q).sqrt(),
                gap.fast_max((a1 - b1).abs()),
                above + p * (b0 + b1),
            ]
        };
        let [overlap, affinity, gap, above] =
            fold([&a[1..], &b[1..], a, b], [f32x4::ZERO; 4], step);
        let hellinger = (1.0 - affinity.reduce_add()).max(0.0).sqrt();
        let values =
            [overlap.reduce_add(), hellinger, gap.fast_reduce_max(), above.reduce_add() / 2.0];
        draws.iter_mut().zip(values).for_each(|(draws, value)| draws.push(value.min(1.0).into()));
    }
    draws.map(Interval::of)
}

/// A difference in a tail is notable if, with 99% probability, it passes all of: half the groups'
/// interquartile range, a fifth of the way from the median to that quantile, and twice the
/// difference of the medians. Each sample must also reach that far: two values beyond it.
pub fn quantile_differences(a: &Distributions, b: &Distributions) -> Vec<QuantileDifference> {
    let typical: Vec<[f64; 2]> =
        (0..LEVELS.len()).map(|level| [a.median_of(level), b.median_of(level)]).collect();
    let gap = |from: usize, to: usize| {
        ((typical[to][0] - typical[from][0]) + (typical[to][1] - typical[from][1])).abs() / 2.0
    };
    let difference = |(index, &level): (usize, &f64)| {
        let draws =
            a.quantiles.iter().zip(&b.quantiles).map(|(a, b)| a[index] - b[index]).collect();
        let [least, lower, median, upper, most] = quantiles(draws, [0.01, 0.05, 0.5, 0.95, 0.99]);
        let tail = level.min(1.0 - level);
        let much = (0.5 * gap(MEDIAN - 1, MEDIAN + 1))
            .max(0.2 * gap(MEDIAN, index))
            .max(2.0 * (typical[MEDIAN][0] - typical[MEDIAN][1]).abs());
        let notable =
            tail < 0.2 && tail * a.n.min(b.n) as f64 > 1.99 && (least > much || most < -much);
        QuantileDifference { level, difference: Interval { median, lower, upper }, notable }
    };
    LEVELS.iter().enumerate().map(difference).collect()
}
