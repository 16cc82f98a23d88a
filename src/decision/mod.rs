//! All that depends on the tolerance: the probability, the verdict and its reason.

mod condition;

use crate::data::Sample;
use crate::effects::Outcome;
use crate::measure::overlap::shift_of_gap;
use crate::measure::squared::{relative_of, shift_of};
use crate::result::{Criterion, Gauge, PairResult, Reason, Verdict};
use crate::sampling::diagnostics::Checker;
use crate::settings::{CERTAINTY, Tolerance};
use condition::{Condition, conditions, in_each_draw, needs_draws, probability};

/// Even for one population the posterior of a distance lies above zero. So "different" also needs
/// one population to be less probable than this, which by chance it is in under 2% of samples.
const MOST_SAMENESS: f64 = 0.08;
/// "Similar" is withheld where the samples' Kolmogorov–Smirnov distance is that of two normal curves
/// this many tolerances, and at least 1 SD, apart. Rounding alone moves it far less.
const FAR_BEYOND: f64 = 2.0;

/// `is_fixed` says that a group is a fixed value, and so needs no density.
pub fn decide(pair: &mut PairResult, tolerance: &Tolerance, checker: &Checker, is_fixed: bool) {
    let conditions = conditions(pair, tolerance);
    let all: Vec<&Condition> = conditions.iter().collect();
    let (chance, mcse) = match needs_draws(&all) {
        true => checker.share(&in_each_draw(pair, &all)),
        false => (probability(pair, &all), 0.0),
    };
    let criterion = |it: &Condition| Criterion {
        measure: it.gauge,
        limit: it.limit,
        probability: probability(pair, &[it]),
    };
    let criteria: Vec<Criterion> = conditions.iter().map(criterion).collect();
    // M keeps the word unless another measure is clearly the stricter.
    let stricter = |a: &Criterion, b: &Criterion| {
        b.probability < a.probability - 0.02
            || b.probability <= 1.0 - CERTAINTY && a.probability > 1.0 - CERTAINTY
    };
    let deciding = (1..criteria.len())
        .fold(0, |best, next| if stricter(&criteria[best], &criteria[next]) { next } else { best });

    let on_draws: Vec<&Condition> = conditions.iter().filter(|it| it.draws().is_some()).collect();
    let is_beyond = |probability: f64| 1.0 - probability >= CERTAINTY;
    let are_two = pair.same_probability < MOST_SAMENESS;
    let is_clear = are_two && is_beyond(probability(pair, &on_draws))
        || conditions.iter().any(Condition::is_clearly_broken);
    let on_densities = tolerance.shift.or(tolerance.epsilon).is_some();
    let is_blurred = on_densities && !pair.resolved;
    let reason = match () {
        () if on_densities
            && pair.distance.is_empty()
            && !(is_fixed && tolerance.shift.is_some()) =>
        {
            Reason::TooFew
        }
        () if is_beyond(chance) && is_clear => Reason::BeyondTolerance,
        () if conditions.iter().any(Condition::is_undefined) => Reason::NoRatio,
        () if is_blurred
            || chance >= CERTAINTY && samples_contradict(pair, tolerance, &conditions) =>
        {
            Reason::Unresolved
        }
        () if chance >= CERTAINTY => Reason::WithinTolerance,
        () if is_beyond(chance) => Reason::WithinNoise,
        () if are_two && conditions.get(deciding).is_some_and(Condition::is_narrow) => {
            Reason::NearTolerance
        }
        () => Reason::SmallSamples,
    };
    pair.verdict = match reason {
        Reason::WithinTolerance => Verdict::Similar,
        Reason::BeyondTolerance => Verdict::Different,
        _ => Verdict::Undecided,
    };
    pair.decided_by = criteria.get(deciding).map_or(Gauge::Distance, |it| it.measure);
    (pair.probability, pair.mcse, pair.reason, pair.criteria) = (chance, mcse, reason, criteria);
}

/// Whether the samples themselves lie beyond what the drawn densities are said to be within.
fn samples_contradict(pair: &PairResult, tolerance: &Tolerance, conditions: &[Condition]) -> bool {
    let gaps = pair.samples;
    let ks_passes = |shift: f64| shift_of_gap(gaps.ks) > (FAR_BEYOND * shift).max(1.0);
    let passes = |it: &Condition| match it.gauge {
        Gauge::Shift => ks_passes(it.limit),
        Gauge::Distance => ks_passes(shift_of(it.limit / norm(pair))),
        Gauge::EarthMover => gaps.mean > it.limit && pair.effects.outcome != Outcome::Categories,
        Gauge::MeanGap => condition::excess(gaps.percent, tolerance.side) > it.limit,
        Gauge::Percent | Gauge::Difference => false,
    };
    conditions.iter().filter(|it| it.draws().is_some()).any(passes)
}

/// ∫f₁² + ∫f₂², the factor between a pair's relative and absolute M, at the medians.
pub fn norm(pair: &PairResult) -> f64 {
    pair.distance_interval.median / relative_of(pair.shift_interval.median)
}

/// The probability that the whole tolerance holds, were `gauge` given each of the `limits`. M's
/// shift and the earth mover's distance share their limit.
pub fn curve(pair: &PairResult, tolerance: &Tolerance, gauge: Gauge, limits: &[f64]) -> Vec<f64> {
    let in_sds = |gauge| matches!(gauge, Gauge::Shift | Gauge::EarthMover);
    varied(pair, tolerance, limits, |it| Some(it == gauge || in_sds(it) && in_sds(gauge)))
}

/// The probability that `gauge` alone lies within each of the `limits`.
pub fn alone(pair: &PairResult, tolerance: &Tolerance, gauge: Gauge, limits: &[f64]) -> Vec<f64> {
    let with_limit = match gauge {
        Gauge::Shift | Gauge::EarthMover => Tolerance::shift(1.0),
        Gauge::Distance => Tolerance::epsilon(1.0),
        _ => *tolerance,
    };
    varied(pair, &with_limit, limits, |it| (it == gauge).then_some(true))
}

/// `varies` says of each gauge whether its limit varies or stays; nothing leaves it out.
fn varied(
    pair: &PairResult,
    tolerance: &Tolerance,
    limits: &[f64],
    varies: impl Fn(Gauge) -> Option<bool>,
) -> Vec<f64> {
    let conditions = conditions(pair, tolerance);
    let [varying, staying] = [true, false].map(|wanted| {
        conditions.iter().filter(|it| varies(it.gauge) == Some(wanted)).collect::<Vec<_>>()
    });
    if !needs_draws(&varying) {
        let at = |&limit: &f64| {
            let moved: Vec<Condition> = varying.iter().map(|it| it.with_limit(limit)).collect();
            probability(pair, &moved.iter().chain(staying.iter().copied()).collect::<Vec<_>>())
        };
        return limits.iter().map(at).collect();
    }
    let holds = in_each_draw(pair, &staying);
    let size = |draw: usize| varying.iter().filter_map(|it| it.size(draw)).fold(f64::MIN, f64::max);
    let sizes = Sample::new((0..holds.len()).filter(|&draw| holds[draw]).map(size).collect());
    limits.iter().map(|&limit| sizes.count_below(limit) as f64 / holds.len() as f64).collect()
}

/// Whether each draw meets the whole tolerance.
pub fn within_in_each_draw(pair: &PairResult, tolerance: &Tolerance) -> Vec<bool> {
    in_each_draw(pair, &conditions(pair, tolerance).iter().collect::<Vec<_>>())
}
