//! Shares and rates: Wilson's score limits, joined by Newcombe's method.

use super::estimate::Estimate;
use super::joint::Joint;
use super::posterior::{EffectPosterior, Limits};
use super::prepared::Prepared;
use crate::interval::Interval;
use crate::normal;

#[derive(Clone, Copy)]
pub struct Rate {
    value: f64,
    /// The number of independent values that would give the same error.
    pub size: f64,
    fixed: bool,
}

impl Rate {
    pub fn new(share: &Estimate, group: &Prepared) -> Self {
        let value = share.value.clamp(0.0, 1.0);
        let variance = value * (1.0 - value);
        // Without events, or without a second unit, the values of a unit may all be alike.
        let size = match variance > 0.0 && share.n >= 2.0 {
            true => (1.0 + variance / share.error.powi(2)).min(group.values.n),
            false => group.mean.effective,
        };
        Self { value, size, fixed: group.is_fixed() }
    }

    fn limits(&self, deviates: Limits) -> Limits {
        let Self { value: p, size: n, fixed } = *self;
        let wilson = |z: f64| {
            let reach = z * (p * (1.0 - p) / n + (z / (2.0 * n)).powi(2)).sqrt();
            ((p + z * z / (2.0 * n) + reach) / (1.0 + z * z / n)).clamp(0.0, 1.0)
        };
        match p {
            _ if fixed => Limits::exact(p),
            0.0 => deviates.map(|z| wilson(z.max(0.0))),
            1.0 => deviates.map(|z| wilson(z.min(0.0))),
            _ => deviates.map(wilson),
        }
    }

    /// Limits that have logarithms. Without events they are those of Jeffreys's posterior, in which
    /// the expected count is half a squared normal deviate.
    fn positive_limits(&self, deviates: Limits) -> Limits {
        if self.value > 0.0 || self.fixed {
            return self.limits(deviates);
        }
        Limits::deviates(f64::INFINITY).map(|z| {
            let count = normal::quantile(normal::cdf(-z) / 2.0).powi(2) / 2.0;
            -(-count / self.size).exp_m1()
        })
    }

    pub fn interval(&self, df: f64) -> Interval {
        self.limits(Limits::deviates(df)).interval()
    }
}

/// Each group's rate, and the posteriors of their difference and ratio.
pub fn compare(joint: &Joint, groups: [&Prepared; 2]) -> ([Interval; 2], EffectPosterior) {
    let rates = [Rate::new(&joint.a, groups[0]), Rate::new(&joint.b, groups[1])];
    let clustered = groups.iter().any(|group| group.design.repeated);
    let deviates = Limits::deviates(if clustered { joint.df } else { f64::INFINITY });
    let events = rates.map(|rate| rate.size * rate.value.min(1.0 - rate.value));
    let correlation = tempered(joint.correlation(), events[0].min(events[1]));
    let [a, b] = rates.map(|rate| rate.limits(deviates));
    let difference = a.minus(&b, correlation);
    let ratio = rates.iter().any(|rate| rate.value > 0.0).then(|| {
        let [a, b] = rates.map(|rate| rate.positive_limits(deviates));
        a.over(&b, correlation)
    });
    let each = [0, 1].map(|i| rates[i].interval(groups[i].share_df()));
    (each, EffectPosterior { level: None, difference, ratio: ratio.flatten() })
}

/// A correlation of two indicators as if one more pair disagreed, since a few events that all agree
/// do not show that they always will.
pub fn tempered(correlation: f64, events: f64) -> f64 {
    correlation.min(correlation * events / (events + 1.0))
}
