//! M = ∫(f₁ − f₂)² (Inacio 2017), the relative distance R = M / (∫f₁² + ∫f₂²), and R as a shift.

use super::{Distribution, Geometry, Measure};
use crate::simd::single::{fold, sum};
use wide::f32x4;

/// 1 − R is known to single precision, so shifts stop at about 7.4.
const LEAST_OVERLAP: f64 = 1e-6;

/// How many SDs apart two normal curves with relative distance `relative` are: for them,
/// R = 1 − exp(−shift² / 4).
pub fn shift_of(relative: f64) -> f64 {
    2.0 * (-(-relative.clamp(0.0, 1.0 - LEAST_OVERLAP)).ln_1p()).sqrt()
}

/// The relative distance of two normal curves `shift` SDs apart.
pub fn relative_of(shift: f64) -> f64 {
    -(-shift * shift / 4.0).exp_m1()
}

/// Σ weight · (a − b)². The weights are widths for densities, and their inverses for masses.
pub fn between(weights: &[f32], a: &[f32], b: &[f32]) -> f64 {
    sum([weights, a, b], |[w, a, b]| w * (a - b) * (a - b))
}

/// M and R of two lists of masses, where the norms are those of `of`.
fn with_relative(gap: [&[f32]; 2], of: [&Distribution; 2], cells: &Geometry) -> (f64, f64) {
    let slices = [&cells.per_width, gap[0], gap[1], &of[0].masses, &of[1].masses];
    let sums = fold(slices, [f32x4::ZERO; 2], |[distance, norms], [w, x, y, a, b]| {
        [distance + w * (x - y) * (x - y), norms + w * (a * a + b * b)]
    });
    let [distance, norms] = sums.map(|sum| f64::from(sum.reduce_add()));
    (distance, distance / norms.max(f64::MIN_POSITIVE))
}

/// M, in working units.
pub struct Squared;

impl Measure for Squared {
    fn between(&self, a: &Distribution, b: &Distribution, cells: &Geometry) -> f64 {
        between(&cells.per_width, &a.masses, &b.masses)
    }
}

pub struct Shift;

impl Measure for Shift {
    fn between(&self, a: &Distribution, b: &Distribution, cells: &Geometry) -> f64 {
        shift_of(with_relative([&a.masses, &b.masses], [a, b], cells).1)
    }
}

/// M and the shift of (a − b) − (a′ − b′), for two independent draws of the difference. They are
/// distributed much as they would be if both samples came from one population.
pub fn noise(differences: [&[f32]; 2], of: [&Distribution; 2], cells: &Geometry) -> (f64, f64) {
    let (distance, relative) = with_relative(differences, of, cells);
    (distance, shift_of(relative))
}
