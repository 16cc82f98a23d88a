//! From a method to one group's grid and the models that may be sampled on it.

use super::pilot::Recipe;
use super::series::{adaptive, fourier};
use super::{Model, Part, dpm, kde};
use crate::data::frame::Continuous;
use crate::data::{Anchor, Grid, Support};
use crate::settings::{Bandwidth, DpmPrior, Method, Settings};

const MOST_NODES: usize = 640;
const MOST_KERNEL_NODES: usize = 2000;
/// Between two bounds, the thesis model is drawn on a multiple of this many equal steps.
const EVEN_STEPS: usize = 100;
/// The first estimate has few terms, so that it comes at once.
const SKETCH_TERMS: usize = 4;

/// Whether a method adapts to rounding and point masses. The published ones are kept as published.
pub fn adapts(settings: &Settings) -> bool {
    match settings.method {
        Method::Auto | Method::Series => true,
        Method::Dpm => settings.dpm.prior == DpmPrior::Default,
        Method::Fourier | Method::Kde => false,
    }
}

/// A kernel estimate at the nodes, in working units.
pub struct KernelEstimate {
    pub bandwidth: f64,
    pub density: Vec<f64>,
}

pub struct Candidates {
    pub grid: Grid,
    /// How many of the values each cell holds.
    pub counts: Vec<f64>,
    pub recipe: Recipe,
    /// Where the method or the overlay asks for one.
    pub kernel: Option<KernelEstimate>,
}

impl Candidates {
    pub fn new(values: &Continuous, settings: &Settings) -> Self {
        let graded =
            |anchors: &[Anchor]| values.grid(anchors, 0.0, MOST_NODES, settings.resolution);
        let kernel =
            (settings.overlay || settings.method == Method::Kde).then(|| kernel(values, settings));
        let (grid, recipe) = match (settings.method, &kernel) {
            (Method::Kde, Some((bandwidth, model))) => {
                let anchors = kde::anchors(&values.sample, *bandwidth);
                let grid =
                    values.grid(&anchors, 6.0 * bandwidth, MOST_KERNEL_NODES, settings.resolution);
                (grid, Recipe::Given(Method::Kde, Model::Kde(model.clone())))
            }
            (Method::Fourier, _) => {
                let fit = fourier::Posterior::new(&values.sample, values.support, settings.fourier);
                let grid = match values.support {
                    Support { lower: Some(lower), upper: Some(upper) }
                        if fit.points_needed() <= MOST_NODES =>
                    {
                        let steps = fit.points_needed().next_multiple_of(EVEN_STEPS);
                        Grid::even(lower, upper, (steps as f64 * settings.resolution) as usize)
                    }
                    // The series can ripple anywhere in the bulk of its reference.
                    _ => {
                        let bulk =
                            (-8..=8).map(|i| Anchor { at: f64::from(i) / 4.0, spacing: 0.05 });
                        graded(&bulk.chain(values.anchors()).collect::<Vec<_>>())
                    }
                };
                let model = Model::Series(fit.on(&grid));
                (grid, Recipe::Given(Method::Fourier, model))
            }
            (method, _) => {
                let grid = graded(&values.anchors());
                let prior = if adapts(settings) { DpmPrior::Default } else { settings.dpm.prior };
                let mixture =
                    || Model::Dpm(dpm::Model::new(&values.sample, &grid, prior, &values.scale));
                let recipe = match method {
                    Method::Series => Recipe::Series,
                    Method::Auto => Recipe::Auto(mixture()),
                    _ => Recipe::Given(method, mixture()),
                };
                (grid, recipe)
            }
        };
        let estimate = |(bandwidth, model): (f64, kde::Model)| KernelEstimate {
            bandwidth,
            density: model.estimate(&grid),
        };
        Self { counts: grid.counts(&values.sample), kernel: kernel.map(estimate), recipe, grid }
    }

    /// A quick, rough fit to show while the pilot fits run.
    pub fn sketch(&self) -> Part {
        let model = Model::Series(adaptive::alone(&self.grid, &self.counts, SKETCH_TERMS));
        Part { method: Method::Series, weight: 1.0, model }
    }
}

fn kernel(values: &Continuous, settings: &Settings) -> (f64, kde::Model) {
    let reflect_at = if settings.kde.reflect { values.support } else { Support::default() };
    let bandwidth = match settings.kde.bandwidth {
        Bandwidth::Rule(rule) => kde::bandwidth(&values.sample, rule),
        Bandwidth::Manual(bandwidth) => (bandwidth / values.scale.spread).clamp(1e-9, 1e9),
    };
    (bandwidth, kde::Model::new(&values.sample, bandwidth, reflect_at))
}
