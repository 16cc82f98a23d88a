//! Where two distributions differ, read from the differences of their quantiles.

use super::contrast::{Contrast, share_name};
use super::effect::widest_gap;
use super::terms::{bracketed, quantile_name};
use crate::effects::{Outcome, Which};
use crate::interval::Interval;
use crate::number::{at_resolution, rate, significant};

/// Two quantiles' differences part credibly once they are this many times the reach of their 90%
/// intervals apart. That is 2.6 standard errors, or 1% of false alarms for each of five looks, less
/// what the two quantiles' correlation takes away.
const CREDIBLE: f64 = 1.6;
/// A stretch is worth naming from this share of the way between the two quantiles.
const MATERIAL: f64 = 0.15;
/// The difference lies in one tail if that is stretched this many times as much as the other.
const LOPSIDED: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// The higher group is so at every quantile.
    Throughout,
    /// The group that is wider, between the quantile at `level` and its mirror image.
    Spread { wider: Which, level: f64 },
    /// The quantile that shows it best, and the group that is higher there.
    Tail { level: f64, higher: Which },
    /// Both far tails are longer in one group, but the bulk is not wider.
    Tails { longer: Which },
}

/// How much farther two quantiles lie apart in a than in b.
#[derive(Clone, Copy)]
struct Stretch {
    /// As a share of the mean distance between the quantiles.
    relative: f64,
    /// In units of the reach of the intervals.
    evidence: f64,
}

impl Stretch {
    fn is_clear(self) -> bool {
        self.evidence > CREDIBLE && self.relative.abs() > MATERIAL
    }
}

fn side(difference: f64) -> Which {
    if difference > 0.0 { Which::A } else { Which::B }
}

/// The difference a − b at a level that both samples reach.
fn gap(contrast: Contrast, level: f64) -> Option<Interval> {
    let effects = &contrast.pair.effects;
    let is_mirror = |other: f64| ((other - 0.5).abs() - (level - 0.5).abs()).abs() < 1e-9;
    effects.quantiles.iter().find(|it| is_mirror(it.level)).filter(|it| it.reached)?;
    Some(effects.posterior(Some(level))?.difference.interval())
}

fn stretch(contrast: Contrast, from: f64, to: f64) -> Option<Stretch> {
    let (low, high) = (gap(contrast, from)?, gap(contrast, to)?);
    let stretch = high.median - low.median;
    let reach = match stretch > 0.0 {
        true => (high.median - high.lower).hypot(low.upper - low.median),
        false => (high.upper - high.median).hypot(low.median - low.lower),
    };
    let [a, b] = spans(contrast, from, to)?;
    Some(Stretch { relative: 2.0 * stretch / (a + b), evidence: stretch.abs() / reach })
}

fn spans(contrast: Contrast, from: f64, to: f64) -> Option<[f64; 2]> {
    let [a, b] =
        contrast.groups().map(|it| Some(it.statistic(Some(to))? - it.statistic(Some(from))?));
    Some([a?, b?])
}

/// What the quantiles show beyond doubt, if anything.
pub fn find(contrast: Contrast) -> Option<Place> {
    if contrast.pair.effects.outcome != Outcome::Numbers || contrast.has_fixed_value() {
        return None;
    }
    let half = |level: f64| stretch(contrast, level.min(0.5), level.max(0.5));
    let clear = |level: f64| half(level).filter(|it| it.is_clear()).map(|it| (level, it));
    let lopsided = |&(level, own): &(f64, Stretch)| {
        let mirror = half((100.0 - 100.0 * level).round() / 100.0);
        let is_alone = mirror.is_none_or(|it| it.relative / own.relative < 1.0 / LOPSIDED);
        let [middle, there] = [0.5, level].map(|at| gap(contrast, at).map_or(0.0, |it| it.median));
        is_alone && there.abs() > LOPSIDED * middle.abs()
    };
    let tail = |levels: [f64; 2]| {
        let (level, _) = levels.into_iter().filter_map(clear).find(lopsided)?;
        let there = gap(contrast, level).filter(|it| it.lower > 0.0 || it.upper < 0.0)?;
        Some(Place::Tail { level, higher: side(there.median) })
    };
    let spread = || {
        let level = if gap(contrast, 0.1).is_some() { 0.1 } else { 0.25 };
        let whole = stretch(contrast, level, 1.0 - level).filter(|it| it.is_clear())?;
        Some(Place::Spread { wider: side(whole.relative), level })
    };
    let tails = || {
        let [low, high] = [clear(0.01)?, clear(0.99)?].map(|(_, it)| side(it.relative));
        (low == high).then_some(Place::Tails { longer: low })
    };
    let throughout = || {
        let higher = contrast.pair.effects.direction.higher?;
        let at = |level| gap(contrast, level).map(|it| contrast.seen_from(higher).difference(it));
        let agree = [0.25, 0.5, 0.75].into_iter().all(|it| at(it).is_some_and(|it| it.lower > 0.0));
        let ends_agree = [0.1, 0.9].into_iter().filter_map(at).all(|it| it.median > 0.0);
        (agree && ends_agree).then_some(Place::Throughout)
    };
    tail([0.9, 0.1])
        .or_else(spread)
        .or_else(tails)
        .or_else(|| tail([0.99, 0.01]))
        .or_else(throughout)
}

