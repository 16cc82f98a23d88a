//! Many groups, a row each, against their control.

use super::Subject;
use super::density::describe;
use super::plot::{Axis, Curve, Ink, Key, Mark, Plot, Tick, Ticks, extent};
use super::thumbnail::{binned, ceiling};
use crate::data::Sample;
use crate::effects::Outcome;
use crate::number::rate;
use crate::result::{GroupResult, Verdict};
use crate::words::verdict::verdict_word;

const BINS: usize = 160;
/// The highest ridge is this many rows high.
const RISE: f64 = 1.7;
/// A ridge stands this far below the middle of its row.
const BASE: f64 = 0.35;
/// A ridge's outline ends where it is lower than this share of the highest.
const FLAT: f64 = 0.004;

/// For numbers and rates. Levels and categories have no one axis to share.
pub fn plot(subject: Subject) -> Option<Plot> {
    if matches!(subject.outcome(), Outcome::Ordered | Outcome::Categories) {
        return None;
    }
    let result = subject.result;
    let control = result.groups.iter().find(|group| Some(&group.name) == subject.control())?;
    let verdict = |group: &GroupResult| {
        let mut pairs = subject.pairs().map(|it| it.1).filter(|_| group.name != control.name);
        pairs.find(|pair| [&pair.a, &pair.b].contains(&&group.name)).map(|pair| pair.verdict)
    };
    let ink = |group: &GroupResult| match verdict(group) {
        _ if subject.in_focus(group) => subject.ink(&group.name),
        Some(Verdict::Different) => Ink::Accent,
        _ => Ink::Muted,
    };
    let groups: Vec<&GroupResult> = subject.samples().collect();
    let word = |(row, group): (usize, &&GroupResult)| Tick {
        value: row as f64,
        label: verdict(group).map_or("control", verdict_word).into(),
    };
    let name = result.short_name(&control.name);
    let mut plot = Plot {
        title: format!("{} groups against {name}", groups.len()),
        y: Axis::rows(groups.iter().map(|group| result.short_name(&group.name))),
        column: groups.iter().enumerate().map(word).collect(),
        legend: subject.listed().map(|group| subject.key(group)).collect(),
        ..Plot::default()
    };
    if groups.iter().any(|group| ink(group) == Ink::Accent) {
        plot.legend.push(Key::new(format!("Also different from {name}"), Ink::Accent));
    }
    let rows = groups.iter().map(|&group| (group, ink(group))).collect::<Vec<_>>();
    match subject.outcome() {
        Outcome::YesNo => rates(&mut plot, subject, &rows, control),
        _ => ridges(&mut plot, subject, &rows, control),
    }
    Some(plot)
}

fn ridges(plot: &mut Plot, subject: Subject, rows: &[(&GroupResult, Ink)], control: &GroupResult) {
    let axis = subject.value_axis();
    let shares: Vec<_> = rows.iter().map(|row| binned(subject, row.0, &axis, BINS)).collect();
    // One narrow group must not flatten all the others.
    let peaks: Vec<f64> = shares.iter().map(|row| ceiling(row)).collect();
    let usual = Sample::new(peaks.clone());
    let top = usual.max().min(2.0 * usual.quantile(0.5));
    let statistics = control.statistics;
    plot.marks.extend([
        Mark::Span { from: statistics.q1, to: statistics.q3, ink: subject.ink(&control.name) },
        Mark::Upright { x: statistics.median, label: String::new() },
    ]);
    for (row, (&(group, ink), shares)) in rows.iter().zip(&shares).enumerate() {
        let (base, scale) = (row as f64 + BASE, top.max(peaks[row]));
        let (first, last) =
            extent((0..BINS).filter(|&bin| shares[bin] > FLAT * top).map(|it| it as f64));
        let bins = (first as usize).saturating_sub(1)..(last as usize + 2).min(BINS);
        let point = |bin: usize| {
            (
                axis.value((bin as f64 + 0.5) / BINS as f64),
                base - RISE * (shares[bin] / scale).min(1.0),
            )
        };
        let (x, y): (Vec<f64>, Vec<f64>) = bins.map(point).unzip();
        let feet = x.last().into_iter().chain(x.first()).map(|&x| (x, base));
        let points = x.iter().copied().zip(y.iter().copied()).chain(feet).collect();
        let (is_chosen, median) = (subject.in_focus(group), group.statistics.median);
        plot.marks.extend([
            Mark::Area { points, ink, opacity: if is_chosen { 0.4 } else { 0.2 } },
            Mark::Dot { at: (median, base), radius: 2.25, ink },
        ]);
        plot.curves
            .push(Curve { width: if is_chosen { 1.8 } else { 1.1 }, ..Curve::new(&x, &y, ink) });
    }
    plot.y.range.1 = BASE - RISE - 0.1;
    plot.description = describe(subject, &axis);
    plot.caption = "Dots: the medians. Line and band: the control's median and middle half. \
        A very narrow group is drawn lower than its density."
        .into();
    plot.x = axis;
}

fn rates(plot: &mut Plot, subject: Subject, rows: &[(&GroupResult, Ink)], control: &GroupResult) {
    plot.marks.push(Mark::Upright { x: control.effects.mean.median, label: String::new() });
    let most = extent(rows.iter().map(|row| row.0.effects.mean.upper)).1;
    plot.x = Axis::new(format!("{}, rate", subject.label()), (0.0, 1.05 * most))
        .with_ticks(Ticks::Percent);
    for (row, &(group, ink)) in rows.iter().enumerate() {
        let x = group.effects.mean;
        plot.marks.push(Mark::Whisker { y: row as f64, x, radius: 3.0, ink });
        plot.description += &format!("{}: {}. ", group.name, rate(x.median));
    }
    plot.caption = "Each rate, with its 90% interval. Upright line: that of the control.".into();
}
