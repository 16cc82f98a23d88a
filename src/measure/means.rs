//! The measures that see how far mass has moved, which M does not. All take capped values.

use super::overlap::shift_of_gap;
use super::{Distribution, Geometry, Measure};
use crate::simd::single::{dot, fold, sum};
use wide::f32x4;

/// Past this many SDs or percent, a size says nothing more.
const FARTHEST: f64 = 1e6;

/// The earth mover's distance ∫|F₁ − F₂| (Vallender 1974, doi:10.1137/1118101), over the SD of the
/// narrower group. For two normal curves of one SD it is Cohen's d, and it is never less than the
/// gap between the means. Between categories it is the total variation, read as a shift.
pub struct EarthMover;

impl Measure for EarthMover {
    fn between(&self, a: &Distribution, b: &Distribution, cells: &Geometry) -> f64 {
        if cells.nominal {
            return shift_of_gap(sum([&a.masses, &b.masses], |[a, b]| (a - b).abs()) / 2.0);
        }
        let moved =
            sum([&cells.gaps, &a.cumulative, &b.cumulative], |[gap, a, b]| gap * (a - b).abs());
        let variance = variance(a, &cells.offsets[0]).min(variance(b, &cells.offsets[1]));
        // Single precision leaves a trace of movement between equal constants.
        if moved < 1e-6 { moved } else { (moved / variance.sqrt()).min(FARTHEST) }
    }
}

fn variance(of: &Distribution, offsets: &[f32]) -> f64 {
    let sums = fold([offsets, &of.masses], [f32x4::ZERO; 2], |[first, second], [offset, mass]| {
        [first + mass * offset, second + mass * offset * offset]
    });
    let [mean, squares] = sums.map(|sum| f64::from(sum.reduce_add()) * f64::from(of.per_total));
    (squares - mean * mean).max(0.0)
}

/// The mean of a less that of b, in working units.
pub struct MeanDifference;

impl Measure for MeanDifference {
    fn between(&self, a: &Distribution, b: &Distribution, cells: &Geometry) -> f64 {
        sum([&cells.gaps, &a.cumulative, &b.cumulative], |[gap, a, b]| gap * (b - a))
    }
}

/// By how many percent the greater mean exceeds the lesser; negative if b is the higher. For yes/no
/// data the means are the rates of the rarer outcome.
pub struct MeanGap;

impl Measure for MeanGap {
    fn between(&self, a: &Distribution, b: &Distribution, cells: &Geometry) -> f64 {
        let [a, b] = [a, b].map(|of| dot(&cells.amounts, &of.masses) * f64::from(of.per_total));
        if cells.reversed { signed_percent(b, a) } else { signed_percent(a, b) }
    }
}

pub fn signed_percent(a: f64, b: f64) -> f64 {
    if a == b { 0.0 } else { (100.0 * (a - b) / a.min(b)).clamp(-FARTHEST, FARTHEST) }
}
