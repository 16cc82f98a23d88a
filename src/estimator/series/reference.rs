//! Smooth parametric references f₀, fitted to the counts in the cells of a grid.
//!
//! Each has a trace of mass spread over all cells. A wild value is put down to that trace, so it
//! neither pulls the fit nor decides between the families.

use super::family::Family;
use crate::data::Grid;
use crate::normal;
use crate::simd::double::dot;

/// Normalises `masses` and spreads a trace over all cells: for `n` values, a tenth of one.
pub fn with_trace(mut masses: Vec<f64>, n: f64) -> Vec<f64> {
    let trace = 0.1 / (n + 10.0);
    let (total, cells) = (masses.iter().sum::<f64>().max(f64::MIN_POSITIVE), masses.len() as f64);
    masses.iter_mut().for_each(|mass| *mass = (1.0 - trace) * *mass / total + trace / cells);
    masses
}

/// A fitted reference.
pub struct Reference {
    pub masses: Vec<f64>,
    /// Orthonormal score functions of the parameters, one after another. As terms of the series
    /// they carry the uncertainty of the fit, and charge the evidence for it.
    pub scores: Vec<f64>,
    pub log_likelihood: f64,
}

impl Reference {
    /// Maximum likelihood by Fisher scoring, from the sample's quartiles.
    pub fn fit(family: Family, grid: &Grid, counts: &[f64]) -> Self {
        const STEP: f64 = 1e-4;
        let n: f64 = counts.iter().sum();
        let variable = family.variable(grid);
        let start = median_and_spread(&variable, counts, n);
        let masses_at = |theta: [f64; 2]| {
            let levels: Vec<f64> = variable.iter().map(|&y| family.cdf(y, start, theta)).collect();
            with_trace(
                levels.windows(2).map(|ends| (ends[1] - ends[0]).abs().max(0.0)).collect(),
                n,
            )
        };
        let log_likelihood = |masses: &[f64]| {
            masses
                .iter()
                .zip(counts)
                .filter(|cell| *cell.1 > 0.0)
                .map(|(mass, count)| count * mass.ln())
                .sum::<f64>()
        };
        let mut theta = [0.0; 2];
        let masses = masses_at(theta);
        let mut fit = Self { log_likelihood: log_likelihood(&masses), masses, scores: Vec::new() };
        for iteration in 0.. {
            // Gram–Schmidt on the scores, keeping the change of θ that each one stands for.
            let mut directions: Vec<(Vec<f64>, [f64; 2])> = Vec::new();
            for parameter in 0..family.parameters() {
                let mut change = [0.0; 2];
                change[parameter] = 1.0;
                let nudged = masses_at([0, 1].map(|i| theta[i] + STEP * change[i]));
                let mut score: Vec<f64> = nudged
                    .iter()
                    .zip(&fit.masses)
                    .map(|(to, from)| (to / from - 1.0) / STEP)
                    .collect();
                let product = |a: &[f64], b: &[f64]| {
                    a.iter().zip(b).zip(&fit.masses).map(|((a, b), mass)| a * b * mass).sum::<f64>()
                };
                for (earlier, its_change) in &directions {
                    let shared = product(&score, earlier);
                    score
                        .iter_mut()
                        .zip(earlier)
                        .for_each(|(score, earlier)| *score -= shared * earlier);
                    change = [0, 1].map(|i| change[i] - shared * its_change[i]);
                }
                let norm = product(&score, &score).sqrt();
                if norm > 1e-3 {
                    directions.push((
                        score.iter().map(|score| score / norm).collect(),
                        change.map(|change| change / norm),
                    ));
                }
            }
            fit.scores =
                directions.iter().flat_map(|direction| direction.0.iter().copied()).collect();
            let slopes: Vec<f64> =
                directions.iter().map(|direction| dot(&direction.0, counts) / n).collect();
            if iteration == 12 || n * dot(&slopes, &slopes) < 0.05 {
                break;
            }
            let step = [0, 1].map(|i| {
                directions
                    .iter()
                    .zip(&slopes)
                    .map(|(direction, slope)| slope * direction.1[i])
                    .sum::<f64>()
            });
            let longest = 1.0 / step[0].hypot(step[1]).max(1.0);
            let better = [1.0, 0.4, 0.1].into_iter().find_map(|length| {
                let next = [0, 1].map(|i| theta[i] + length * longest * step[i]);
                let masses = masses_at(next);
                let height = log_likelihood(&masses);
                (height > fit.log_likelihood).then_some((next, masses, height))
            });
            let Some(better) = better else { break };
            (theta, fit.masses, fit.log_likelihood) = better;
        }
        fit
    }
}

/// From the quartiles of counts between `edges`, of which an outer one may be infinite.
fn median_and_spread(edges: &[f64], counts: &[f64], n: f64) -> (f64, f64) {
    let quantile = |level: f64| {
        let mut left = level * n;
        let cell = counts.iter().position(|&count| {
            left -= count;
            left < 0.0
        });
        let cell = cell.unwrap_or(counts.len() - 1);
        // ln 0 at a bound stands in as a little below the cell's other edge.
        let finite = |edge: f64, other: f64| if edge.is_finite() { edge } else { other - 2.0 };
        let (from, to) =
            (finite(edges[cell], edges[cell + 1]), finite(edges[cell + 1], edges[cell]));
        to + left / counts[cell] * (to - from)
    };
    (quantile(0.5), (quantile(0.75) - quantile(0.25)).abs() / normal::IQR)
}
