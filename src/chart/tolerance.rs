//! The probability that the tolerance holds, as one of its limits varies. In SD and in absolute M,
//! it holds the curve P(M < ε) and the noise floor.

use super::Subject;
use super::plot::{Axis, Curve, Ink, Key, Mark, Plot, Style, Tick, Ticks};
use crate::data::Sample;
use crate::decision::{alone, curve};
use crate::measure::squared::{relative_of, shift_of};
use crate::number::{chance, short, significant};
use crate::result::{Gauge, PairResult, Reason};
use crate::settings::{CERTAINTY, Tolerance};
use crate::words::contrast::Contrast;
use crate::words::limits::{Limit, bounding, is_judged};
use crate::words::terms::capitalised;

/// Points across the axis, and as many again across the rise of the curve in focus.
const STEPS: u8 = 80;
/// With more pairs than this, only the one in focus is named on the chart.
const MAX_LABELS: usize = 4;
/// With more pairs than this, only so many are drawn, of those that share a group with that one.
const MAX_CURVES: usize = 21;
/// A pair's name that is longer than this gives way to other words on the chart.
const MOST_LETTERS: usize = 30;
const OF_M: Ink = Ink::Accent;
const OF_EARTH_MOVER: Ink = Ink::Series(2);
/// A measure's own curve is drawn once it lies this far above that of the whole tolerance.
const VISIBLE_GAP: f64 = 0.02;
/// Ticks of relative M, the roundest first.
const RELATIVE_TICKS: [f64; 16] =
    [0.0, 0.5, 0.1, 0.9, 0.01, 0.99, 0.2, 0.05, 0.7, 0.3, 0.999, 0.8, 0.4, 0.02, 0.6, 0.001];

/// The limits between which this gauge's own probability rises, searched by factors around `near`.
fn rise(pair: &PairResult, tolerance: &Tolerance, gauge: Gauge, near: f64) -> Option<(f64, f64)> {
    let limits: Vec<f64> = (-120..=240).map(|step| near * 1.07_f64.powi(step)).collect();
    let measures: &[Gauge] =
        if gauge == Gauge::Shift { &[gauge, Gauge::EarthMover] } else { &[gauge] };
    let judged = measures.iter().filter(|&&it| pair.criteria.iter().any(|used| used.measure == it));
    let rises = judged.filter_map(|&measure| {
        let shares = alone(pair, tolerance, measure, &limits);
        let at = |level: f64| limits.get(shares.partition_point(|&share| share < level)).copied();
        // A ratio of few events has a tail without end.
        Some((at(0.002)? / 1.07, at(0.99).unwrap_or(f64::MAX).min(4.0 * at(0.6)?)))
    });
    rises.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
}

/// The curves of M and of the earth mover's distance alone, where `whole` does not show them. It
/// shows the stricter of the two, unless another limit holds it down.
fn parts(pair: &PairResult, tolerance: &Tolerance, gauge: Gauge, whole: &Curve) -> Vec<Curve> {
    let part = |measure: Gauge, name: &str, ink: Ink| {
        pair.criteria.iter().find(|it| it.measure == measure && bounding(measure) == gauge)?;
        let y = alone(pair, tolerance, measure, &whole.x);
        let is_apart = y.iter().zip(&whole.y).any(|(own, whole)| own - whole > VISIBLE_GAP);
        is_apart.then(|| Curve { width: 1.75, ..Curve::new(&whole.x, &y, ink).named(name) })
    };
    let Some(of_m) = part(gauge, "P(M < ε)", OF_M) else { return Vec::new() };
    let of_earth_mover = holding_down(pair, gauge)
        .and_then(|_| part(Gauge::EarthMover, "Earth mover's", OF_EARTH_MOVER));
    [of_m].into_iter().chain(of_earth_mover).collect()
}

/// The strictest of the other limits, if it keeps the curve of `gauge` from a verdict of similar.
fn holding_down(pair: &PairResult, gauge: Gauge) -> Option<Limit> {
    let others = pair.criteria.iter().filter(|it| bounding(it.measure) != gauge);
    let lowest = others.min_by(|a, b| a.probability.total_cmp(&b.probability))?;
    (lowest.probability < CERTAINTY).then_some(Limit { gauge: lowest.measure, value: lowest.limit })
}

