//! Mean integrated squared error over that of the Sheather–Jones kernel estimate.

use crate::{fit, size, trials};
use howalike::settings::{Method, Settings};
use howalike::study::error::squared_error;
use howalike::study::population::{Population, Shape::*, accuracy_families};

/// Families that played no part in the choice of the series' priors or of the weights.
pub fn further_families() -> Vec<Population> {
    vec![
        Population::new(
            "Skewed bimodal",
            [(0.75, Normal(0.0, 1.0)), (0.25, Normal(1.5, 1.0 / 3.0))],
        ),
        Population::new(
            "Trimodal",
            [(0.45, Normal(-1.2, 0.6)), (0.45, Normal(1.2, 0.6)), (0.1, Normal(0.0, 0.25))],
        ),
        Population::of("Student t(3)", Student(3.0, 0.0, 1.0)),
        Population::of("Gamma(3), no bound declared", Gamma(3.0, 1.0)),
        Population::of("Uniform, no bounds declared", Beta(1.0, 1.0)),
        Population::new("Two latencies", [(0.7, LogNormal(0.0, 0.3)), (0.3, LogNormal(1.3, 0.4))])
            .positive(),
        Population::new("Two betas", [(0.6, Beta(3.0, 9.0)), (0.4, Beta(12.0, 4.0))]).unit(),
        Population::new(
            "Two Student t(4)",
            [(0.65, Student(4.0, -1.0, 0.7)), (0.35, Student(4.0, 2.5, 1.0))],
        ),
    ]
}

fn ratio(family: &Population, n: usize, count: usize) -> f64 {
    let errors = trials(&format!("accuracy {} {n}", family.name), count, |rng| {
        let samples = [family.sample(n, rng)];
        let default = Settings { bounds: family.bounds, ..Settings::default() };
        let plain_kernel = Settings { method: Method::Kde, draws: 40, ..Settings::default() };
        [default, plain_kernel].map(|settings| {
            let result = fit(&samples, settings, rng);
            squared_error(family, &result.x, &result.groups[0].density.mean)
        })
    });
    errors.iter().map(|pair| pair[0]).sum::<f64>() / errors.iter().map(|pair| pair[1]).sum::<f64>()
}

/// Prints the ratios at n = 50 and 1,000, and returns their geometric means and the worst one.
fn table(families: &[Population]) -> ([f64; 2], f64) {
    println!("\n| family | n = 50 | n = 1,000 |\n| --- | --- | --- |");
    let (mut means, mut worst) = ([1.0; 2], 0.0_f64);
    for family in families {
        let ratios = [ratio(family, 50, size(6, 80)), ratio(family, 1000, size(3, 30))];
        println!("| {} | {:.2} | {:.2} |", family.name, ratios[0], ratios[1]);
        means = [0, 1].map(|i| means[i] * ratios[i].powf(1.0 / families.len() as f64));
        worst = worst.max(ratios[0]).max(ratios[1]);
    }
    println!("| **geometric mean** | **{:.2}** | **{:.2}** |", means[0], means[1]);
    (means, worst)
}

#[test]
fn beats_the_kernel_estimate() {
    let (means, worst) = table(&accuracy_families());
    // With so few samples, the subset's means vary by about 10% and a family's ratio by 40%.
    let (slack, family_slack) = size((1.25, 2.0), (1.0, 1.0));
    assert!(means[0] <= 0.75 * slack && means[1] <= 0.5 * slack, "{means:?}");
    assert!(worst <= 1.5 * family_slack, "{worst}");
}

#[test]
#[ignore = "part of npm run validate"]
fn holds_on_further_families() {
    let (means, worst) = table(&further_families());
    assert!(worst <= 1.5, "{means:?} {worst}");
}
