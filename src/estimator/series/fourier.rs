//! The thesis model (Inacio 2017, section 2.2): on [0, 1], ln f = Σ βᵢφᵢ − ln Z over i ≤ I, with
//! φᵢ = √2 sin(πmy) for odd i and √2 cos(πmy) for even i, m being i rounded up to even;
//! βᵢ ~ N(0, m^(−2p−1)) and P(I = k) ∝ exp(−γk).

use super::Model;
use super::expansion::Expansion;
use super::family::Standard;
use super::laplace::Candidate;
use super::readout::Readout;
use crate::data::{Grid, Sample, Support};
use crate::settings::FourierSettings;
use std::f64::consts::{SQRT_2, TAU};

const MAX_POINTS: usize = 1 << 15;
/// The quadrature is refined until doubling it moves the log likelihood by less than this.
const QUADRATURE_ERROR: f64 = 1e-4;

/// Writes φ₁(y), φ₂(y), … to `out`.
pub fn basis(y: f64, out: &mut [f64]) {
    let (sin, cos) = (TAU * y).sin_cos();
    let mut harmonic = [SQRT_2 * sin, SQRT_2 * cos];
    let (pairs, odd) = out.as_chunks_mut();
    for pair in pairs {
        *pair = harmonic;
        harmonic = [harmonic[0] * cos + harmonic[1] * sin, harmonic[1] * cos - harmonic[0] * sin];
    }
    if let [last] = odd {
        *last = harmonic[0];
    }
}

fn columns(points: &[f64], terms: usize) -> Vec<f64> {
    let mut columns = vec![0.0; terms * points.len()];
    let mut row = vec![0.0; terms];
    for (j, &y) in points.iter().enumerate() {
        basis(y, &mut row);
        row.iter().enumerate().for_each(|(i, &value)| columns[i * points.len() + j] = value);
    }
    columns
}

/// The map from working units to [0, 1]: linear between two bounds, else the distribution function
/// of a Student t with 4 degrees of freedom at the sample's median and spread, cut at any one bound.
#[derive(Clone, Copy)]
struct UnitMap {
    linear: bool,
    start: f64,
    length: f64,
}

impl UnitMap {
    fn new(support: Support) -> Self {
        match (support.lower, support.upper) {
            (Some(lower), Some(upper)) => {
                Self { linear: true, start: lower, length: upper - lower }
            }
            (lower, upper) => {
                let start = lower.map_or(0.0, |lower| Standard::T4.cdf(lower));
                Self {
                    linear: false,
                    start,
                    length: upper.map_or(1.0, |upper| Standard::T4.cdf(upper)) - start,
                }
            }
        }
    }

    fn apply(self, t: f64) -> f64 {
        (if self.linear { t } else { Standard::T4.cdf(t) } - self.start) / self.length
    }

    fn log_slope(self, t: f64) -> f64 {
        (if self.linear { 1.0 } else { 0.375 * (1.0 + t * t / 4.0).powf(-2.5) } / self.length).ln()
    }
}

/// The thesis posterior of one sample, which may be empty, before it is put on a grid.
pub struct Posterior {
    map: UnitMap,
    expansion: Expansion,
    candidates: Vec<Candidate>,
}

impl Posterior {
    pub fn new(sample: &Sample, support: Support, settings: FourierSettings) -> Self {
        let map = UnitMap::new(support);
        let most = settings.terms.unwrap_or(settings.max_terms);
        let (mut totals, mut row) = (vec![0.0; most], vec![0.0; most]);
        for (value, count) in sample.levels() {
            basis(map.apply(value), &mut row);
            totals.iter_mut().zip(&row).for_each(|(total, value)| *total += count as f64 * value);
        }
        // The trapezoid rule, which converges geometrically on a periodic function.
        let expansion = |points: usize| Expansion {
            log_base: vec![-(points as f64).ln(); points],
            columns: columns(
                &(0..points).map(|j| j as f64 / points as f64).collect::<Vec<_>>(),
                most,
            ),
            totals: totals.clone(),
            n: sample.len() as f64,
            constant: 0.0,
            leading: 0,
        };
        let precision: Vec<f64> =
            (1..=most).map(|i| ((i + i % 2) as f64).powf(2.0 * settings.p + 1.0)).collect();
        let mut coarse = expansion((3 * most).next_power_of_two().max(32));
        let mut candidates: Vec<Candidate> = Vec::new();
        loop {
            let earlier = std::mem::take(&mut candidates);
            for (index, terms) in (settings.terms.unwrap_or(1)..=most).enumerate() {
                let start =
                    earlier.get(index).or(candidates.last()).map_or(&[][..], |fit| &fit.mode);
                candidates.push(Candidate::fit(
                    &coarse,
                    0,
                    precision[..terms].to_vec(),
                    -settings.gamma * terms as f64,
                    start,
                ));
            }
            let fine = expansion(2 * coarse.points());
            if fine.points() > MAX_POINTS
                || candidates.iter().all(|candidate| agree(candidate, &coarse, &fine))
            {
                return Self { map, expansion: coarse, candidates };
            }
            coarse = fine;
        }
    }

    /// How many equal steps of [0, 1] resolve the posterior's densities.
    pub fn points_needed(&self) -> usize {
        self.expansion.points()
    }

    pub fn on(self, grid: &Grid) -> Model {
        let points: Vec<f64> = grid.nodes().iter().map(|&t| self.map.apply(t)).collect();
        let columns = columns(&points, self.expansion.totals.len());
        let steps = (points.len() - 1) as f64;
        let is_even = (0..).zip(&points).all(|(i, y)| (y - f64::from(i) / steps).abs() < 1e-9);
        // Enough equal steps are as good a quadrature, and then serve for the densities too.
        let both = if self.map.linear && is_even && points.len() > self.points_needed() {
            let log_base = grid.weights().map(|width| (width / self.map.length).ln()).collect();
            (Expansion { log_base, columns, ..self.expansion }, Readout::cells(grid))
        } else {
            let log_base = grid.nodes().iter().map(|&t| self.map.log_slope(t));
            (self.expansion, Readout::curve(log_base, &columns))
        };
        Model::new(vec![both], &self.candidates)
    }
}

/// Whether two quadratures give one likelihood, at the mode and far out to either side.
fn agree(candidate: &Candidate, coarse: &Expansion, fine: &Expansion) -> bool {
    let mut masses = Vec::new();
    [0.0, 1.5, -1.5].into_iter().all(|z| {
        let mut beta = vec![z; candidate.size()];
        candidate.unwhiten(&mut beta);
        beta.iter_mut().zip(&candidate.mode).for_each(|(beta, mode)| *beta += mode);
        let error =
            coarse.evaluate(&beta, &mut masses).log_z - fine.evaluate(&beta, &mut masses).log_z;
        error.abs() * coarse.n.max(1.0) < QUADRATURE_ERROR
    })
}
