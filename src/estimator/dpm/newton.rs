//! Moves the heavy components all at once, with the allocation summed out.
//!
//! Overlapping components can trade weight, place and width and leave the density nearly as it was.
//! Along such a ridge a Gibbs step shrinks as n^(−1/2). This Metropolis–Hastings step is a damped
//! Newton step with noise shaped by the Fisher information, and shrinks only as n^(−1/4).

use super::likelihood::{Likelihood, flat};
use super::prior::Process;
use super::{Component, FastRng};
use crate::rng::normal;
use crate::simd::single::dot;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_distr::Exp1;
use wide::f32x4;

/// The share of the Newton step that is taken, and the noise that then leaves a normal posterior
/// as it is: (1 − DRIFT)² + NOISE² = 1.
const DRIFT: f64 = 0.6;
const NOISE: f64 = 0.916_515_138_991_168;
/// Components that would get fewer values are too far from normal to move in this way.
const LEAST_COUNT: f64 = 25.0;
/// The cost grows as the square of the number moved.
const MOST_MOVED: usize = 12;
/// Warm-up sets the damping so that this share of the steps is accepted.
const ACCEPTANCE: f64 = 0.4;

/// A normal proposal for the change in each component's log weight, mean (in its SDs) and log
/// variance.
struct Proposal {
    /// The Cholesky factor L of the damped information.
    factor: DMatrix<f64>,
    /// Lᵀ times the mean change.
    drift: DVector<f64>,
}

impl Proposal {
    fn draw(&self, rng: &mut FastRng) -> Option<DVector<f64>> {
        self.factor.tr_solve_lower_triangular(&self.drift.map(|drift| drift + NOISE * normal(rng)))
    }

    fn ln_density(&self, change: &DVector<f64>) -> f64 {
        let squares = (self.factor.tr_mul(change) - &self.drift).norm_squared();
        self.factor.diagonal().iter().map(|pivot| pivot.ln()).sum::<f64>()
            - squares / (2.0 * NOISE.powi(2))
    }
}

pub struct Newton {
    /// Times the root of a component's count, it is added to the information on its parameters.
    damping: f64,
    scores: Vec<f32x4>,
}

impl Newton {
    pub fn new() -> Self {
        Self { damping: 4.0, scores: Vec::new() }
    }

    /// For warm-up only.
    pub fn adapt(&mut self, accepted: bool) {
        let miss = ACCEPTANCE - f64::from(accepted);
        self.damping = (self.damping * (0.15 * miss).exp()).clamp(0.5, 200.0);
    }

    /// Returns whether the step was accepted, if one was tried.
    pub fn step(
        &mut self,
        components: &mut Vec<Component>,
        likelihood: &mut Likelihood,
        process: &Process,
        rng: &mut FastRng,
    ) -> Option<bool> {
        let least_weight = LEAST_COUNT / likelihood.n;
        let mut chosen: Vec<usize> =
            (0..components.len()).filter(|&i| components[i].weight > least_weight).collect();
        while chosen.len() > MOST_MOVED {
            chosen.remove(rng.random_range(0..chosen.len()));
        }
        if chosen.len() < 2 {
            return None;
        }
        let before: Vec<Component> = chosen.iter().map(|&index| components[index]).collect();
        let forward = self.proposal(&before, &chosen, &likelihood.totals, likelihood)?;
        let change = forward.draw(rng)?;
        let after = moved(&before, &change);
        if !after.iter().all(|component| component.weight > least_weight) {
            return Some(false);
        }
        let gain = likelihood.propose(&chosen, &after);
        let rows: Vec<usize> = (components.len()..).take(after.len()).collect();
        let backward = self.proposal(&after, &rows, &likelihood.proposed, likelihood)?;
        let mut undo = -&change;
        // The weights' prior is flat in their logarithms.
        let mut ln_ratio = gain - forward.ln_density(&change);
        for (i, (before, after)) in before.iter().zip(&after).enumerate() {
            undo[3 * i + 1] *= (before.variance / after.variance).sqrt();
            // The Jacobian (Green 1995, doi:10.1093/biomet/82.4.711) of (μ, σ², u, v) to
            // (μ + σu, σ²eᵛ, −ue^(−v/2), −v) is eᵛ · e^(−v/2) = e^(v/2).
            ln_ratio +=
                process.ln_density(after) - process.ln_density(before) + change[3 * i + 2] / 2.0;
        }
        let accepted = ln_ratio + backward.ln_density(&undo) > -rng.sample::<f64, _>(Exp1);
        if accepted {
            likelihood.accept(components, &chosen, &after);
        }
        Some(accepted)
    }

    fn proposal(
        &mut self,
        components: &[Component],
        rows: &[usize],
        totals: &[f32x4],
        likelihood: &Likelihood,
    ) -> Option<Proposal> {
        likelihood.scores(components, rows, totals, &mut self.scores);
        let rows: Vec<&[f32x4]> = self.scores.chunks_exact(likelihood.roots.len()).collect();
        let (scores, _) = rows.as_chunks::<3>();
        let mut information = DMatrix::zeros(rows.len(), rows.len());
        for (i, (component, &own)) in components.iter().zip(scores).enumerate() {
            for (j, &other) in scores.iter().enumerate().skip(i) {
                information
                    .fixed_view_mut::<3, 3>(3 * j, 3 * i)
                    .copy_from_slice(dots(own, other).as_flattened());
            }
            let damping = self.damping * (component.weight * likelihood.n).sqrt();
            (3 * i..3 * i + 3).for_each(|parameter| information[(parameter, parameter)] += damping);
        }
        let gradient = rows.iter().map(|row| dot(flat(row), flat(&likelihood.roots)));
        let gradient = DVector::from_iterator(rows.len(), gradient) * DRIFT;
        let factor = information.cholesky()?.unpack();
        Some(Proposal { drift: factor.solve_lower_triangular(&gradient)?, factor })
    }
}

/// The inner products of three vectors with three others. Nine sums at once take the fewest loads.
fn dots([a, b, c]: [&[f32x4]; 3], [x, y, z]: [&[f32x4]; 3]) -> [[f64; 3]; 3] {
    let mut sums = [[f32x4::ZERO; 3]; 3];
    for (((&a, &b), &c), ((&x, &y), &z)) in (a.iter().zip(b).zip(c)).zip(x.iter().zip(y).zip(z)) {
        for (sums, own) in sums.iter_mut().zip([a, b, c]) {
            *sums = [sums[0] + own * x, sums[1] + own * y, sums[2] + own * z];
        }
    }
    sums.map(|sums| sums.map(|sum| f64::from(sum.reduce_add())))
}

/// The components after a change, with their total weight as it was.
fn moved(components: &[Component], change: &DVector<f64>) -> Vec<Component> {
    let step = |(component, change): (&Component, &[f64; 3])| Component {
        weight: component.weight * change[0].exp(),
        mean: component.mean + change[1] * component.variance.sqrt(),
        variance: component.variance * change[2].exp(),
    };
    let mut moved: Vec<Component> =
        components.iter().zip(change.as_slice().as_chunks().0).map(step).collect();
    let factor = Component::total_weight(components) / Component::total_weight(&moved);
    moved.iter_mut().for_each(|component| component.weight *= factor);
    moved
}
