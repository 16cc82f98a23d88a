//! A pair's answer: a headline, and sentences that say by how much, whether it matters, and where.

use super::contrast::Contrast;
use super::effect::{self, statistic_name};
use super::limits::{Limit, deciding, limits};
use super::place::{self, Place};
use super::terms::listed;
use crate::effects::{Design, Lead, Outcome, Which};
use crate::interval::Interval;
use crate::result::{Comparison, Gauge, Reason, Verdict};
use crate::settings::{CERTAINTY, MIN_GROUP_SIZE, Method};

/// With means closer than this many SD, "different" is put down to the shapes.
const SAME_CENTRE: f64 = 0.3;

/// Fills every pair's `headline` and `sentence`.
pub fn describe(result: &mut Comparison) {
    describe_in(result, "");
}

/// The same, with the unit of the values, such as "ms".
pub fn describe_in(result: &mut Comparison, unit: &str) {
    for index in 0..result.pairs.len() {
        let contrast = Contrast::new(result, &result.pairs[index], unit);
        let place = place::find(contrast);
        let words = (headline(contrast, place), sentences(contrast, place).join(" "));
        let pair = &mut result.pairs[index];
        (pair.headline, pair.sentence) = words;
    }
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Similar => "similar",
        Verdict::Different => "different",
        Verdict::Undecided => "undecided",
    }
}

fn is_higher(contrast: Contrast, higher: Which) -> String {
    let [name, other] = contrast.quoted();
    match (contrast.has_fixed_value(), higher == contrast.of) {
        (true, true) => format!("{name} is above {other}"),
        (true, false) => format!("{name} is below {other}"),
        (false, true) => format!("{name} is higher"),
        (false, false) => format!("{other} is higher"),
    }
}

/// Whether the two are credibly not one population, whatever the tolerance.
fn are_distinct(contrast: Contrast) -> bool {
    1.0 - contrast.pair.same_probability >= CERTAINTY
}

/// A tolerance on one statistic can fail where the direction says nothing, or the opposite.
fn failed_statistic(contrast: Contrast) -> Option<String> {
    let limit = deciding(contrast).filter(|limit| limit.is_on_statistic())?;
    let level = contrast.result.tolerance().level();
    let Interval { median: gap, lower, upper } = contrast.posterior(level)?.difference.interval();
    if lower < 0.0 && upper > 0.0 {
        return Some(format!("The {} differ; which way is still open", limit.subject(contrast)));
    }
    let higher = if gap > 0.0 { contrast } else { contrast.reversed() };
    let is_centre = level.is_none_or(|level| level == 0.5);
    if is_centre && contrast.pair.effects.direction.higher == Some(higher.of) {
        return None;
    }
    let (way, [name, _]) = match contrast.has_fixed_value() && gap < 0.0 {
        true => ("lower", contrast.quoted()),
        false => ("higher", higher.quoted()),
    };
    Some(format!("{name} has a {way} {}", statistic_name(contrast, level)))
}

fn headline(contrast: Contrast, place: Option<Place>) -> String {
    let (pair, effects) = (contrast.pair, &contrast.pair.effects);
    let direction = effects.direction.higher.map(|higher| is_higher(contrast, higher));
    let shape = place.and_then(|place| place.in_brief(contrast));
    match pair.verdict {
        Verdict::Different => {
            failed_statistic(contrast).or(direction).or(shape).unwrap_or_else(|| {
                match (effects.outcome, effects.cohens_d) {
                    (Outcome::Categories, _) => "The shares differ",
                    (_, Some(d)) if d.median.abs() < SAME_CENTRE => "Different in shape",
                    _ => "Different",
                }
                .into()
            })
        }
        Verdict::Similar => {
            let main = limits(contrast).first().copied();
            let one_sided = main.and_then(|it| it.one_sided(contrast).zip(it.at_most(contrast)));
            // A limit on one statistic vouches for nothing else.
            let but = |is_judged: bool| match main.filter(|it| it.is_on_statistic() && !is_judged) {
                Some(limit) if one_sided.is_none() => {
                    format!("but the {} are alike", limit.subject(contrast))
                }
                _ => "but within the tolerance".into(),
            };
            let is_centre = contrast.result.tolerance().level().is_none_or(|level| level == 0.5);
            match (direction, shape, one_sided.clone()) {
                (Some(direction), _, Some((counts, _)))
                    if effects.direction.higher != Some(counts.of) =>
                {
                    format!("{direction}, which the tolerance allows")
                }
                (Some(direction), ..) => format!("{direction}, {}", but(is_centre)),
                (None, Some(shape), _) => format!("{shape}, {}", but(false)),
                (None, None, Some((_, at_most))) => at_most,
                _ if contrast.has_fixed_value() => format!("Close to {}", contrast.quoted()[1]),
                _ if are_distinct(contrast) => "Not the same, but within the tolerance".into(),
                _ => "Similar".into(),
            }
        }
        Verdict::Undecided => match (direction.or(shape), pair.reason) {
            (Some(known), Reason::NearTolerance) => format!("{known}, by about the tolerance"),
            (Some(known), Reason::SmallSamples | Reason::WithinNoise) => {
                format!("{known}; by how much is still open")
            }
            (Some(known), _) => known,
            (None, Reason::Unresolved) => "The estimator cannot resolve these data".into(),
            (None, Reason::NearTolerance) => "Near the tolerance".into(),
            (None, _) => "Not known yet".into(),
        },
    }
}