impl Place {
    /// For a headline; nothing if the direction says it all.
    pub fn in_brief(self, contrast: Contrast) -> Option<String> {
        let name = |which| contrast.seen_from(which).quoted()[0].clone();
        Some(match self {
            Self::Throughout => return None,
            Self::Spread { wider, .. } => format!("{} is more spread out", name(wider)),
            Self::Tails { longer } => format!("{} has longer tails", name(longer)),
            Self::Tail { level: 0.5.., higher } => {
                format!("{} has a longer upper tail", name(higher))
            }
            Self::Tail { higher, .. } => {
                format!("{} has a longer lower tail", contrast.seen_from(higher).quoted()[1])
            }
        })
    }

    pub fn in_full(self, contrast: Contrast) -> Option<String> {
        Some(match self {
            Self::Throughout => "The gap holds for low and high values alike.".into(),
            Self::Tails { .. } => format!("{} on both sides.", self.in_brief(contrast)?),
            Self::Spread { wider, level } => {
                let spans = spans(contrast.seen_from(wider), level, 1.0 - level)?;
                let [own, other] = spans.map(|span| significant(span, 2));
                let (unit, _) = contrast.difference_unit();
                let share = 100.0 - 200.0 * level;
                let brief = self.in_brief(contrast)?;
                format!("{brief}: its middle {share:.0}% spans {own}{unit}, against {other}.")
            }
            Self::Tail { level, higher } => {
                let is_reversed =
                    contrast.pair.effects.direction.higher.is_some_and(|it| it != higher);
                let contrast = contrast.seen_from(higher);
                let (unit, _) = contrast.difference_unit();
                format!(
                    "{} the {} tail: the {} of {} is higher by {}.",
                    if is_reversed {
                        "It is the other way round in"
                    } else {
                        "They differ most in"
                    },
                    if level > 0.5 { "upper" } else { "lower" },
                    quantile_name(level),
                    contrast.quoted()[0],
                    bracketed(contrast.difference(gap(contrast, level)?), &unit),
                )
            }
        })
    }
}

/// The ranges of `x` over which the band of the densities' difference favours this group.
pub fn more_common(contrast: Contrast) -> Vec<(f64, f64)> {
    let difference = &contrast.pair.difference;
    let [(edge, sign), _] = contrast.ordered([(&difference.lower, 1.0), (&difference.upper, -1.0)]);
    let points: Vec<(f64, f64)> =
        contrast.result.x.iter().zip(edge.iter()).map(|(&x, y)| (x, sign * y)).collect();
    let mut regions: Vec<(f64, f64)> = Vec::new();
    for (&(x0, y0), &(x1, y1)) in points.iter().zip(points.iter().skip(1)) {
        let crossing = x0 + (x1 - x0) * y0 / (y0 - y1);
        let (from, to) =
            (if y0 > 0.0 { x0 } else { crossing }, if y1 > 0.0 { x1 } else { crossing });
        match regions.last_mut() {
            _ if y0 <= 0.0 && y1 <= 0.0 => {}
            Some(last) if last.1 == from => last.1 = to,
            _ => regions.push((from, to)),
        }
    }
    regions
}

/// Where the quantiles say nothing: the level or the range in which one group most exceeds the other.
pub fn greatest_excess(contrast: Contrast) -> Option<String> {
    let effects = &contrast.pair.effects;
    if effects.outcome == Outcome::Ordered {
        let share = widest_gap(&effects.shares)?;
        let contrast = contrast.seen_from(side(share.difference.median));
        let [own, other] = contrast.ordered([share.a, share.b]).map(|it| rate(it.median));
        let (level, [name, _]) = (share_name(share), contrast.quoted());
        return Some(format!("They differ most at “{level}”: {own} of {name}, against {other}."));
    }
    let (x, gaps) = (&contrast.result.x, &contrast.pair.difference.mean);
    let mass = |(from, to): (f64, f64)| -> f64 {
        let cells = x.windows(2).zip(gaps.iter()).filter(|(x, _)| from <= x[0] && x[0] <= to);
        cells.map(|(x, gap)| (x[1] - x[0]) * gap.abs()).sum()
    };
    let sides = [contrast, contrast.reversed()].into_iter();
    let regions = sides.flat_map(|side| more_common(side).into_iter().map(move |it| (side, it)));
    let (side, (from, to)) = regions.max_by(|a, b| mass(a.1).total_cmp(&mass(b.1)))?;
    let [from, to] = [from, to].map(|end| at_resolution(end, (to - from) / 4.0));
    Some(format!("Values from {from} to {to} are more common in {}.", side.quoted()[0]))
}
