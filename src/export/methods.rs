//! A paragraph of methods and one of results, as a journal would print them.

use super::{sampler, works};
use crate::chart::Subject;
use crate::effects::{Basis, Design, Effect, Outcome};
use crate::number::{at_resolution, chance_in_words, count, percent, rate, short};
use crate::result::{Comparison, Gauge, GroupResult, Reason};
use crate::settings::CERTAINTY;
use crate::words::contrast::Contrast;
use crate::words::design::{self, unit_name};
use crate::words::effect;
use crate::words::limits::{Limit, bounding, event, is_judged};
use crate::words::terms::{bracketed, counted, figures, listed, mapped, resolution};
use crate::words::verdict::verdict_word;

fn sampled(subject: Subject) -> Vec<String> {
    let (result, facts) = (subject.result, &subject.result.units);
    let sample = |group: &GroupResult| format!("{} (n = {})", group.name, count(group.n));
    let samples = listed(subject.samples().map(sample));
    let what = match subject.view.label.as_str() {
        "" => samples,
        label => format!("“{label}” in {samples}"),
    };
    let against =
        result.settings.against.map(|value| format!(" with the value {}", short(value, 12)));
    let verb = if result.pairs.is_empty() { "described" } else { "compared" };
    let (unit, version) = (unit_name(facts), &result.version);
    let units = counted(facts.units as usize, unit);
    let line = design::line(result);
    let mut sentences = vec![
        format!("We {verb} {what}{}, using howalike {version}.", against.unwrap_or_default()),
        match result.design {
            Design::Independent => "Observations were treated as independent.".into(),
            Design::Paired => {
                let (_, facts) = line.split_once(": ").unwrap_or_default();
                format!("Observations were paired by {unit} ({facts}).")
            }
            Design::Nested => format!(
                "Observations were nested in {units}, and the {unit} was the unit of analysis."
            ),
            Design::Serial => format!(
                "Observations formed series in time, and {} blocks of consecutive values were the \
                 units of analysis.",
                count(facts.units as usize)
            ),
        },
    ];
    if facts.weighted {
        sentences.push("All estimates used the survey weights.".into());
    }
    if let Some(control) = subject.control() {
        sentences.push(format!("Each group was compared with the control, {control}."));
    }
    sentences
}

fn effects(contrast: Contrast) -> Vec<String> {
    let (result, effects) = (contrast.result, &contrast.pair.effects);
    let t = match effects.design {
        _ if contrast.has_fixed_value() => "one-sample t",
        Design::Paired => "paired t",
        Design::Independent | Design::Nested => "Welch's t",
        Design::Serial => "batch means",
    };
    let intervals = match effects.outcome {
        Outcome::YesNo | Outcome::Categories => {
            "Newcombe's method for differences of shares".into()
        }
        Outcome::Numbers => format!("{t} for means, order statistics for quantiles"),
        Outcome::Ordered | Outcome::MostlyZero => {
            format!("{t} for means, Newcombe's method for shares")
        }
    };
    let mut sentences = vec![format!("Effects are given with 90% intervals ({intervals}).")];
    let adjusted = match (result.false_directions.tested, result.settings.adjust) {
        (0, _) => return sentences,
        (1, _) => String::new(),
        (pairs, true) => format!(", after Holm's adjustment for {pairs} pairs"),
        (pairs, false) => format!(", with no adjustment for the {pairs} pairs"),
    };
    let test = if contrast.is_rate() { "the rates" } else { "the means and the ranks together" };
    sentences.push(format!(
        "A group was called higher if a test of {test} gave a two-sided p < 0.05{adjusted}."
    ));
    sentences
}

fn criterion(contrast: Contrast, measure: Gauge, value: f64) -> String {
    let limit = Limit { gauge: bounding(measure), value };
    let (amount, squared) = (limit.amount(contrast), "M = ∫(f₁ − f₂)² (Inacio 2017)");
    match measure {
        Gauge::Shift if contrast.pair.distance.is_empty() => {
            format!("the means were within {amount}")
        }
        Gauge::Shift => format!(
            "the distance {squared}, relative to ∫f₁² + ∫f₂², was less than for two normal curves \
             {amount} apart"
        ),
        Gauge::Distance => format!(
            "the distance {squared}, {}, was less than {}",
            contrast.result.distance_unit(contrast.unit),
            short(value, 6)
        ),
        Gauge::EarthMover if contrast.pair.effects.outcome == Outcome::Categories => {
            format!("the total variation was less than for two normal curves {amount} apart")
        }
        Gauge::EarthMover => {
            format!("the earth mover's distance was less than {amount} of the narrower group")
        }
        Gauge::MeanGap if !contrast.is_rate() && !contrast.pair.mean_gap.is_empty() => {
            format!("the means, with the most extreme values capped, were within {amount}")
        }
        _ => {
            limit.event(contrast).replace(" are ", " were ").replace(" is at most", " was at most")
        }
    }
}

