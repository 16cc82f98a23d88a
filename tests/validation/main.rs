//! Simulation studies of the default method. `cargo test` runs a small subset on one seed, with
//! limits widened by its sampling error; `npm run validate` runs them whole on a fresh seed.

mod accuracy;
mod coverage;
mod verdicts;

use howalike::compare::compare;
use howalike::compare::result::{Comparison, PairResult};
use howalike::data::Group;
use howalike::rng::{Purpose, Rng, stream};
use howalike::settings::Settings;
use rand::RngExt;

/// The seed of a whole run, if this is one.
fn whole_run() -> Option<u32> {
    std::env::var("VALIDATION_SEED")
        .ok()
        .map(|seed| seed.parse().expect("VALIDATION_SEED must be a whole number"))
}

fn size<T>(subset: T, whole: T) -> T {
    if whole_run().is_some() { whole } else { subset }
}

/// Runs `trial` `count` times, each with its own random numbers, on all cores.
fn trials<T: Send>(study: &str, count: usize, trial: impl Fn(&mut Rng) -> T + Sync) -> Vec<T> {
    let key =
        study.bytes().fold(0_usize, |key, byte| key.wrapping_mul(31).wrapping_add(byte.into()));
    let run = |index| trial(&mut stream(whole_run().unwrap_or(1), Purpose::Simulation, key, index));
    let share = count.div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
    std::thread::scope(|scope| {
        let spawn = |start: usize| {
            scope.spawn(move || (start..count.min(start + share)).map(run).collect::<Vec<T>>())
        };
        let workers: Vec<_> = (0..count).step_by(share).map(spawn).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

fn fit(samples: &[Vec<f64>], settings: Settings, rng: &mut Rng) -> Comparison {
    let groups = samples
        .iter()
        .enumerate()
        .map(|(i, values)| Group::new(i.to_string(), values.clone()))
        .collect();
    compare(groups, &Settings { seed: rng.random(), ..settings }).unwrap()
}

/// The pair under default settings; nothing if a sample came out constant.
fn pair(
    a: Vec<f64>,
    b: Vec<f64>,
    bounds: (Option<f64>, Option<f64>),
    rng: &mut Rng,
) -> Option<PairResult> {
    let varies = |values: &[f64]| values.iter().any(|&value| value != values[0]);
    (varies(&a) && varies(&b))
        .then(|| fit(&[a, b], Settings { bounds, ..Settings::default() }, rng).pairs.remove(0))
}

fn rate(outcomes: &[bool]) -> f64 {
    outcomes.iter().filter(|&&outcome| outcome).count() as f64 / outcomes.len() as f64
}

/// Fails if the outcomes are too many for a true rate of `most`: a false alarm once in 1,000.
fn assert_rate_at_most(outcomes: &[bool], most: f64, what: &str) {
    use statrs::distribution::{Binomial, DiscreteCDF};
    let count = outcomes.iter().filter(|&&outcome| outcome).count() as u64;
    let chance = if count == 0 {
        1.0
    } else {
        Binomial::new(most, outcomes.len() as u64).unwrap().sf(count - 1)
    };
    assert!(chance > 0.001, "{what}: {count} of {}, where the rate may be {most}", outcomes.len());
}

fn assert_rate_at_least(outcomes: &[bool], least: f64, what: &str) {
    assert_rate_at_most(
        &outcomes.iter().map(|outcome| !outcome).collect::<Vec<_>>(),
        1.0 - least,
        &format!("not {what}"),
    );
}
