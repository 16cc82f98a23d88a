//! `auto`: the series and the mixture, weighted by how well they predict values left out.
//!
//! A weight is proportional to prior odds × exp(`INVERSE_TEMPERATURE` × log score), as in the
//! pseudo-Bayesian model averaging of Yao and others (2018), doi:10.1214/17-BA1091. The constants
//! were tuned on `study::population::accuracy_families`.
//!
//! A small sample fitted alone is smoothed more than a large one, which would read as a difference.
//! So up to half of a pair's draws fit each of its groups as a departure from the two pooled.

use super::Part;
use super::fit::Fit;
use crate::data::Support;
use crate::settings::Method;
use serde::{Deserialize, Serialize};

/// An estimator with less weight than this is not worth its warm-up.
const NEGLIGIBLE: f64 = 0.04;
/// Differences of scores are noisy, so they count for this much in the weights.
const INVERSE_TEMPERATURE: f64 = 0.6;

/// Past this many values the mixture costs ten times the series, and is tried only where the series
/// fits poorly.
pub const LARGE_GROUP: f64 = 5000.0;

/// The estimators of one group by itself.
#[derive(Default, Serialize, Deserialize)]
pub struct Blend {
    pub parts: Vec<Part>,
    /// The posterior mean density at the nodes.
    pub mean: Vec<f64>,
    /// The best of their log scores.
    pub score: f64,
}

impl Blend {
    pub fn of_one(method: Method, Fit { model, mean, score }: Fit) -> Self {
        Self { parts: vec![Part { method, weight: 1.0, model }], mean, score }
    }

    /// Before the scores, the series is favoured next to a bound, where its references are at home,
    /// and the mixture on the open line.
    pub fn of_two(mixture: Fit, series: Fit, support: Support) -> Self {
        let odds = if support == Support::default() { 0.7 } else { 3.0 };
        let weight =
            match odds / (odds + (INVERSE_TEMPERATURE * (mixture.score - series.score)).exp()) {
                weight if weight < NEGLIGIBLE => 0.0,
                weight if weight > 1.0 - NEGLIGIBLE => 1.0,
                weight => weight,
            };
        let means = series.mean.iter().zip(&mixture.mean);
        let parts = [
            Part { method: Method::Series, weight, model: series.model },
            Part { method: Method::Dpm, weight: 1.0 - weight, model: mixture.model },
        ];
        Self {
            mean: means
                .map(|(series, mixture)| weight * series + (1.0 - weight) * mixture)
                .collect(),
            parts: parts.into_iter().filter(|part| part.weight > 0.0).collect(),
            score: series.score.max(mixture.score),
        }
    }
}

/// The most that the fits around the pooled density can get of a pair's draws. It falls from a half
/// to nothing as the `overlap` of the groups' own fits does from 0.8 to 0.4: that of normal curves
/// 0.5 and 1.7 SD apart. Groups that far apart have little to teach each other.
///
/// The fits of small samples overlap less than their populations do, so the overlap is first raised
/// for their `sizes`. That allowance was tuned on the shift's coverage, with 6 to 30 normal values.
pub fn most_pooled(overlap: f64, sizes: [f64; 2]) -> f64 {
    let overlap = overlap / (1.0 - sizes[0].recip() - sizes[1].recip()).max(0.5);
    Some((1.25 * (overlap - 0.4)).min(0.5)).filter(|&most| most >= NEGLIGIBLE).unwrap_or(0.0)
}

/// Their share, given by how much they outscore the fits alone. The pooled density has seen the
/// data, which flatters them. So their score can only lower their share.
pub fn pooled_share(most: f64, gain: f64) -> f64 {
    let share = most * (INVERSE_TEMPERATURE * gain).exp().min(1.0);
    if share >= NEGLIGIBLE { share } else { 0.0 }
}
