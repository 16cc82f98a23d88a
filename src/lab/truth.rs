//! The populations on offer, and what is true of them.

use crate::data::{Sample, Support};
use crate::rng::{Purpose, stream};
use crate::study::error::integrate;
use crate::study::population::{
    Population, Shape, accuracy_families, paper_populations, thesis_models,
};
use serde::Serialize;

/// The key that stands for no second population.
pub const NONE: &str = "none";
pub const SLIDERS: &str = "sliders";
/// A population's window ends at most this many spreads beyond its quartiles.
const FENCE: f64 = 3.0;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choice {
    pub key: String,
    pub name: &'static str,
    pub shelf: &'static str,
}

/// The name as a link spells it: "Cauchy(−2, 1)" is `cauchy`, "Thesis model 1" `thesis-model-1`.
pub fn key(population: &Population) -> String {
    population.name.split('(').next().unwrap_or_default().to_lowercase().replace(' ', "-")
}

pub fn adjustable(mean: f64, sd: f64) -> Population {
    Population::of("Normal with sliders", Shape::Normal(mean, sd))
}

pub fn choices() -> Vec<Choice> {
    let shelves = [
        ("Inacio", thesis_models().to_vec()),
        ("Gong, Chan and Liu", paper_populations().to_vec()),
        ("Other shapes", accuracy_families()),
    ];
    let name = adjustable(0.0, 1.0).name;
    let mut choices = vec![Choice { key: SLIDERS.into(), name, shelf: "Your own" }];
    for (shelf, populations) in shelves {
        for population in populations {
            if choices.iter().all(|choice| choice.name != population.name) {
                choices.push(Choice { key: key(&population), name: population.name, shelf });
            }
        }
    }
    choices
}

/// Its name, with the values of its sliders if it has any.
pub fn label(population: &Population) -> String {
    match population.parts[..] {
        [(_, Shape::Normal(mean, sd))] => format!("Normal({mean}, {sd})").replace('-', "−"),
        _ => population.name.into(),
    }
}

/// A sample so large that it stands for the population.
pub fn census(population: &Population) -> Sample {
    Sample::new(population.sample(4000, &mut stream(0, Purpose::Simulation, 0, 0)))
}

/// The bounds that hold for all of them.
pub fn support(populations: &[Population]) -> Support {
    let shared = |side: fn(&Population) -> Option<f64>| {
        side(&populations[0]).filter(|&bound| populations.iter().all(|it| side(it) == Some(bound)))
    };
    Support { lower: shared(|it| it.bounds.0), upper: shared(|it| it.bounds.1) }
}

/// The range that holds the bulk of each.
pub fn window(populations: &[Population]) -> (f64, f64) {
    let range = |population: &Population| {
        let values = census(population);
        let (reach, room) = (FENCE * values.spread(), 0.1 * values.spread());
        let from = (values.quantile(0.25) - reach).max(values.min() - room);
        let to = (values.quantile(0.75) + reach).min(values.max() + room);
        (population.bounds.0.unwrap_or(from), population.bounds.1.unwrap_or(to))
    };
    populations.iter().map(range).fold((f64::MAX, f64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The true M, to about four digits.
pub fn distance(a: &Population, b: &Population) -> f64 {
    let Support { lower, upper } = support(&[a.clone(), b.clone()]);
    integrate((lower, upper), 4000, |x| (a.density(x) - b.density(x)).powi(2))
}

/// The thesis's tolerance ε₀: the M of two standard normal curves one SD apart.
pub fn epsilon_zero() -> f64 {
    -(-0.25_f64).exp_m1() / std::f64::consts::PI.sqrt()
}

/// The middles of `count` equal parts of a range.
pub fn midpoints((from, to): (f64, f64), count: usize) -> Vec<f64> {
    (0..count).map(|i| from + (to - from) * (i as f64 + 0.5) / count as f64).collect()
}
