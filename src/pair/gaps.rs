//! What the two samples show by themselves, with no estimator between.

use super::terms::Terms;
use crate::data::{Observed, Sample};
use crate::measure::means::signed_percent;
use serde::{Deserialize, Serialize};

/// Each group is cut at this many evenly spaced ranks.
const CUTS: u8 = 64;

/// A verdict of "similar" is held against these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SampleGaps {
    /// The Kolmogorov–Smirnov distance.
    pub ks: f64,
    /// The gap between the capped means, in standard deviations of the narrower group.
    pub mean: f64,
    /// The same as `meanGap` has it, in percent.
    pub percent: f64,
    /// The standard deviation of the narrower group that varies, in data units.
    pub sd: f64,
}

impl SampleGaps {
    pub fn new(terms: &Terms, [a, b]: [&Observed; 2], sds: [f64; 2]) -> Self {
        let lead = |own: &Observed, other: &Observed| {
            let at = |x: f64| {
                own.share_below(x.next_up()) - other.share_below((x + terms.dust).next_up())
            };
            ranks(own).map(at).fold(0.0, f64::max)
        };
        let in_data = [a, b].map(|it| it.moments_of(|x| terms.capped(x)));
        let [first, second] = match terms.scale.log {
            true => [a, b].map(|it| it.moments_of(|x| terms.capped(x).ln())),
            false => in_data,
        };
        let gap = (first.0 - second.0).abs();
        let is_dust = (in_data[0].0 - in_data[1].0).abs() <= terms.dust;
        // A group that is constant has the spread that one more value, from the other, would give it.
        let least_sd = first.1.max(second.1).max(gap) / a.size.min(b.size).sqrt();
        Self {
            sd: sds.into_iter().filter(|&sd| sd > 0.0).reduce(f64::min).unwrap_or(0.0),
            ks: lead(a, b).max(lead(b, a)),
            mean: if is_dust { 0.0 } else { gap / first.1.min(second.1).max(least_sd) },
            percent: if is_dust {
                0.0
            } else {
                signed_percent(in_data[0].0.max(0.0), in_data[1].0.max(0.0))
            },
        }
    }
}

/// A group's values at evenly spaced ranks, and at ranks that double from either end.
fn ranks(observed: &Observed) -> impl Iterator<Item = f64> {
    let even = (0..CUTS).map(|i| (f64::from(i) + 0.5) / f64::from(CUTS));
    let tails = (0..)
        .map(|i| (2_f64.powi(i) - 0.5) / observed.size)
        .take_while(|tail| tail * f64::from(CUTS) < 2.0);
    even.chain(tails.flat_map(|tail| [tail, 1.0 - tail])).map(|level| observed.value_at(level))
}

/// Places that divide the pooled ranks, and that cut neither through a rounding cell nor through dust.
pub fn cuts(terms: &Terms, observed: [&Observed; 2]) -> Vec<f64> {
    let cuts = observed.into_iter().flat_map(ranks).flat_map(|x| <[f64; 2]>::from(terms.cell(x)));
    let clear =
        |&cut: &f64| terms.nearest_edge(cut).is_none_or(|edge| (edge - cut).abs() <= terms.dust);
    Sample::new(cuts.filter(clear).collect()).levels().map(|level| level.0).collect()
}

/// The effective number of a group's values below, between and above the cuts.
pub fn counts(observed: &Observed, cuts: &[f64]) -> Vec<f64> {
    let below = cuts.iter().map(|&cut| observed.share_below(cut));
    let below: Vec<f64> = [0.0].into_iter().chain(below).chain([1.0]).collect();
    below.windows(2).map(|ends| (ends[1] - ends[0]).max(0.0) * observed.size).collect()
}
