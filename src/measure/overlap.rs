//! The measures that lie between 0 and 1, and are the same after any increasing change of scale.

use super::{Distribution, FourCells, Geometry, Measure, Portion, total};
use crate::normal;
use wide::f32x4;

/// How many SDs apart two normal curves are whose distribution functions lie `gap` apart at most.
/// That is also their total variation distance.
pub fn shift_of_gap(gap: f64) -> f64 {
    2.0 * normal::quantile((1.0 + gap.clamp(0.0, 1.0 - 1e-6)) / 2.0).abs()
}

/// ∫min(f₁, f₂).
pub struct Overlap;

impl Measure for Overlap {
    type Sums = f32x4;

    #[inline(always)]
    fn add(sum: &mut Self::Sums, a: Portion, b: Portion, _: &FourCells) {
        *sum += a.share.fast_min(b.share);
    }

    #[inline]
    fn finish(sum: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        total(sum).min(1.0)
    }
}

/// √(1 − ∫√(f₁f₂)).
pub struct Hellinger;

impl Measure for Hellinger {
    type Sums = f32x4;

    #[inline(always)]
    fn add(affinity: &mut Self::Sums, a: Portion, b: Portion, _: &FourCells) {
        *affinity += (a.share * b.share).sqrt();
    }

    #[inline]
    fn finish(affinity: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        (1.0 - total(affinity)).max(0.0).sqrt()
    }
}

/// max |F₁ − F₂|.
pub struct KolmogorovSmirnov;

impl Measure for KolmogorovSmirnov {
    type Sums = f32x4;

    #[inline(always)]
    fn add(most: &mut Self::Sums, a: Portion, b: Portion, _: &FourCells) {
        *most = most.fast_max((a.level - b.level).abs());
    }

    #[inline]
    fn finish(most: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        f64::from(most.fast_reduce_max()).min(1.0)
    }
}

/// P(a value of a exceeds one of b), ties counting half.
pub struct Superiority;

impl Measure for Superiority {
    type Sums = f32x4;

    #[inline(always)]
    fn add(sum: &mut Self::Sums, a: Portion, b: Portion, _: &FourCells) {
        *sum += a.share * (b.level - b.share * 0.5);
    }

    #[inline]
    fn finish(sum: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        total(sum).clamp(0.0, 1.0)
    }
}
