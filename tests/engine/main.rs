//! Tests of the engine, from groups to results.

mod awkward;
mod calibration;
mod contract;
mod decision;
mod diagnostics;
mod fourier;
#[path = "../fixtures/inputs.rs"]
mod inputs;
mod measures;

use howalike::compare::compare;
use howalike::data::Group;
use howalike::result::Comparison;
use howalike::rng::{Purpose, Rng, stream};
use howalike::sampling::diagnostics::Checker;
use howalike::settings::{Method, Settings};
use howalike::study::population::{Population, Shape};

const METHODS: [Method; 5] =
    [Method::Auto, Method::Series, Method::Fourier, Method::Dpm, Method::Kde];

fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn rng(seed: u32) -> Rng {
    stream(seed, Purpose::Simulation, 0, 0)
}

fn draw(shape: Shape, n: usize, rng: &mut Rng) -> Vec<f64> {
    Population::of("", shape).sample(n, rng)
}

fn named(samples: &[Vec<f64>]) -> Vec<Group> {
    samples.iter().zip('a'..).map(|(values, name)| Group::new(name, values.clone())).collect()
}

fn run(samples: &[Vec<f64>], settings: &Settings) -> Comparison {
    compare(named(samples), settings).unwrap()
}

fn with(method: Method) -> Settings {
    Settings { method, ..Settings::default() }
}

/// The trapezoid rule.
fn area(x: &[f64], y: &[f64]) -> f64 {
    x.windows(2).zip(y.windows(2)).map(|(x, y)| (x[1] - x[0]) * (y[0] + y[1]) / 2.0).sum()
}

/// The mean of draws from four chains, and its Monte Carlo standard error.
fn mean_and_error(draws: &[f64]) -> (f64, f64) {
    let mean = draws.iter().sum::<f64>() / draws.len() as f64;
    let variance = draws.iter().map(|draw| (draw - mean).powi(2)).sum::<f64>() / draws.len() as f64;
    let ess = Checker::new(draws.len(), 4)
        .diagnose(&draws.iter().map(|&draw| draw as f32).collect::<Vec<_>>())
        .ess;
    (mean, (variance / ess.unwrap_or(draws.len() as f64)).sqrt())
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{what:?}: {found} is not within {tolerance} of {expected}"
    );
}
