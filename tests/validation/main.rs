//! Simulation studies of the default method. `cargo test` runs a subset on one seed, with fewer
//! draws and its cells pooled; `npm run validate` runs them whole on a fresh seed.

mod accuracy;
mod awkward;
mod bands;
mod coverage;
mod designs;
mod rates;
mod tolerance;
mod verdicts;

use howalike::compare::compare;
use howalike::data::Group;
use howalike::result::{Comparison, PairResult};
use howalike::rng::{Purpose, Rng, normal, stream};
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

/// The first pair, by the verdicts alone.
fn judged(groups: Vec<Group>, settings: Settings, rng: &mut Rng) -> PairResult {
    let (draws, chains) = size((600, 2), (1000, 2));
    let settings = Settings { draws, chains, seed: rng.random(), ..settings };
    howalike::compare::verdicts(groups, &settings).unwrap().remove(0)
}

fn pair(a: Vec<f64>, b: Vec<f64>, bounds: (Option<f64>, Option<f64>), rng: &mut Rng) -> PairResult {
    judged(
        vec![Group::new("a", a), Group::new("b", b)],
        Settings { bounds, ..Settings::default() },
        rng,
    )
}

/// Two samples of `n`, from normal populations `gap` SDs apart.
fn normals(gap: f64, n: usize, rng: &mut Rng) -> [Vec<f64>; 2] {
    [0.0, gap].map(|mean| (0..n).map(|_| mean + normal(rng)).collect())
}
