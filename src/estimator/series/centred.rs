//! A candidate's posterior as a departure from its mode, which is what the sampler evaluates.
//!
//! Let w be the masses at the mode, d = β − mode, and x = Σ dᵢφᵢ less its mean m under w. Then
//! ln Z(β) = ln Z(mode) + m + ln(1 + g), with g = Σ w (eˣ − 1 − x), and the log posterior lies above
//! its peak by d · gradient − ½ Σ precision · d² − n ln(1 + g). No term of that grows with n, so
//! single precision holds it to about 10⁻⁷ √n, and takes half the time.

use super::expansion::Expansion;
use super::laplace::Candidate;
use crate::simd::{double, exp_m1, vectors};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// Sixteen points, whose sums stay in registers while all the columns pass.
type Block = [f32x4; 4];

/// A smaller log mass is split into this and a rest that is added to x, so that it cannot underflow.
const LEAST_LOG_MASS: f64 = -40.0;

fn blocks(values: impl IntoIterator<Item = f64>) -> Vec<Block> {
    bytemuck::pod_collect_to_vec(&vectors(values))
}

/// The columns of an expansion, block after block.
#[derive(Serialize, Deserialize)]
pub struct Columns {
    count: usize,
    blocks: Vec<Block>,
    n: f64,
}

impl Columns {
    /// Its first `count` columns.
    pub fn new(expansion: &Expansion, count: usize) -> Self {
        let columns: Vec<_> =
            (0..count).map(|i| blocks(expansion.column(i).iter().copied())).collect();
        let at = |block: usize| columns.iter().map(move |column| column[block]);
        let blocks = (0..expansion.points().div_ceil(16)).flat_map(at).collect();
        Self { count, blocks, n: expansion.n }
    }

    #[inline(always)]
    fn at(&self, block: usize) -> &[Block] {
        &self.blocks[block * self.count..][..self.count]
    }
}

/// A value of the coefficients, with what follows from it.
#[derive(Clone, Default)]
pub struct Point {
    /// The whitened coordinates, which are standard normal under the Laplace approximation.
    pub z: Vec<f32>,
    /// d, four to a vector.
    departure: Vec<f32x4>,
    /// w (eˣ − 1).
    changes: Vec<Block>,
    /// m and g.
    mean: f32,
    growth: f32,
    /// The log posterior less its peak.
    pub height: f64,
}

/// What four coefficients have at the mode.
#[derive(Serialize, Deserialize)]
struct Coefficients {
    /// Of their columns, under w.
    mean: f32x4,
    /// Of the log posterior. It is nearly zero.
    gradient: f32x4,
    precision: f32x4,
}

#[derive(Serialize, Deserialize)]
pub struct Centred {
    /// The index of its columns in its model.
    pub expansion: usize,
    pub log_weight: f64,
    mode: Vec<f64>,
    log_z: f64,
    coefficients: Vec<Coefficients>,
    /// The triangle L⁻ᵀ, which gives d from z. For each four rows, its columns from their first on.
    spread: Vec<f32x4>,
    /// w, and the rest of its logarithm.
    masses: Vec<Block>,
    rests: Vec<Block>,
}

