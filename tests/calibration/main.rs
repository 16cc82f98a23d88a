//! The default estimators against their own priors; the mixture also against DPpackage, and on
//! awkward samples.

mod dppackage;
mod mixture;
mod mixture_shapes;
mod ranks;
mod series;

use howalike::data::{Anchor, Grid, Sample, Support};
use howalike::estimator::{Draw, Model, dpm};
use howalike::rng::{Purpose, stream};

/// A grid that is fine over the sample and reaches well beyond it.
fn grid_for(sample: &Sample, support: Support) -> Grid {
    let pad = 10.0 * sample.spread();
    Grid::graded(
        &Anchor::along(sample),
        (sample.min() - pad, sample.max() + pad),
        support,
        600,
        1.0,
    )
}

/// Hands each kept draw to `keep`: the density at the nodes, and then the traces.
fn run(model: &Model, grid: &Grid, chain: usize, draws: usize, mut keep: impl FnMut(&[f32])) {
    let mut sampler = model.start(grid, stream(1, Purpose::Estimator(0), 0, chain)).unwrap();
    (0..model.warmup()).for_each(|_| sampler.step().unwrap());
    let mut draw = Draw::new(grid.size(), 0);
    for _ in 0..draws {
        sampler.step().unwrap();
        sampler.draw(&mut draw).unwrap();
        assert!(draw.density.iter().all(|value| value.is_finite() && *value >= 0.0));
        keep(&[&draw.density[..], &draw.traces[..model.trace_names().len()]].concat());
    }
}

/// The posterior mean of each value of a draw, with its standard error between chains.
fn means(model: &dpm::Model, grid: &Grid, chains: usize, draws: usize) -> Vec<(f64, f64)> {
    let model = &Model::Dpm(model.clone());
    let mut sums = vec![vec![0.0; chains]; grid.size() + model.trace_names().len()];
    for chain in 0..chains {
        run(model, grid, chain, draws, |draw| {
            for (sums, &value) in sums.iter_mut().zip(draw) {
                sums[chain] += f64::from(value) / draws as f64;
            }
        });
    }
    let summarise = |means: Sample| (means.mean(), means.sd() / (chains as f64).sqrt());
    sums.into_iter().map(Sample::new).map(summarise).collect()
}
