//! The kernel estimate against R and against the plain sum over all values.

use howalike::data::{Anchor, Grid, Sample, Support};
use howalike::estimator::kde::{Model, anchors, bandwidth};
use howalike::rng::{Purpose, stream};
use howalike::settings::BandwidthRule::{self, Cv, Scott, Silverman, Sj};
use rand_distr::{Cauchy, Distribution, FisherF, Normal};
use serde_json::Value;
use std::f64::consts::{SQRT_2, TAU};

const RULES: [BandwidthRule; 4] = [Sj, Silverman, Scott, Cv];

fn references() -> Vec<(String, Sample, Value)> {
    let read = |path: &str| std::fs::read_to_string(format!("tests/fixtures/{path}")).unwrap();
    let all: Value = serde_json::from_str(&read("kde_r.json")).unwrap();
    let entry = |(name, reference): (&String, &Value)| {
        let text = read(&format!("samples/{name}.txt"));
        let values = text.split_whitespace().map(|value| value.parse().unwrap()).collect();
        (name.clone(), Sample::new(values), reference.clone())
    };
    all["samples"].as_object().unwrap().iter().map(entry).collect()
}

fn simulate(distribution: impl Distribution<f64>, n: usize, seed: u32) -> Sample {
    Sample::new(distribution.sample_iter(stream(seed, Purpose::Simulation, 0, 0)).take(n).collect())
}

fn exact(sample: &Sample, h: f64, at: f64) -> f64 {
    let sum: f64 = sample.values().iter().map(|x| (-((x - at) / h).powi(2) / 2.0).exp()).sum();
    sum / (sample.len() as f64 * h * TAU.sqrt())
}

fn grid_for(samples: &[(&Sample, f64)], support: Support, resolution: f64) -> Grid {
    let anchors: Vec<Anchor> = samples.iter().flat_map(|&(sample, h)| anchors(sample, h)).collect();
    let from = samples.iter().map(|(sample, h)| sample.min() - 5.0 * h).fold(f64::MAX, f64::min);
    let to = samples.iter().map(|(sample, h)| sample.max() + 5.0 * h).fold(f64::MIN, f64::max);
    Grid::graded(&anchors, (from, to), support, 2000, resolution)
}

fn integral(grid: &Grid, values: impl IntoIterator<Item = f64>) -> f64 {
    grid.weights().zip(values).map(|(weight, value)| weight * value).sum()
}

#[test]
fn bandwidths_agree_with_r() {
    for (name, sample, r) in references() {
        let sj = r["unbinned"]["sj_ste"].as_f64().or(r["fine"]["sj_ste"].as_f64());
        let mut expected =
            vec![(Sj, sj), (Silverman, r["nrd0"].as_f64()), (Scott, r["nrd"].as_f64())];
        if r["warnings"].as_array().unwrap().is_empty() {
            expected.push((Cv, r["fine"]["ucv"].as_f64()));
        }
        for (rule, theirs) in expected {
            let ratio = bandwidth(&sample, rule) / theirs.unwrap();
            assert!((ratio - 1.0).abs() < 0.005, "{name}, {rule:?}: {ratio} times R's");
        }
    }
}

/// On heavy tails R warns that it stopped at the end of a range set by the SD.
#[test]
fn cross_validation_finds_the_minimum_that_r_misses() {
    let warned = references().into_iter().filter(|entry| entry.2["warnings"][0].is_string());
    let checked = warned.inspect(|(name, sample, r)| {
        let n = sample.len() as f64;
        let mean = |h: f64| sample.values().iter().map(|&x| exact(sample, h, x)).sum::<f64>() / n;
        let error = |h: f64| mean(SQRT_2 * h) - 2.0 * (mean(h) - 1.0 / (n * h * TAU.sqrt()));
        let ours = bandwidth(sample, Cv);
        for other in [ours * 0.99, ours * 1.01, r["fine"]["ucv"].as_f64().unwrap()] {
            assert!(error(ours) < error(other), "{name}: {other} is better than {ours}");
        }
    });
    assert_eq!(checked.count(), 2);
}

#[test]
fn values_lie_within_a_thousandth_of_the_peak() {
    for (name, sample, r) in references() {
        let h = r["kde"]["h"].as_f64().unwrap();
        let grid = grid_for(&[(&sample, h)], Support::default(), 1.0);
        let (nodes, ours) =
            (grid.nodes(), Model::new(&sample, h, Support::default()).estimate(&grid));
        let allowed = 0.001 * ours.iter().copied().fold(0.0, f64::max);
        for (&at, value) in nodes.iter().zip(&ours) {
            assert!((value - exact(&sample, h, at)).abs() < allowed, "{name} at the node {at}");
        }
        let column =
            |key: &str| -> Vec<f64> { serde_json::from_value(r["kde"][key].clone()).unwrap() };
        for (at, theirs) in column("x").into_iter().zip(column("f")) {
            let i = nodes.partition_point(|&node| node < at);
            let share = (at - nodes[i - 1]) / (nodes[i] - nodes[i - 1]);
            let line = ours[i - 1] + share * (ours[i] - ours[i - 1]);
            assert!((line - theirs).abs() < allowed, "{name} at {at}: {line} against {theirs}");
        }
    }
}