fn why_undecided(contrast: Contrast) -> String {
    let settings = &contrast.result.settings;
    match contrast.pair.reason {
        Reason::NearTolerance => "the difference lies near it".into(),
        Reason::WithinNoise if contrast.pair.effects.direction.higher.is_some() => {
            "probably not, but the samples are too small to be sure".into()
        }
        Reason::WithinNoise => "one population could give samples this far apart".into(),
        Reason::TooFew => format!(
            "that takes {MIN_GROUP_SIZE} values a group. Give the tolerance in percent or in the \
             data's units instead"
        ),
        Reason::NoRatio => {
            "a percentage needs values above zero. Give it in the data's units".into()
        }
        Reason::Unresolved => {
            let remedy = match settings.method {
                Method::Kde => "a smaller bandwidth, or the default estimator",
                Method::Fourier => "narrower bounds, more terms, or the default estimator",
                _ => "a smaller rounding step, or a tolerance in the data's units",
            };
            format!("the samples show a gap that the estimator cannot resolve. Try {remedy}")
        }
        _ if contrast.result.design == Design::Serial => "the series are too short to tell".into(),
        _ if contrast.result.units.repeated => "there are too few units to tell".into(),
        _ => "the samples are too small to tell".into(),
    }
}

fn judgement(contrast: Contrast, deciding: Limit) -> String {
    let amounts = || listed(limits(contrast).into_iter().map(|limit| limit.amount(contrast)));
    let (subject, amount) = (deciding.subject(contrast), deciding.amount(contrast));
    // Whether the sentence before gave the very effect that is judged.
    let is_quoted = deciding.is_on_statistic() || contrast.has_fixed_value();
    let counts = deciding.one_sided(contrast).map(|side| {
        let way = if side.of == contrast.of { "higher" } else { "lower" };
        format!(", which counts only {} being {way}", contrast.quoted()[0])
    });
    let counts = counts.unwrap_or_default();
    match contrast.pair.verdict {
        Verdict::Different if is_quoted => {
            format!("That is beyond the tolerance of {amount}.")
        }
        Verdict::Different => {
            format!("The {subject} differ by more than the tolerance of {amount}.")
        }
        Verdict::Similar if is_quoted => {
            format!("That is within the tolerance of {}{counts}.", amounts())
        }
        Verdict::Similar => {
            format!("The distributions agree within the tolerance of {}.", amounts())
        }
        Verdict::Undecided => format!(
            "It is not known whether {} within the tolerance of {}: {}.",
            if is_quoted { "that is" } else { "they agree" },
            amounts(),
            why_undecided(contrast)
        ),
    }
}

fn sentences(contrast: Contrast, place: Option<Place>) -> Vec<String> {
    let (pair, effects) = (contrast.pair, &contrast.pair.effects);
    let deciding = deciding(contrast);
    let relative = deciding.is_some_and(|it| matches!(it.gauge, Gauge::Percent | Gauge::MeanGap));
    let level = contrast.result.tolerance().level();
    let leads =
        matches!(effects.lead, Lead::Mean | Lead::Median) && level == contrast.leading_level();
    let judged = deciding.filter(|limit| limit.is_on_statistic() && !leads);

    let is_named = effects.direction.higher.is_some();
    let first = effect::leading(contrast, relative && leads).map(|effect| {
        if is_named || effects.outcome == Outcome::Categories {
            return effect;
        }
        let doubt =
            if contrast.has_fixed_value() { "No clear gap" } else { "Neither is clearly higher" };
        format!("{doubt}: {}{}", effect[..1].to_lowercase(), &effect[1..])
    });
    let is_plain = pair.verdict == Verdict::Different || !is_named && are_distinct(contrast);
    let detail = effect::of_amounts(contrast)
        .or_else(|| effect::of_pairs(contrast).filter(|_| is_named))
        .or_else(|| place.filter(|_| judged.is_none())?.in_full(contrast))
        .or_else(|| {
            let is_level = effects.outcome == Outcome::Ordered;
            place::greatest_excess(contrast).filter(|_| is_plain && (is_level || !is_named))
        });
    let all = [
        first,
        judged.and_then(|_| effect::of_statistic(contrast, level, relative)),
        deciding.map(|limit| judgement(contrast, limit)),
        detail,
    ];
    all.into_iter().flatten().collect()
}
