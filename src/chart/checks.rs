//! The sampler's state: traces, and the posteriors of its counts.

use super::Subject;
use super::plot::{Axis, Curve, Ink, Key, Plot, Style, Tick, Ticks, extent};
use crate::floats::Floats;
use crate::number::{at_resolution, percent, significant};
use crate::result::{GroupResult, Trace};

/// A trace is thinned to about this many points.
const MAX_POINTS: usize = 150;

/// The traces that are charted, with what their names mean.
fn charted(group: &GroupResult) -> impl Iterator<Item = (&Trace, &str)> {
    group.traces.iter().filter_map(|trace| match trace.name.as_str() {
        "terms" => Some((trace, "number of terms I")),
        "clusters" => Some((trace, "number of clusters")),
        "alpha" => Some((trace, "concentration α")),
        _ => None,
    })
}

fn trace(title: String, quantity: &str, chains: &[&[f64]]) -> Plot {
    let length = chains.iter().map(|chain| chain.len()).max().unwrap_or(0);
    let curves = chains.iter().enumerate().map(|(index, chain)| {
        let kept = chain.iter().enumerate().step_by(length.div_ceil(MAX_POINTS).max(1));
        let (x, y): (Vec<f64>, Vec<f64>) = kept.map(|(i, value)| (i as f64 + 1.0, value)).unzip();
        let curve = Curve::new(&x, &y, Ink::Series(index)).named(format!("Chain {}", index + 1));
        Curve { width: 0.9, opacity: 0.7, ..curve }
    });
    let curves: Vec<Curve> = curves.collect();
    let (least, most) = extent(curves.iter().flat_map(|curve| curve.y.iter().copied()));
    let [from, to] = [least, most].map(|end| significant(end, 3));
    Plot {
        title,
        description: format!("{} chains, which move between {from} and {to}.", chains.len()),
        caption: "One colour a chain. Chains that agree overlap.".into(),
        x: Axis::new("Draw", (1.0, length as f64)).with_ticks(Ticks::Whole),
        y: Axis::new(quantity, (least, most)),
        curves,
        ..Plot::default()
    }
}

/// The posterior of the count called `name`, for the groups in focus.
fn posterior(subject: Subject, name: &str, meaning: &str) -> Plot {
    let groups = subject.result.groups.iter().filter(|group| subject.in_focus(group));
    let traces = groups.filter_map(|group| {
        group.traces.iter().find(|trace| trace.name == name).map(|trace| (&group.name, trace))
    });
    // The counts that were drawn stand evenly, since an estimator may skip most.
    let drawn = traces.clone().flat_map(|(_, trace)| &trace.distribution);
    let most = extent(drawn.clone().map(|(count, _)| *count)).1 as u16;
    let was_drawn = |count: &f64| drawn.clone().any(|(other, _)| other == count);
    let counts: Vec<f64> = (0..=most).map(f64::from).filter(was_drawn).collect();
    let tick = |(i, &count)| Tick { value: i as f64, label: at_resolution(count, 1.0) };
    let ticks = Ticks::Given(counts.iter().enumerate().map(tick).collect());
    let peak = extent(drawn.clone().map(|(_, share)| *share)).1;
    let mut plot = Plot {
        title: format!("Posterior of the {meaning}"),
        x: Axis::new(meaning, (-0.5, counts.len() as f64 - 0.5)).with_ticks(ticks),
        y: Axis::new("Probability", (0.0, 1.05 * peak)).with_ticks(Ticks::Percent),
        ..Plot::default()
    };
    for (side, (group, trace)) in traces.enumerate() {
        let place = |count| counts.partition_point(|other| other < count) as f64;
        let bars = trace.distribution.iter();
        let (x, y): (Vec<f64>, Vec<f64>) =
            bars.map(|(count, share)| (place(count) + 0.38 * side as f64 - 0.19, share)).unzip();
        let ink = subject.ink(group);
        let group = subject.result.short_name(group);
        let bars = Curve::new(&x, &y, ink).named(&group);
        plot.curves.push(Curve { style: Style::Bars, width: 0.35, ..bars });
        let label = format!("{group} (mean {:.1})", trace.mean);
        plot.legend.push(Key { dashed: false, ..Key::new(label, ink) });
        if let Some((count, share)) = trace.distribution.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            plot.description += &format!("{group}: most often {count} ({}). ", percent(*share));
        }
    }
    plot
}

/// The trace of M, then for each quantity of the sampler its posterior and its traces.
pub fn plots(subject: Subject) -> Vec<Plot> {
    let result = subject.result;
    let mut plots = Vec::new();
    if let Some(pair) = subject.pair().filter(|pair| !pair.distance.is_empty()) {
        let chains: Vec<&[f64]> = result.spans().map(|span| &pair.distance[span]).collect();
        plots.push(trace(format!("Trace of M, {}", subject.pair_name(pair)), "M", &chains));
    }
    let groups = || result.groups.iter().filter(|it| it.has_density && subject.in_focus(it));
    let counts = groups().take(1).flat_map(charted);
    let counts = counts.filter(|(trace, _)| !trace.distribution.is_empty());
    plots.extend(counts.map(|(trace, meaning)| posterior(subject, &trace.name, meaning)));
    for group in groups() {
        plots.extend(charted(group).map(|(it, meaning)| {
            let title = format!("Trace of the {meaning}, {}", result.short_name(&group.name));
            let chains: Vec<&[f64]> = it.chains.iter().map(|Floats(chain)| &chain[..]).collect();
            let mut plot = trace(title, meaning, &chains);
            if !it.distribution.is_empty() {
                plot.y.ticks = Ticks::Whole;
            }
            plot
        }));
    }
    plots
}