#[test]
fn doubling_the_grid_leaves_the_distance_on_heavy_tails() {
    for n in [50, 1000, 30_000, 1_000_000] {
        let cauchy = |seed| simulate(Cauchy::new(-2.0, 1.0).unwrap(), n, seed);
        let f = |seed| simulate(FisherF::new(5.0, 2.0).unwrap(), n, seed);
        for (a, b) in [(cauchy(1), cauchy(2)), (f(3), f(4)), (cauchy(5), f(6))] {
            let both = [&a, &b].map(|sample| (sample, bandwidth(sample, Sj)));
            let [plain, doubled] = [1.0, 2.0].map(|resolution| {
                let grid = grid_for(&both, Support::default(), resolution);
                let [a, b] = both
                    .map(|(sample, h)| Model::new(sample, h, Support::default()).estimate(&grid));
                assert!((integral(&grid, a.iter().copied()) - 1.0).abs() < 0.005);
                integral(&grid, a.iter().zip(b).map(|(a, b)| (a - b).powi(2)))
            });
            assert!((plain / doubled - 1.0).abs() < 0.01, "n = {n}: {plain}, then {doubled}");
        }
    }
}

#[test]
fn ties_and_outliers_give_a_usable_bandwidth() {
    let normal = simulate(Normal::new(0.0, 1.0).unwrap(), 200, 7);
    let with = |extra: &[f64]| Sample::new([normal.values(), extra].concat());
    let awkward = [
        with(&[0.0; 2000]),
        with(&[-1e12, 1e12]),
        Sample::new(vec![1.0, 1.0, 1.0, 1.0, 2.0]),
        Sample::new((0..100_000).map(|i| f64::from(i % 5)).collect()),
        Sample::new(vec![3.0; 5]),
    ];
    for rule in RULES {
        for sample in &awkward {
            let h = bandwidth(sample, rule);
            assert!(h > 0.0 && h.is_finite(), "{rule:?} gives {h}");
            let grid = grid_for(&[(sample, h)], Support::default(), 1.0);
            let mass = integral(&grid, Model::new(sample, h, Support::default()).estimate(&grid));
            assert!((mass - 1.0).abs() < 0.01, "{rule:?}, n = {}: mass {mass}", sample.len());
        }
        let ratio = bandwidth(&with(&[1e12]), rule) / bandwidth(&with(&[6.0]), rule);
        assert!((ratio - 1.0).abs() < 0.1, "{rule:?}: an outlier multiplies it by {ratio}");
    }
}

#[test]
fn reflection_adds_the_mirror_images() {
    let sample = Sample::new(vec![0.0, 0.02, 0.3, 0.7, 0.95]);
    let grid = Grid::even(0.0, 1.0, 200);
    for h in [0.05, 0.6, 30.0] {
        let ours = Model::new(&sample, h, grid.support()).estimate(&grid);
        for (at, value) in grid.nodes().iter().zip(ours) {
            let images =
                (-200..=200).flat_map(|turn| [*at, -at].map(|x| x + 2.0 * f64::from(turn)));
            let sum: f64 = images.map(|image| exact(&sample, h, image)).sum();
            assert!((value - sum).abs() < 0.002, "h = {h}, at {at}: {value} against {sum}");
        }
    }
}

/// Under Dirichlet weights, the variance of a weighted mean is the terms' variance over n + 1.
#[test]
fn the_bootstrap_has_the_dirichlet_mean_and_variance() {
    const DRAWS: usize = 20_000;
    let (sample, h) = (simulate(Normal::new(0.0, 1.0).unwrap(), 300, 8), 0.3);
    let grid = Grid::even(-1.0, 1.0, 20);
    let model = Model::new(&sample, h, Support::default());
    let mut chain = model.start(&grid, stream(1, Purpose::Estimator(0), 0, 0));
    let mut draws = vec![howalike::estimator::Draw::new(21, 0); DRAWS];
    draws.iter_mut().for_each(|draw| chain.draw(draw).unwrap());
    for (node, &at) in grid.nodes().iter().enumerate() {
        let drawn = Sample::new(draws.iter().map(|draw| f64::from(draw.density[node])).collect());
        let mean = exact(&sample, h, at);
        let squares = exact(&sample, h / SQRT_2, at) / (SQRT_2 * h * TAU.sqrt());
        let sd = ((squares - mean * mean) / 301.0).sqrt();
        assert!((drawn.mean() - mean).abs() < 5.0 * sd / (DRAWS as f64).sqrt());
        assert!((drawn.sd() / sd - 1.0).abs() < 0.03, "at {at}: {} against {sd}", drawn.sd());
    }
}
