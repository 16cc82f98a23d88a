//! A quick look that settles the plain columns, so that only the others need the full estimator.
//!
//! It is the kernel estimate with its Bayesian bootstrap, which has no pilot fits and no warm-up.
//! Its M is too great on noisy or rounded values, so M alone never settles "different". Where only M
//! leaves a column open, a short run of the series, which adapts to rounding and point masses, looks next.

use super::size::size;
use crate::compare::{CompareError, compare};
use crate::data::check::checked;
use crate::data::recording::Recording;
use crate::data::{Group, Sample};
use crate::interval::Interval;
use crate::result::{Comparison, Criterion, Gauge, PairResult, Verdict};
use crate::settings::{Method, Settings, Tolerance};

const DRAWS: usize = 200;
/// Point masses are sought among this many evenly spaced values of a group.
const SEEN_VALUES: usize = 2000;
const FEW_VALUES: usize = 40;
/// A 90% interval must clear the tolerance by this factor. It allows for the kernels, which widen a
/// small sample by up to a fifth; tests/api/overview.test.mjs holds the verdicts against those of `compare`.
const MARGIN: f64 = 1.25;
/// If the samples' distribution functions lie farther apart than the estimate's by more than this,
/// it has smoothed something away, such as narrow teeth.
const UNSEEN_GAP: f64 = 0.01;

/// A comparison with the verdicts of `compare` under these settings.
pub fn screened(groups: Vec<Group>, settings: &Settings) -> Result<Comparison, CompareError> {
    let groups = checked(groups, settings)?;
    for &method in quick_methods(&groups, settings) {
        let quick = Settings { method, draws: DRAWS, chains: 1, ..settings.clone() };
        let result = compare(groups.clone(), &quick)?;
        let tolerance = result.tolerance();
        let mut open = result.pairs.iter().filter(|pair| !is_settled(pair, &tolerance)).peekable();
        if open.peek().is_none() {
            return Ok(if method == Method::Kde { without_m(result) } else { result });
        }
        let is_open_by_m = |pair: &PairResult| {
            pair.criteria.iter().all(|it| is_on_m(it) || is_within(pair, &tolerance, it))
        };
        if !open.all(is_open_by_m) {
            break;
        }
    }
    compare(groups, settings)
}

/// Levels need no estimator, and so no quick look. Kernels turn a point mass into a spike, beside
/// which M sees nothing else, and a few whole numbers into a comb.
fn quick_methods(groups: &[Group], settings: &Settings) -> &'static [Method] {
    if settings.method != Method::Auto || groups.iter().any(|group| group.levels.is_some()) {
        return &[];
    }
    let (mut are_discrete, mut are_smooth) = (true, true);
    for group in groups.iter().filter(|group| !group.values.is_empty()) {
        let stride = group.values.len().div_ceil(SEEN_VALUES);
        let seen = Sample::new(group.values.iter().step_by(stride).copied().collect());
        let recording = Recording::find(group, &seen, settings);
        let is_coarse = seen.levels().nth(FEW_VALUES.min(seen.len() / 4)).is_none();
        are_discrete &= recording.is_discrete;
        are_smooth &= recording.point_masses.is_empty() && group.counts.is_none() && !is_coarse;
    }
    match (are_discrete, are_smooth) {
        (true, _) => &[],
        (_, true) => &[Method::Kde, Method::Series],
        (_, false) => &[Method::Series],
    }
}

fn is_on_m(criterion: &Criterion) -> bool {
    matches!(criterion.measure, Gauge::Shift | Gauge::Distance)
}

/// The kernels' M is a bound, and no estimate to show as the gap.
fn without_m(mut result: Comparison) -> Comparison {
    for pair in result.pairs.iter_mut().filter(|pair| !pair.criteria.iter().all(is_on_m)) {
        pair.criteria.retain(|it| !is_on_m(it));
    }
    result
}

/// Kernels spill over zero, which moves a mean. So the samples' own ratio must say the same.
fn sizes(pair: &PairResult, tolerance: &Tolerance, it: &Criterion) -> [Option<Interval>; 2] {
    let second = if it.measure == Gauge::MeanGap { Gauge::Percent } else { it.measure };
    [it.measure, second].map(|gauge| size(pair, tolerance, gauge, it.limit))
}

fn is_within(pair: &PairResult, tolerance: &Tolerance, criterion: &Criterion) -> bool {
    sizes(pair, tolerance, criterion).iter().all(|it| it.is_some_and(|it| it.upper * MARGIN < 1.0))
}

fn is_beyond(pair: &PairResult, tolerance: &Tolerance, criterion: &Criterion) -> bool {
    sizes(pair, tolerance, criterion).iter().all(|it| it.is_some_and(|it| it.lower > MARGIN))
}

fn is_settled(pair: &PairResult, tolerance: &Tolerance) -> bool {
    let mut criteria = pair.criteria.iter();
    match pair.verdict {
        // A tolerance on an effect takes nothing from the estimator.
        _ if tolerance.shift.or(tolerance.epsilon).is_none() => true,
        Verdict::Similar => {
            pair.samples.ks <= pair.ks.upper + UNSEEN_GAP
                && criteria.all(|it| is_within(pair, tolerance, it))
        }
        Verdict::Different => criteria.any(|it| !is_on_m(it) && is_beyond(pair, tolerance, it)),
        Verdict::Undecided => false,
    }
}
