//! The engine's estimators, as the experiments use them.

use super::truth::{census, support};
use crate::bands::band;
use crate::compare::{CompareError, compare};
use crate::data::{Anchor, Grid, Group, Sample, Scale, Support};
use crate::estimator::series::fourier::Posterior;
use crate::estimator::{Draws, Model, StepError};
use crate::measure::squared::between;
use crate::result::Comparison;
use crate::rng::Rng;
use crate::sampling::mean::Mean;
use crate::settings::{FourierSettings, Method, Settings};
use crate::study::population::Population;
use serde::{Deserialize, Serialize};

/// How many draws are kept to be shown as curves.
const SHOWN_DRAWS: usize = 48;

/// A density with its 95% pointwise band and some of its draws, in data units.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Estimate {
    pub x: Vec<f64>,
    pub mean: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    pub draws: Vec<Vec<f64>>,
}

fn spaced<T>(draws: &[T]) -> impl Iterator<Item = &T> {
    draws.iter().step_by(draws.len().div_ceil(SHOWN_DRAWS).max(1))
}

impl Estimate {
    pub fn of(result: &Comparison, group: usize) -> Self {
        let density = &result.groups[group].density;
        let draws = density.draws.as_deref().unwrap_or_default();
        Self {
            x: result.x.to_vec(),
            mean: density.mean.to_vec(),
            lower: density.lower.to_vec(),
            upper: density.upper.to_vec(),
            draws: spaced(draws).map(|draw| draw.to_vec()).collect(),
        }
    }
}

pub fn method_name(method: Method) -> &'static str {
    match method {
        Method::Auto => "Automatic blend",
        Method::Series => "Adaptive series",
        Method::Fourier => "Fourier series",
        Method::Dpm => "Dirichlet process mixture",
        Method::Kde => "Kernel estimate",
    }
}

/// A short comparison of the samples, as the main page would make it.
pub fn briefly(samples: Vec<Vec<f64>>, settings: Settings) -> Result<Comparison, CompareError> {
    let group = |(index, values): (usize, Vec<f64>)| Group::new(index.to_string(), values);
    let groups = samples.into_iter().enumerate().map(group).collect();
    compare(groups, &Settings { draws: 1000, chains: 1, ..settings })
}

/// The mean of some draws' densities.
pub fn mean(draws: &Draws) -> Vec<f64> {
    let mut mean = Mean::new(draws.densities.row(0).len());
    draws.densities.iter().for_each(|density| mean.add(density));
    mean.values().collect()
}

/// The thesis model on a scale and a grid that are fixed before any data are seen, so that it has
/// a prior to show and stays in place as values arrive.
pub struct Thesis {
    scale: Scale,
    support: Support,
    grid: Grid,
}

impl Thesis {
    /// On these nodes in [0, 1].
    pub fn on_unit_interval(nodes: Vec<f64>) -> Self {
        let support = Support { lower: Some(0.0), upper: Some(1.0) };
        Self { scale: Scale::IDENTITY, support, grid: Grid::from_nodes(nodes, support) }
    }

    /// For populations without two bounds, the map to [0, 1] is set by their true median and spread.
    pub fn suiting(populations: &[Population]) -> Self {
        let Support { lower, upper } = support(populations);
        if let (Some(lower), Some(upper)) = (lower, upper) {
            let grid = Grid::even(lower, upper, 128);
            return Self { scale: Scale::IDENTITY, support: grid.support(), grid };
        }
        let pooled = Sample::pooled(&populations.iter().map(census).collect::<Vec<_>>());
        let scale = Scale { centre: pooled.quantile(0.5), spread: pooled.spread(), log: false };
        let support = Support { lower: lower.map(|x| scale.to_working(x)), upper: None };
        let anchors: Vec<Anchor> =
            (-8..=8).map(|i| Anchor { at: f64::from(i) / 4.0, spacing: 0.04 }).collect();
        Self { scale, support, grid: Grid::graded(&anchors, (-40.0, 40.0), support, 400, 1.0) }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn draw(
        &self,
        values: &[f64],
        prior: FourierSettings,
        count: usize,
        rng: Rng,
    ) -> Result<Draws, StepError> {
        let sample = Sample::new(values.iter().map(|&x| self.scale.to_working(x)).collect());
        Model::Series(Posterior::new(&sample, self.support, prior).on(&self.grid))
            .draws(&self.grid, rng, count, 1)
    }

    pub fn estimate(&self, draws: &Draws) -> Estimate {
        let in_data_units = |density: Vec<f64>| -> Vec<f64> {
            density.into_iter().map(|value| value / self.scale.spread).collect()
        };
        let rows = draws.densities.iter().collect::<Vec<_>>();
        let [lower, upper] = band(&rows, self.grid.size()).map(in_data_units);
        let widened = spaced(&rows).map(|row| row.iter().copied().map(f64::from).collect());
        Estimate {
            x: self.grid.nodes().iter().map(|&t| self.scale.to_data(t)).collect(),
            mean: in_data_units(mean(draws)),
            lower,
            upper,
            draws: widened.map(in_data_units).collect(),
        }
    }

    /// M for each pair of draws, in data units.
    pub fn distances(&self, a: &Draws, b: &Draws) -> Vec<f64> {
        let weights: Vec<f32> = self.grid.weights().map(|weight| weight as f32).collect();
        let pairs = a.densities.iter().zip(b.densities.iter());
        pairs.map(|(a, b)| between(&weights, a, b) / self.scale.spread).collect()
    }
}

/// The share of the draws of M that lie below `epsilon`.
pub fn share_below(distances: &[f64], epsilon: f64) -> f64 {
    distances.iter().filter(|&&distance| distance < epsilon).count() as f64 / distances.len() as f64
}
