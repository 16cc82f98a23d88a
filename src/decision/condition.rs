//! The parts of a tolerance, as they apply to one pair.
//!
//! Some are judged in each drawn pair of densities, and some by the posterior of an effect. To judge
//! both kinds at once, each draw takes the effect at the rank that its own difference of means has
//! among all draws. That keeps both posteriors, and their dependence.

use crate::bands::quantiles;
use crate::effects::Posterior;
use crate::result::{Gauge, PairResult};
use crate::settings::{CERTAINTY, Tolerance, ToleranceSide};

#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub gauge: Gauge,
    pub limit: f64,
    side: Option<ToleranceSide>,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Draws(&'a [f64]),
    /// Of a − b, with the unit of the limit.
    Difference(&'a Posterior, f64),
    /// Of a ÷ b.
    Ratio(&'a Posterior),
    /// A ratio or a mean that these data do not have.
    Undefined,
}

pub fn conditions<'a>(pair: &'a PairResult, tolerance: &Tolerance) -> Vec<Condition<'a>> {
    let effect = pair.effects.posterior(tolerance.level());
    let drawn = |draws: &'a [f64]| (!draws.is_empty()).then_some(Source::Draws(draws));
    let mut found = Vec::new();
    let mut add = |gauge, limit: Option<f64>, side, source: Option<Source<'a>>| {
        found.extend(limit.zip(source).map(|(limit, source)| Condition {
            gauge,
            limit,
            side,
            source,
        }));
    };
    add(Gauge::Distance, tolerance.epsilon, None, drawn(&pair.distance));
    // Without densities, Cohen's d stands in: it is the least that the earth mover's distance can be.
    let in_sds = pair
        .effects
        .posterior(None)
        .map(|mean| Source::Difference(&mean.difference, pair.samples.sd));
    add(Gauge::Shift, tolerance.shift, None, drawn(&pair.shift).or(in_sds));
    if tolerance.shape_only != Some(true) {
        add(Gauge::EarthMover, tolerance.shift, None, drawn(&pair.earth_mover));
    }
    let ratio = effect.and_then(|effect| effect.ratio.as_ref()).map(Source::Ratio);
    if tolerance.shift.is_some() && tolerance.level().is_none() {
        let of_effects = ratio.filter(|_| pair.distance.is_empty());
        add(
            Gauge::MeanGap,
            tolerance.percent,
            tolerance.side,
            drawn(&pair.mean_gap).or(of_effects),
        );
    } else {
        add(Gauge::Percent, tolerance.percent, tolerance.side, ratio.or(Some(Source::Undefined)));
    }
    let difference =
        effect.map_or(Source::Undefined, |effect| Source::Difference(&effect.difference, 1.0));
    add(Gauge::Difference, tolerance.difference, tolerance.side, Some(difference));
    found
}

/// The size of a signed gap, a less b, on the side that counts.
pub fn excess(gap: f64, side: Option<ToleranceSide>) -> f64 {
    match side {
        None => gap.abs(),
        Some(ToleranceSide::Higher) => -gap,
        Some(ToleranceSide::Lower) => gap,
    }
}

impl<'a> Condition<'a> {
    pub fn draws(&self) -> Option<&'a [f64]> {
        if let Source::Draws(draws) = self.source { Some(draws) } else { None }
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.source, Source::Undefined)
    }

    pub fn with_limit(&self, limit: f64) -> Self {
        Self { limit, ..*self }
    }

    /// The size in one draw; none if an effect's posterior judges it.
    pub fn size(&self, draw: usize) -> Option<f64> {
        self.draws().map(|draws| excess(draws[draw], self.side))
    }

    /// The levels of the effect's posterior between which it holds. Where there is no such effect,
    /// that is a toss-up.
    fn levels(&self) -> (f64, f64) {
        let (posterior, lower, upper) = match self.source {
            Source::Draws(_) => return (0.0, 1.0),
            Source::Undefined => return (0.25, 0.75),
            Source::Difference(posterior, unit) => {
                (posterior, -self.limit * unit, self.limit * unit)
            }
            Source::Ratio(posterior) => {
                (posterior, 100.0 / (100.0 + self.limit), 1.0 + self.limit / 100.0)
            }
        };
        let up_to = posterior.cdf(upper);
        let from = up_to - posterior.between(lower, upper);
        match self.side {
            None => (from, up_to),
            Some(ToleranceSide::Higher) => (from, 1.0),
            Some(ToleranceSide::Lower) => (0.0, up_to),
        }
    }

    /// Whether an effect lies beyond the limit on one side, and is not merely too little known to
    /// lie within it. It must also differ from nothing, as by chance it does in 2% of samples.
    pub fn is_clearly_broken(&self) -> bool {
        let [(from, to), (at_zero, through_zero)] =
            [self.levels(), Self { limit: 0.0, side: None, ..*self }.levels()];
        from >= CERTAINTY && at_zero >= 0.99 || 1.0 - to >= CERTAINTY && through_zero <= 0.01
    }

    /// Whether the size is known to well within the limit, so that more values would settle little.
    pub fn is_narrow(&self) -> bool {
        let ends = |posterior: &Posterior| [posterior.interval().lower, posterior.interval().upper];
        let [lower, upper] = match self.source {
            Source::Draws(draws) => {
                quantiles(draws.to_vec(), [0.05, 0.95]).map(|it| it / self.limit)
            }
            Source::Difference(posterior, unit) => {
                ends(posterior).map(|it| it / (unit * self.limit))
            }
            Source::Ratio(posterior) => {
                ends(posterior).map(|it| it.ln() / (self.limit / 100.0).ln_1p())
            }
            Source::Undefined => return false,
        };
        // M grows as the square of a shift.
        if self.gauge == Gauge::Distance {
            upper.sqrt() - lower.sqrt() < 0.9
        } else {
            upper - lower < 0.9
        }
    }
}

fn levels(conditions: &[&Condition]) -> (f64, f64) {
    conditions.iter().map(|it| it.levels()).fold((0.0, 1.0), |a, b| (a.0.max(b.0), a.1.min(b.1)))
}

/// Whether each draw meets all the conditions.
pub fn in_each_draw(pair: &PairResult, conditions: &[&Condition]) -> Vec<bool> {
    let (from, to) = levels(conditions);
    let mut holds: Vec<bool> = pair.ranks.iter().map(|rank| (from..=to).contains(rank)).collect();
    for condition in conditions {
        let draws = holds.iter_mut().zip(condition.draws().unwrap_or_default());
        draws.for_each(|(holds, &draw)| *holds &= excess(draw, condition.side) < condition.limit);
    }
    holds
}

pub fn needs_draws(conditions: &[&Condition]) -> bool {
    conditions.iter().any(|it| it.draws().is_some())
}

/// That all the conditions hold.
pub fn probability(pair: &PairResult, conditions: &[&Condition]) -> f64 {
    if needs_draws(conditions) {
        let holds = in_each_draw(pair, conditions);
        return holds.iter().filter(|&&holds| holds).count() as f64 / holds.len() as f64;
    }
    let (from, to) = levels(conditions);
    if conditions.is_empty() { 0.5 } else { (to - from).max(0.0) }
}
