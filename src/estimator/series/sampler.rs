//! Exact sampling of a series by Metropolis–Hastings.
//!
//! In the whitened coordinates z of candidate k the posterior is wₖ · N(z) · exp(excess), where wₖ
//! is the Laplace weight and the excess is what the Laplace approximation misses. Each step
//! proposes (k, z) afresh. Where the warm-up finds that too seldom accepted, as on sharp or sparse
//! data, each step adds a jump between candidates that keeps z, and a Hamiltonian move that
//! follows the Gaussian part exactly (Shahbaba and others 2014, doi:10.1007/s11222-012-9373-1).

use super::centred::Point;
use super::{Model, log_sum_exp};
use crate::estimator::{Draw, Estimator, StepError};
use crate::rng::{FastRng, normal};
use rand::RngExt;
use std::f32::consts::FRAC_PI_2;

/// The first steps of the warm-up try the fresh proposal alone; the rest tune the fallback.
const TRIAL: usize = 32;
pub const WARMUP: usize = 80;
const LEAST_ACCEPTANCE: f64 = 0.6;
const MAX_LEAPFROGS: f64 = 48.0;
/// The share of fresh proposals that are widened, to give the proposal heavier tails.
const WIDE_SHARE: f64 = 0.03;

#[derive(Clone, Default)]
struct State {
    candidate: usize,
    point: Point,
    excess: f64,
    /// The fresh proposal's density over N(z).
    widening: f64,
}

pub struct Sampler {
    model: Model,
    /// Cumulative Laplace weights.
    cumulative: Vec<f64>,
    /// For each candidate, the SD of a widened proposal and the log of its share of the volume.
    wide: Vec<(f64, f64)>,
    rng: FastRng,
    state: State,
    proposal: State,
    steps: usize,
    trial_acceptance: f64,
    /// Leapfrog steps in a quarter turn, once the fallback is in use.
    leapfrogs: Option<f64>,
}

#[inline(always)]
fn squared_norm(values: &[f32]) -> f64 {
    values.iter().map(|value| value * value).sum::<f32>().into()
}

/// Faster than `f64::exp`. It stops at e⁻⁴⁰ and e⁸⁰, far past where a ratio decides anything.
#[inline(always)]
fn exp(x: f64) -> f64 {
    crate::simd::double::exp(wide::f64x2::splat(x)).to_array()[0]
}

impl Sampler {
    pub fn new(model: Model, rng: FastRng) -> Self {
        let log_weights = model.candidates.iter().map(|candidate| candidate.log_weight);
        let log_total = log_sum_exp(log_weights.clone());
        let cumulative = log_weights.scan(0.0, |sum, log_weight| {
            *sum += (log_weight - log_total).exp();
            Some(*sum)
        });
        let wide = model.candidates.iter().map(|candidate| {
            let size = candidate.size() as f64;
            let sd = 1.0 + 1.2 / size.max(1.0).sqrt();
            (sd, WIDE_SHARE.ln() - size * sd.ln())
        });
        let mut sampler = Self {
            cumulative: cumulative.collect(),
            wide: wide.collect(),
            model,
            rng,
            state: State::default(),
            proposal: State::default(),
            steps: 0,
            trial_acceptance: 0.0,
            leapfrogs: None,
        };
        sampler.pick_candidate(0, 0.0);
        sampler.evaluate_proposal();
        sampler.state = sampler.proposal.clone();
        sampler
    }

    /// Proposes a candidate by its weight. Its z keeps the first `kept` values of the state's, and
    /// the rest are drawn with standard deviation `sd`.
    fn pick_candidate(&mut self, kept: usize, sd: f64) {
        let level: f64 = self.rng.random();
        let index = self
            .cumulative
            .iter()
            .position(|&sum| level < sum)
            .unwrap_or(self.cumulative.len() - 1);
        let size = self.model.candidates[index].size();
        let z = &mut self.proposal.point.z;
        z.resize(size, 0.0);
        for (i, z) in z.iter_mut().enumerate() {
            *z = if i < kept { self.state.point.z[i] } else { (sd * normal(&mut self.rng)) as f32 };
        }
        self.proposal.candidate = index;
    }

    fn evaluate_proposal(&mut self) {
        let proposal = &mut self.proposal;
        let candidate = &self.model.candidates[proposal.candidate];
        candidate.evaluate(&self.model.bases[candidate.expansion].columns, &mut proposal.point);
        let half_norm = 0.5 * squared_norm(&proposal.point.z);
        proposal.excess = proposal.point.height + half_norm;
        let (sd, log_share) = self.wide[proposal.candidate];
        proposal.widening = 1.0 - WIDE_SHARE + exp(log_share + half_norm * (1.0 - 1.0 / (sd * sd)));
    }

