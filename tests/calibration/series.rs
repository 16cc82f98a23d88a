//! Calibration of the default series, whose prior is written out here from docs/estimators.md.

use crate::ranks::{FALSE_ALARM, Trial, coverages, p_values};
use howalike::data::{Grid, Support};
use howalike::estimator::Model;
use howalike::estimator::series::{self, adaptive};
use howalike::rng::Rng;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand_distr::StandardNormal;
use statrs::distribution::{Continuous, ContinuousCDF, Normal};
use std::f64::consts::{PI, SQRT_2};

/// Each number of cosines, with its probability.
const TERMS: [(usize, f64); 6] =
    [(0, 0.4), (4, 0.2), (8, 0.15), (16, 0.12), (32, 0.08), (64, 0.05)];
/// The nodes at which densities are ranked: in a tail, on a flank and in the middle.
const NODES: [usize; 3] = [24, 46, 40];

/// Eighty cells from −4 to 4, with no bound declared.
fn grid() -> Grid {
    Grid::from_nodes((0..80).map(|i| (f64::from(i) - 39.5) / 10.0).collect(), Support::default())
}

fn normalised(masses: impl Iterator<Item = f64>) -> Vec<f64> {
    let masses: Vec<f64> = masses.collect();
    let total: f64 = masses.iter().sum();
    masses.iter().map(|mass| mass / total).collect()
}

/// The reference's distribution function u at both edges of each cell.
fn levels(reference: &[f64]) -> Vec<(f64, f64)> {
    let ends = |below: &mut f64, mass: &f64| {
        *below += mass;
        Some((*below - mass, *below))
    };
    reference.iter().scan(0.0, ends).collect()
}

/// Σ βᵢ √2 cos(πiu) averaged over each cell, where βᵢ has the SD `scale` / i^`decay`.
fn cosines(reference: &[f64], terms: usize, (scale, decay): (f64, f64), rng: &mut Rng) -> Vec<f64> {
    let beta: Vec<f64> = (1..=terms)
        .map(|i| rng.sample::<f64, _>(StandardNormal) * scale / (i as f64).powf(decay))
        .collect();
    let integral = |u: f64| -> f64 {
        let term =
            |(beta, i): (&f64, u32)| beta * (PI * f64::from(i) * u).sin() / (PI * f64::from(i));
        SQRT_2 * beta.iter().zip(1..).map(term).sum::<f64>()
    };
    levels(reference)
        .iter()
        .map(|&(from, to)| (integral(to) - integral(from)) / (to - from))
        .collect()
}

/// Draws `n` values from the reference times exp(`tilt`), and fits their counts.
fn trial(
    reference: &[f64],
    tilt: &[f64],
    n: usize,
    rng: &mut Rng,
    fit: impl Fn(&Grid, &[f64]) -> series::Model,
) -> Trial {
    let grid = grid();
    let masses = normalised(reference.iter().zip(tilt).map(|(mass, tilt)| mass * tilt.exp()));
    let mut counts = vec![0.0; grid.size()];
    let cells = WeightedIndex::new(&masses).unwrap();
    (0..n).for_each(|_| counts[rng.sample(&cells)] += 1.0);
    let widths: Vec<f64> = grid.weights().collect();
    let truth = NODES.map(|node| (node, masses[node] / widths[node])).to_vec();
    Trial { model: Model::Series(fit(&grid, &counts)), grid, truth }
}

/// A group as a departure from a known pooled density, with the prior's scales times `stretch`.
fn departure(n: usize, stretch: f64, rng: &mut Rng) -> Trial {
    let normal = Normal::standard();
    let pooled: Vec<f64> = grid().nodes().iter().map(|&x| normal.pdf(x)).collect();
    let trace = 0.1 / (n as f64 + 10.0);
    let masses = normalised(grid().weights().zip(&pooled).map(|(width, f)| width * f));
    let reference: Vec<f64> =
        masses.iter().map(|mass| (1.0 - trace) * mass + trace / 80.0).collect();
    let scale: f64 = *[0.1, 0.3, 1.0, 3.0].choose(rng).unwrap();
    let terms = TERMS[..5].choose_weighted(rng, |it| it.1).unwrap().0;
    let mut tilt = cosines(&reference, terms, (stretch * scale, 1.0), rng);
    let [shift, spread] =
        [(); 2].map(|()| rng.sample::<f64, _>(StandardNormal) * stretch * 0.7 * scale.min(1.5));
    for (tilt, (from, to)) in tilt.iter_mut().zip(levels(&reference)) {
        let z = normal.inverse_cdf(from.midpoint(to)).clamp(-3.0, 3.0);
        *tilt += shift * z + spread * (z * z - 1.0) / SQRT_2;
    }
    let mut trial =
        trial(&reference, &tilt, n, rng, |grid, counts| adaptive::around(grid, counts, &pooled));
    trial.truth.push((trial.grid.size(), terms as f64));
    trial
}

/// A group by itself, on a normal reference whose place and width the fit has to find.
fn alone(n: usize, rng: &mut Rng) -> Trial {
    let normal = Normal::new(rng.random_range(-0.5..0.5), rng.random_range(0.8..1.2)).unwrap();
    let reference = normalised(grid().nodes().iter().map(|&x| normal.pdf(x)));
    let prior = *[(0.25, 1.0), (1.0, 1.0), (0.4, 0.5), (4.0, 1.0)].choose(rng).unwrap();
    let terms = TERMS.choose_weighted(rng, |it| it.1).unwrap().0;
    let tilt = cosines(&reference, terms, prior, rng);
    trial(&reference, &tilt, n, rng, |grid, counts| adaptive::alone(grid, counts, 64))
}

#[test]
fn ranks_are_uniform_around_a_pooled_density() {
    for n in [32, 1000] {
        let found = p_values(5000, 5, |rng| departure(n, 1.0, rng));
        assert!(found.iter().all(|&p| p > FALSE_ALARM), "{n}: {found:?}");
    }
}

/// The reference is fitted to the same counts, so this posterior is not exact: its 80% intervals
/// cover 72 to 76%. The limits lie four standard errors (1% each) below that, and three above 80%.
#[test]
fn intervals_nearly_cover_alone() {
    for n in [40, 300] {
        let found = coverages(2000, 5, |rng| alone(n, rng));
        assert!(found.iter().all(|coverage| (0.68..0.83).contains(coverage)), "{n}: {found:?}");
    }
}

#[test]
fn ranks_expose_a_narrower_prior() {
    let found = p_values(1000, 5, |rng| departure(40, 0.2, rng));
    assert!(found.iter().any(|&p| p < FALSE_ALARM), "{found:?}");
}
