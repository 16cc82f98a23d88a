//! Work that comes before the chains and can go to any worker: fitting a model and scoring it.

use super::{Model, StepError, series};
use crate::data::Grid;
use crate::rng::{Purpose, stream};
use crate::schedule::Job;
use crate::settings::MAX_TERMS;
use serde::{Deserialize, Serialize};

const PILOT_DRAWS: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub enum Recipe {
    Series,
    /// The series around this pooled density.
    Around(Vec<f64>),
    Given(Model),
}

#[derive(Serialize, Deserialize)]
pub struct Pilot {
    pub recipe: Recipe,
    pub grid: Grid,
    /// The sample, as counts in the grid's cells.
    pub counts: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Fit {
    pub model: Model,
    /// The posterior mean density at the nodes.
    pub mean: Vec<f64>,
    /// The sum over the values of the log predictive density had each been left out, which is the
    /// harmonic mean of the draws (Gelfand and Dey 1994).
    pub score: f64,
}

impl Job for Pilot {
    type Output = Fit;
    type Error = StepError;

    fn run(self) -> Result<Fit, StepError> {
        let model = match &self.recipe {
            Recipe::Series => {
                Model::Series(series::adaptive::alone(&self.grid, &self.counts, MAX_TERMS))
            }
            Recipe::Around(pooled) => {
                Model::Series(series::adaptive::around(&self.grid, &self.counts, pooled))
            }
            Recipe::Given(model) => model.clone(),
        };
        // The scores set the estimators' weights. With a stream of their own these depend on the
        // data alone, and a run's Monte Carlo error is all that another seed changes.
        let rng = stream(0, Purpose::Pilot, 0, 0);
        let draws = model.draws(&self.grid, rng, PILOT_DRAWS, 1)?;
        // A twentieth of a value per cell is added to every draw. That bounds the harmonic mean's
        // variance, and what one wild value can do to a score.
        let n: f64 = self.counts.iter().sum();
        let floors: Vec<f64> = self
            .grid
            .weights()
            .map(|weight| 0.05 / (n.max(self.grid.size() as f64) * weight))
            .collect();
        let (mut mean, mut inverse) = (vec![0.0; floors.len()], vec![0.0; floors.len()]);
        for density in draws.densities.iter() {
            let mass = self.grid.integrate(density).max(f64::MIN_POSITIVE);
            for (i, &value) in density.iter().enumerate() {
                let value = f64::from(value) / mass;
                mean[i] += value / PILOT_DRAWS as f64;
                inverse[i] += 1.0 / (value + floors[i]);
            }
        }
        let scores = inverse
            .iter()
            .zip(&self.counts)
            .map(|(sum, count)| count * (PILOT_DRAWS as f64 / sum).ln());
        Ok(Fit { model, mean, score: scores.sum() })
    }
}
