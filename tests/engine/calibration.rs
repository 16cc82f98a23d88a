//! Simulation-based calibration of the thesis model (Talts and others 2018, arXiv:1804.06788): with
//! data from the prior, the truth's rank among the posterior's draws is uniform.

use crate::*;
use howalike::data::{Grid, Sample};
use howalike::estimator::Model;
use howalike::estimator::series::fourier::Posterior;
use howalike::settings::FourierSettings;
use rand::RngExt;
use rand_distr::StandardNormal;
use statrs::distribution::{ChiSquared, ContinuousCDF};
use std::f64::consts::{PI, SQRT_2};

const DATA_SETS: usize = 1500;
const BINS: usize = 10;
/// For each of four quantities.
const FALSE_ALARM: f64 = 0.001;

/// Draws I and a log density from the prior, written out here from the thesis.
fn from_prior(prior: FourierSettings, rng: &mut Rng) -> (usize, impl Fn(f64) -> f64 + use<>, f64) {
    let weights = rand::distr::weighted::WeightedIndex::new(
        (1..=prior.max_terms).map(|k| (-prior.gamma * k as f64).exp()),
    )
    .unwrap();
    let terms = rng.sample(weights) + 1;
    let order = |i: usize| (i + i % 2) as f64;
    let beta: Vec<f64> = (1..=terms)
        .map(|i| rng.sample::<f64, _>(StandardNormal) * order(i).powf(-prior.p - 0.5))
        .collect();
    let most = SQRT_2 * beta.iter().map(|beta| beta.abs()).sum::<f64>();
    let wave = move |i: usize, y: f64| {
        if i % 2 == 1 { (PI * order(i) * y).sin() } else { (PI * order(i) * y).cos() }
    };
    (terms, move |y| (1..=terms).map(|i| SQRT_2 * beta[i - 1] * wave(i, y)).sum(), most)
}

/// The least p-value of uniform ranks, over I and the density at three points.
fn calibrate(truth: FourierSettings, assumed: FourierSettings, n: usize) -> f64 {
    let (rng, grid) = (&mut rng(5), Grid::even(0.0, 1.0, 8));
    let mut counts = [[0.0; BINS]; 4];
    for set in 0..DATA_SETS {
        let (terms, log_density, most) = from_prior(truth, rng);
        let z = (0..256).map(|j| log_density(f64::from(j) / 256.0).exp()).sum::<f64>() / 256.0;
        let tries = std::iter::repeat_with(|| rng.random::<[f64; 2]>());
        let values = tries
            .filter(|[y, height]| height.ln() < log_density(*y) - most)
            .map(|[y, _]| y)
            .take(n)
            .collect();
        let model = Posterior::new(&Sample::new(values), grid.support(), assumed).on(&grid);
        let draws = Model::Series(model)
            .draws(&grid, stream(5, Purpose::Pilot, set, 0), BINS - 1, 6)
            .unwrap();
        // Jitter breaks the ties in I.
        let at = |node: usize| log_density(grid.nodes()[node]).exp() / z;
        let truth = [terms as f64 + rng.random::<f64>(), at(0), at(2), at(5)];
        let mut ranks = [0; 4];
        for (density, trace) in draws.densities.iter().zip(draws.traces.iter()) {
            let drawn = [trace[0] + rng.random::<f32>(), density[0], density[2], density[5]];
            (0..4).for_each(|i| ranks[i] += usize::from(f64::from(drawn[i]) < truth[i]));
        }
        (0..4).for_each(|i| counts[i][ranks[i]] += 1.0);
    }
    let expected = (DATA_SETS / BINS) as f64;
    let p_value = |counts: &[f64; BINS]| {
        ChiSquared::new(BINS as f64 - 1.0)
            .unwrap()
            .sf(counts.iter().map(|count| (count - expected).powi(2) / expected).sum())
    };
    counts.iter().map(p_value).fold(1.0, f64::min)
}

#[test]
fn ranks_are_uniform_under_the_thesis_prior() {
    let prior = FourierSettings::default();
    assert!(calibrate(prior, prior, 30) > FALSE_ALARM);
}

/// This prior gives sharp densities, on which chains fall back to their gradient moves.
#[test]
fn ranks_are_uniform_under_a_rough_prior() {
    let prior = FourierSettings { p: 0.0, gamma: 0.0, max_terms: 16, terms: None };
    assert!(calibrate(prior, prior, 12) > FALSE_ALARM);
}

#[test]
fn an_altered_prior_is_caught() {
    let prior = FourierSettings::default();
    assert!(calibrate(prior, FourierSettings { p: 1.5, ..prior }, 30) < FALSE_ALARM);
    assert!(calibrate(prior, FourierSettings { gamma: 0.2, ..prior }, 30) < FALSE_ALARM);
}
