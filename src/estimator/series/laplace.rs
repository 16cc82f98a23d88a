//! The mode and curvature of one candidate's posterior. It is log-concave, so Newton's method with
//! step halving always finds them.

use super::expansion::{Evaluation, Expansion};
use crate::simd::double::dot;
use nalgebra::{Cholesky, DMatrix, DVector};

const MAX_ITERATIONS: usize = 200;
/// Newton's method stops when it expects to gain less log density than this.
const TOLERANCE: f64 = 1e-3;

/// One model of the average: an expansion, a number of its columns and their prior.
#[derive(Clone)]
pub struct Candidate {
    pub expansion: usize,
    /// One over each coefficient's prior variance.
    pub precision: Vec<f64>,
    pub mode: Vec<f64>,
    /// Where LLᵀ is the curvature at the mode: each row of L up to its diagonal, which is inverted.
    factor: Vec<f64>,
    /// The log posterior density at the mode, as `log_posterior` gives it.
    pub peak: f64,
    /// The log of the prior probability times the Laplace evidence.
    pub log_weight: f64,
}

impl Candidate {
    /// Fits `precision.len()` columns of `expansion`, the `index`-th of its model, from `start`.
    pub fn fit(
        expansion: &Expansion,
        index: usize,
        precision: Vec<f64>,
        log_prior: f64,
        start: &[f64],
    ) -> Self {
        let size = precision.len();
        let mut mode = start.to_vec();
        mode.resize(size, 0.0);
        let mut fit = Self {
            expansion: index,
            precision,
            mode,
            factor: Vec::new(),
            peak: 0.0,
            log_weight: 0.0,
        };
        let mut masses = Vec::new();
        let mut evaluation = expansion.evaluate(&fit.mode, &mut masses);
        fit.peak = fit.log_posterior(&fit.mode, evaluation);
        let mut gradient = vec![0.0; size];
        for _ in 0..MAX_ITERATIONS {
            fit.gradient(expansion, &fit.mode, &masses, evaluation, &mut gradient);
            let cholesky = fit.curvature(expansion, &masses, evaluation.total);
            let step = cholesky.solve(&DVector::from_column_slice(&gradient));
            let lower = cholesky.l_dirty();
            fit.factor.clear();
            for i in 0..size {
                fit.factor.extend((0..i).map(|j| lower[(i, j)]).chain([lower[(i, i)].recip()]));
            }
            if dot(step.as_slice(), &gradient) < 2.0 * TOLERANCE {
                break;
            }
            let better = (0..40).find_map(|halvings| {
                let length = 0.5_f64.powi(halvings);
                let beta: Vec<f64> = fit
                    .mode
                    .iter()
                    .zip(step.iter())
                    .map(|(beta, step)| beta + length * step)
                    .collect();
                let evaluation = expansion.evaluate(&beta, &mut masses);
                let height = fit.log_posterior(&beta, evaluation);
                (height > fit.peak).then_some((beta, evaluation, height))
            });
            let Some(better) = better else { break };
            (fit.mode, evaluation, fit.peak) = better;
        }
        let occam: f64 = (0..size).map(|i| (fit.precision[i].sqrt() * fit.row(i).1).ln()).sum();
        fit.log_weight = log_prior + expansion.constant + fit.peak + occam;
        fit
    }

    pub fn size(&self) -> usize {
        self.mode.len()
    }

    /// Up to a constant.
    pub fn log_posterior(&self, beta: &[f64], evaluation: Evaluation) -> f64 {
        let penalty: f64 =
            beta.iter().zip(&self.precision).map(|(beta, precision)| precision * beta * beta).sum();
        evaluation.log_likelihood - 0.5 * penalty
    }

    /// Of the log posterior, from what `Expansion::evaluate` gave at `beta`.
    pub fn gradient(
        &self,
        expansion: &Expansion,
        beta: &[f64],
        masses: &[f64],
        evaluation: Evaluation,
        out: &mut [f64],
    ) {
        for (i, out) in out.iter_mut().enumerate() {
            let expected = expansion.n * dot(expansion.column(i), masses) / evaluation.total;
            *out = expansion.totals[i] - expected - self.precision[i] * beta[i];
        }
    }

    /// Factors n · Cov(φ) + the prior's precision.
    fn curvature(
        &self,
        expansion: &Expansion,
        masses: &[f64],
        total: f64,
    ) -> Cholesky<f64, nalgebra::Dyn> {
        let (size, points) = (self.size(), expansion.points());
        let roots: Vec<f64> =
            masses.iter().map(|mass| (expansion.n * mass / total).sqrt()).collect();
        let mut centred = Vec::with_capacity(size * points);
        for column in (0..size).map(|i| expansion.column(i)) {
            let mean = dot(column, masses) / total;
            centred.extend(column.iter().zip(&roots).map(|(value, root)| (value - mean) * root));
        }
        let column = |i: usize| &centred[i * points..][..points];
        let lower = DMatrix::from_fn(size, size, |i, j| match i.cmp(&j) {
            std::cmp::Ordering::Less => 0.0,
            // The last factor outweighs rounding, so the matrix is always positive definite.
            std::cmp::Ordering::Equal => {
                (dot(column(i), column(i)) + self.precision[i]) * (1.0 + 1e-12)
            }
            std::cmp::Ordering::Greater => dot(column(i), column(j)),
        });
        Cholesky::new_unchecked(lower)
    }

    /// Row `i` of L left of the diagonal, and one over the diagonal.
    fn row(&self, i: usize) -> (&[f64], f64) {
        let row = &self.factor[i * (i + 1) / 2..][..=i];
        (&row[..i], row[i])
    }

    /// Turns z, whose last values may be left out if they are zero, into L⁻ᵀz. That is β less the
    /// mode under the Laplace approximation when z is standard normal.
    pub fn unwhiten(&self, z: &mut [f64]) {
        for i in (0..z.len()).rev() {
            let (row, inverse) = self.row(i);
            z[i] *= inverse;
            let offset = z[i];
            z.iter_mut().zip(row).for_each(|(earlier, l)| *earlier -= l * offset);
        }
    }
}
