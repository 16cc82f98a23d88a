//! Where two populations differ, along the axis of the data.

use super::Subject;
use super::plot::{Axis, Curve, Ink, Key, Mark, Plot};
use crate::effects::Which;
use crate::number::{rate, short};
use crate::words::place::more_common;

pub fn plot(subject: Subject) -> Option<Plot> {
    let contrast = subject.contrast()?;
    let (x, difference) = (&subject.result.x, &contrast.pair.difference);
    let sign = if contrast.of == Which::A { 1.0 } else { -1.0 };
    let heights = |it: &[f64]| subject.heights(&it.iter().map(|y| sign * y).collect::<Vec<_>>());
    let [lower, upper] =
        contrast.ordered([&difference.lower, &difference.upper]).map(|it| heights(it));
    let range = (subject.extent_in_view(&lower).0, subject.extent_in_view(&upper).1);
    let name = contrast.difference_name();
    let curve = Curve::new(x, &heights(&difference.mean), Ink::Text).with_band(&lower, &upper);
    let mut plot = Plot {
        title: format!("Difference of the densities, {name}"),
        x: subject.value_axis(),
        y: Axis::new(format!("Density, {name}"), range).padded(0.07, 0.07),
        curves: vec![curve.named(name)],
        ..Plot::default()
    };
    for side in [Which::A, Which::B].map(|side| contrast.seen_from(side)) {
        let (ink, [name, _]) = (subject.ink(&side.groups()[0].name), side.names());
        let mut found = more_common(side);
        found.retain(|&(from, to)| to > plot.x.range.0 && from < plot.x.range.1);
        if !found.is_empty() {
            plot.legend.push(Key { dashed: false, ..Key::new(format!("{name} more common"), ink) });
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
    let groups = contrast.groups();
    for value in super::shares::piled_values(groups) {
        let [own, other] = groups.map(|group| {
            let mass = group.point_masses.iter().find(|mass| mass.value == value);
            rate(mass.map_or(0.0, |mass| mass.count as f64 / group.n as f64))
        });
        plot.caption +=
            &format!(" Not drawn: {own} against {other} at exactly {}.", short(value, 12));
    }
    plot.marks.push(Mark::Level { y: 0.0, label: String::new() });
    Some(plot)
}
