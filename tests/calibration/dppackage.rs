use super::means;
use howalike::data::{Grid, Sample, Scale, Support};
use howalike::estimator::Model::Dpm;
use howalike::estimator::dpm::{Model, TRACES};
use howalike::settings::DpmPrior;
use serde_json::Value;

fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/{path}")).unwrap()
}

fn sample(name: &str) -> Sample {
    let text = fixture(&format!("samples/{name}.txt"));
    Sample::new(text.split_whitespace().map(|value| value.parse().unwrap()).collect())
}

fn agrees_with_dppackage(name: &str, draws: usize) {
    const BETWEEN: usize = 4;
    let all: Value = serde_json::from_str(&fixture("dpm_dppackage.json")).unwrap();
    let reference = &all["samples"][name];
    let list = |value: &Value| -> Vec<f64> { serde_json::from_value(value.clone()).unwrap() };
    // Any working units must give the same answer in data units.
    let scale = Scale { centre: 7.0, spread: 3.0, log: false };
    let x = list(&reference["x"]);
    let even = Grid::even(scale.to_working(x[0]), scale.to_working(x[40]), 40 * BETWEEN);
    let grid = Grid::from_nodes(even.nodes().to_vec(), Support::default());
    let sample = sample(name).map(|value| scale.to_working(value));
    let ours = means(&Model::new(&sample, &grid, DpmPrior::Paper, &scale), &grid, 16, draws);
    let check = |what: &str, (ours, error): (f64, f64), theirs: f64, their_error: f64| {
        let z = (ours - theirs) / error.hypot(their_error);
        assert!(z.abs() < 5.0, "{name}, {what}: {ours} against {theirs}, z = {z:.1}");
    };
    let density = &reference["density"];
    for (i, (theirs, error)) in
        list(&density["value"]).into_iter().zip(list(&density["mcse"])).enumerate()
    {
        let (mean, own_error) = ours[i * BETWEEN];
        check(
            &format!("f({})", x[i]),
            (mean / scale.spread, own_error / scale.spread),
            theirs,
            error,
        );
    }
    for (trace, &ours) in TRACES.iter().zip(&ours[grid.size()..]) {
        let theirs = &reference[trace.replace("clusters", "n_clusters")];
        check(trace, ours, theirs["value"].as_f64().unwrap(), theirs["mcse"].as_f64().unwrap());
    }
}

/// k₀ makes rare long excursions here, so it takes long chains to measure its error.
#[test]
fn galaxies_agree_with_dppackage() {
    agrees_with_dppackage("galaxies", 25_000);
}

#[test]
fn the_normal_mixture_agrees_with_dppackage() {
    agrees_with_dppackage("normalmix_n1000", 4000);
}

/// Newton steps and bulk allocation serve only large samples. There the posterior of the
/// population's mean must be that of the central limit theorem.
#[test]
fn a_large_sample_gives_the_known_posterior_of_its_mean() {
    let sample = sample("normalmix_n10000");
    let grid = super::grid_for(&sample, Support::default());
    let model = Model::new(&sample, &grid, DpmPrior::Paper, &Scale::IDENTITY);
    let mut means = Vec::new();
    for chain in 0..4 {
        super::run(&Dpm(model.clone()), &grid, chain, 2000, |draw| {
            let moments: Vec<f32> =
                grid.nodes().iter().zip(draw).map(|(&x, f)| x as f32 * f).collect();
            means.push(grid.integrate(&moments) / grid.integrate(draw));
        });
    }
    let (means, error) = (Sample::new(means), sample.sd() / 100.0);
    assert!((means.mean() - sample.mean()).abs() < 0.1 * error, "{}", means.mean());
    assert!((means.sd() / error - 1.0).abs() < 0.05, "{} against {error}", means.sd());
}

/// The yardstick is the Monte Carlo error of a default run, of 4,000 draws. These runs are long
/// enough that their own noise is a third of it.
#[test]
fn binning_moves_the_density_by_less_than_its_monte_carlo_error() {
    const CHAINS: usize = 18;
    for name in ["normalmix_n1000", "cauchy_n1000"] {
        let sample = sample(name);
        let grid = super::grid_for(&sample, Support::default());
        let (prior, scale) = (DpmPrior::Default, Scale::IDENTITY);
        let [binned, whole] = [
            Model::new(&sample, &grid, prior, &scale),
            Model::with_cells(&sample, &grid, prior, &scale, sample.len()),
        ]
        .map(|model| means(&model, &grid, CHAINS, 4000));
        let (mut moved, mut error) = (0.0, 0.0);
        for ((binned, whole), width) in binned.iter().zip(whole).zip(grid.weights()) {
            moved += width * (binned.0 - whole.0).powi(2);
            error += width * binned.1.powi(2) * CHAINS as f64;
        }
        assert!(moved < error, "{name}: {} times the error", (moved / error).sqrt());
    }
}
