//! A quick look that settles the plain columns, so that only the others need the full estimator.
//!
//! It is the kernel estimate with its Bayesian bootstrap, which has no pilot fits and no warm-up.
//! Its M is too great on noisy or rounded values, so M alone never settles "different".

use super::size::size;
use crate::compare::{CompareError, compare};
use crate::data::Group;
use crate::result::{Comparison, Criterion, Gauge, PairResult, Verdict};
use crate::settings::{Method, Settings, Tolerance};

const DRAWS: usize = 200;
/// A 90% interval must clear the tolerance by this factor. It allows for the kernels, which widen a
/// small sample by up to a fifth; tests/api/overview.test.mjs holds the verdicts against those of `compare`.
const MARGIN: f64 = 1.25;

/// A comparison with the verdicts of `compare` under these settings.
pub fn screened(groups: Vec<Group>, settings: &Settings) -> Result<Comparison, CompareError> {
    let has_levels = groups.iter().any(|group| group.levels.is_some());
    if settings.method == Method::Auto && !has_levels {
        let quick = Settings { method: Method::Kde, draws: DRAWS, chains: 1, ..settings.clone() };
        let result = compare(groups.clone(), &quick)?;
        if result.pairs.iter().all(|pair| is_settled(pair, &result.tolerance())) {
            return Ok(result);
        }
    }
    compare(groups, settings)
}

fn is_settled(pair: &PairResult, tolerance: &Tolerance) -> bool {
    // Kernels spill over zero, which moves a mean. So the samples' own ratio must say the same.
    let sizes = |&Criterion { measure, limit, .. }: &Criterion| {
        let second = if measure == Gauge::MeanGap { Gauge::Percent } else { measure };
        [measure, second].map(|gauge| size(pair, tolerance, gauge, limit))
    };
    let is_within =
        |it| sizes(it).iter().all(|size| size.is_some_and(|it| it.upper * MARGIN < 1.0));
    let is_beyond = |it: &Criterion| {
        !matches!(it.measure, Gauge::Shift | Gauge::Distance)
            && sizes(it).iter().all(|size| size.is_some_and(|it| it.lower > MARGIN))
    };
    match pair.verdict {
        // A tolerance on an effect takes nothing from the estimator.
        _ if tolerance.shift.or(tolerance.epsilon).is_none() => true,
        Verdict::Similar => pair.criteria.iter().all(is_within),
        Verdict::Different => pair.criteria.iter().any(is_beyond),
        Verdict::Undecided => false,
    }
}
