//! Exact binomial tests of how often something happens. Each says what it must catch, and refuses
//! to pass on too few trials for that.

use statrs::distribution::{Binomial, DiscreteCDF};

/// The chance that one check fails though the true rate is at its target. The subset makes 37
/// checks, and most true rates are well within their targets.
const FALSE_ALARM: f64 = 0.001;
/// The least chance that a check fails when the true rate is the one that it must catch.
const POWER: f64 = 0.9;

pub fn rate(outcomes: &[bool]) -> f64 {
    outcomes.iter().filter(|&&outcome| outcome).count() as f64 / outcomes.len() as f64
}

/// Fails if the outcomes are too many for a true rate of `most`.
pub fn assert_at_most(outcomes: &[bool], most: f64, caught: f64, what: &str) {
    let trials = outcomes.len() as u64;
    let chance_above = |count, rate| Binomial::new(rate, trials).unwrap().sf(count);
    let allowed = (0..=trials).find(|&count| chance_above(count, most) <= FALSE_ALARM).unwrap();
    assert!(
        chance_above(allowed, caught) >= POWER,
        "{what}: {trials} trials are too few to catch a rate of {caught:.2}"
    );
    let count = outcomes.iter().filter(|&&outcome| outcome).count() as u64;
    assert!(count <= allowed, "{what}: {count} of {trials}, where the rate may be {most:.2}");
}

/// Fails if the outcomes are too few for a true rate of `least`.
pub fn assert_at_least(outcomes: &[bool], least: f64, caught: f64, what: &str) {
    let misses: Vec<bool> = outcomes.iter().map(|outcome| !outcome).collect();
    assert_at_most(&misses, 1.0 - least, 1.0 - caught, &format!("not {what}"));
}

/// The outcomes of a study's cells, pooled under each name that a cell has.
#[derive(Default)]
pub struct Pools(std::collections::BTreeMap<String, Vec<bool>>);

impl Pools {
    pub fn add(&mut self, name: impl ToString, outcomes: &[bool]) {
        self.0.entry(name.to_string()).or_default().extend(outcomes);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[bool])> {
        self.0.iter().map(|(name, outcomes)| (name.as_str(), outcomes.as_slice()))
    }
}
