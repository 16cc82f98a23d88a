//! Quantiles of draws: of one quantity, and of a density at every cell.

use crate::interval::Interval;
use crate::simd::single::fold;
use wide::f32x4;

/// The share of draws beyond either side of a band.
const TAIL: f64 = 0.025;
/// The extremes of this many draws lie near the 5% and 95% quantiles, and so short of a band's edges.
const SET: usize = 12;
/// Their average is taken over at most this many sets.
const MOST_SETS: usize = 32;

/// Quantiles at ascending levels, interpolated as in R's default.
pub fn quantiles<const N: usize>(mut values: Vec<f64>, levels: [f64; N]) -> [f64; N] {
    let last = values.len() - 1;
    let keys = crate::order::as_keys(&mut values);
    let mut from = 0;
    levels.map(|level| {
        let position = level * last as f64;
        let (_, &mut below, above) = keys[from..].select_nth_unstable(position as usize - from);
        let above = above.iter().min().map_or(below, |&key| key);
        from = position as usize;
        let [below, above] = [below, above].map(crate::order::from_key);
        below + position.fract() * (above - below)
    })
}

impl Interval {
    pub fn of(draws: Vec<f64>) -> Self {
        let [lower, median, upper] = quantiles(draws, [0.05, 0.5, 0.95]);
        Self { median, lower, upper }
    }
}

/// For each cell, the least and the greatest of a set of draws, on average. Bits are averaged, which
/// is much like a geometric mean.
fn usual_extremes(rows: &[&[f32]], cells: usize) -> [Vec<f32>; 2] {
    let spacing = (rows.len() / SET).max(1);
    let sets = (0..spacing).step_by(spacing.div_ceil(MOST_SETS));
    let mut sums = [vec![0; cells], vec![0; cells]];
    for first in sets.clone() {
        let (mut lows, mut highs) = (vec![u32::MAX; cells], vec![0; cells]);
        for row in rows[first..].iter().step_by(spacing) {
            for ((low, high), value) in lows.iter_mut().zip(&mut highs).zip(*row) {
                (*low, *high) = (value.to_bits().min(*low), value.to_bits().max(*high));
            }
        }
        for (sums, extremes) in sums.iter_mut().zip([lows, highs]) {
            sums.iter_mut().zip(extremes).for_each(|(sum, bits)| *sum += bits / MOST_SETS as u32);
        }
    }
    let mean = |sum: &u32| f32::from_bits(sum / sets.len() as u32 * MOST_SETS as u32);
    sums.map(|sums| sums.iter().map(mean).collect())
}

/// The 2.5% and 97.5% order statistics of each of the first `cells` columns, which hold no negative
/// values. One pass collects the values that are far enough out, and only those are ranked.
#[inline(never)]
pub fn band(rows: &[&[f32]], cells: usize) -> [Vec<f64>; 2] {
    let rank = (TAIL * (rows.len() - 1) as f64).round() as usize;
    // The bits of floats that are not negative have the floats' order.
    let column = |cell: usize| rows.iter().map(|row| row[cell].to_bits()).collect::<Vec<u32>>();
    let [lows, highs] = usual_extremes(rows, cells);
    let mut outer: Vec<[Vec<u32>; 2]> =
        (0..cells).map(|_| [(); 2].map(|()| Vec::with_capacity(rows.len() / 10))).collect();
    for row in rows {
        let mask = |[low, high, value]: [f32x4; 3]| {
            u64::from((value.simd_lt(low) | value.simd_gt(high)).to_bitmask())
        };
        for start in (0..cells).step_by(64) {
            let slices = [&lows[start..cells.min(start + 64)], &highs[start..], &row[start..]];
            let (mut word, _) = fold(slices, (0_u64, 0), |(word, lanes), values| {
                (word | mask(values) << lanes, lanes + 4)
            });
            while word != 0 {
                let cell = start + word.trailing_zeros() as usize;
                outer[cell][usize::from(row[cell] > highs[cell])].push(row[cell].to_bits());
                word &= word - 1;
            }
        }
    }
    let mut band = [Vec::new(), Vec::new()];
    for (cell, tails) in outer.into_iter().enumerate() {
        for (side, mut values) in tails.into_iter().enumerate() {
            if values.len() <= rank {
                values = column(cell);
            }
            let rank = [rank, values.len() - 1 - rank][side];
            band[side].push(f32::from_bits(*values.select_nth_unstable(rank).1).into());
        }
    }
    band
}

