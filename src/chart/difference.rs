//! Where two populations differ: along the axis of the data, and at their quantiles.

use super::Subject;
use super::plot::{Axis, Curve, Ink, Key, Mark, Plot, Style, Tick, Ticks, extent};
use crate::number::{percent, short};
use crate::result::{Interval, QuantileDifference};

fn around_zero(title: impl Into<String>, (least, most): (f64, f64)) -> Axis {
    let (least, most) = (least.min(0.0), most.max(0.0));
    let pad = 0.07 * (most - least);
    Axis::new(title, (least - pad, most + pad))
}

fn zero_line() -> Mark {
    Mark::Level { y: 0.0, label: String::new() }
}

/// The ranges of `x` over which `clearance` is positive.
fn regions(x: &[f64], clearance: impl Iterator<Item = f64>) -> Vec<(f64, f64)> {
    let points: Vec<(f64, f64)> = x.iter().copied().zip(clearance).collect();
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

pub fn densities(subject: Subject) -> Option<Plot> {
    let pair = subject.pair()?;
    let (x, difference) = (&subject.result.x, &pair.difference);
    let [mean, lower, upper] =
        [&difference.mean, &difference.lower, &difference.upper].map(|it| subject.heights(it));
    let range = (subject.extent_in_view(&lower).0, subject.extent_in_view(&upper).1);
    let name = format!("{} − {}", pair.a, pair.b);
    let mut plot = Plot {
        title: format!("Difference of the densities, {name}"),
        x: subject.value_axis(),
        y: around_zero(format!("Density, {name}"), range),
        curves: vec![Curve::new(x, &mean, Ink::Text).named(name).with_band(&lower, &upper)],
        ..Plot::default()
    };
    let sides = [(&pair.a, &lower, 1.0), (&pair.b, &upper, -1.0)];
    for (name, edge, sign) in sides {
        let ink = subject.ink(name);
        let mut found = regions(x, edge.iter().map(|height| sign * height));
        found.retain(|&(from, to)| to > plot.x.range.0 && from < plot.x.range.1);
        if !found.is_empty() {
            let label = format!("{name} more common");
            plot.legend.push(Key { dashed: false, ..Key::new(label, ink) });
        }
        for (from, to) in found {
            plot.marks.push(Mark::Span { from, to, ink });
            let [from, to] = [from, to].map(|end| plot.x.format(end));
            plot.description += &format!("{name} is more common from {from} to {to}. ");
        }
    }
    let verdict =
        if plot.marks.is_empty() { "It includes 0 throughout." } else { "Colour: it excludes 0." };
    plot.caption =
        format!("Grey: 95% simultaneous {} band. {verdict}", subject.result.uncertainty.word());
    let mut groups = subject.result.groups.iter().filter(|group| subject.in_focus(group));
    for (a, b) in groups.next()?.point_masses.iter().zip(&groups.next()?.point_masses) {
        let [of_a, of_b] = [a, b].map(|mass| percent(mass.share.median));
        plot.caption +=
            &format!(" Not drawn: {of_a} against {of_b} at exactly {}.", short(a.value, 12));
    }
    plot.marks.push(zero_line());
    Some(plot)
}

pub fn quantiles(subject: Subject) -> Option<Plot> {
    let pair = subject.pair()?;
    let name = format!("{} − {}", pair.a, pair.b);
    let mut plot = Plot {
        title: format!("Differences of the quantiles, {name}"),
        caption: format!(
            "Dots: medians. Lines: 90% {} intervals.",
            subject.result.uncertainty.word()
        ),
        marks: vec![zero_line()],
        ..Plot::default()
    };
    let mut ticks = Vec::new();
    for (i, &QuantileDifference { level, difference, .. }) in pair.quantiles.iter().enumerate() {
        let Interval { median, lower, upper } = difference;
        let ink = match (lower > 0.0, upper < 0.0) {
            (true, _) => subject.ink(&pair.a),
            (_, true) => subject.ink(&pair.b),
            _ => Ink::Muted,
        };
        let dot = Curve::new(&[i as f64], &[median], ink).with_band(&[lower], &[upper]);
        plot.curves.push(Curve { style: Style::Dots, ..dot.named(&name) });
        plot.description += &format!("At {}: {difference}. ", percent(level));
        ticks.push(Tick { value: i as f64, label: percent(level) });
    }
    let range = (-0.49, ticks.len() as f64 - 0.51);
    plot.x = Axis::new("Quantile", range).with_ticks(Ticks::Given(ticks));
    let ends = pair.quantiles.iter().flat_map(|it| [it.difference.lower, it.difference.upper]);
    plot.y = around_zero(format!("{}, {name}", subject.label()), extent(ends));
    Some(plot)
}
