//! From a method to the grid and the models that a run samples, through any jobs that it needs.

use super::pilot::{Fit, Pilot, Recipe};
use super::series::{adaptive, fourier};
use super::{Model, Part, auto, dpm, kde};
use crate::data::frame::Frame;
use crate::data::{Anchor, Grid, Sample, Support};
use crate::settings::{Bandwidth, DpmPrior, LARGE_DATA, Method, Settings};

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

/// Each group's kernel estimate, with its bandwidth in working units.
pub fn kernels(frame: &Frame, settings: &Settings) -> Vec<(f64, kde::Model)> {
    let reflect_at = if settings.kde.reflect { frame.support } else { Support::default() };
    let kernel = |sample: &Sample| {
        let bandwidth = match settings.kde.bandwidth {
            Bandwidth::Rule(rule) => kde::bandwidth(sample, rule),
            Bandwidth::Manual(bandwidth) => (bandwidth / frame.scale.spread).clamp(1e-9, 1e9),
        };
        (bandwidth, kde::Model::new(sample, bandwidth, reflect_at))
    };
    frame.fitted().map(kernel).collect()
}

/// A quick, rough fit to show while the planner's jobs run.
pub fn sketch(frame: &Frame, grid: &Grid) -> Part {
    let models = frame
        .fitted()
        .map(|sample| Model::Series(adaptive::alone(grid, &grid.counts(sample), SKETCH_TERMS)));
    Part::new(Method::Series, false, 1.0, models.collect())
}

enum Stage {
    Series,
    /// `auto` fits each group, and perhaps the pool, by both estimators.
    Alone,
    Around {
        series: Vec<Fit>,
        mixture: Vec<Fit>,
        pooled: Vec<f64>,
    },
    Ready(Vec<Part>),
}

pub struct Planner {
    pub grid: Grid,
    /// The kernel estimates, if the method made them.
    pub kernels: Option<Vec<(f64, kde::Model)>>,
    stage: Stage,
}

impl Planner {
    pub fn new(frame: &Frame, settings: &Settings) -> Self {
        let only =
            |models: Vec<Model>| Stage::Ready(vec![Part::new(settings.method, false, 1.0, models)]);
        let graded = |anchors: &[Anchor]| frame.grid(anchors, 0.0, MOST_NODES, settings.resolution);
        let planner = |grid: Grid, stage: Stage| Self { grid, kernels: None, stage };
        match settings.method {
            Method::Auto => planner(graded(&frame.anchors()), Stage::Alone),
            Method::Series => planner(graded(&frame.anchors()), Stage::Series),
            Method::Dpm => {
                let grid = graded(&frame.anchors());
                let stage = only(
                    frame.fitted().map(|sample| mixture(sample, &grid, frame, settings)).collect(),
                );
                planner(grid, stage)
            }
            Method::Fourier => {
                let fits: Vec<_> = frame
                    .fitted()
                    .map(|sample| fourier::Posterior::new(sample, frame.support, settings.fourier))
                    .collect();
                let points = fits.iter().map(fourier::Posterior::points_needed).max().unwrap_or(0);
                let grid = match frame.support {
                    Support { lower: Some(lower), upper: Some(upper) } if points <= MOST_NODES => {
                        Grid::even(
                            lower,
                            upper,
                            (points.next_multiple_of(EVEN_STEPS) as f64 * settings.resolution)
                                as usize,
                        )
                    }
                    // The series can ripple anywhere in the bulk of the pooled reference.
                    _ => graded(
                        &(-8..=8)
                            .map(|i| Anchor { at: f64::from(i) / 4.0, spacing: 0.05 })
                            .chain(frame.anchors())
                            .collect::<Vec<_>>(),
                    ),
                };
                let stage =
                    only(fits.into_iter().map(|fit| Model::Series(fit.on(&grid))).collect());
                planner(grid, stage)
            }
            Method::Kde => {
                let kernels = kernels(frame, settings);
                let anchors: Vec<Anchor> = frame
                    .fitted()
                    .zip(&kernels)
                    .flat_map(|(sample, kernel)| kde::anchors(sample, kernel.0))
                    .collect();
                let widest = kernels.iter().map(|kernel| kernel.0).fold(0.0, f64::max);
                let grid =
                    frame.grid(&anchors, 6.0 * widest, MOST_KERNEL_NODES, settings.resolution);
                let stage =
                    only(kernels.iter().map(|kernel| Model::Kde(kernel.1.clone())).collect());
                Self { grid, kernels: Some(kernels), stage }
            }
        }
    }

