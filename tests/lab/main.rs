//! The lab against the published figures, and against answers found by other means.
#![cfg(feature = "lab")]

mod explore;
mod inference;
mod projection;
mod studies;

use howalike::lab::experiment::Experiment;
use howalike::lab::state::State;

/// The outcomes of all of an experiment's jobs.
fn outcomes<E: Experiment>(state: &State) -> Vec<Option<E::Outcome>> {
    (0..E::jobs(state)).map(|job| Some(E::run(state, job).unwrap())).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
