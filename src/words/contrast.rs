//! A pair seen from one of its groups. A result holds a − b, but a reader wants "higher by 12%".

use super::names::shortened;
use super::terms::mapped;
use crate::effects::{Effect, EffectPosterior, Lead, Outcome, Posterior, Share, Which};
use crate::interval::Interval;
use crate::number::{short, shown};
use crate::result::{Comparison, DistanceScale, GroupResult, PairResult};

/// One group of a pair, against the other.
#[derive(Clone, Copy)]
pub struct Contrast<'a> {
    pub result: &'a Comparison,
    pub pair: &'a PairResult,
    /// Differences are this group minus the other.
    pub of: Which,
    /// The unit of the values, or nothing.
    pub unit: &'a str,
}

impl Comparison {
    /// The name of a group, as headlines and charts have room for it.
    pub fn short_name(&self, name: &str) -> String {
        shortened(name, self.groups.iter().map(|group| group.name.as_str()))
    }

    /// The units of M, where the values are in `unit`.
    pub fn distance_unit(&self, unit: &str) -> String {
        match (self.scale, unit) {
            (DistanceScale::Unit, _) => "with the bounds mapped to 0 and 1".into(),
            (DistanceScale::Log, _) => "per log unit".into(),
            (DistanceScale::Data, "") => "per data unit".into(),
            (DistanceScale::Data, unit) if unit.contains('/') => format!("in ({unit})⁻¹"),
            (DistanceScale::Data, unit) => format!("in {unit}⁻¹"),
        }
    }
}

impl<'a> Contrast<'a> {
    /// The later group against the earlier, as in after − before; or a group against a fixed value.
    pub fn new(result: &'a Comparison, pair: &'a PairResult, unit: &'a str) -> Self {
        let later = Self { result, pair, of: Which::B, unit };
        if later.groups()[0].effects.fixed { later.reversed() } else { later }
    }

    pub fn seen_from(self, of: Which) -> Self {
        Self { of, ..self }
    }

    pub fn reversed(self) -> Self {
        self.seen_from(self.ordered([Which::A, Which::B])[1])
    }

    /// What belongs to a and to b, with that of this group first.
    pub fn ordered<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self.of == Which::A { [a, b] } else { [b, a] }
    }

    pub fn groups(self) -> [&'a GroupResult; 2] {
        self.ordered([&self.pair.a, &self.pair.b]).map(|name| {
            let mut groups = self.result.groups.iter();
            groups.find(|group| group.name == *name).expect("a pair names groups of its result")
        })
    }

    pub fn has_fixed_value(self) -> bool {
        self.groups().iter().any(|group| group.effects.fixed)
    }

    pub fn names(self) -> [String; 2] {
        self.groups().map(|group| self.result.short_name(&group.name))
    }

    /// The names in quotation marks, and a fixed value as its number.
    pub fn quoted(self) -> [String; 2] {
        self.groups().map(|group| match (group.effects.fixed, group.effects.mean.median) {
            (true, rate) if self.is_rate() => format!("{}%", short(100.0 * rate, 9)),
            (true, value) => shown(value).replace('-', "−"),
            (false, _) => format!("“{}”", self.result.short_name(&group.name)),
        })
    }

    /// "after − before".
    pub fn difference_name(self) -> String {
        self.names().join(" − ")
    }

    pub fn is_rate(self) -> bool {
        self.pair.effects.outcome == Outcome::YesNo
    }

    /// The unit of a difference, with its space, and what to multiply the difference by.
    pub fn difference_unit(self) -> (String, f64) {
        match (self.pair.effects.outcome, self.unit) {
            (Outcome::YesNo | Outcome::Categories, _) => (" points".into(), 100.0),
            (Outcome::Ordered, _) => (" levels".into(), 1.0),
            (_, "%") => (" points".into(), 1.0),
            (_, "") => (String::new(), 1.0),
            (_, unit) => (format!(" {unit}"), 1.0),
        }
    }

    /// An interval of a − b, from this side.
    pub fn difference(self, interval: Interval) -> Interval {
        if self.of == Which::A { interval } else { mapped(interval, |x| -x) }
    }

    pub fn effect(self, Effect { difference, ratio }: Effect) -> Effect {
        let turn = |ratio| if self.of == Which::A { ratio } else { mapped(ratio, f64::recip) };
        Effect { difference: self.difference(difference), ratio: ratio.map(turn) }
    }

    pub fn share_effect(self, &Share { difference, ratio, .. }: &Share) -> Effect {
        self.effect(Effect { difference, ratio })
    }

    /// Of the quantile at `level`, or of the mean.
    pub fn posterior(self, level: Option<f64>) -> Option<EffectPosterior> {
        let posterior = self.pair.effects.posterior(level)?;
        Some(match self.of {
            Which::A => posterior.clone(),
            Which::B => EffectPosterior {
                level,
                difference: posterior.difference.negated(),
                ratio: posterior.ratio.as_ref().map(Posterior::reciprocal),
            },
        })
    }

    /// The level of the statistic that leads: the median's, or none for the mean.
    pub fn leading_level(self) -> Option<f64> {
        matches!(self.pair.effects.lead, Lead::Median | Lead::MedianChange).then_some(0.5)
    }

    /// The SD of the narrower group, if it varies: the yardstick of a tolerance in SD.
    pub fn narrower_sd(self) -> Option<f64> {
        Some(self.pair.samples.sd).filter(|&sd| sd > 0.0)
    }
}

impl GroupResult {
    /// Its quantile at `level`, or its mean, weighted as the design asks.
    pub fn statistic(&self, level: Option<f64>) -> Option<f64> {
        let Some(level) = level else { return Some(self.effects.mean.median) };
        let quantile = self.effects.quantiles.iter().find(|it| it.level == level);
        quantile.map(|it| it.value.median)
    }
}

/// What a share is the share of.
pub fn share_name(share: &Share) -> String {
    match (&share.label, share.value) {
        (Some(label), _) => label.clone(),
        (None, Some(value)) => short(value, 12),
        (None, None) => "not zero".into(),
    }
}
