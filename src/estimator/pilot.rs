//! Work that comes before the chains and can go to any worker: fitting one group's estimators.

use super::auto::{Blend, LARGE_GROUP};
use super::fit::Fit;
use super::series::adaptive;
use super::{Model, StepError};
use crate::data::Grid;
use crate::schedule::Job;
use crate::settings::{MAX_TERMS, Method};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub enum Recipe {
    Series,
    /// The series around this pooled density.
    Around(Vec<f64>),
    /// The series, and this mixture.
    Auto(Model),
    Given(Method, Model),
}

#[derive(Serialize, Deserialize)]
pub struct Pilot {
    pub recipe: Recipe,
    pub grid: Grid,
    /// The sample, as counts in the grid's cells.
    pub counts: Vec<f64>,
}

impl Job for Pilot {
    type Output = Blend;
    type Error = StepError;

    fn run(self) -> Result<Blend, StepError> {
        let (grid, counts) = (&self.grid, &self.counts[..]);
        let fit = |model| Fit::new(model, grid, counts);
        let series = || fit(Model::Series(adaptive::alone(grid, counts, MAX_TERMS)));
        Ok(match self.recipe {
            Recipe::Series => Blend::of_one(Method::Series, series()?),
            Recipe::Around(pooled) => Blend::of_one(
                Method::Series,
                fit(Model::Series(adaptive::around(grid, counts, &pooled)))?,
            ),
            Recipe::Given(method, model) => Blend::of_one(method, fit(model)?),
            Recipe::Auto(mixture) => match series()? {
                series
                    if counts.iter().sum::<f64>() > LARGE_GROUP
                        && series.is_close(grid, counts) =>
                {
                    Blend::of_one(Method::Series, series)
                }
                series => Blend::of_two(fit(mixture)?, series, grid.support()),
            },
        })
    }
}
