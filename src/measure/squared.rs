//! M = ∫(f₁ − f₂)² (Inacio 2017), the relative distance R = M / (∫f₁² + ∫f₂²), and R as a shift.

use super::{Distribution, FourCells, Geometry, Measure, Portion, total};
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

/// M, in working units.
pub struct Squared;

impl Measure for Squared {
    type Sums = f32x4;

    #[inline(always)]
    fn add(sum: &mut Self::Sums, a: Portion, b: Portion, cells: &FourCells) {
        *sum += cells.per_width * (a.mass - b.mass) * (a.mass - b.mass);
    }

    #[inline]
    fn finish(sum: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        total(sum)
    }
}

pub struct Shift;

impl Measure for Shift {
    /// M, and ∫f₁² + ∫f₂².
    type Sums = [f32x4; 2];

    #[inline(always)]
    fn add([distance, norms]: &mut Self::Sums, a: Portion, b: Portion, cells: &FourCells) {
        Squared::add(distance, a, b, cells);
        *norms += cells.per_width * (a.mass * a.mass + b.mass * b.mass);
    }

    #[inline]
    fn finish([distance, norms]: Self::Sums, _: [&Distribution; 2], _: &Geometry) -> f64 {
        shift_of(total(distance) / total(norms).max(f64::MIN_POSITIVE))
    }
}

/// M and the shift of (a − b) − (a′ − b′), where a′ − b′ is an independent draw of the difference.
/// They are distributed much as they would be if both samples came from one population.
pub fn noise(earlier: &[f32x4], draws: [&Distribution; 2], geometry: &Geometry) -> (f64, f64) {
    let (mut distance, mut own) = Default::default();
    let portions = draws[0].portions().zip(draws[1].portions());
    for (((a, b), cells), &earlier) in portions.zip(&geometry.cells).zip(earlier) {
        Squared::add(&mut distance, Portion { mass: a.mass - earlier, ..a }, b, cells);
        Shift::add(&mut own, a, b, cells);
    }
    (total(distance), Shift::finish([distance, own[1]], draws, geometry))
}
