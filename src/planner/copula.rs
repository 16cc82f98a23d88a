//! How values depend on each other: as increasing functions of correlated normal scores.
//!
//! A value's score is √r · U + √(1 − r) · E, with U that of its unit and E its own. The two
//! groups' U of one unit correlate, and in a series each U follows the last as an AR(1).

use crate::data::{Group, Observed, Sample};
use crate::effects::Units;
use crate::normal;
use crate::rng::{Rng, gamma, normal};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// All are correlations of two values' scores.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Copula {
    /// In one unit and one group: r. It is 1 where a unit has a single value.
    pub intraclass: f64,
    /// In one unit and two groups.
    pub between: f64,
    /// Of neighbours in a series.
    pub lag_one: f64,
}

impl Default for Copula {
    fn default() -> Self {
        Self { intraclass: 1.0, between: 0.0, lag_one: 0.0 }
    }
}

impl Copula {
    /// For two groups, the scores of `units` units with `each` values.
    pub fn scores(self, units: usize, each: usize, rng: &mut Rng) -> [Vec<f64>; 2] {
        let blend = |weight: f64, shared: f64, rng: &mut Rng| match weight {
            1.0 => shared,
            _ => weight * shared + (1.0 - weight * weight).sqrt() * normal(rng),
        };
        let of_units = (self.between / self.intraclass.max(1e-9)).clamp(-1.0, 1.0);
        let (mut scores, mut last) = ([Vec::new(), Vec::new()], [0.0; 2]);
        for unit in 0..units {
            let first = normal(rng);
            let memory = if unit == 0 { 0.0 } else { self.lag_one };
            for (side, new) in [first, blend(of_units, first, rng)].into_iter().enumerate() {
                last[side] = memory * last[side] + (1.0 - memory * memory).sqrt() * new;
                scores[side]
                    .extend((0..each).map(|_| blend(self.intraclass.sqrt(), last[side], rng)));
            }
        }
        scores
    }
}

/// What a pilot shows of its copula, in the normal scores of its mid-ranks.
#[derive(Default)]
pub struct CopulaPosterior {
    /// Sums of squares with their degrees of freedom: of the units' means, and within units.
    among: (f64, f64),
    within: (f64, f64),
    /// The mean of one over a unit's size.
    per_size: f64,
    /// Correlations, each with its number of pairs.
    between: (f64, f64),
    lag_one: (f64, f64),
    ties: Vec<Vec<f64>>,
}

impl CopulaPosterior {
    pub fn new(groups: &[Group], units: &Units, is_serial: bool) -> Self {
        let mut found = Self::default();
        let (mut means, mut neighbours, mut present) = (Vec::new(), Vec::new(), 0.0);
        for (group, its) in groups.iter().zip(&units.groups) {
            let observed = Observed::new(group, Sample::new(group.values.to_vec()), None);
            let score =
                |x: f64| normal::quantile(observed.share_below(x) + observed.share_of(x) / 2.0);
            let scores: Vec<f64> = group.values.iter().map(|&x| score(x)).collect();
            found.ties.push(hermite_coefficients(|z| score(observed.value_at(normal::cdf(z)))));
            neighbours.extend(scores.windows(2).filter(|_| is_serial).map(|it| (it[0], it[1])));
            let Some(index) = &its.index else { continue };
            // Each unit's count, sum and sum of squares.
            let mut sums = vec![[0.0; 3]; units.count];
            for (row, (&unit, score)) in index.iter().zip(&scores).enumerate() {
                let count = group.counts.as_ref().map_or(1.0, |counts| counts[row]);
                let sums = sums[unit as usize].iter_mut().zip(0..);
                sums.for_each(|(sum, power)| *sum += count * score.powi(power));
            }
            let seen = || sums.iter().filter(|it| it[0] > 0.0);
            let centre = seen().map(|it| it[1] / it[0]).sum::<f64>() / its.units;
            for [count, sum, squares] in seen() {
                found.among.0 += (sum / count - centre).powi(2);
                found.within.0 += squares - sum * sum / count;
                found.within.1 += count - 1.0;
                found.per_size += count.recip();
            }
            found.among.1 += its.units - 1.0;
            present += its.units;
            means.push(sums.iter().map(|it| it[1] / it[0]).collect::<Vec<_>>());
        }
        found.per_size /= f64::max(present, 1.0);
        found.lag_one = correlation(&neighbours);
        if let [a, b] = &means[..] {
            let complete =
                a.iter().zip(b).map(|(a, b)| (*a, *b)).filter(|(a, b)| !(a + b).is_nan());
            found.between = correlation(&complete.collect::<Vec<_>>());
        }
        found
    }

