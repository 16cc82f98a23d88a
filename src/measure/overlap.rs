//! The measures that lie between 0 and 1, and are the same after any increasing change of scale.

use super::{Distribution, Geometry, Measure};
use crate::normal;
use crate::simd::single::{fold, sum};
use wide::f32x4;

/// How many SDs apart two normal curves are whose distribution functions lie `gap` apart at most.
/// That is also their total variation distance.
pub fn shift_of_gap(gap: f64) -> f64 {
    2.0 * normal::quantile((1.0 + gap.clamp(0.0, 1.0 - 1e-6)) / 2.0).abs()
}

/// ∫min(f₁, f₂).
pub struct Overlap;

impl Measure for Overlap {
    fn between(&self, a: &Distribution, b: &Distribution, _: &Geometry) -> f64 {
        sum([&a.masses, &b.masses], |[p, q]| (p * a.per_total).fast_min(q * b.per_total)).min(1.0)
    }
}

/// √(1 − ∫√(f₁f₂)).
pub struct Hellinger;

impl Measure for Hellinger {
    fn between(&self, a: &Distribution, b: &Distribution, _: &Geometry) -> f64 {
        let affinity =
            sum([&a.masses, &b.masses], |[p, q]| (p * a.per_total * q * b.per_total).sqrt());
        (1.0 - affinity).max(0.0).sqrt()
    }
}

/// max |F₁ − F₂|.
pub struct KolmogorovSmirnov;

impl Measure for KolmogorovSmirnov {
    fn between(&self, a: &Distribution, b: &Distribution, _: &Geometry) -> f64 {
        let gaps = fold([&a.cumulative, &b.cumulative], f32x4::ZERO, |most, [a, b]| {
            most.fast_max((a - b).abs())
        });
        f64::from(gaps.fast_reduce_max()).min(1.0)
    }
}

/// P(a value of a exceeds one of b), ties counting half.
pub struct Superiority;

impl Measure for Superiority {
    fn between(&self, a: &Distribution, b: &Distribution, _: &Geometry) -> f64 {
        let half = b.per_total / 2.0;
        let above =
            sum([&a.masses, &b.masses, &b.cumulative], |[p, q, below]| p * (below - q * half));
        (above * f64::from(a.per_total)).clamp(0.0, 1.0)
    }
}