fn resting_value(subject: Subject, limit: Limit) -> f64 {
    let resting = subject.view.resting.and_then(|resting| match limit.gauge {
        Gauge::Shift | Gauge::EarthMover => resting.shift,
        Gauge::Distance => resting.epsilon,
        Gauge::MeanGap | Gauge::Percent => resting.percent,
        Gauge::Difference => resting.difference,
    });
    resting.unwrap_or(limit.value)
}

pub fn plot(subject: Subject, limit: Limit) -> Option<Plot> {
    let contrast = subject.contrast()?;
    let (focus, tolerance, Limit { gauge, value }) =
        (contrast.pair, subject.result.tolerance(), limit);
    if focus.reason == Reason::NoRatio || focus.criteria.is_empty() {
        let caption =
            "These data have no such measure. Choose other units for the tolerance.".into();
        let blank = || Axis::new("", (0.0, 1.0)).with_ticks(Ticks::Given(Vec::new()));
        return Some(Plot {
            title: "No curve".into(),
            caption,
            x: blank(),
            y: blank(),
            ..Plot::default()
        });
    }
    let resting = resting_value(subject, limit);
    let (start, top) = rise(focus, &tolerance, gauge, resting).unwrap_or((0.0, resting));
    let end = (1.08 * top).max(1.5 * resting).max(value);
    let even = |from: f64, to: f64| {
        (0..=STEPS).map(move |i| from + (to - from) * f64::from(i) / f64::from(STEPS))
    };
    // The limit itself is a point of every curve, so that the marker lies on it exactly.
    let x = Sample::new(even(0.0, end).chain(even(start, top)).chain([value]).collect());
    let x: Vec<f64> = x.levels().map(|(x, _)| x).collect();
    let curve_of = |pair, ink| {
        Curve::new(&x, &curve(pair, &tolerance, gauge, &x), ink).named(subject.pair_name(pair))
    };

    let few = subject.pairs().count() <= MAX_LABELS;
    let others = subject.pairs().filter(|(index, _)| *index != subject.view.pair);
    let is_tangle = subject.pairs().count() > MAX_CURVES;
    let is_near =
        |it: &PairResult| [&it.a, &it.b].iter().any(|name| [&focus.a, &focus.b].contains(name));
    let others = others.filter(|(_, pair)| !is_tangle || is_near(pair)).take(MAX_CURVES);
    let other = |(_, pair)| match few {
        true => Curve { width: 1.5, opacity: 0.8, labelled: true, ..curve_of(pair, Ink::Muted) },
        false => Curve { width: 1.0, opacity: 0.35, ..curve_of(pair, Ink::Muted).named("") },
    };
    let mut whole = Curve { width: 2.75, labelled: true, ..curve_of(focus, Ink::Text) };
    let title = format!("{}: the probability of lying within a tolerance", whole.name);
    if whole.name.chars().count() > MOST_LETTERS {
        whole.name = "this pair".into();
    }
    let (y, ink, amount) = (focus.probability, Ink::Accent, limit.amount(contrast));
    let reading = if is_judged(focus) { chance(y) } else { "no verdict".into() };
    let mut plot = Plot {
        title,
        description: format!("At the tolerance of {amount}, the probability is {}.", chance(y)),
        y: Axis::new("Probability", (0.0, 1.0)).with_ticks(Ticks::Percent),
        curves: others.map(other).collect(),
        marks: vec![
            Mark::Span { from: 0.0, to: value, ink },
            Mark::Level { y: CERTAINTY, label: "similar ↑".into() },
            Mark::Level { y: 1.0 - CERTAINTY, label: "different ↓".into() },
            Mark::Marker { x: value, y, ink, label: format!("{reading} at {amount}") },
        ],
        ..Plot::default()
    };
    if let Some(i) = whole.y.iter().position(|&share| share >= CERTAINTY) {
        let limit = Limit { gauge, value: format!("{:.1e}", x[i]).parse().unwrap_or(x[i]) };
        plot.description += &format!(" It reaches 95% at about {}.", limit.amount(contrast));
    }
    let mut caption = vec![match limit.at_most(contrast) {
        Some(at_most) => format!("Shaded: the tolerance, that {at_most}."),
        None => format!("Shaded: the tolerance of {amount}."),
    }];
    let floor = Sample::new(match gauge {
        Gauge::Shift => focus.floor.shift.to_vec(),
        Gauge::Distance => focus.floor.distance.to_vec(),
        _ => Vec::new(),
    });
    if !floor.is_empty() {
        let below: Vec<f64> =
            x.iter().map(|&x| floor.count_below(x) as f64 / floor.len() as f64).collect();
        let floor = Curve::new(&x, &below, Ink::Muted).labelled("noise floor");
        plot.curves.push(Curve { style: Style::Dashed, width: 1.5, ..floor });
        caption.push("Dashed: M for one population.".into());
        plot.curves.extend(parts(focus, &tolerance, gauge, &whole));
        let parts = plot.curves.iter().filter(|it| matches!(it.ink, OF_M | OF_EARTH_MOVER));
        plot.legend = parts.map(|it| Key::new(&it.name, it.ink)).collect();
        if plot.legend.is_empty() {
            plot.y.title += ", P(M < ε)";
        } else {
            let is_held = holding_down(focus, gauge).is_some();
            let name = if is_held || gauge == Gauge::Distance {
                "All limits"
            } else {
                "With the earth mover's distance"
            };
            plot.legend.push(Key::new(name, Ink::Text));
        }
    }
    if let Some(other) = holding_down(focus, gauge) {
        let (amount, subject) = (other.amount(contrast), other.subject(contrast));
        caption.push(format!("The limit of {amount} on the {subject} holds the curve down."));
    }
    caption.extend(
        match focus.reason {
            Reason::TooFew => {
                Some("Without densities this is the curve of Cohen's d, and gives no verdict.")
            }
            Reason::Unresolved => {
                Some("The estimates do not follow the samples, so it gives no verdict.")
            }
            Reason::WithinNoise => {
                Some("Small samples overstate distances, so it gives no verdict.")
            }
            _ => None,
        }
        .map(String::from),
    );
    plot.caption = caption.join(" ");
    plot.curves.push(whole);
    set_axes(&mut plot, contrast, limit, end);
    Some(plot)
}

