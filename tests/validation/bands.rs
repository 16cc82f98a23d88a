//! How often a density's 95% pointwise band holds the true density.

use crate::accuracy::further_families;
use crate::rates::assert_at_least;
use crate::{fit, size, trials};
use howalike::settings::Settings;
use howalike::study::error::interpolate;
use howalike::study::population::Population;

const PLACES: usize = 200;

/// For each sample, whether its band holds the truth at each of some fresh values of the population.
fn held(family: &Population, n: usize) -> Vec<Vec<bool>> {
    trials(&format!("bands {} {n}", family.name), size(10, 60), |rng| {
        let settings = Settings { bounds: family.bounds, ..Settings::default() };
        let result = fit(&[family.sample(n, rng)], settings, rng);
        let band = &result.groups[0].density;
        let holds = |&x: &f64| {
            let [lower, upper] = [&band.lower, &band.upper].map(|y| interpolate(&result.x, y, x));
            (lower..=upper).contains(&family.density(x))
        };
        family.sample(PLACES, rng).iter().map(holds).collect()
    })
}

#[test]
fn the_bands_cover_the_true_density() {
    println!("\n| coverage of the 95% band | n = 50 | n = 1,000 |\n| --- | --- | --- |");
    let mut independent = Vec::new();
    for family in further_families() {
        print!("| {} |", family.name);
        for n in [50, 1000] {
            let samples = held(&family, n);
            print!(" {:.0}% |", 100.0 * crate::rates::rate(&samples.concat()));
            // The places of one sample share its errors, so a binomial test can take only one.
            independent.extend(samples.iter().map(|places| places[0]));
        }
        println!();
    }
    assert_at_least(&independent, 0.9, size(0.75, 0.85), "covered by the band");
}
