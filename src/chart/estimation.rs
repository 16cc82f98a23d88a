//! The estimation plot: the posterior of an effect against the tolerance, over the other effects.

use super::plot::{Axis, Curve, Font, Ink, Mark, Plot, Tick, Ticks, extent};
use super::{Subject, shares};
use crate::effects::{Effect, Outcome, Posterior};
use crate::interval::Interval;
use crate::result::Gauge;
use crate::words::contrast::{Contrast, share_name};
use crate::words::effect::statistic_name;
use crate::words::limits::{Limit, limits};
use crate::words::terms::{bracketed, capitalised, listed, mapped, percent_change};

const STEPS: u8 = 120;
/// Effects and limits this many times the posterior's distance from zero beyond it leave the chart.
const FARTHEST: f64 = 4.0;

/// What the horizontal axis measures: a ratio as a change in percent, or a difference times a factor.
#[derive(Clone, Copy, PartialEq)]
enum Yardstick {
    Percent,
    Difference(f64),
}

impl Yardstick {
    fn of(self, Effect { difference, ratio }: Effect) -> Option<Interval> {
        match self {
            Self::Percent => ratio.map(percent_change),
            Self::Difference(factor) => Some(mapped(difference, |x| factor * x)),
        }
    }

    /// The position of a value of the posterior that this yardstick reads.
    fn position(self, value: f64) -> f64 {
        match self {
            Self::Percent => 100.0 * (value - 1.0),
            Self::Difference(factor) => factor * value,
        }
    }
}

/// The differences of the statistic at `level` that one limit allows, if it bounds them.
pub(super) fn allowed(contrast: Contrast, limit: Limit, level: Option<f64>) -> Option<(f64, f64)> {
    let base = contrast.groups()[1].statistic(level);
    let around =
        |base: f64| (base / (1.0 + limit.value / 100.0) - base, base * limit.value / 100.0);
    let (from, to) = match limit.gauge {
        Gauge::Distance => return None,
        Gauge::Shift | Gauge::EarthMover => {
            let reach = limit.value * contrast.narrower_sd()?;
            (-reach, reach)
        }
        Gauge::Difference => (-limit.value, limit.value),
        Gauge::MeanGap if contrast.is_rate() && base? > 0.5 => {
            let (from, to) = around(1.0 - base?);
            (-to, -from)
        }
        Gauge::MeanGap | Gauge::Percent => around(base.filter(|&base| base > 0.0)?),
    };
    Some(match limit.one_sided(contrast) {
        Some(side) if side.of == contrast.of => (f64::NEG_INFINITY, to),
        Some(_) => (from, f64::INFINITY),
        None => (from, to),
    })
}

/// The positions that all limits allow, and those limits in words.
fn zone(
    contrast: Contrast,
    level: Option<f64>,
    yardstick: Yardstick,
) -> Option<(f64, f64, String)> {
    let base = contrast.groups()[1].statistic(level).unwrap_or(f64::NAN);
    let position = |gap: f64| match yardstick {
        Yardstick::Percent => 100.0 * gap / base,
        Yardstick::Difference(factor) => factor * gap,
    };
    let named = |limit: Limit| Some((allowed(contrast, limit, level)?, limit.amount(contrast)));
    let (ranges, names): (Vec<_>, Vec<_>) = limits(contrast).into_iter().filter_map(named).unzip();
    let (from, to) = ranges.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))?;
    Some((position(from), position(to), listed(names)))
}

fn row_name(contrast: Contrast, level: Option<f64>) -> String {
    capitalised(&statistic_name(contrast, level)).replace("percentile", "pct.")
}

/// The effects under the one whose posterior is drawn.
fn others(contrast: Contrast, level: Option<f64>) -> Vec<(String, Effect)> {
    let effects = &contrast.pair.effects;
    let row =
        |level: Option<f64>| Some((row_name(contrast, level), contrast.posterior(level)?.effect()));
    match effects.outcome {
        Outcome::Categories => shares::shown(&effects.shares)
            .into_iter()
            .map(|share| (share_name(share), contrast.share_effect(share)))
            .collect(),
        Outcome::YesNo | Outcome::Ordered => Vec::new(),
        _ => {
            let is_zero =
                |level| contrast.groups().iter().all(|it| it.statistic(level) == Some(0.0));
            let reached = effects.quantiles.iter().filter(|it| it.reached).map(|it| Some(it.level));
            // A fixed value has no quantiles to hold a group's against.
            let wanted = |it: &Option<f64>| !contrast.has_fixed_value() || *it == Some(0.5);
            let quantiles = reached.filter(|&it| it != level && !is_zero(it)).filter(wanted);
            level.map(|_| None).into_iter().chain(quantiles).filter_map(row).collect()
        }
    }
}

/// The density over the first row, which lies at 0, up to `height` rows above it.
fn hill(posterior: &Posterior, yardstick: Yardstick, height: f64, ink: Ink) -> Curve {
    let [first, last] = [0.001, 0.999].map(|level| posterior.quantile(level));
    let Interval { lower, upper, .. } = posterior.interval();
    let (from, to) = (first.max(2.0 * lower - upper), last.min(2.0 * upper - lower));
    let values = (0..=STEPS).map(|i| from + (to - from) * f64::from(i) / f64::from(STEPS));
    let (x, y): (Vec<f64>, Vec<f64>) =
        values.map(|value| (yardstick.position(value), posterior.density(value))).unzip();
    let peak = extent(y.iter().copied()).1;
    let y: Vec<f64> = y.iter().map(|density| -height * density / peak).collect();
    Curve { fill: 0.22, width: 1.5, ..Curve::new(&x, &y, ink) }
}