    /// Accepts the proposal or not. A ratio that is NaN, after an overflow, rejects.
    fn decide(&mut self, ratio: f64) -> bool {
        let accepted = self.rng.random::<f64>() < ratio;
        if accepted {
            std::mem::swap(&mut self.state, &mut self.proposal);
        }
        accepted
    }

    fn propose_afresh(&mut self) -> bool {
        self.pick_candidate(0, 1.0);
        if self.rng.random::<f32>() < WIDE_SHARE as f32 {
            let sd = self.wide[self.proposal.candidate].0;
            self.proposal.point.z.iter_mut().for_each(|z| *z *= sd as f32);
        }
        self.evaluate_proposal();
        self.decide(
            exp(self.proposal.excess - self.state.excess) * self.state.widening
                / self.proposal.widening,
        )
    }

    fn jump(&mut self) {
        self.pick_candidate(self.state.point.z.len(), 1.0);
        self.evaluate_proposal();
        self.decide((self.proposal.excess - self.state.excess).exp());
    }

    /// Alternates exact rotations of (z, momentum) with kicks by the gradient of the excess.
    fn hamiltonian(&mut self, leapfrogs: usize) -> bool {
        self.proposal.clone_from(&self.state);
        let size = self.state.point.z.len();
        let mut momentum: Vec<f32> = (0..size).map(|_| normal(&mut self.rng) as f32).collect();
        let energy = |state: &State, momentum: &[f32]| {
            0.5 * (squared_norm(&state.point.z) + squared_norm(momentum)) - state.excess
        };
        let before = energy(&self.state, &momentum);
        // Now and then a far shorter move, which gets out of places where the walls are steep.
        let reach = if self.rng.random::<f32>() < 0.1 { 0.2 } else { 1.0 };
        let angle = reach * FRAC_PI_2 * self.rng.random_range(0.7..1.2) / leapfrogs as f32;
        let (sin, cos) = (angle / 2.0).sin_cos();
        let rotate = |z: &mut [f32], momentum: &mut [f32]| {
            for (z, p) in z.iter_mut().zip(momentum) {
                (*z, *p) = (cos * *z + sin * *p, cos * *p - sin * *z);
            }
        };
        for _ in 0..leapfrogs {
            rotate(&mut self.proposal.point.z, &mut momentum);
            self.evaluate_proposal();
            let State { candidate, point, .. } = &mut self.proposal;
            let candidate = &self.model.candidates[*candidate];
            let force = candidate.gradient(&self.model.bases[candidate.expansion].columns, point);
            for ((p, force), z) in momentum.iter_mut().zip(force).zip(&point.z) {
                *p += angle * (force + z);
            }
            rotate(&mut point.z, &mut momentum);
        }
        self.evaluate_proposal();
        self.decide((before - energy(&self.proposal, &momentum)).exp())
    }
}

impl Estimator for Sampler {
    fn step(&mut self) -> Result<(), StepError> {
        self.steps += 1;
        let accepted = self.propose_afresh();
        if self.steps <= TRIAL {
            self.trial_acceptance += f64::from(accepted) / TRIAL as f64;
            if self.steps == TRIAL && self.trial_acceptance < LEAST_ACCEPTANCE {
                self.leapfrogs = Some(2.0);
            }
        } else if let Some(leapfrogs) = self.leapfrogs {
            self.jump();
            let accepted = self.hamiltonian(leapfrogs.round() as usize);
            if self.steps <= WARMUP {
                // These factors balance at an acceptance of 70%.
                self.leapfrogs = Some(
                    (leapfrogs * if accepted { 0.93 } else { 1.18 }).clamp(2.0, MAX_LEAPFROGS),
                );
            }
        }
        // Proposals that overflow are rejected, so only a start can be like this.
        if self.state.excess.is_nan() { Err(StepError::NotFinite) } else { Ok(()) }
    }

    fn draw(&mut self, draw: &mut Draw) -> Result<(), StepError> {
        let candidate = &self.model.candidates[self.state.candidate];
        let basis = &self.model.bases[candidate.expansion];
        basis.readout.density(candidate, &self.state.point, &mut draw.density);
        draw.traces[0] = (candidate.size() - basis.leading) as f32;
        Ok(())
    }
}