fn decision(contrast: Contrast) -> Option<String> {
    let criteria = &contrast.pair.criteria;
    let parts = criteria.iter().map(|it| criterion(contrast, it.measure, it.limit));
    (!matches!(contrast.pair.reason, Reason::TooFew | Reason::NoRatio)).then(|| {
        format!(
            "Two populations counted as within the tolerance if {}. They were called similar if the \
             probability of this was at least {}, and different if it was at most {} and sampling \
             noise did not explain the distance.",
            listed(parts),
            percent(CERTAINTY),
            percent(1.0 - CERTAINTY),
        )
    })
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "p < 0.001".into() } else { format!("p = {}", short(p, 2)) }
}

/// "The mean was 12.0 in new and 10.0 in old (difference 2.0, 90% interval 1.1 to 2.9; …)."
fn statistic(contrast: Contrast, level: Option<f64>) -> Option<String> {
    let Effect { difference, ratio } = contrast.posterior(level)?.effect();
    let ((unit, factor), groups) = (contrast.difference_unit(), contrast.groups());
    let gap = mapped(difference, |x| factor * x);
    let side = |group: &GroupResult| {
        let interval = if level.is_some() { group.effects.median } else { group.effects.mean };
        let value = match contrast.is_rate() {
            true => rate(interval.median),
            false if difference.lower < difference.upper => {
                at_resolution(interval.median, resolution(difference))
            }
            false => figures(interval)[0].clone(),
        };
        if group.effects.fixed {
            format!("the fixed value {value}")
        } else {
            format!("{value} in {}", group.name)
        }
    };
    let has_events = groups.iter().all(|group| group.effects.mean.median != 0.0);
    let is_swamped = level.is_none() && contrast.pair.effects.dominated;
    let ratio = ratio
        .filter(|_| has_events && !is_swamped && contrast.pair.effects.outcome != Outcome::Ordered);
    let ratio = ratio.map(|ratio| format!(" and a ratio of {}", bracketed(ratio, "")));
    Some(format!(
        "The {} was {} against {}, a difference of {}{}.",
        effect::statistic_name(contrast, level),
        side(groups[0]),
        side(groups[1]),
        bracketed(gap, &unit),
        ratio.unwrap_or_default()
    ))
}

fn findings(contrast: Contrast) -> Vec<String> {
    let (pair, effects) = (contrast.pair, &contrast.pair.effects);
    let level = contrast.leading_level();
    let mut sentences: Vec<String> = match effects.outcome {
        Outcome::Categories => effect::leading(contrast, false).into_iter().collect(),
        _ => [statistic(contrast, None), level.and_then(|_| statistic(contrast, level))]
            .into_iter()
            .flatten()
            .collect(),
    };
    let judged = contrast.result.tolerance().level().filter(|&judged| Some(judged) != level);
    sentences.extend(judged.and_then(|judged| effect::of_statistic(contrast, Some(judged), false)));
    sentences.extend(effect::of_amounts(contrast));
    let d = effects.cohens_d.filter(|_| !contrast.is_rate()).map(|d| contrast.difference(d));
    sentences.extend(d.map(|d| format!("Cohen's d was {}.", bracketed(d, ""))));
    if effects.outcome != Outcome::Categories {
        let basis = if effects.direction.basis == Basis::Ranks { "by ranks, " } else { "" };
        let evidence = format!("({basis}{})", p_value(effects.direction.p_value));
        sentences.push(match &pair.higher {
            Some(higher) => format!("Values were higher in {higher} {evidence}."),
            None => format!("Neither was clearly higher {evidence}."),
        });
    }
    if is_judged(pair) {
        sentences.push(format!(
            "The probability that {} was {} (verdict: {}).",
            event(contrast),
            chance_in_words(pair.probability),
            verdict_word(pair.verdict)
        ));
    }
    sentences
}

fn tally(subject: Subject) -> Option<String> {
    let verdicts: Vec<&str> = subject.pairs().map(|(_, pair)| verdict_word(pair.verdict)).collect();
    let part = |word: &str| {
        let n = verdicts.iter().filter(|&&it| it == word).count();
        (n > 0).then(|| format!("{n} {} {word}", if n == 1 { "was" } else { "were" }))
    };
    let parts = listed(["different", "similar", "undecided"].into_iter().filter_map(part));
    (verdicts.len() > 1).then(|| format!("Of the {} pairs, {parts}.", verdicts.len()))
}

fn has_densities(result: &Comparison) -> bool {
    result.groups.iter().any(|group| group.has_density)
}

/// The methods, the results of the pair in focus, and the references, parted by empty lines.
pub fn methods(subject: Subject) -> String {
    let (result, contrast) = (subject.result, subject.contrast());
    let mut methods = sampled(subject);
    methods.extend(contrast.into_iter().flat_map(effects));
    if has_densities(result) {
        methods.extend(sampler::model(result));
    }
    methods.extend(contrast.and_then(decision));
    if has_densities(result) || result.pairs.iter().any(|pair| !pair.earth_mover.is_empty()) {
        methods.extend(sampler::sampling(result));
    }
    if !result.done {
        methods.push("The run was stopped early.".into());
    }
    let results: Vec<String> =
        contrast.into_iter().flat_map(findings).chain(tally(subject)).collect();
    let methods = methods.join(" ");
    let parts = [&methods, &results.join(" "), &works::cited_in(&methods)];
    parts
        .map(String::as_str)
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}
