//! The parts of a tolerance that a reader needs to see, and their names.

use super::contrast::Contrast;
use super::effect::statistic_name;
use super::terms::listed;
use crate::effects::Which;
use crate::number::short;
use crate::result::{Criterion, Gauge, PairResult, Reason, Uncertainty};
use crate::settings::{CERTAINTY, Tolerance, ToleranceSide};

/// A limit binds if it alone is less probable than each of the others by this much.
const BINDING: f64 = 0.02;

/// One number of the tolerance. The limit in SD has the gauge `Shift`, whichever measures it bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub gauge: Gauge,
    pub value: f64,
}

/// The gauge of the limit that bounds this measure.
pub fn bounding(measure: Gauge) -> Gauge {
    if measure == Gauge::EarthMover { Gauge::Shift } else { measure }
}

/// The limits that matter for this pair, the main one first; never none. Of the two default limits,
/// rates lead with that in percent and other data with that in SD, and the other shows if it binds.
pub fn limits(contrast: Contrast) -> Vec<Limit> {
    let (tolerance, criteria) = (contrast.result.tolerance(), &contrast.pair.criteria);
    let has_mean_gap = criteria.iter().any(|it| it.measure == Gauge::MeanGap);
    let has_percent =
        tolerance.shift.is_none() || criteria.iter().any(|it| it.measure == Gauge::Percent);
    let least = |keep: &dyn Fn(Gauge) -> bool| {
        let kept = criteria.iter().filter(|it| keep(bounding(it.measure)));
        kept.map(|&Criterion { probability, .. }| probability).fold(1.0, f64::min)
    };
    let binds = |gauge: Gauge| {
        let (own, others) = (least(&|it| it == gauge), least(&|it| it != gauge));
        let verdict = |probability: f64| (probability >= CERTAINTY, 1.0 - probability >= CERTAINTY);
        own < others - BINDING || own < others && verdict(own) != verdict(others)
    };
    let default = Tolerance::DEFAULT;
    let leads_in_percent = contrast.is_rate() && has_mean_gap;
    let shows_shift = !leads_in_percent || binds(Gauge::Shift) || tolerance.shift != default.shift;
    let shows_gap =
        leads_in_percent || binds(Gauge::MeanGap) || tolerance.percent != default.percent;
    let mut all = [
        (Gauge::Shift, tolerance.shift.filter(|_| shows_shift)),
        (Gauge::MeanGap, tolerance.percent.filter(|_| has_mean_gap && shows_gap)),
        (Gauge::Distance, tolerance.epsilon),
        (Gauge::Percent, tolerance.percent.filter(|_| has_percent)),
        (Gauge::Difference, tolerance.difference),
    ];
    if leads_in_percent {
        all.swap(0, 1);
    }
    all.into_iter().filter_map(|(gauge, value)| Some(Limit { gauge, value: value? })).collect()
}

/// The limit that gave the verdict.
pub fn deciding(contrast: Contrast) -> Option<Limit> {
    let (limits, gauge) = (limits(contrast), bounding(contrast.pair.decided_by));
    limits.iter().find(|limit| limit.gauge == gauge).or(limits.first()).copied()
}

impl Limit {
    /// Whether it judges the statistic that `of` names, and heeds `side`.
    pub fn is_on_statistic(self) -> bool {
        matches!(self.gauge, Gauge::Percent | Gauge::Difference)
    }

    /// "0.5 SD", "25%" or "2 ms".
    pub fn amount(self, contrast: Contrast) -> String {
        let (unit, scale) = match self.gauge {
            Gauge::Shift | Gauge::EarthMover => (" SD".into(), 1.0),
            Gauge::Distance => return format!("ε = {}", short(self.value, 6)),
            Gauge::MeanGap | Gauge::Percent => ("%".into(), 1.0),
            Gauge::Difference => contrast.difference_unit(),
        };
        format!("{}{unit}", short(scale * self.value, 6))
    }

    /// What it bounds, in the plural: "distributions" or "medians".
    pub fn subject(self, contrast: Contrast) -> String {
        let is_common =
            contrast.groups().iter().map(|it| it.effects.mean.median).sum::<f64>() > 1.0;
        match self.gauge {
            Gauge::Shift if contrast.pair.distance.is_empty() => "means".into(),
            Gauge::Shift | Gauge::EarthMover => "distributions".into(),
            Gauge::Distance => "densities".into(),
            Gauge::MeanGap if contrast.is_rate() && is_common => {
                "rates of the rarer outcome".into()
            }
            Gauge::MeanGap => format!("{}s", statistic_name(contrast, None)),
            Gauge::Percent | Gauge::Difference => {
                format!("{}s", statistic_name(contrast, contrast.result.tolerance().level()))
            }
        }
    }

    /// For a one-sided limit, the contrast in which only being higher counts.
    pub fn one_sided(self, contrast: Contrast) -> Option<Contrast> {
        let side = contrast.result.tolerance().side;
        let side = side.filter(|_| self.is_on_statistic() || self.gauge == Gauge::MeanGap)?;
        Some(contrast.seen_from(if side == ToleranceSide::Higher { Which::B } else { Which::A }))
    }

    /// "“new” is at most 5% higher", for a one-sided limit.
    pub fn at_most(self, contrast: Contrast) -> Option<String> {
        let way = if self.one_sided(contrast)?.of == contrast.of { "higher" } else { "lower" };
        Some(format!("{} is at most {} {way}", contrast.quoted()[0], self.amount(contrast)))
    }

    /// What holds if the pair is within it: "the means are within 5%".
    pub fn event(self, contrast: Contrast) -> String {
        let level = contrast.result.tolerance().level();
        match (self.gauge, self.at_most(contrast)) {
            (_, Some(at_most)) => format!("the {} of {at_most}", statistic_name(contrast, level)),
            (Gauge::Distance, _) => format!("M is below {}", short(self.value, 6)),
            _ if contrast.has_fixed_value() => {
                let name = statistic_name(contrast, level.filter(|_| self.is_on_statistic()));
                format!(
                    "the {name} is within {} of {}",
                    self.amount(contrast),
                    contrast.quoted()[1]
                )
            }
            _ => format!("the {} are within {}", self.subject(contrast), self.amount(contrast)),
        }
    }
}

/// What `pair.probability` is the probability of.
pub fn event(contrast: Contrast) -> String {
    listed(limits(contrast).into_iter().map(|limit| limit.event(contrast)))
}

/// Whether `pair.probability` bears on the verdict. It does not where the tolerance cannot be judged.
pub fn is_judged(pair: &PairResult) -> bool {
    !matches!(pair.reason, Reason::TooFew | Reason::NoRatio | Reason::Unresolved)
}

/// The words under the large percentage.
pub fn gauge_label(contrast: Contrast) -> String {
    if !is_judged(contrast.pair) {
        return "no chance can be given for this tolerance".into();
    }
    let from_draws = limits(contrast).iter().any(|limit| !limit.is_on_statistic());
    let is_bootstrap = from_draws && contrast.result.uncertainty == Uncertainty::Bootstrap;
    let kind = if is_bootstrap { "bootstrap " } else { "" };
    let is_noise = contrast.pair.reason == Reason::WithinNoise;
    let doubt = if is_noise { ", though small samples overstate distances" } else { "" };
    format!("{kind}chance that {}{doubt}", event(contrast))
}
