//! The curve P(M < ε), with the tolerance and the noise floor.

use super::plot::{Axis, Curve, Ink, Mark, Plot, Style, Tick, Ticks};
use super::{Subject, pair_name};
use crate::decision::norm;
use crate::measure::squared::{relative_of, shift_of};
use crate::number::{chance, short, significant};
use crate::result::{DistanceScale, Interval, PairResult};
use crate::settings::{CERTAINTY, Tolerance};

const STEPS: usize = 90;
/// With more pairs than this, only the one in focus is named on the chart.
const MAX_LABELS: usize = 4;
/// Ticks of relative M, the roundest first.
const RELATIVE_TICKS: [f64; 16] =
    [0.0, 0.5, 0.1, 0.9, 0.01, 0.99, 0.2, 0.05, 0.7, 0.3, 0.999, 0.8, 0.4, 0.02, 0.6, 0.001];

/// About the same tolerance for this pair, in the other units.
pub fn converted(tolerance: Tolerance, pair: &PairResult) -> Tolerance {
    match (tolerance.shift, tolerance.epsilon) {
        (None, Some(epsilon)) => Tolerance::shift(shift_of((epsilon / norm(pair)).min(0.99))),
        (shift, _) => Tolerance::epsilon(relative_of(shift.unwrap_or(0.5)) * norm(pair)),
    }
}

/// The share of the draws below each of evenly spaced values from 0 to `end`.
fn cumulative(draws: &[f64], end: f64, ink: Ink) -> Curve {
    let mut y = vec![0.0; STEPS + 1];
    for draw in draws {
        if let Some(share) = y.get_mut(((draw / end * STEPS as f64) as usize).saturating_add(1)) {
            *share += 1.0 / draws.len() as f64;
        }
    }
    for i in 1..y.len() {
        y[i] = (y[i] + y[i - 1]).min(1.0);
    }
    let x: Vec<f64> = (0..=STEPS).map(|i| end * i as f64 / STEPS as f64).collect();
    Curve::new(&x, &y, ink)
}

pub fn plot(subject: Subject) -> Option<Plot> {
    let focus = subject.pair()?;
    let Tolerance { shift, epsilon, .. } = subject.result.tolerance();
    let (absolute, tolerance) =
        (shift.is_none() && epsilon.is_some(), shift.or(epsilon).unwrap_or(0.5));
    let interval = |pair: &PairResult| -> Interval {
        if absolute { pair.distance_interval } else { pair.shift_interval }
    };
    let ends = subject.pairs().map(|(_, pair)| interval(pair));
    let end = ends.map(|it| it.upper + (it.upper - it.median).max(0.08 * it.upper));
    let end = end.fold(1.5 * subject.view.reach, f64::max).max(tolerance);

    let curve_of = |pair: &PairResult, ink| {
        let draws = if absolute { &pair.distance } else { &pair.shift };
        cumulative(draws, end, ink).named(pair_name(pair))
    };
    let few = subject.pairs().count() <= MAX_LABELS;
    let others = subject.pairs().filter(|(index, _)| *index != subject.view.pair);
    let mut curves: Vec<Curve> = others
        .map(|(_, pair)| {
            let (width, opacity) = if few { (1.5, 0.8) } else { (1.0, 0.35) };
            let curve = Curve { width, opacity, labelled: few, ..curve_of(pair, Ink::Muted) };
            if few { curve } else { curve.named("") }
        })
        .collect();
    let floor = if absolute { &focus.floor.distance } else { &focus.floor.shift };
    let floor = cumulative(floor, end, Ink::Muted).labelled("noise floor");
    curves.push(Curve { style: Style::Dashed, width: 1.5, ..floor });
    curves.push(Curve { width: 2.75, labelled: true, ..curve_of(focus, Ink::Text) });

    let (y, ink) = (focus.probability, Ink::Accent);
    let Interval { median, lower, upper } = interval(focus);
    let unit = if absolute { "" } else { " SD" };
    let [median, lower, upper, within] = [median, lower, upper, tolerance].map(|x| short(x, 3));
    let mut plot = Plot {
        title: "Probability that the distance is within a tolerance".into(),
        description: format!(
            "{}: the probability is {} at the tolerance of {within}{unit}. It reaches 5% at \
             {lower}{unit}, 50% at {median}{unit} and 95% at {upper}{unit}.",
            pair_name(focus),
            chance(y),
        ),
        caption: "Dashed: the noise floor, which one population would give.".into(),
        y: Axis::new("Probability, P(M < ε)", (0.0, 1.0)).with_ticks(Ticks::Percent),
        curves,
        marks: vec![
            Mark::Span { from: 0.0, to: tolerance, ink },
            Mark::Level { y: CERTAINTY, label: "similar ↑".into() },
            Mark::Level { y: 1.0 - CERTAINTY, label: "different ↓".into() },
            Mark::Marker { x: tolerance, y, ink, label: chance(y) },
        ],
        ..Plot::default()
    };
    if absolute {
        let units = match subject.result.scale {
            DistanceScale::Unit => "bounds mapped to 0 and 1",
            DistanceScale::Data => "data units",
            DistanceScale::Log => "log units",
        };
        plot.x = Axis::new(format!("Tolerance ε (absolute M, {units})"), (0.0, end));
        plot.heading = Some(|epsilon| format!("Within ε = {}", significant(epsilon, 3)));
    } else {
        // Positions are even in SDs, which spreads out the small distances that matter most.
        let tick = |relative| Tick { value: shift_of(relative), label: short(relative, 3) };
        let ticks = Ticks::Given(RELATIVE_TICKS.map(tick).to_vec());
        plot.x = Axis::new("Tolerance ε (relative M)", (0.0, end)).with_ticks(ticks);
        plot.top = Some(Axis::new("Tolerance in SD", (0.0, end)));
        plot.heading =
            Some(|shift| format!("Within {shift:.2} SD (ε = {})", short(relative_of(shift), 2)));
    }
    Some(plot)
}