    /// Hands over the estimators to sample, once no jobs are left.
    pub fn take_parts(&mut self) -> Vec<Part> {
        if let Stage::Ready(parts) = &mut self.stage { std::mem::take(parts) } else { Vec::new() }
    }

    /// The next jobs, which may run in any order; none once the parts are ready.
    pub fn jobs(&self, frame: &Frame, settings: &Settings) -> Vec<Pilot> {
        let job = |recipe: Recipe, (sample, values): (usize, &Sample)| Pilot {
            recipe,
            grid: self.grid.clone(),
            counts: self.grid.counts(values),
            seed: settings.seed,
            sample,
        };
        let groups = frame.fitted().enumerate();
        match &self.stage {
            Stage::Series => groups.map(|sample| job(Recipe::Series, sample)).collect(),
            Stage::Alone => {
                let pool = fits_pool(frame).then_some((frame.samples.len(), &frame.pooled));
                let samples: Vec<_> = groups.chain(pool).collect();
                let mixtures = samples.iter().map(|&sample| {
                    job(Recipe::Given(mixture(sample.1, &self.grid, frame, settings)), sample)
                });
                mixtures.chain(samples.iter().map(|&sample| job(Recipe::Series, sample))).collect()
            }
            Stage::Around { pooled, .. } => {
                groups.map(|sample| job(Recipe::Around(pooled.clone()), sample)).collect()
            }
            Stage::Ready(_) => Vec::new(),
        }
    }

    /// Takes the fits of the last jobs, in their order.
    pub fn accept(&mut self, frame: &Frame, mut fits: Vec<Fit>) {
        let counts: Vec<Vec<f64>> = frame.fitted().map(|sample| self.grid.counts(sample)).collect();
        self.stage = match std::mem::replace(&mut self.stage, Stage::Series) {
            Stage::Series => Stage::Ready(vec![Part::new(
                Method::Series,
                false,
                1.0,
                fits.into_iter().map(|fit| fit.model).collect(),
            )]),
            Stage::Alone => {
                let mut series = fits.split_off(fits.len() / 2);
                let mut mixture = fits;
                let pooled = if fits_pool(frame) {
                    let (series, mixture) =
                        (series.split_off(counts.len()), mixture.split_off(counts.len()));
                    auto::pooled_density(
                        &series,
                        &mixture,
                        &[self.grid.counts(&frame.pooled)],
                        frame.support,
                    )
                } else {
                    auto::pooled_density(&series, &mixture, &counts, frame.support)
                };
                match counts.len() {
                    1 => Stage::Ready(auto::blend(
                        series,
                        mixture,
                        Vec::new(),
                        &counts,
                        frame.support,
                    )),
                    _ => Stage::Around { series, mixture, pooled },
                }
            }
            Stage::Around { series, mixture, .. } => {
                Stage::Ready(auto::blend(series, mixture, fits, &counts, frame.support))
            }
            ready @ Stage::Ready(_) => ready,
        };
    }
}

/// Whether `auto` fits the pooled sample. With very many values, the groups' own fits add up to as
/// good a density.
fn fits_pool(frame: &Frame) -> bool {
    frame.samples.len() > 1 && frame.pooled.len() <= LARGE_DATA
}

fn mixture(sample: &Sample, grid: &Grid, frame: &Frame, settings: &Settings) -> Model {
    let prior = if adapts(settings) { DpmPrior::Default } else { settings.dpm.prior };
    Model::Dpm(dpm::Model::new(sample, grid, prior, &frame.scale))
}
