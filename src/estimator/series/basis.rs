//! Basis functions of a base measure's own distribution function u, averaged over its cells.

use crate::normal;
use std::f64::consts::{PI, SQRT_2};

/// u at the edges of cells with the given masses, which sum to one.
fn levels(masses: &[f64]) -> Vec<f64> {
    let sums = masses.iter().scan(0.0, |sum, mass| {
        *sum += mass;
        Some(*sum)
    });
    std::iter::once(0.0).chain(sums).collect()
}

/// Appends √2 cos(πiu) for i = 1 to `terms`.
pub fn add_cosines(masses: &[f64], terms: usize, columns: &mut Vec<f64>) {
    let levels = levels(masses);
    let doubled_cos: Vec<f64> = levels.iter().map(|u| 2.0 * (PI * u).cos()).collect();
    let mut previous = vec![0.0; levels.len()];
    let mut sines: Vec<f64> = levels.iter().map(|u| (PI * u).sin()).collect();
    for i in 1..=terms {
        let factor = SQRT_2 / (PI * i as f64);
        columns.extend(
            sines
                .windows(2)
                .zip(masses)
                .map(|(ends, mass)| (factor * (ends[1] - ends[0]) / mass).clamp(-SQRT_2, SQRT_2)),
        );
        for ((previous, sine), doubled_cos) in previous.iter_mut().zip(&mut sines).zip(&doubled_cos)
        {
            (*previous, *sine) = (*sine, doubled_cos * *sine - *previous);
        }
    }
}

/// The normal score z = Φ⁻¹(u) and (z² − 1)/√2, which shift and stretch a normal base exactly.
/// z stops at `reach` below and above zero.
pub fn shift_and_stretch(masses: &[f64], reach: [f64; 2]) -> Vec<f64> {
    let score = |ends: &[f64]| {
        normal::quantile(ends[0].midpoint(ends[1]).clamp(1e-9, 1.0 - 1e-9))
            .clamp(-reach[0], reach[1])
    };
    let scores: Vec<f64> = levels(masses).windows(2).map(score).collect();
    scores.iter().copied().chain(scores.iter().map(|z| (z * z - 1.0) / SQRT_2)).collect()
}
