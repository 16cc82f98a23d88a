//! Sample sizes, held against textbook formulas and against fresh samples that are made without the
//! planner's own populations. `npm run validate` adds the slow cases, on a fresh seed.

mod advice;
mod contract;
mod truths;

use howalike::planner::{Aim, Basis, Goal, SampleSize, sample_size};
use howalike::rng::{Purpose, Rng, stream};
use howalike::settings::{Settings, Tolerance};

fn seed() -> u32 {
    std::env::var("VALIDATION_SEED").map_or(1, |seed| seed.parse().unwrap())
}

/// The planner's own streams have the groups 1 and 2.
fn rng(case: usize) -> Rng {
    stream(seed(), Purpose::Simulation, 100, case)
}

fn aim(goal: Goal) -> Aim {
    Aim { goal, ..Aim::default() }
}

fn within(tolerance: Tolerance) -> Settings {
    Settings { tolerance: Some(tolerance), ..Settings::default() }
}

fn difference(limit: f64) -> Tolerance {
    Tolerance { difference: Some(limit), ..Tolerance::default() }
}

fn plan(basis: Basis, aim: Aim, settings: &Settings) -> SampleSize {
    sample_size(basis, aim, &Settings { seed: seed(), ..settings.clone() }).unwrap()
}
