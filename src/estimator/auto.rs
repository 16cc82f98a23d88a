//! `auto`: the series and the mixture, weighted by how well they predict values left out.
//!
//! All groups get the same weights, so that a change of estimator is not taken for a difference.
//! A small sample fitted alone is smoothed more than a large one, which would read as a difference
//! too. So up to half of the draws fit each group as a departure from all groups pooled.

use super::Part;
use super::pilot::Fit;
use crate::data::Support;
use crate::settings::Method;

/// An estimator with less weight than this is not worth its warm-up.
const NEGLIGIBLE: f64 = 0.04;
/// Differences of scores are noisy, so they count for this much in the weights.
const INVERSE_TEMPERATURE: f64 = 0.6;

/// The log predictive score of fits to samples with these counts.
fn score(fits: &[Fit], counts: &[Vec<f64>]) -> f64 {
    let cells = fits.iter().zip(counts).flat_map(|(fit, counts)| fit.held_out.iter().zip(counts));
    cells.map(|(density, count)| count * density.ln()).sum()
}

/// The series' weight against the mixture's. Before the scores, the series is favoured next to a
/// bound, where its references are at home, and the mixture on the open line.
fn series_weight(series: &[Fit], mixture: &[Fit], counts: &[Vec<f64>], support: Support) -> f64 {
    let odds = if support == Support::default() { 0.7 } else { 3.0 };
    match odds
        / (odds + (INVERSE_TEMPERATURE * (score(mixture, counts) - score(series, counts))).exp())
    {
        weight if weight < NEGLIGIBLE => 0.0,
        weight if weight > 1.0 - NEGLIGIBLE => 1.0,
        weight => weight,
    }
}

/// The blended density of some samples taken together: the average of their fits, by their sizes.
pub fn pooled_density(
    series: &[Fit],
    mixture: &[Fit],
    counts: &[Vec<f64>],
    support: Support,
) -> Vec<f64> {
    let weight = series_weight(series, mixture, counts, support);
    let total: f64 = counts.iter().flatten().sum();
    let mut density = vec![0.0; counts[0].len()];
    for ((series, mixture), counts) in series.iter().zip(mixture).zip(counts) {
        let share = counts.iter().sum::<f64>() / total;
        for (sum, (series, mixture)) in
            density.iter_mut().zip(series.mean.iter().zip(&mixture.mean))
        {
            *sum += share * (weight * series + (1.0 - weight) * mixture);
        }
    }
    density
}

/// Weighs the three kinds of fit, each with one fit per group. `around` is empty for one group.
pub fn blend(
    series: Vec<Fit>,
    mixture: Vec<Fit>,
    around: Vec<Fit>,
    counts: &[Vec<f64>],
    support: Support,
) -> Vec<Part> {
    let weight = series_weight(&series, &mixture, counts, support);
    // The pooled density has seen the data, which flatters the fits around it. So their score can
    // only lower their share, as it does when the groups are plainly unlike.
    let alone = score(&series, counts).max(score(&mixture, counts));
    let pooled = if around.is_empty() {
        0.0
    } else {
        0.5 * (INVERSE_TEMPERATURE * (score(&around, counts) - alone)).exp().min(1.0)
    };
    let pooled = if pooled < NEGLIGIBLE { 0.0 } else { pooled };
    let kinds = [
        (Method::Series, false, weight * (1.0 - pooled), series),
        (Method::Dpm, false, (1.0 - weight) * (1.0 - pooled), mixture),
        (Method::Series, true, pooled, around),
    ];
    let part = |(method, pooled, weight, fits): (Method, bool, f64, Vec<Fit>)| {
        (weight > 0.0).then(|| {
            Part::new(method, pooled, weight, fits.into_iter().map(|fit| fit.model).collect())
        })
    };
    kinds.into_iter().filter_map(part).collect()
}
