//! By how much one group lies above the other, as a sentence.

use super::contrast::{Contrast, share_name};
use super::terms::{
    bracketed, figures, in_percent, mapped, percent_change, quantile_name, resolution,
};
use crate::effects::{Effect, Lead, Outcome, Share, Which};
use crate::interval::Interval;
use crate::number::{at_resolution, count, rate, short, significant};

/// From this ratio on, "2.2 times as high" reads better than a percentage.
const TIMES: f64 = 2.0;

/// "mean", "rate" or "99th percentile".
pub fn statistic_name(contrast: Contrast, level: Option<f64>) -> String {
    match level {
        Some(level) => quantile_name(level),
        None if contrast.is_rate() => "rate".into(),
        None => "mean".into(),
    }
}

/// The contrast from the side on which this difference of a − b is positive. A fixed value is
/// always the other side.
fn upward(contrast: Contrast, difference: Interval) -> Contrast {
    match difference.median {
        _ if contrast.has_fixed_value() => contrast,
        gap if gap > 0.0 => contrast.seen_from(Which::A),
        _ => contrast.seen_from(Which::B),
    }
}

fn with_interval(interval: Interval, unit: &str, words: &str) -> String {
    let [median, lower, upper] = figures(interval);
    if interval.lower == interval.upper {
        return format!("{}{words}", bracketed(interval, unit));
    }
    let sign = if unit == "%" { unit } else { "" };
    format!("{median}{unit}{words} (90% interval {lower} to {upper}{sign})")
}

fn ratio_in_words(ratio: f64) -> String {
    match ratio {
        TIMES.. => format!("{} times as high", short(ratio, 2)),
        1.0.. => format!("{}% higher", short(100.0 * (ratio - 1.0), 2)),
        _ => format!("{}% lower", short(100.0 * (1.0 - ratio), 2)),
    }
}

/// "The mean of “new” is 2.4 ms above that of “old” (90% interval 1.8 to 3.0), or 12% higher."
/// With `relative`, the percentage leads and has the interval.
pub fn of_statistic(contrast: Contrast, level: Option<f64>, relative: bool) -> Option<String> {
    let effects = &contrast.pair.effects;
    if let (Outcome::YesNo, None, [share]) = (effects.outcome, level, &effects.shares[..]) {
        return Some(of_share(contrast, share, relative));
    }
    let effect = effects.posterior(level)?.effect();
    let contrast = upward(contrast, effect.difference);
    let Effect { difference, ratio } = contrast.effect(effect);
    let ([name, other], (unit, _)) = (contrast.quoted(), contrast.difference_unit());
    let other = if contrast.has_fixed_value() { other } else { format!("that of {other}") };
    let (way, sign) = if difference.median < 0.0 { ("below", -1.0) } else { ("above", 1.0) };
    let (gap, words) = (mapped(difference, |x| sign * x), format!(" {way} {other}"));
    let pairs = effects.changes.as_ref().map(|changes| changes.pairs);
    let [own, others] = contrast.groups().map(|it| Some(it.effects.units as usize) == pairs);
    let start = match pairs.filter(|_| level.is_none() && own != others) {
        Some(pairs) => format!("In the {} complete pairs, the mean of {name}", count(pairs)),
        None => format!("The {} of {name}", statistic_name(contrast, level)),
    };
    // A ratio of ranks on a scale means nothing, and one of an unknown direction says little.
    let ratio =
        ratio.filter(|_| relative || effects.outcome != Outcome::Ordered && gap.lower > 0.0);
    let is_open = effects.direction.higher.is_none() && gap.lower < 0.0;
    Some(match ratio {
        _ if gap.lower == 0.0 && gap.upper == 0.0 => format!("{start} equals {other}."),
        _ if is_open => {
            let (span, unit) = match ratio.filter(|_| relative) {
                Some(ratio) => (percent_change(ratio), "%"),
                None => (difference, unit.as_str()),
            };
            let [lower, upper] =
                [-span.lower, span.upper].map(|end| at_resolution(end, resolution(span)));
            format!(
                "{start} lies between {lower}{unit} below and {upper}{unit} above {other} (90% interval)."
            )
        }
        Some(ratio) if relative => {
            let amount = match ratio.median {
                TIMES.. => with_interval(ratio, " times", &format!(" {other}")),
                _ => with_interval(mapped(percent_change(ratio), |x| sign * x), "%", &words),
            };
            format!("{start} is {amount}, a gap of {}{unit}.", figures(gap)[0])
        }
        Some(ratio) => {
            let relative = ratio_in_words(ratio.median);
            format!("{start} is {}, or {relative}.", with_interval(gap, &unit, &words))
        }
        None => format!("{start} is {}.", with_interval(gap, &unit, &words)),
    })
}