/// How far below and above the mean a band must reach, at each cell, to hold 95% of the drawn
/// curves whole. `deviations` has each curve less the mean, four cells to a vector. Each side follows
/// its own spread, since densities are skewed. `masses` says where the groups lie.
#[inline(never)]
pub fn simultaneous(deviations: &[f32x4], masses: &[f64]) -> [Vec<f64>; 2] {
    let curves = deviations.chunks(masses.len().div_ceil(4));
    let mut squares = [(); 2].map(|()| vec![f32x4::ZERO; masses.len().div_ceil(4)]);
    let [below, above] = &mut squares;
    for curve in curves.clone() {
        for ((below, above), &gap) in below.iter_mut().zip(above.iter_mut()).zip(curve) {
            *below += gap * gap.fast_min(f32x4::ZERO);
            *above += gap * gap.fast_max(f32x4::ZERO);
        }
    }
    // Far in the tails the draws are tiny but wild; a least width keeps them from setting the band.
    // It follows the typical spread, since the greatest may be that of a spike at a bound.
    let greater = below.iter().zip(above).flat_map(|(below, above)| below.max(*above).to_array());
    let logs = greater.map(|squares| f64::from(squares + 1e-30).ln());
    let typical =
        logs.zip(masses).map(|(log, mass)| log * mass).sum::<f64>() / masses.iter().sum::<f64>();
    let least = 0.14 * (typical / 2.0).exp() as f32;
    let [down, up] = squares.map(|squares| {
        squares.iter().map(|squares| f32x4::ONE / (squares.sqrt() + least)).collect::<Vec<_>>()
    });
    let farthest = curves.map(|curve| {
        let mut most = f32x4::ZERO;
        for ((&gap, &down), &up) in curve.iter().zip(&down).zip(&up) {
            most = most.fast_max((gap * up).fast_max(-gap * down));
        }
        f64::from(most.fast_reduce_max())
    });
    let [reach] = quantiles(farthest.collect(), [0.95]);
    [down, up].map(|inverses| {
        inverses.iter().flat_map(|it| it.to_array()).map(|it| reach / f64::from(it)).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::sample::quantile;
    use crate::order::sort;
    use crate::rng::{Purpose, stream};
    use rand::RngExt;

    #[test]
    fn selection_agrees_with_sorting() {
        let mut rng = stream(1, Purpose::Simulation, 0, 0);
        for count in [1, 2, 41, 1000, 4001] {
            // Some columns are constant, some tied, and some drift.
            let value = |rng: &mut crate::rng::Rng, row: usize, cell: usize| match cell % 4 {
                0 => 0.0,
                1 => (rng.random::<f32>() * 3.0).floor(),
                2 => rng.random::<f32>() + (row % 31) as f32,
                _ => rng.random::<f32>().powi(9),
            };
            let rows: Vec<Vec<f32>> = (0..count)
                .map(|row| (0..70).map(|cell| value(&mut rng, row, cell)).collect())
                .collect();
            let [lower, upper] = band(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>(), 70);
            for cell in 0..70 {
                let mut column: Vec<f64> = rows.iter().map(|row| row[cell].into()).collect();
                let mut centred: Vec<f64> = column.iter().map(|value| value - 0.5).collect();
                let found = quantiles(centred.clone(), [0.05, 0.5, 0.95]);
                sort(&mut column);
                sort(&mut centred);
                let rank = (0.025 * (count - 1) as f64).round() as usize;
                assert_eq!((lower[cell], upper[cell]), (column[rank], column[count - 1 - rank]));
                assert_eq!(found, [0.05, 0.5, 0.95].map(|level| quantile(&centred, level)));
            }
        }
    }
}