    /// Variances are drawn as sums of squares over χ², and correlations by Fisher's z.
    pub fn draw(&self, rng: &mut Rng) -> Copula {
        let mut variance = |(squares, df): (f64, f64)| {
            gamma(df / 2.0, rng).map(|it| squares.max(0.0) / (2.0 * it)).ok()
        };
        let intraclass = match (variance(self.among), variance(self.within)) {
            (_, None) => 1.0,
            // One unit in each group cannot show how units vary.
            (None, _) => rng.random(),
            (Some(among), Some(within)) => {
                let of_units = (among - within * self.per_size).max(0.0);
                of_units / (of_units + within).max(f64::MIN_POSITIVE)
            }
        };
        let mut drawn = |(found, pairs): (f64, f64)| match pairs {
            0.0 => 0.0,
            _ => (found.atanh() + normal(rng) / (pairs - 3.0).max(1.0).sqrt()).tanh(),
        };
        let of_a_mean = intraclass + (1.0 - intraclass) * self.per_size;
        let (a, b) = (&self.ties[0], &self.ties[self.ties.len() - 1]);
        let in_group = |found: f64| latent(found, a, a).midpoint(latent(found, b, b));
        Copula {
            between: latent(drawn(self.between) * of_a_mean, a, b),
            lag_one: in_group(drawn(self.lag_one)),
            intraclass: in_group(intraclass),
        }
    }
}

/// Pearson's, short of ±1, with the number of pairs.
fn correlation(pairs: &[(f64, f64)]) -> (f64, f64) {
    let n = pairs.len() as f64;
    let mean = |of: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / n;
    let (a, b) = (mean(&|it| it.0), mean(&|it| it.1));
    let spreads = (mean(&|it| (it.0 - a).powi(2)) * mean(&|it| (it.1 - b).powi(2))).sqrt();
    let most = 1.0 - (n * n).recip();
    let found = mean(&|it| (it.0 - a) * (it.1 - b)) / spreads;
    (if found.is_finite() { found.max(-most).min(most) } else { 0.0 }, n)
}

/// Of a function of a standard normal value, in the orthonormal Hermite polynomials from the first
/// on, scaled to a sum of squares of one.
fn hermite_coefficients(function: impl Fn(f64) -> f64) -> Vec<f64> {
    let mut coefficients = vec![0.0; 60];
    for z in (-500..=500).map(|i| f64::from(i) / 80.0) {
        let (height, mut last, mut this) = (function(z) * (-z * z / 2.0).exp(), 1.0, z);
        for (coefficient, k) in coefficients.iter_mut().zip(1..) {
            *coefficient += height * this;
            (last, this) =
                (this, (z * this - f64::from(k).sqrt() * last) / f64::from(k + 1).sqrt());
        }
    }
    let norm = coefficients.iter().map(|it| it * it).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
    coefficients.iter().map(|it| it / norm).collect()
}

/// Ties weaken a correlation. By Mehler's formula, two functions of normal scores that correlate ρ
/// correlate Σ aₖ bₖ ρᵏ; this is the ρ that gives `found`.
fn latent(found: f64, a: &[f64], b: &[f64]) -> f64 {
    if found == 0.0 || found == 1.0 {
        return found;
    }
    let (mut from, mut to) = (-1.0_f64, 1.0);
    for _ in 0..20 {
        let middle = from.midpoint(to);
        let seen = a.iter().zip(b).rev().fold(0.0, |sum, (a, b)| (sum + a * b) * middle);
        if seen < found { from = middle } else { to = middle }
    }
    if found > 0.0 { from.max(found) } else { to.min(found) }
}