impl Centred {
    pub fn new(candidate: &Candidate, expansion: &Expansion) -> Self {
        let (size, mode, mut masses) = (candidate.size(), &candidate.mode, Vec::new());
        let evaluation = expansion.evaluate(mode, &mut masses);
        let mut gradient = vec![0.0; size];
        candidate.gradient(expansion, mode, &masses, evaluation, &mut gradient);
        let means = (0..size).map(|i| double::dot(expansion.column(i), &masses) / evaluation.total);
        let priors = vectors(candidate.precision.iter().copied());
        let coefficients = (vectors(means).into_iter().zip(vectors(gradient)).zip(priors))
            .map(|((mean, gradient), precision)| Coefficients { mean, gradient, precision });

        let mut logs = vec![0.0; masses.len()];
        double::combine(&mut logs, &expansion.log_base, &expansion.columns, mode);
        let rests =
            blocks(logs.iter().map(|log| (log - evaluation.log_z - LEAST_LOG_MASS).min(0.0)));
        let least = LEAST_LOG_MASS.exp();
        let is_small = |log: f64| log - evaluation.log_z < LEAST_LOG_MASS;
        let kept = (masses.iter().zip(&logs))
            .map(|(mass, &log)| if is_small(log) { least } else { mass / evaluation.total });

        let column = |i: usize| {
            let mut unit = vec![0.0; i + 1];
            unit[i] = 1.0;
            candidate.unwhiten(&mut unit);
            vectors(unit)
        };
        let columns: Vec<_> = (0..size).map(column).collect();
        let rows = |four: usize| columns[4 * four..].iter().map(move |column| column[four]);
        Self {
            expansion: candidate.expansion,
            log_weight: candidate.log_weight,
            mode: mode.clone(),
            log_z: evaluation.log_z,
            coefficients: coefficients.collect(),
            spread: (0..size.div_ceil(4)).flat_map(rows).collect(),
            masses: blocks(kept),
            rests,
        }
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.mode.len()
    }

    /// Brings the point in line with its `z`.
    #[inline(never)]
    pub fn evaluate(&self, columns: &Columns, point: &mut Point) {
        let Point { z, departure, changes, .. } = point;
        departure.clear();
        let (mut spread, mut mean, mut height) = (&self.spread[..], f32x4::ZERO, f32x4::ZERO);
        for (four, it) in self.coefficients.iter().enumerate() {
            let (z, rows) = (&z[4 * four..], spread);
            spread = &spread[z.len()..];
            let mut d = f32x4::ZERO;
            for (&column, &z) in rows.iter().zip(z) {
                d += column * z;
            }
            mean += d * it.mean;
            height += d * (it.gradient - d * it.precision * 0.5);
            departure.push(d);
        }
        let d: &[f32] = &bytemuck::cast_slice(departure)[..z.len()];
        let mean = mean.reduce_add();
        changes.resize(self.masses.len(), Block::default());
        for (block, (x, rests)) in changes.iter_mut().zip(&self.rests).enumerate() {
            let mut sums = [rests[0] - mean, rests[1] - mean, rests[2] - mean, rests[3] - mean];
            for (column, &d) in columns.at(block).iter().zip(d) {
                for i in 0..4 {
                    sums[i] += column[i] * d;
                }
            }
            *x = sums;
        }
        let mut growth = f32x4::ZERO;
        for (changes, masses) in changes.iter_mut().zip(&self.masses) {
            for i in 0..4 {
                let (x, change) = (changes[i], exp_m1(changes[i]));
                changes[i] = masses[i] * change;
                growth += masses[i] * (change - x);
            }
        }
        (point.mean, point.growth) = (mean, growth.reduce_add());
        point.height = f64::from(height.reduce_add()) - columns.n * f64::from(point.growth.ln_1p());
    }

    /// The gradient of the log posterior in z, at a point that is evaluated.
    pub fn gradient(&self, columns: &Columns, point: &Point) -> Vec<f32> {
        let mut sums = vec![f32x4::ZERO; self.size()];
        for (block, changes) in point.changes.iter().enumerate() {
            for (sum, column) in sums.iter_mut().zip(columns.at(block)) {
                *sum += (column[0] * changes[0] + column[1] * changes[1])
                    + (column[2] * changes[2] + column[3] * changes[3]);
            }
        }
        let moved = vectors(sums.iter().map(|sum| sum.reduce_add().into()));
        let per_total = columns.n as f32 / (1.0 + point.growth);
        sums.fill(f32x4::ZERO);
        let mut spread = self.spread.iter();
        for (four, it) in self.coefficients.iter().enumerate() {
            let in_d = it.gradient
                - it.precision * point.departure[four]
                - (moved[four] - it.mean * point.growth) * per_total;
            for (sum, &column) in sums[4 * four..].iter_mut().zip(&mut spread) {
                *sum += column * in_d;
            }
        }
        sums.iter().map(|sum| sum.reduce_add()).collect()
    }

