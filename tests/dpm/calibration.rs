//! Simulation-based calibration: when data come from the prior, the true value of any quantity is
//! equally likely to take each rank among its posterior draws.

use super::run;
use howalike::data::{Grid, Sample, Scale, Support};
use howalike::estimator::dpm::Model;
use howalike::rng::{Purpose, Rng, stream};
use howalike::settings::DpmPrior;
use rand::RngExt;
use rand_distr::{Beta, Gamma, StandardNormal};
use std::f64::consts::TAU;

const DATA_SETS: usize = 1000;
const RANKS: usize = 10;
const SPACING: usize = 25;
/// χ² with 9 degrees of freedom passes this once in 10,000 times.
const LIMIT: f64 = 33.7;

/// Twelve values from the paper's prior, but with `alpha_rate` in place of b₀ = 1; and the true
/// density at the first value, the number of clusters, α, m₁, k₀ and ψ₁.
fn simulate(alpha_rate: f64, rng: &mut Rng) -> (Vec<f64>, [f64; 6]) {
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
    let mut labels: Vec<usize> = (0..12).map(|_| rng.sample(&pick)).collect();
    let values: Vec<f64> = labels.iter().map(|&i| atoms[i].1 + normal(rng, atoms[i].2)).collect();
    let term = |&(weight, mean, variance): &(f64, f64, f64)| {
        weight * (-(values[0] - mean).powi(2) / (2.0 * variance)).exp() / (TAU * variance).sqrt()
    };
    let density = atoms.iter().map(term).sum();
    labels.sort_unstable();
    labels.dedup();
    (values, [density, labels.len() as f64, alpha, m1, k0, psi1])
}

/// For each quantity, χ² of its ranks against the uniform distribution.
fn misfits(alpha_rate: f64, data_sets: usize) -> [f64; 6] {
    let mut counts = [[0.0; RANKS]; 6];
    for set in 0..data_sets {
        let mut rng = stream(2, Purpose::Simulation, set, 0);
        let (values, truth) = simulate(alpha_rate, &mut rng);
        let nodes = (0..3).map(|i| values[0] + f64::from(i) * 1e-3).collect();
        let grid = Grid::from_nodes(nodes, Support::default());
        let model = Model::new(&Sample::new(values), &grid, DpmPrior::Paper, &Scale::IDENTITY);
        let mut draws = Vec::new();
        run(&model, &grid, set, RANKS * SPACING, |draw| {
            draws.push([&draw[..1], &draw[3..]].concat())
        });
        for (quantity, truth) in truth.into_iter().enumerate() {
            let drawn =
                || draws.iter().step_by(SPACING).skip(1).map(|draw| f64::from(draw[quantity]));
            let (below, tied) = (drawn().filter(|&v| v < truth), drawn().filter(|&v| v == truth));
            counts[quantity][below.count() + rng.random_range(0..=tied.count())] += 1.0;
        }
    }
    let expected = (data_sets / RANKS) as f64;
    counts.map(|counts| counts.iter().map(|count| (count - expected).powi(2) / expected).sum())
}

#[test]
fn ranks_are_uniform() {
    let misfits = misfits(1.0, DATA_SETS);
    assert!(misfits.iter().all(|&misfit| misfit < LIMIT), "{misfits:?}");
}

#[test]
fn ranks_expose_another_prior() {
    let misfits = misfits(1.5, DATA_SETS / 2);
    assert!(misfits[2] > LIMIT, "{misfits:?}");
}