pub fn plot(subject: Subject) -> Option<Plot> {
    let contrast = subject.contrast()?;
    let limits = limits(contrast);
    let level = match limits.iter().any(|limit| limit.is_on_statistic()) {
        true => subject.result.tolerance().level(),
        false => contrast.leading_level(),
    };
    let posterior = contrast.posterior(level);
    let ratio = posterior.as_ref().and_then(|it| it.ratio.as_ref());
    let ratio = ratio.filter(|_| limits.iter().all(|limit| limit.gauge == Gauge::Percent));
    let (unit, factor) = contrast.difference_unit();
    let yardstick =
        if ratio.is_some() { Yardstick::Percent } else { Yardstick::Difference(factor) };

    let first = posterior.as_ref().map(|it| (row_name(contrast, level), it.effect()));
    let rows = first.into_iter().chain(others(contrast, level));
    let rows: Vec<(String, Interval)> =
        rows.filter_map(|(name, effect)| Some((name, yardstick.of(effect)?))).collect();
    let [own, other] = contrast.groups().map(|group| subject.ink(&group.name));
    let ink_of = |it: Interval| match (it.lower > 0.0, it.upper < 0.0) {
        (true, _) => own,
        (_, true) if contrast.has_fixed_value() => own,
        (_, true) => other,
        _ => Ink::Muted,
    };

    let ([name, base], difference) = (contrast.names(), contrast.difference_name());
    let sign = if yardstick == Yardstick::Percent { "%" } else { "" };
    let mut plot = Plot { title: format!("Effects, {difference}"), ..Plot::default() };
    let mut ticks = Vec::new();
    for (row, (name, x)) in rows.iter().enumerate() {
        let leads = row == 0 && posterior.is_some();
        let y = if leads { 0.0 } else { row as f64 + 0.35 };
        plot.marks.push(Mark::Whisker {
            y,
            x: *x,
            radius: if leads { 5.5 } else { 3.8 },
            ink: ink_of(*x),
        });
        ticks.push(Tick { value: y, label: name.clone() });
        plot.column.push(Tick { value: y, label: bracketed(*x, sign) });
        plot.description += &format!("{name}: {}. ", bracketed(*x, sign));
    }
    let height = if posterior.is_some() { (0.45 * rows.len() as f64).max(2.4) } else { 0.0 };
    let (bottom, top) = (ticks.last()?.value + 0.6, -1.12 * height - 0.6);
    plot.y = Axis { range: (bottom, top), ticks: Ticks::Rows(ticks), ..Axis::default() };

    let ends = |rows: &[(String, Interval)]| -> Vec<f64> {
        rows.iter().flat_map(|row| [row.1.lower, row.1.upper]).chain([0.0]).collect()
    };
    let mut near = ends(if posterior.is_some() { &rows[..1] } else { &rows });
    let mut wanted = ends(&rows);
    plot.caption = "Lines: 90% intervals.".into();
    if let Some(posterior) = &posterior {
        let curve =
            hill(ratio.unwrap_or(&posterior.difference), yardstick, height, ink_of(rows[0].1));
        near.extend(&curve.x);
        plot.curves.push(curve);
        plot.caption = format!("Curve: the posterior. {}", plot.caption);
        if let Some((from, to, name)) = zone(contrast, level, yardstick) {
            wanted.extend([from, to]);
            plot.marks.push(Mark::Span { from, to, ink: Ink::Accent });
            let on_shape = |it: &Limit| it.gauge == Gauge::Shift && !contrast.pair.shift.is_empty();
            let too = if limits.iter().any(on_shape) { ", which bounds the shape too" } else { "" };
            plot.caption += &format!(" Shaded: the tolerance of {name}{too}.");
        }
    }
    let (from, to) = extent(near.iter().copied());
    let slack = if to > from { FARTHEST * (to - from) } else { f64::INFINITY };
    let wanted =
        wanted.into_iter().filter(|x| x.is_finite()).map(|x| x.clamp(from - slack, to + slack));
    let title = match (yardstick, unit.trim()) {
        (Yardstick::Percent, _) => format!("{name} against {base} (%)"),
        (_, "") => difference,
        (_, unit) => format!("{difference} ({unit})"),
    };
    plot.x = Axis::new(title, extent(wanted.chain([from, to]))).padded(0.05, 0.05);
    for mark in &mut plot.marks {
        if let Mark::Span { from, to, .. } = mark {
            (*from, *to) = (from.max(plot.x.range.0), to.min(plot.x.range.1));
        }
    }
    plot.marks.push(Mark::Upright { x: 0.0, label: String::new() });
    if posterior.is_some() {
        let (x, text, align, ink) = match plot.x.fraction(0.0) > 0.55 {
            true if contrast.has_fixed_value() => (0.0, format!("← {name} lower"), 0.0, own),
            true => (0.0, format!("← {base} higher"), 0.0, other),
            false => (1.0, format!("{name} higher →"), 1.0, own),
        };
        let at = (plot.x.value(x), 0.94 * top);
        plot.marks.push(Mark::Text { at, text, align, font: Font::PLAIN, ink });
    }
    Some(plot)
}
