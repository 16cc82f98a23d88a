//! The measures that see how far mass has moved, which M does not. All take capped values.

use super::overlap::shift_of_gap;
use super::{Distribution, FourCells, Geometry, Measure, Portion, total};
use wide::f32x4;

/// Past this many SDs or percent, a size says nothing more.
const FARTHEST: f64 = 1e6;

/// The earth mover's distance ∫|F₁ − F₂| (Vallender 1974, doi:10.1137/1118101), over the SD of the
/// narrower group. For two normal curves of one SD it is Cohen's d, and it is never less than the
/// gap between the means. Between categories it is the total variation, read as a shift.
pub struct EarthMover;

impl Measure for EarthMover {
    /// The distance, and the first two moments of each group.
    type Sums = (f32x4, [[f32x4; 2]; 2]);

    #[inline(always)]
    fn add((moved, moments): &mut Self::Sums, a: Portion, b: Portion, cells: &FourCells) {
        *moved += cells.gap * (a.level - b.level).abs();
        for (side, share) in [(0, a.share), (1, b.share)] {
            moments[side][0] += share * cells.offsets[side];
            moments[side][1] += share * cells.offsets[side] * cells.offsets[side];
        }
    }

    #[inline]
    fn finish(
        (moved, moments): Self::Sums,
        [a, b]: [&Distribution; 2],
        geometry: &Geometry,
    ) -> f64 {
        if geometry.nominal {
            let gaps = a.masses.iter().zip(&b.masses).map(|(&a, &b)| (a - b).abs());
            return shift_of_gap(total(gaps.sum()) / 2.0);
        }
        let variance =
            |[first, second]: [f32x4; 2]| (total(second) - total(first).powi(2)).max(0.0);
        let (moved, least) = (total(moved), variance(moments[0]).min(variance(moments[1])));
        // Single precision leaves a trace of movement between equal constants.
        if moved < 1e-6 { moved } else { (moved / least.sqrt()).min(FARTHEST) }
    }
}

/// The mean of a less that of b, in working units.
pub struct MeanDifference;

impl Measure for MeanDifference {
    type Sums = f32x4;

    #[inline(always)]
    fn add(sum: &mut Self::Sums, a: Portion, b: Portion, cells: &FourCells) {
        *sum += cells.gap * (b.level - a.level);
    }

    #[inline]
    fn finish(sum: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        total(sum)
    }
}

/// By how many percent the greater mean exceeds the lesser; negative if b is the higher. For yes/no
/// data the means are the rates of the rarer outcome.
pub struct MeanGap;

impl Measure for MeanGap {
    type Sums = [f32x4; 2];

    #[inline(always)]
    fn add(means: &mut Self::Sums, a: Portion, b: Portion, cells: &FourCells) {
        means[0] += cells.amount * a.share;
        means[1] += cells.amount * b.share;
    }

    #[inline]
    fn finish(means: Self::Sums, _: [&Distribution; 2], geometry: &Geometry) -> f64 {
        let (a, b) = (total(means[0]), total(means[1]));
        if geometry.reversed == Some(true) { signed_percent(b, a) } else { signed_percent(a, b) }
    }
}

pub fn signed_percent(a: f64, b: f64) -> f64 {
    if a == b { 0.0 } else { (100.0 * (a - b) / a.min(b)).clamp(-FARTHEST, FARTHEST) }
}
