//! A model with what a short run of it shows: its mean density, and how well it predicts.

use super::{Model, StepError};
use crate::data::Grid;
use crate::rng::{Purpose, stream};

const DRAWS: usize = 200;

pub struct Fit {
    pub model: Model,
    /// The posterior mean density at the nodes.
    pub mean: Vec<f64>,
    /// The sum over the values of the log predictive density had each been left out, which is the
    /// harmonic mean of the draws (Gelfand and Dey 1994).
    pub score: f64,
}

impl Fit {
    /// `counts` is the sample, in the grid's cells.
    pub fn new(model: Model, grid: &Grid, counts: &[f64]) -> Result<Self, StepError> {
        // The scores set the estimators' weights. With a stream of their own these depend on the
        // data alone, and a run's Monte Carlo error is all that another seed changes.
        let draws = model.draws(grid, stream(0, Purpose::Pilot, 0, 0), DRAWS, 1)?;
        // A twentieth of a value per cell is added to every draw. That bounds the harmonic mean's
        // variance, and what one wild value can do to a score.
        let n: f64 = counts.iter().sum();
        let floors: Vec<f64> =
            grid.weights().map(|weight| 0.05 / (n.max(grid.size() as f64) * weight)).collect();
        let (mut mean, mut inverse) = (vec![0.0; floors.len()], vec![0.0; floors.len()]);
        for density in draws.densities.iter() {
            let per_mass = grid.integrate(density).max(f64::MIN_POSITIVE).recip();
            for (((mean, inverse), &value), floor) in
                mean.iter_mut().zip(&mut inverse).zip(density).zip(&floors)
            {
                let value = f64::from(value) * per_mass;
                *mean += value / DRAWS as f64;
                *inverse += 1.0 / (value + floor);
            }
        }
        let scores =
            inverse.iter().zip(counts).map(|(sum, count)| count * (DRAWS as f64 / sum).ln());
        Ok(Self { model, mean, score: scores.sum() })
    }

    /// Whether no other estimator could do much better: the deviance from the counts themselves
    /// passes its degrees of freedom by under three standard deviations, or by under what a
    /// Kullback–Leibler divergence of 0.001 would give.
    pub fn is_close(&self, grid: &Grid, counts: &[f64]) -> bool {
        let n: f64 = counts.iter().sum();
        let cells = counts.iter().zip(&self.mean).zip(grid.weights()).filter(|it| *it.0.0 > 0.0);
        let terms: Vec<f64> = cells
            .map(|((count, height), width)| count * (count / (n * height * width)).ln())
            .collect();
        let (deviance, df) = (2.0 * terms.iter().sum::<f64>(), terms.len() as f64);
        deviance - df < (3.0 * (2.0 * df).sqrt()).max(0.002 * n)
    }
}
