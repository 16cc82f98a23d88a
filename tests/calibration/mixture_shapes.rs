use super::{grid_for, means, run};
use howalike::data::{Grid, Sample, Scale, Support};
use howalike::estimator::Model::Dpm;
use howalike::estimator::dpm::Model;
use howalike::rng::{Purpose, stream};
use howalike::settings::DpmPrior;
use rand_distr::{Distribution, Exp1, StandardNormal, StandardUniform};
use statrs::distribution::{Continuous, Normal};

fn simulate(distribution: impl Distribution<f64>, n: usize) -> Sample {
    Sample::new(distribution.sample_iter(stream(3, Purpose::Simulation, 0, 0)).take(n).collect())
}

fn default_model(sample: &Sample, grid: &Grid) -> Model {
    Model::new(sample, grid, DpmPrior::Default, &Scale::IDENTITY)
}

fn fit(sample: &Sample, grid: &Grid) -> Vec<f64> {
    let means = means(&default_model(sample, grid), grid, 4, 1000);
    means[..grid.size()].iter().map(|mean| mean.0).collect()
}

/// The root of ∫(a − b)² / ∫b².
fn relative_gap(grid: &Grid, a: &[f64], b: impl Fn(usize) -> f64) -> f64 {
    let integral = |f: &dyn Fn(usize) -> f64| -> f64 {
        grid.weights().enumerate().map(|(i, width)| width * f(i).powi(2)).sum()
    };
    (integral(&|i| a[i] - b(i)) / integral(&b)).sqrt()
}

#[test]
fn the_default_prior_is_free_of_units() {
    let sample = simulate(Exp1, 100);
    let grid = grid_for(&sample, Support::default());
    let plain = fit(&sample, &grid);
    let moved = |at: f64| 500.0 + at * 1e-6;
    let far = Grid::from_nodes(grid.nodes().iter().map(|&at| moved(at)).collect(), grid.support());
    let narrow = fit(&sample.map(moved), &far);
    let gap = relative_gap(&grid, &plain, |i| narrow[i] * 1e-6);
    assert!(gap < 0.02, "{gap}");
}

#[test]
fn a_wild_value_leaves_the_bulk() {
    let bumps = simulate(StandardNormal, 200).values().to_vec();
    let bumps: Vec<f64> = bumps.iter().enumerate().map(|(i, x)| x + (i % 2 * 4) as f64).collect();
    let tame = Sample::new(bumps.clone());
    let grid = grid_for(&tame, Support::default());
    let before = fit(&tame, &grid);
    for wild in [50.0, -1e4, 1e12] {
        let after = fit(&Sample::new([&bumps[..], &[wild]].concat()), &grid);
        let gap = relative_gap(&grid, &after, |i| before[i] * 200.0 / 201.0);
        assert!(gap < 0.02, "{wild} moves it by {gap}");
    }
}

#[test]
fn every_draw_keeps_its_mass_within_the_bounds() {
    let unit = Support { lower: Some(0.0), upper: Some(1.0) };
    let on_bounds = Sample::new(vec![0.0, 0.0, 0.2, 0.9, 1.0]);
    let piled = simulate(StandardUniform, 500).map(|u| u.powi(4));
    for sample in [simulate(StandardUniform, 30), on_bounds, piled] {
        let grid = grid_for(&sample, unit);
        for prior in [DpmPrior::Default, DpmPrior::Paper] {
            run(&Dpm(Model::new(&sample, &grid, prior, &Scale::IDENTITY)), &grid, 0, 500, |draw| {
                let mass = grid.integrate(draw);
                assert!((mass - 1.0).abs() < 0.03, "{prior:?}, n = {}: {mass}", sample.len());
            });
        }
    }
}

#[test]
fn a_pile_at_a_bound_is_followed() {
    let sample = simulate(Exp1, 5000);
    let grid = grid_for(&sample, Support { lower: Some(0.0), upper: None });
    let density = fit(&sample, &grid);
    let gap = relative_gap(&grid, &density, |i| (-grid.nodes()[i]).exp());
    assert!(gap < 0.06, "{gap}");
    assert!((density[0] - 1.0).abs() < 0.2, "{} at the bound", density[0]);
}

