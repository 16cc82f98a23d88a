//! Other ways to compare two distributions, from the same draws as M.

use crate::bands::quantiles;
use crate::data::Scale;
use crate::measure::cells::Cells;
use crate::result::{Interval, QuantileDifference};
use crate::sampling::plan::{Plan, pairs};
use crate::simd::single::fold;
use wide::f32x4;

const LEVELS: [f64; 6] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
const MEDIAN: usize = 2;

/// One group's quantiles at `LEVELS` in one draw, in data units.
type Quantiles = [f64; LEVELS.len()];

/// Draws of all the measures.
pub struct Measures {
    /// By group.
    quantiles: Vec<Vec<Quantiles>>,
    /// By pair, in the order of `distances`.
    distances: Vec<[Vec<f64>; 4]>,
}

impl Measures {
    /// Goes through the rows one by one, so that only one draw's distribution functions are held.
    pub fn new(
        rows: &[Vec<Vec<f32>>],
        measured: &[usize],
        plan: &Plan,
        cells: &Cells,
        scale: &Scale,
    ) -> Self {
        let (weights, pairs) = (plan.weights(), pairs(plan.groups()));
        let mut measures = Self {
            quantiles: vec![Vec::new(); plan.groups()],
            distances: vec![Default::default(); pairs.len()],
        };
        let mut levels = vec![vec![0.0; plan.cells() + 1]; plan.groups()];
        for &row in measured {
            for (group, levels) in levels.iter_mut().enumerate() {
                accumulate(&rows[group][row], &weights, cells, levels);
                measures.quantiles[group]
                    .push(LEVELS.map(|level| scale.to_data(invert(levels, cells, level as f32))));
            }
            for (&(a, b), draws) in pairs.iter().zip(&mut measures.distances) {
                let values = distances(&levels[a], &levels[b]);
                draws
                    .iter_mut()
                    .zip(values)
                    .for_each(|(draws, value)| draws.push(value.min(1.0).into()));
            }
        }
        measures
    }

    /// A pair's overlap, its Hellinger and Kolmogorov–Smirnov distances, and P(a value of its first
    /// group exceeds one of its second).
    pub fn distances(&self, pair: usize) -> [Interval; 4] {
        self.distances[pair].clone().map(Interval::of)
    }

    /// Between two groups, of which the smaller has `n` values.
    pub fn quantile_differences(&self, a: usize, b: usize, n: usize) -> Vec<QuantileDifference> {
        quantile_differences(&self.quantiles[a], &self.quantiles[b], n)
    }
}

/// Fills `levels` with the distribution function at the cells' edges, from 0 to 1.
fn accumulate(density: &[f32], weights: &[f32], cells: &Cells, levels: &mut [f32]) {
    let mut total = 0.0;
    for (level, &cell) in levels[1..].iter_mut().zip(&cells.order) {
        total += density[cell] * weights[cell];
        *level = total;
    }
    let per_total = 1.0 / total.max(1e-30);
    levels.iter_mut().for_each(|level| *level *= per_total);
}

/// Where a distribution function reaches `level`, in working units.
fn invert(levels: &[f32], cells: &Cells, level: f32) -> f64 {
    let rank = levels[1..cells.order.len()].partition_point(|&reached| reached < level);
    let (from, to) = cells.spans[cells.order[rank]];
    let within = (level - levels[rank]) / (levels[rank + 1] - levels[rank]).max(1e-30);
    from + f64::from(within.min(1.0)) * (to - from)
}

/// Of two distribution functions.
fn distances(a: &[f32], b: &[f32]) -> [f32; 4] {
    let step = |[overlap, affinity, gap, above]: [f32x4; 4], [a1, b1, a0, b0]: [f32x4; 4]| {
        let (p, q) = (a1 - a0, b1 - b0);
        [
            overlap + p.fast_min(q),
            affinity + (p * q).sqrt(),
            gap.fast_max((a1 - b1).abs()),
            above + p * (b0 + b1),
        ]
    };
    let [overlap, affinity, gap, above] = fold([&a[1..], &b[1..], a, b], [f32x4::ZERO; 4], step);
    let hellinger = (1.0 - affinity.reduce_add()).max(0.0).sqrt();
    [overlap.reduce_add(), hellinger, gap.fast_reduce_max(), above.reduce_add() / 2.0]
}

/// A difference in a tail is notable if, with 99% probability, it passes all of: half the groups'
/// interquartile range, a fifth of the way from the median to that quantile, and twice the
/// difference of the medians. Each sample must also reach that far: two values beyond it.
fn quantile_differences(a: &[Quantiles], b: &[Quantiles], n: usize) -> Vec<QuantileDifference> {
    let median = |draws: &[Quantiles], level: usize| {
        quantiles(draws.iter().take(101).map(|draw| draw[level]).collect(), [0.5])[0]
    };
    let typical: Vec<[f64; 2]> =
        (0..LEVELS.len()).map(|level| [median(a, level), median(b, level)]).collect();
    let gap = |from: usize, to: usize| {
        ((typical[to][0] - typical[from][0]) + (typical[to][1] - typical[from][1])).abs() / 2.0
    };
    let difference = |(index, &level): (usize, &f64)| {
        let draws = a.iter().zip(b).map(|(a, b)| a[index] - b[index]).collect();
        let [least, lower, median, upper, most] = quantiles(draws, [0.01, 0.05, 0.5, 0.95, 0.99]);
        let tail = level.min(1.0 - level);
        let much = (0.5 * gap(MEDIAN - 1, MEDIAN + 1))
            .max(0.2 * gap(MEDIAN, index))
            .max(2.0 * (typical[MEDIAN][0] - typical[MEDIAN][1]).abs());
        let notable = tail < 0.2 && tail * n as f64 > 1.99 && (least > much || most < -much);
        QuantileDifference { level, difference: Interval { median, lower, upper }, notable }
    };
    LEVELS.iter().enumerate().map(difference).collect()
}
