//! The thesis model where a comparison cannot give it: before five values have come, and on the fixed
//! grids of the thesis's studies.

use super::truth::census;
use crate::data::{Anchor, Grid, Sample, Scale, Support};
use crate::estimator::series::fourier::Posterior;
use crate::estimator::{Draws, Model, StepError};
use crate::rng::Rng;
use crate::sampling::mean::Mean;
use crate::settings::FourierSettings;
use crate::simd::single::sum;
use crate::study::population::Population;

/// The model on a scale and a grid that are fixed before any data are seen.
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

    /// Without two bounds, the map to [0, 1] is set by the population's true median and spread.
    pub fn suiting(population: &Population, Support { lower, upper }: Support) -> Self {
        if let (Some(lower), Some(upper)) = (lower, upper) {
            let grid = Grid::even(lower, upper, 128);
            return Self { scale: Scale::IDENTITY, support: grid.support(), grid };
        }
        let all = census(population);
        let scale = Scale { centre: all.quantile(0.5), spread: all.spread(), log: false };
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

    /// In data units.
    pub fn nodes(&self) -> impl Iterator<Item = f64> {
        self.grid.nodes().iter().map(|&t| self.scale.to_data(t))
    }

    /// Each draw's density at `x`, in data units.
    pub fn heights(&self, draws: &Draws, x: &[f64]) -> Vec<Vec<f32>> {
        let nodes: Vec<f64> = self.nodes().collect();
        let place = |&x: &f64| {
            let above = nodes.partition_point(|&node| node < x).clamp(1, nodes.len() - 1);
            let part = (x - nodes[above - 1]) / (nodes[above] - nodes[above - 1]);
            let factor = f64::from((0.0..=1.0).contains(&part)) / self.scale.spread;
            (above, (factor * (1.0 - part)) as f32, (factor * part) as f32)
        };
        let places: Vec<_> = x.iter().map(place).collect();
        let at_x =
            |row: &[f32]| places.iter().map(|&(i, a, b)| a * row[i - 1] + b * row[i]).collect();
        draws.densities.iter().map(at_x).collect()
    }
}

/// The mean of some densities.
pub fn mean<'a>(densities: impl IntoIterator<Item = &'a [f32]>) -> Vec<f64> {
    let mut densities = densities.into_iter().peekable();
    let mut mean = Mean::new(densities.peek().map_or(0, |first| first.len()));
    densities.for_each(|density| mean.add(density));
    mean.values().collect()
}

/// M for each pair of densities on one grid.
pub fn distances<'a>(grid: &Grid, pairs: impl Iterator<Item = (&'a [f32], &'a [f32])>) -> Vec<f64> {
    let weights: Vec<f32> = grid.weights().map(|weight| weight as f32).collect();
    pairs.map(|(a, b)| sum([&weights, a, b], |[w, a, b]| w * (a - b) * (a - b))).collect()
}

/// The share of the draws of M that lie below `epsilon`.
pub fn share_below(distances: &[f64], epsilon: f64) -> f64 {
    distances.iter().filter(|&&distance| distance < epsilon).count() as f64 / distances.len() as f64
}
