//! Calibration of the mixture under the paper's prior.

use crate::ranks::{FALSE_ALARM, Trial, p_values};
use howalike::data::{Grid, Sample, Scale, Support};
use howalike::estimator::{Model, dpm};
use howalike::rng::Rng;
use howalike::settings::DpmPrior;
use rand::RngExt;
use rand_distr::{Beta, Gamma, StandardNormal};
use std::f64::consts::TAU;

/// `n` values from the paper's prior, but with `alpha_rate` in place of b₀ = 1. The quantities are
/// the density at the first value, the number of clusters, α, m₁, k₀ and ψ₁.
fn trial(n: usize, alpha_rate: f64, rng: &mut Rng) -> Trial {
    let gamma =
        |rng: &mut Rng, shape, rate: f64| rng.sample(Gamma::new(shape, 1.0 / rate).unwrap());
    let normal =
        |rng: &mut Rng, variance: f64| variance.sqrt() * rng.sample::<f64, _>(StandardNormal);
    let (alpha, m1) = (gamma(rng, 2.0, alpha_rate), normal(rng, 1e4));
    let (k0, psi1) = (gamma(rng, 2.0, 1.0), 1.0 / gamma(rng, 2.0, 0.25));
    let (mut stick, mut atoms) = (1.0, Vec::new());
    while stick > 1e-9 {
        let weight = stick * rng.sample(Beta::new(1.0, alpha).unwrap());
        let variance = 1.0 / gamma(rng, 2.5, 0.5 / psi1);
        atoms.push((weight, m1 + normal(rng, variance / k0), variance));
        stick -= weight;
    }
    let pick = rand::distr::weighted::WeightedIndex::new(atoms.iter().map(|atom| atom.0)).unwrap();
    let mut labels: Vec<usize> = (0..n).map(|_| rng.sample(&pick)).collect();
    let values: Vec<f64> = labels.iter().map(|&i| atoms[i].1 + normal(rng, atoms[i].2)).collect();
    let term = |&(weight, mean, variance): &(f64, f64, f64)| {
        weight * (-(values[0] - mean).powi(2) / (2.0 * variance)).exp() / (TAU * variance).sqrt()
    };
    let density = atoms.iter().map(term).sum();
    labels.sort_unstable();
    labels.dedup();
    let nodes = (0..3).map(|i| values[0] + f64::from(i) * 1e-3).collect();
    let grid = Grid::from_nodes(nodes, Support::default());
    let model = dpm::Model::new(&Sample::new(values), &grid, DpmPrior::Paper, &Scale::IDENTITY);
    let traces = (grid.size()..).zip([labels.len() as f64, alpha, m1, k0, psi1]);
    Trial {
        model: Model::Dpm(model),
        truth: [(0, density)].into_iter().chain(traces).collect(),
        grid,
    }
}

#[test]
fn ranks_are_uniform_on_a_few_values() {
    let found = p_values(1000, 25, |rng| trial(12, 1.0, rng));
    assert!(found.iter().all(|&p| p > FALSE_ALARM), "{found:?}");
}

/// These values share about 170 cells, warm-up takes them in by degrees, and Newton moves run.
#[test]
fn ranks_are_uniform_on_binned_values() {
    let found = p_values(300, 60, |rng| trial(2000, 1.0, rng));
    assert!(found.iter().all(|&p| p > FALSE_ALARM), "{found:?}");
}

#[test]
fn ranks_expose_another_prior() {
    let found = p_values(500, 25, |rng| trial(12, 1.5, rng));
    assert!(found[2] < FALSE_ALARM, "{found:?}");
}