fn set_axes(plot: &mut Plot, contrast: Contrast, limit: Limit, end: f64) {
    let axis = |title: String| Axis::new(title, (0.0, end));
    let on = |unit: &str| {
        let unit = if unit.is_empty() { String::new() } else { format!(" ({unit})") };
        axis(capitalised(&format!("tolerance on the {}{unit}", limit.subject(contrast))))
    };
    match limit.gauge {
        Gauge::Distance => {
            plot.x = axis(format!("Tolerance ε, {}", contrast.result.distance_unit(contrast.unit)));
            plot.heading = Some(|epsilon| format!("Within ε = {}", significant(epsilon, 3)));
        }
        Gauge::Shift | Gauge::EarthMover if contrast.pair.shift.is_empty() => {
            plot.x = axis("Tolerance in SD".into());
            plot.heading = Some(|shift| format!("Within {shift:.2} SD"));
        }
        Gauge::Shift | Gauge::EarthMover => {
            // Positions are even in SDs, which spreads out the small distances that matter most.
            let tick = |relative| Tick { value: shift_of(relative), label: short(relative, 3) };
            let ticks = Ticks::Given(RELATIVE_TICKS.map(tick).to_vec());
            plot.x = axis("Tolerance ε (relative M)".into()).with_ticks(ticks);
            plot.top = Some(axis("Tolerance in SD".into()));
            plot.heading = Some(|shift| {
                format!("Within {shift:.2} SD (ε = {})", short(relative_of(shift), 2))
            });
        }
        Gauge::MeanGap | Gauge::Percent => {
            plot.x = on("%");
            plot.heading = Some(|percent| format!("Within {}%", short(percent, 3)));
        }
        Gauge::Difference => {
            plot.x = on(contrast.difference_unit().0.trim());
            if contrast.is_rate() {
                plot.x.ticks = Ticks::Percent;
            }
        }
    }
}