/// With many answers, the cells' shares have nearly the multinomial mean and spread.
#[test]
fn likert_answers_are_intervals() {
    let grid = Grid::even(0.5, 5.5, 50).snapped(|edge| (edge - 0.5).round() + 0.5);
    for counts in [[100, 300, 900, 500, 200], [700, 100, 100, 100, 1000], [0, 40, 1900, 60, 0]] {
        let values = (1..).zip(counts).flat_map(|(answer, count)| vec![f64::from(answer); count]);
        let model = default_model(&Sample::new(values.collect()), &grid);
        let mut draws = Vec::new();
        run(&Dpm(model), &grid, 0, 4000, |draw| draws.push(draw.to_vec()));
        for (cell, count) in counts.into_iter().enumerate() {
            let drawn = Sample::new(draws.iter().map(|draw| f64::from(draw[cell])).collect());
            let share = count as f64 / 2000.0;
            let error = (share * (1.0 - share) / 2000.0).sqrt();
            assert!((drawn.mean() - share).abs() < 0.002 + error, "{counts:?}: {}", drawn.mean());
            assert!(count == 0 || (0.6..1.3).contains(&(drawn.sd() / error)), "{counts:?}, {cell}");
        }
    }
}

#[test]
fn ties_do_not_become_spikes() {
    let sample = simulate(StandardNormal, 5000).map(|x| (x * 5.0).round() / 5.0);
    let grid = grid_for(&sample, Support::default());
    let gap =
        relative_gap(&grid, &fit(&sample, &grid), |i| Normal::standard().pdf(grid.nodes()[i]));
    assert!(gap < 0.05, "{gap}");
}

#[test]
fn a_million_values_make_a_small_model_that_finds_a_faint_spike() {
    let (bulk, spike) = (Normal::standard(), Normal::new(0.5, 0.05).unwrap());
    let values = simulate(StandardNormal, 1_000_000).values().to_vec();
    let place = |(i, x): (usize, f64)| if i % 200 == 100 { 0.5 + 0.05 * x } else { x };
    let sample = Sample::new(values.into_iter().enumerate().map(place).collect());
    let grid = grid_for(&sample, Support::default());
    assert!(howalike::schedule::encode(&default_model(&sample, &grid)).unwrap().len() < 10_000);
    let truth = |i: usize| 0.995 * bulk.pdf(grid.nodes()[i]) + 0.005 * spike.pdf(grid.nodes()[i]);
    // Missing the spike would leave 0.02.
    let gap = relative_gap(&grid, &fit(&sample, &grid), truth);
    assert!(gap < 0.01, "{gap}");
}

#[test]
fn extreme_samples_give_finite_draws() {
    let normal = |n| simulate(StandardNormal, n);
    let with = |sample: Sample, extra: &[f64]| Sample::new([sample.values(), extra].concat());
    let samples = [
        Sample::new(vec![0.0, 0.0, 0.0, 0.0, 1.0]),
        Sample::new(vec![-1e12, 0.0, 1e-9, 2e-9, 1e12]),
        with(normal(5000), &[1e12; 3]),
        with(normal(5000), &[0.5; 20_000]),
        with(normal(3000).map(|x| 1e-12 * x), &[-1e12, 1.0]),
        normal(3000).map(|x| (8.0 * x).exp().min(1e12)),
    ];
    for sample in samples {
        let tight = Support { lower: Some(sample.min()), upper: Some(sample.max()) };
        for grid in [tight, Support::default()].map(|support| grid_for(&sample, support)) {
            for (prior, spread) in
                [(DpmPrior::Default, 1.0), (DpmPrior::Paper, 1e-200), (DpmPrior::Paper, 1e200)]
            {
                let model = Model::new(&sample, &grid, prior, &Scale { spread, ..Scale::IDENTITY });
                run(&Dpm(model), &grid, 0, 50, |draw| {
                    let mass = grid.integrate(draw);
                    // Five values, or a prior in absurd units, may leave much beyond the grid.
                    let vague = prior == DpmPrior::Paper || sample.len() == 5;
                    assert!(mass < 1.05 && (vague || mass > 0.9), "{mass}");
                    assert!(draw.iter().all(|value| value.is_finite()), "{prior:?} {spread}");
                });
            }
        }
    }
}
