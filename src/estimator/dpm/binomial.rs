//! Binomial draws, four at a time. `rand_distr`'s set-up pays only over many draws of one binomial.

use super::FastRng;
use crate::rng::normal;
use crate::simd::single::exp;
use rand::Rng;
use wide::{f32x4, i32x4};

/// From this mean on, a draw is a rounded normal with the first three moments right (Cornish and
/// Fisher 1938, doi:10.2307/1400905). Below it the distribution function is inverted.
const LARGE_MEAN: f32 = 12.0;

#[inline(always)]
pub fn uniforms(rng: &mut FastRng) -> f32x4 {
    let bits: i32x4 = bytemuck::cast([rng.next_u64(), rng.next_u64()]);
    (bits & i32x4::splat(0xff_ffff)).round_float() * 0.5f32.powi(24)
}

/// −ln(1 − p) for p up to ½, as 2 artanh(p / (2 − p)), to a relative error of 2e-7.
#[inline(always)]
fn hazard(p: f32x4) -> f32x4 {
    let s = p / (2.0 - p);
    let mut series = f32x4::ZERO;
    for odd in [11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
        series = series * (s * s) + 2.0 / odd;
    }
    s * series
}

pub fn binomials(trials: f32x4, chance: f32x4, rng: &mut FastRng) -> f32x4 {
    let rarer = chance.fast_min(1.0 - chance);
    let mean = trials * rarer;
    let is_large = mean.simd_ge(f32x4::splat(LARGE_MEAN));
    let (mut drawn, mut left) = (f32x4::ZERO, uniforms(rng));
    // P(0) is at least 1 − mean, which settles most draws at once.
    let mut open = left.simd_ge(1.0 - mean) & !is_large;
    if open.any() {
        let (mut mass, odds) = (exp(-trials * hazard(rarer)), rarer / (1.0 - rarer));
        for count in 1.. {
            open &= left.simd_ge(mass) & drawn.simd_lt(trials) & mass.simd_gt(f32x4::splat(1e-9));
            if open.none() {
                break;
            }
            left -= mass;
            mass = open & (mass * (odds * (trials - (count - 1) as f32) * (count as f32).recip()));
            drawn += open & f32x4::ONE;
        }
    }
    if is_large.any() {
        let (mut z, lanes) = ([0.0; 4], is_large.to_bitmask());
        for lane in (0..4).filter(|lane| lanes >> lane & 1 == 1) {
            z[lane] = normal(rng) as f32;
        }
        let (z, sd) = (f32x4::from_array(z), (mean * (1.0 - rarer) - 1.0 / 12.0).sqrt());
        let skewed = mean + sd * z + (1.0 - 2.0 * rarer) * (z * z - 1.0) / 6.0;
        drawn =
            is_large.select(skewed.round_ties_even().fast_max(f32x4::ZERO).fast_min(trials), drawn);
    }
    chance.simd_gt(f32x4::splat(0.5)).select(trials - drawn, drawn)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;
    use statrs::distribution::{Binomial, DiscreteCDF};

    /// By Massart's bound, an exact sampler fails a case once in 10⁸.
    #[test]
    fn draws_follow_the_binomial_distribution() {
        const DRAWS: usize = 100_000;
        let rng = &mut FastRng::seed_from_u64(1);
        let cases = [
            ([0.0, 1.0, 23.0, 1e6], [0.3, 0.5, 0.5, 3e-6]),
            ([40.0, 500.0, 300.0, 9.0], [0.99, 0.03, 0.6, 1.0]),
        ];
        for (trials, chances) in cases {
            let draw = |_| binomials(trials.into(), chances.into(), rng).to_array();
            let draws: Vec<[f32; 4]> = (0..DRAWS).map(draw).collect();
            for lane in 0..4 {
                let exact = Binomial::new(chances[lane].into(), trials[lane] as u64).unwrap();
                for count in 0..300 {
                    let below = draws.iter().filter(|it| it[lane] <= count as f32).count();
                    let gap = below as f64 / DRAWS as f64 - exact.cdf(count);
                    assert!(gap.abs() < 0.01, "{} {} {count}", trials[lane], chances[lane]);
                }
            }
        }
    }
}
