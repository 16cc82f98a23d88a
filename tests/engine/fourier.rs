//! The thesis model against answers found in other ways.

use crate::*;
use howalike::data::sample::quantile;
use howalike::order::sort;
use howalike::settings::{FourierSettings, Tolerance};
use serde_json::Value;
use std::f64::consts::{SQRT_2, TAU};

const DRAWS: usize = 40_000;
/// Some 400 comparisons are made, so a right sampler would fail about one seed in 40.
const ERRORS: f64 = 4.0;

fn thesis() -> Settings {
    Settings {
        bounds: (Some(0.0), Some(1.0)),
        tolerance: Some(Tolerance::epsilon(0.125)),
        draws: DRAWS,
        ..with(Method::Fourier)
    }
}

fn sample(name: &str) -> Vec<f64> {
    fixture(&format!("samples/{name}.txt"))
        .split_whitespace()
        .map(|value| value.parse().unwrap())
        .collect()
}

fn stan() -> Value {
    serde_json::from_str(&fixture("fourier_stan.json")).unwrap()
}

/// Compares an estimate and its error with entry `index` of a reference `{value, mcse}`.
#[track_caller]
fn agree((found, error): (f64, f64), reference: &Value, index: usize, what: &str) {
    let [value, mcse] = ["value", "mcse"]
        .map(|key| reference[key].as_f64().or(reference[key][index].as_f64()).unwrap());
    assert_near(found, value, ERRORS * error.hypot(mcse), (what, index));
}

/// The standard error of a quantile of nearly independent draws, from its neighbours.
fn quantile_error(sorted: &[f64], level: f64) -> f64 {
    let error = (level * (1.0 - level) / (0.6 * sorted.len() as f64)).sqrt();
    (quantile(sorted, level + 3.0 * error) - quantile(sorted, level - 3.0 * error)) / 6.0
}

#[test]
fn densities_agree_with_stan() {
    for (name, reference) in stan()["samples"].as_object().unwrap() {
        let result = run(&[sample(name)], &Settings { keep_draws: true, ..thesis() });
        let group = &result.groups[0];
        let terms: Vec<f64> =
            group.traces[0].chains.iter().flat_map(|chain| chain.to_vec()).collect();
        for k in 1..=10 {
            let (_, error) = mean_and_error(
                &terms.iter().map(|&terms| f64::from(terms == k as f64)).collect::<Vec<_>>(),
            );
            let found = group.traces[0]
                .distribution
                .iter()
                .find(|entry| entry.0 == k as f64)
                .map_or(0.0, |entry| entry.1);
            agree((found, error.max(1.0 / DRAWS as f64)), &reference["p_index"], k - 1, "P(I)");
        }
        for point in 0..=20 {
            let node =
                result.x.iter().position(|x| (x - point as f64 / 20.0).abs() < 1e-9).unwrap();
            let mut draws: Vec<f64> =
                group.density.draws.as_ref().unwrap().iter().map(|draw| draw[node]).collect();
            agree(
                (group.density.mean[node], mean_and_error(&draws).1),
                &reference["mean"],
                point,
                name,
            );
            sort(&mut draws);
            agree(
                (group.density.lower[node], quantile_error(&draws, 0.025)),
                &reference["q025"],
                point,
                name,
            );
            agree(
                (group.density.upper[node], quantile_error(&draws, 0.975)),
                &reference["q975"],
                point,
                name,
            );
        }
    }
}

#[test]
fn distances_agree_with_stan() {
    for reference in stan()["pairs"].as_array().unwrap() {
        let pair =
            run(&["a", "b"].map(|side| sample(reference[side].as_str().unwrap())), &thesis())
                .pairs
                .remove(0);
        agree((pair.probability, pair.mcse), &reference["p_below_0125"], 0, "P(M < 0.125)");
        agree(mean_and_error(&pair.distance), &reference["mean"], 0, "mean");
        let mut sorted = pair.distance.to_vec();
        sort(&mut sorted);
        for (index, level) in [0.05, 0.25, 0.5, 0.75, 0.95].into_iter().enumerate() {
            agree(
                (quantile(&sorted, level), quantile_error(&sorted, level)),
                &reference["quantiles"],
                index,
                "quantile",
            );
        }
    }
}

/// β, its log posterior density, and f(`at`).
type Cell = ([f64; 2], f64, f64);