    /// Writes the point's share at each quadrature point, times that point's factor.
    #[inline]
    pub fn scaled_shares(&self, point: &Point, factors: &[f32x4], out: &mut [f32]) {
        let per_total = (1.0 + point.growth).recip();
        // No product of two densities is then too small for a normal number.
        let least = f32x4::splat(LEAST_LOG_MASS.exp() as f32);
        let masses = self.masses.as_flattened().iter().zip(point.changes.as_flattened());
        let scaled = masses.zip(factors).map(|((&mass, &change), &factor)| {
            ((mass + change) * per_total * factor).fast_max(least).to_array()
        });
        let (whole, rest) = out.as_chunks_mut();
        let last = scaled.clone().nth(whole.len()).unwrap_or_default();
        whole.iter_mut().zip(scaled).for_each(|(out, scaled)| *out = scaled);
        (0..3).for_each(|lane| rest.get_mut(lane).into_iter().for_each(|out| *out = last[lane]));
    }

    /// β and ln Z.
    pub fn coefficients(&self, point: &Point) -> (Vec<f64>, f64) {
        let d: &[f32] = bytemuck::cast_slice(&point.departure);
        let beta = self.mode.iter().zip(d).map(|(mode, &d)| mode + f64::from(d));
        (beta.collect(), self.log_z + f64::from(point.mean) + f64::from(point.growth).ln_1p())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::estimator::series::basis::add_cosines;
    use crate::rng::{Purpose, normal, stream};

    /// A spike with empty tails, and fewer cells than terms, from 20 values to the most there can be.
    #[test]
    fn single_precision_agrees_with_the_plain_posterior() {
        let rng = &mut stream(1, Purpose::Simulation, 0, 0);
        for (cells, terms, sharpness) in [(5, 8, 0.5), (90, 10, 0.0), (150, 33, 60.0)] {
            for n in [20.0, 1e3, 1e6, 4e9] {
                let base = vec![1.0 / cells as f64; cells];
                let bell =
                    |i: usize| (-(sharpness * (i as f64 / cells as f64 - 0.4)).powi(2)).exp();
                let total: f64 = (0..cells).map(bell).sum();
                let counts: Vec<f64> = (0..cells).map(|i| (n * bell(i) / total).round()).collect();
                let mut cosines = Vec::new();
                add_cosines(&base, terms, &mut cosines);
                let expansion = Expansion::of_counts(&base, cosines, &counts, 0);
                let plain = Candidate::fit(&expansion, 0, vec![0.3; terms], 0.0, &[]);
                let (centred, columns) =
                    (Centred::new(&plain, &expansion), Columns::new(&expansion, terms));
                let height = |z: &[f32]| {
                    let mut beta: Vec<f64> = z.iter().map(|&z| z.into()).collect();
                    plain.unwhiten(&mut beta);
                    beta.iter_mut().zip(&plain.mode).for_each(|(beta, mode)| *beta += mode);
                    plain.log_posterior(&beta, expansion.evaluate(&beta, &mut Vec::new()))
                        - plain.peak
                };
                for _ in 0..50 {
                    let z = (0..terms).map(|_| normal(rng) as f32).collect();
                    let mut point = Point { z, ..Point::default() };
                    centred.evaluate(&columns, &mut point);
                    let exact = height(&point.z);
                    let error = (point.height - exact).abs() / (1.0 + exact.abs() / 30.0);
                    assert!(error < 1e-4 + 1e-6 * n.sqrt(), "{cells} {n} {exact} {error}");
                    if n <= 1e3 && exact > -100.0 {
                        let moved = |by: f32| [&[point.z[0] + by], &point.z[1..]].concat();
                        let slope = (height(&moved(0.01)) - height(&moved(-0.01))) / 0.02;
                        let found = f64::from(centred.gradient(&columns, &point)[0]);
                        assert!((found - slope).abs() < 0.01 * (1.0 + slope.abs()), "{cells} {n}");
                    }
                }
            }
        }
    }
}