fn of_share(contrast: Contrast, share: &Share, relative: bool) -> String {
    let contrast = upward(contrast, share.difference);
    let (Effect { difference, ratio }, [name, other]) =
        (contrast.share_effect(share), contrast.quoted());
    let [own, others] = contrast.ordered([share.a.median, share.b.median]);
    let what = match (contrast.pair.effects.outcome, &share.label) {
        (Outcome::MostlyZero, _) => "The share that is not zero".to_owned(),
        (Outcome::YesNo, None) => "The rate".to_owned(),
        (Outcome::YesNo, Some(label)) => format!("The rate of “{label}”"),
        _ => format!("The share of “{}”", share_name(share)),
    };
    let other =
        if contrast.has_fixed_value() { other } else { format!("{} in {other}", rate(others)) };
    let start = format!("{what} is {} in {name} against {other}", rate(own));
    let gap = in_percent(difference);
    // Without events in one arm, a ratio rests on the prior.
    match ratio.filter(|_| own > 0.0 && others > 0.0 && gap.lower > 0.0) {
        Some(ratio) if relative && ratio.median >= 1.0 => {
            let amount = match ratio.median {
                TIMES.. => with_interval(ratio, " times", " as high"),
                _ => with_interval(percent_change(ratio), "%", " higher"),
            };
            format!("{start}: {amount}, a gap of {} points.", figures(gap)[0])
        }
        ratio => {
            let or = ratio.map(|ratio| format!(", or {}", ratio_in_words(ratio.median)));
            let gap = with_interval(gap, " points", "");
            format!("{start}: a gap of {gap}{}.", or.unwrap_or_default())
        }
    }
}

/// The level whose shares lie farthest apart.
pub fn widest_gap(shares: &[Share]) -> Option<&Share> {
    shares.iter().max_by(|a, b| a.difference.median.abs().total_cmp(&b.difference.median.abs()))
}

/// The effect that leads.
pub fn leading(contrast: Contrast, relative: bool) -> Option<String> {
    let effects = &contrast.pair.effects;
    match (effects.lead, &effects.changes) {
        (Lead::Shares, _) => Some(of_share(contrast, widest_gap(&effects.shares)?, false)),
        (Lead::MedianChange, Some(changes)) => {
            let contrast = upward(contrast, changes.median);
            let ([name, other], (unit, _)) = (contrast.quoted(), contrast.difference_unit());
            let gap = contrast.difference(changes.median);
            let gap = with_interval(gap, &unit, &format!(" above {other}"));
            Some(format!("In the median pair, {name} is {gap}."))
        }
        _ => of_statistic(contrast, contrast.leading_level(), relative),
    }
}

/// How the pairs went, one by one.
pub fn of_pairs(contrast: Contrast) -> Option<String> {
    let changes = contrast.pair.effects.changes.as_ref()?;
    let contrast = contrast.seen_from(contrast.pair.effects.direction.leaning?);
    let [higher, lower] = contrast.ordered([changes.a_higher, changes.b_higher]);
    let pairs = |share: f64| count((share * changes.pairs as f64).round() as usize);
    let lower = if changes.tied > 0.0 && lower > 0.0 {
        format!(", and lower in {}", pairs(lower))
    } else {
        "".into()
    };
    let [name, _] = contrast.quoted();
    Some(format!("{name} is higher in {} of {} pairs{lower}.", pairs(higher), count(changes.pairs)))
}

/// For amounts that are mostly zero: the parts that the leading effect leaves unsaid.
pub fn of_amounts(contrast: Contrast) -> Option<String> {
    let effects = &contrast.pair.effects;
    let (amount, share) = (effects.amount?, effects.shares.first()?);
    let contrast = upward(contrast, effects.leading()?.difference);
    let both = |sides: [Option<Interval>; 2]| {
        let [own, other] = contrast.ordered(sides).map(|side| Some(significant(side?.median, 3)));
        Some(format!("{} against {}", own?, other?))
    };
    let among = both([amount.a, amount.b]);
    if effects.lead == Lead::Shares {
        let overall = both(contrast.ordered(contrast.groups()).map(|it| Some(it.effects.mean)))?;
        let among = among.map(|among| format!("{among} among those, and ")).unwrap_or_default();
        return Some(format!("The mean is {among}{overall} over all."));
    }
    let [own, other] = contrast.ordered([share.a, share.b]).map(|share| rate(share.median));
    let among = among.map(|among| format!(", and those average {among}")).unwrap_or_default();
    let [name, _] = contrast.quoted();
    Some(format!("In {name}, {own} of the values are not zero, against {other}{among}."))
}
