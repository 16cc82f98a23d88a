//! M = ∫(f₁ − f₂)², the relative distance R = M / (∫f₁² + ∫f₂²), and R as a shift.

use super::{Distribution, Measure};
use crate::simd::single::sum;

/// 1 − R is known to single precision, so shifts stop at about 7.4.
const LEAST_OVERLAP: f64 = 1e-6;

/// How many SDs apart two normal curves with relative distance `relative` are.
pub fn shift_of(relative: f64) -> f64 {
    2.0 * (-(-relative.clamp(0.0, 1.0 - LEAST_OVERLAP)).ln_1p()).sqrt()
}

/// The relative distance of two normal curves `shift` SDs apart.
pub fn relative_of(shift: f64) -> f64 {
    -(-shift * shift / 4.0).exp_m1()
}

/// ∫f².
pub fn norm(weights: &[f32], f: &[f32]) -> f64 {
    sum([weights, f], |[w, f]| w * f * f)
}

/// ∫(a − b)².
pub fn between(weights: &[f32], a: &[f32], b: &[f32]) -> f64 {
    sum([weights, a, b], |[w, a, b]| w * (a - b) * (a - b))
}

/// ∫((a − a′) − (b − b′))², for independent draws a, a′ of one group and b, b′ of the other. It is
/// distributed much as M would be if both samples came from one population.
pub fn noise(weights: &[f32], [a, a2]: [&[f32]; 2], [b, b2]: [&[f32]; 2]) -> f64 {
    sum([weights, a, a2, b, b2], |[w, a, a2, b, b2]| {
        let gap = (a - a2) - (b - b2);
        w * gap * gap
    })
}

/// M, in working units.
pub struct Squared;

impl Measure for Squared {
    fn between(&self, a: Distribution, b: Distribution) -> f64 {
        between(a.widths, a.density, b.density)
    }
}

/// R.
pub struct Relative;

impl Measure for Relative {
    fn between(&self, a: Distribution, b: Distribution) -> f64 {
        let norms = norm(a.widths, a.density) + norm(b.widths, b.density);
        Squared.between(a, b) / norms.max(f64::MIN_POSITIVE)
    }
}
