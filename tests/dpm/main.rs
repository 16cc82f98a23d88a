//! The mixture against DPpackage, against its own prior, and on awkward samples.

mod calibration;
mod reference;
mod shapes;

use howalike::data::{Anchor, Grid, Sample, Support};
use howalike::estimator::dpm::{Model, TRACES};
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
    let mut sampler = model.start(grid, stream(1, Purpose::Estimator(0), 0, chain));
    (0..model.warmup()).for_each(|_| sampler.step());
    let mut draw = vec![0.0; grid.size() + TRACES.len()];
    for _ in 0..draws {
        sampler.step();
        let (density, traces) = draw.split_at_mut(grid.size());
        sampler.draw_density(density);
        sampler.traces(traces);
        assert!(density.iter().all(|value| value.is_finite() && *value >= 0.0));
        keep(&draw);
    }
}

/// The posterior mean of each value of a draw, with its standard error between chains.
fn means(model: &Model, grid: &Grid, chains: usize, draws: usize) -> Vec<(f64, f64)> {
    let mut sums = vec![vec![0.0; chains]; grid.size() + TRACES.len()];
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
