//! A pair's gap in multiples of the tolerance, which makes unlike columns comparable.

use crate::interval::Interval;
use crate::result::{Criterion, Gauge, PairResult};
use crate::settings::{Tolerance, ToleranceSide};
use crate::words::terms::mapped;

/// The part of a signed gap, a less b, that counts against the tolerance.
fn counted(gap: Interval, side: Option<ToleranceSide>) -> Interval {
    match side {
        Some(ToleranceSide::Higher) => mapped(gap, |x| (-x).max(0.0)),
        Some(ToleranceSide::Lower) => mapped(gap, |x| x.max(0.0)),
        None if gap.lower * gap.upper > 0.0 => mapped(gap, f64::abs),
        None => Interval { lower: 0.0, ..mapped(gap, f64::abs) },
    }
}

/// By one part of the tolerance; none if the pair lacks that measure.
pub fn size(
    pair: &PairResult,
    tolerance: &Tolerance,
    gauge: Gauge,
    limit: f64,
) -> Option<Interval> {
    let drawn = |draws: &[f64]| (!draws.is_empty()).then(|| Interval::of(draws.to_vec()));
    let effect = || Some(pair.effects.posterior(tolerance.level())?.effect());
    // Ratios are measured by their logarithms, and M by its root, so that all grow as a shift does.
    let in_logs = |percent: f64| (percent.abs() / 100.0).ln_1p().copysign(percent);
    let of_ratio = || Some(mapped(effect()?.ratio?, f64::ln));
    let (gap, unit) = match gauge {
        Gauge::Shift => (drawn(&pair.shift)?, limit),
        Gauge::EarthMover => (drawn(&pair.earth_mover)?, limit),
        Gauge::Distance => (mapped(drawn(&pair.distance)?, f64::sqrt), limit.sqrt()),
        Gauge::MeanGap => {
            (counted(mapped(drawn(&pair.mean_gap)?, in_logs), tolerance.side), in_logs(limit))
        }
        Gauge::Percent => (counted(of_ratio()?, tolerance.side), in_logs(limit)),
        Gauge::Difference => (counted(effect()?.difference, tolerance.side), limit),
    };
    Some(mapped(gap, |x| (x / unit).min(f64::MAX)))
}

/// The greatest size, with the part of the tolerance that gives it.
pub fn greatest(pair: &PairResult, tolerance: &Tolerance) -> Option<(Criterion, Interval)> {
    let sized = |it: &Criterion| Some((*it, size(pair, tolerance, it.measure, it.limit)?));
    pair.criteria.iter().filter_map(sized).max_by(|a, b| a.1.median.total_cmp(&b.1.median))
}
