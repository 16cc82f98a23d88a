//! Samples of known populations, which the build puts among the page's examples.

use crate::data::Group;
use crate::rng::{Purpose, stream};
use crate::study::population::Shape::Normal;
use crate::study::population::{Population, thesis_models};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Simulated {
    Thesis,
    /// The same mean, with twice the standard deviation.
    Spread,
    /// The same mean and standard deviation, with two modes.
    Shape,
}

/// `n` values of each population, to four decimals.
#[wasm_bindgen(js_name = simulatedExample)]
pub fn simulated_example(kind: Ts<Simulated>, n: usize) -> Result<Vec<Ts<Group>>, JsError> {
    let normal = |name, sd| Population::of(name, Normal(50.0, sd));
    let two_peaks = [(0.5, Normal(38.0, 5.0)), (0.5, Normal(62.0, 5.0))];
    let populations = match kind.to_rust()? {
        Simulated::Thesis => thesis_models().to_vec(),
        Simulated::Spread => vec![normal("Narrow", 6.0), normal("Wide", 12.0)],
        Simulated::Shape => vec![normal("One peak", 13.0), Population::new("Two peaks", two_peaks)],
    };
    let group = |(index, population): (usize, &Population)| {
        let values = population.sample(n, &mut stream(1, Purpose::Simulation, index, 0));
        let rounded = values.iter().map(|value| (value * 1e4).round() / 1e4);
        Group::new(population.name.replace("Thesis m", "M"), rounded.collect()).into_ts()
    };
    Ok(populations.iter().enumerate().map(group).collect::<Result<_, _>>()?)
}
