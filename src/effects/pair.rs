//! All the effects of one pair.

use super::changes::Differences;
use super::design::Design;
use super::estimate::{Row, pooled_sd};
use super::joint::{Joint, Pair};
use super::posterior::{EffectPosterior, Z90};
use super::quantile::Quantile;
use super::result::{Direction, Effects, Lead, Outcome, QuantileEffect};
use super::{SHOWN_LEVELS, direction, evidence, outcome, rate};
use crate::interval::Interval;

/// A few values dominate the mean if they give this share of its variance.
const DOMINANT: f64 = 0.75;
/// This many pairs are enough to measure a correlation.
const CORRELATED_PAIRS: usize = 2048;

pub fn effects(pair: &Pair) -> Effects {
    let (outcome, design, differences) = (outcome::of(pair), pair.design(), Differences::new(pair));
    let means = pair.means(differences.as_ref().map(|differences| differences.mean));
    let positive = !pair.either(|group| group.ecdf.min() < 0.0);
    let mean = match outcome {
        Outcome::Categories => None,
        Outcome::YesNo => Some(rate::compare(&means, pair.groups()).1),
        _ => Some(means.posterior(positive)),
    };
    let wanted = |(a, _): &(&Quantile, &Quantile)| match outcome {
        Outcome::Categories => false,
        Outcome::YesNo => a.level == 0.5,
        _ => true,
    };
    let quantiles = pair.a.quantiles.iter().zip(&pair.b.quantiles).filter(wanted);
    let quantiles = quantiles.map(|(a, b)| quantile_posterior(pair, [a, b], positive));
    let posteriors: Vec<EffectPosterior> = mean.into_iter().chain(quantiles).collect();
    let effect =
        |level| posteriors.iter().find(|it| it.level == level).map(EffectPosterior::effect);
    let shown = |level: f64| {
        let reached = !pair.either(|group| !group.is_fixed() && !group.quantile(level).reached);
        let effect = effect(Some(level)).filter(|_| outcome != Outcome::YesNo)?;
        Some(QuantileEffect { level, difference: effect.difference, reached })
    };
    let mean = effect(None);
    let has_changes = design == Design::Paired && outcome != Outcome::Categories;
    let mut effects = Effects {
        outcome,
        design,
        direction: Direction::unknown(),
        lead: Lead::Mean,
        dominated: outcome == Outcome::Numbers && is_dominated(pair, &means, differences.as_ref()),
        mean,
        median: effect(Some(0.5)),
        cohens_d: mean.and_then(|mean| cohens_d(pair, mean.difference, means.df)),
        quantiles: SHOWN_LEVELS.into_iter().filter_map(shown).collect(),
        shares: outcome::shares(pair, outcome, &means),
        amount: (outcome == Outcome::MostlyZero).then(|| outcome::amount(pair)),
        changes: differences.as_ref().filter(|_| has_changes).map(Differences::changes),
        posteriors,
    };
    let evidence = evidence::weigh(pair, outcome, &means, differences.as_ref());
    (effects.direction, effects.lead) = direction::decide(&effects, evidence);
    effects
}

fn quantile_posterior(pair: &Pair, [a, b]: [&Quantile; 2], positive: bool) -> EffectPosterior {
    let correlation = quantile_correlation(pair, [a, b]).unwrap_or(0.0);
    EffectPosterior {
        level: Some(a.level),
        difference: a.limits.minus(&b.limits, correlation),
        ratio: positive.then(|| a.limits.over(&b.limits, correlation)).flatten(),
    }
}

/// Two quantiles correlate as the shares of the values below them do.
fn quantile_correlation(pair: &Pair, quantiles: [&Quantile; 2]) -> Option<f64> {
    let clusters = [pair.a.clusters.as_ref()?, pair.b.clusters.as_ref()?];
    let stride = pair.shared.len().div_ceil(CORRELATED_PAIRS).max(1);
    let [a, b] = [0, 1].map(|side| -> Vec<Row> {
        let cut = quantiles[side].limits.interval().median;
        let below =
            |units: &[usize; 2]| clusters[side].mean(units[side], &|x| Some(f64::from(x <= cut)));
        pair.shared.iter().step_by(stride).map(below).collect()
    });
    let level = quantiles[0].level;
    let events = a.len() as f64 * level.min(1.0 - level);
    let overlap = pair.shared.len() as f64 / (pair.a.mean.n * pair.b.mean.n).sqrt();
    Some(overlap * rate::tempered(Joint::complete(&a, &b).correlation(), events))
}

fn is_dominated(pair: &Pair, means: &Joint, differences: Option<&Differences>) -> bool {
    let (outliers, all) = match differences.filter(|_| means.paired_share >= 0.5) {
        Some(differences) => (differences.error_from_outliers(), differences.mean.error),
        None => {
            let [a, b] = pair.groups().map(|group| group.error_from_outliers);
            (a.hypot(b), pair.a.mean.error.hypot(pair.b.mean.error))
        }
    };
    outliers > DOMINANT.sqrt() * all
}

/// The interval of the difference, widened by the error of the SD: a variance of d² / 2df.
fn cohens_d(pair: &Pair, difference: Interval, df: f64) -> Option<Interval> {
    let sd = pooled_sd(&pair.a.values, &pair.b.values);
    let median = difference.median / sd;
    let reach = |limit: f64| (limit / sd - median).hypot(Z90 * median / (2.0 * df).sqrt());
    let (lower, upper) = (median - reach(difference.lower), median + reach(difference.upper));
    (upper - lower).is_finite().then_some(Interval { median, lower, upper })
}
