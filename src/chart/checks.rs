//! The sampler's state: traces, and the posteriors of its counts.

use super::number::{percent, significant};
use super::plot::{Axis, Curve, Ink, Key, Plot, Style, Ticks, extent};
use super::{Subject, pair_name};
use crate::compare::result::{GroupResult, Trace};
use crate::floats::Floats;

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
    let mut plot = Plot { title: format!("Posterior of the {meaning}"), ..Plot::default() };
    let groups = subject.result.groups.iter().filter(|group| subject.in_focus(group));
    for (side, group) in groups.enumerate() {
        let Some(trace) = group.traces.iter().find(|trace| trace.name == name) else { continue };
        let offset = 0.42 * side as f64 - 0.21;
        let (x, y): (Vec<f64>, Vec<f64>) =
            trace.distribution.iter().map(|(count, share)| (count + offset, share)).unzip();
        let ink = subject.ink(&group.name);
        let bars = Curve::new(&x, &y, ink).named(&group.name);
        plot.curves.push(Curve { style: Style::Bars, width: 0.38, ..bars });
        let label = format!("{} (mean {:.1})", group.name, trace.mean);
        plot.legend.push(Key { dashed: false, ..Key::new(label, ink) });
        if let Some((count, share)) = trace.distribution.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            plot.description +=
                &format!("{}: most often {count} ({}). ", group.name, percent(*share));
        }
    }
    let (least, most) = extent(plot.curves.iter().flat_map(|bars| bars.x.iter().copied()));
    let peak = extent(plot.curves.iter().flat_map(|bars| bars.y.iter().copied())).1;
    plot.x = Axis::new(meaning, (least - 0.7, most + 0.7)).with_ticks(Ticks::Whole);
    plot.y = Axis::new("Probability", (0.0, 1.05 * peak)).with_ticks(Ticks::Percent);
    plot
}

/// The trace of M, then for each quantity of the sampler its posterior and its traces.
pub fn plots(subject: Subject) -> Vec<Plot> {
    let result = subject.result;
    let mut plots = Vec::new();
    if let Some(pair) = subject.pair() {
        let length = pair.distance.len().div_ceil(result.chains.max(1)).max(1);
        let chains: Vec<&[f64]> = pair.distance.chunks(length).collect();
        plots.push(trace(format!("Trace of M, {}", pair_name(pair)), "M", &chains));
    }
    let groups = || result.groups.iter().filter(|group| subject.in_focus(group));
    let counts = groups().take(1).flat_map(charted);
    let counts = counts.filter(|(trace, _)| !trace.distribution.is_empty());
    plots.extend(counts.map(|(trace, meaning)| posterior(subject, &trace.name, meaning)));
    for group in groups() {
        plots.extend(charted(group).map(|(it, meaning)| {
            let title = format!("Trace of the {meaning}, {}", group.name);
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