/// The posterior mean of f(`at`) with I = 2 and p = 0, by summing over a lattice of (β₁, β₂) that
/// closes in on the posterior.
fn brute_force(values: &[f64], at: f64) -> f64 {
    let phi = |y: f64| [SQRT_2 * (TAU * y).sin(), SQRT_2 * (TAU * y).cos()];
    let totals = values.iter().fold([0.0; 2], |sum, &y| [sum[0] + phi(y)[0], sum[1] + phi(y)[1]]);
    let points: Vec<[f64; 2]> = (0..512).map(|j| phi(f64::from(j) / 512.0)).collect();
    let (mut centre, mut reach, mut answer) = ([0.0; 2], [300.0; 2], 0.0);
    for _ in 0..8 {
        let lattice = (0..41 * 41)
            .map(|i| [i / 41, i % 41])
            .map(|cell| [0, 1].map(|d| centre[d] + reach[d] * f64::from(cell[d] - 20) / 20.0));
        let evaluate = |beta: [f64; 2]| {
            let (dot, peak) =
                (|v: [f64; 2]| beta[0] * v[0] + beta[1] * v[1], SQRT_2 * beta[0].hypot(beta[1]));
            let log_z = peak
                + (points.iter().map(|&point| (dot(point) - peak).exp()).sum::<f64>() / 512.0).ln();
            (
                beta,
                dot(totals) - values.len() as f64 * log_z - dot(beta),
                (dot(phi(at)) - log_z).exp(),
            )
        };
        let cells: Vec<_> = lattice.map(evaluate).collect();
        let top = cells.iter().map(|cell| cell.1).fold(f64::MIN, f64::max);
        let total: f64 = cells.iter().map(|cell| (cell.1 - top).exp()).sum();
        let expect = |of: &dyn Fn(&Cell) -> f64| {
            cells.iter().map(|cell| (cell.1 - top).exp() * of(cell)).sum::<f64>() / total
        };
        answer = expect(&|cell| cell.2);
        centre = [0, 1].map(|d| expect(&|cell| cell.0[d]));
        reach = [0, 1].map(|d| {
            (7.0 * expect(&|cell| (cell.0[d] - centre[d]).powi(2)).sqrt()).max(reach[d] / 6.0)
        });
    }
    answer
}

#[test]
fn is_exact_on_sharp_lopsided_and_large_samples() {
    let cases = [
        (Shape::Normal(0.25, 0.002), 6),
        (Shape::Normal(0.25, 0.01), 3000),
        (Shape::Beta(0.3, 8.0), 40),
        (Shape::Beta(2.0, 5.0), 300_000),
    ];
    for (shape, n) in cases {
        let values = draw(shape, n, &mut rng(2));
        let fourier = FourierSettings { p: 0.0, terms: Some(2), ..FourierSettings::default() };
        let result = run(
            std::slice::from_ref(&values),
            &Settings { fourier, keep_draws: true, draws: 20_000, ..thesis() },
        );
        let density = &result.groups[0].density;
        let node = (0..result.x.len())
            .max_by(|&a, &b| density.mean[a].total_cmp(&density.mean[b]))
            .unwrap();
        let (mean, error) = mean_and_error(
            &density.draws.as_ref().unwrap().iter().map(|draw| draw[node]).collect::<Vec<_>>(),
        );
        assert_near(
            mean,
            brute_force(&values, result.x[node]),
            ERRORS * error + 1e-4 * mean,
            shape,
        );
    }
}

#[test]
fn mixes_on_hard_samples() {
    let shapes = [
        Shape::Normal(0.5, 1e-4),
        Shape::Normal(0.3, 0.02),
        Shape::Beta(0.2, 20.0),
        Shape::Beta(0.3, 0.3),
    ];
    let flexible = FourierSettings { p: 0.0, max_terms: 20, ..FourierSettings::default() };
    for (shape, n, fourier) in shapes.into_iter().flat_map(|shape| {
        [
            (shape, 10, flexible),
            (shape, 2000, FourierSettings::default()),
            (shape, 200_000, FourierSettings::default()),
        ]
    }) {
        let rng = &mut rng(3);
        let result = run(
            &[draw(shape, n, rng), draw(shape, n, rng)],
            &Settings { draws: 2000, fourier, ..thesis() },
        );
        let group = &result.groups[0];
        assert!(
            result.converged && group.diagnostics.ess.is_none_or(|ess| ess > 200.0),
            "{shape:?} {n}: {:?}",
            group.diagnostics
        );
        assert_near(area(&result.x, &group.density.mean), 1.0, 0.01, (shape, n));
    }
}

#[test]
fn an_outlier_does_not_squeeze_unbounded_data() {
    let rng = &mut rng(4);
    let samples = [
        draw(Shape::Normal(0.0, 1.0), 200, rng),
        [draw(Shape::Normal(1.0, 1.0), 200, rng), vec![200.0]].concat(),
    ];
    let shift = run(&samples, &with(Method::Fourier)).pairs[0].shift_interval;
    assert!(shift.lower > 0.6 && shift.upper < 1.5, "{shift:?}");
}
