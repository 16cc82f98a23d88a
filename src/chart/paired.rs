//! Paired data: a line for each unit, and the density of the changes.

use super::Subject;
use super::plot::{Axis, Curve, Font, Ink, Key, Mark, Plot, Strip, Tick, Ticks, extent};
use crate::effects::Which;
use crate::number::{count, percent};
use crate::words::design::unit_name;
use crate::words::terms::{bracketed, counted, figures};

pub fn lines(subject: Subject) -> Option<Plot> {
    let contrast = subject.contrast()?;
    let (changes, unit) =
        (contrast.pair.effects.changes.as_ref()?, unit_name(&subject.result.units));
    let [after, before] = contrast.ordered([&changes.a, &changes.b]);
    let [rising, falling] = contrast.groups().map(|group| subject.ink(&group.name));
    let [rose, fell] = contrast.ordered([changes.a_higher, changes.b_higher]);
    let [second, first] = contrast.names();
    let value = subject.value_axis();
    let range = extent(before.iter().chain(after.iter()).copied());
    let ticks =
        [(0.0, &first), (1.0, &second)].map(|(value, it)| Tick { value, label: it.clone() });
    let mut plot = Plot {
        title: format!("Each {unit}, from {first} to {second}"),
        x: Axis::new("", (-0.3, 1.3)).with_ticks(Ticks::Given(ticks.to_vec())),
        y: Axis { log: value.log, ..Axis::new(value.title, range) }.padded(0.05, 0.05),
        caption: format!("One line for each {unit}"),
        ..Plot::default()
    };
    if before.len() < changes.pairs {
        plot.caption = format!("Lines: {} of the {}", before.len(), counted(changes.pairs, unit));
    }
    plot.caption += ". The heavy line joins the means.";
    let ways =
        [("Rose", rose, rising), ("Fell", fell, falling), ("Same", changes.tied, Ink::Muted)];
    for (way, share, ink) in ways.into_iter().filter(|way| way.1 > 0.0) {
        let pairs = count((share * changes.pairs as f64).round() as usize);
        let label = format!("{way}: {pairs} ({})", percent(share));
        plot.description += &format!("{label}. ");
        plot.legend.push(Key { dashed: false, ..Key::new(label, ink) });
    }
    let opacity = (3.0 / (before.len() as f64).sqrt()).clamp(0.25, 0.75);
    for (&from, &to) in before.iter().zip(after.iter()) {
        let ink = if to > from {
            rising
        } else if to < from {
            falling
        } else {
            Ink::Muted
        };
        plot.marks.push(Mark::Segment { from: (0.0, from), to: (1.0, to), ink, opacity });
    }
    for (x, values, ink) in [(0.0, before, falling), (1.0, after, rising)] {
        plot.marks.push(Mark::Cloud { points: values.iter().map(|&y| (x, y)).collect(), ink });
    }
    let [end, start] = contrast.groups().map(|group| group.effects.mean);
    let means = Curve::new(&[0.0, 1.0], &[start.median, end.median], Ink::Text);
    plot.curves.push(Curve { width: 3.0, ..means });
    for (x, mean, beside, align) in [(0.0, start, -0.05, 1.0), (1.0, end, 1.05, 0.0)] {
        let ([text, ..], ink) = (figures(mean), Ink::Text);
        plot.marks.push(Mark::Dot { at: (x, mean.median), radius: 5.0, ink });
        plot.marks.push(Mark::Text {
            at: (beside, mean.median),
            text,
            align,
            font: Font::LABEL,
            ink,
        });
    }
    Some(plot)
}

pub fn changes(subject: Subject) -> Option<Plot> {
    let contrast = subject.contrast()?;
    let (changes, name) = (contrast.pair.effects.changes.as_ref()?, contrast.difference_name());
    let [after, before] = contrast.ordered([&changes.a, &changes.b]);
    let drawn: Vec<f64> = after.iter().zip(before.iter()).map(|(to, from)| to - from).collect();
    let mean = contrast.difference(changes.mean);
    let [low, high] = contrast.ordered(changes.agreement).map(|it| contrast.difference(it));
    let (mut x, mut y) = (changes.x.to_vec(), changes.density.to_vec());
    if contrast.of == Which::B {
        x = x.iter().rev().map(|x| -x).collect();
        y.reverse();
    }
    let bulk = if x.is_empty() { &drawn } else { &x };
    let range = extent(bulk.iter().copied().chain([0.0, low.median, high.median]));
    let peak = Some(extent(y.iter().copied()).1).filter(|&peak| peak > 0.0).unwrap_or(1.0);
    let ([from, ..], [to, ..], ink) = (figures(low), figures(high), Ink::Accent);
    let (unit, _) = contrast.difference_unit();
    let text = format!("mean {}", bracketed(mean, &unit));
    let mut plot = Plot {
        title: format!("Changes within pairs, {name}"),
        description: format!("The changes have a {text}."),
        caption: format!(
            "Dots: the changes. Line: their mean, with its 90% interval. Shaded: the 95% limits of \
             agreement, {from} to {to}{unit}."
        ),
        x: Axis::new(
            if unit.is_empty() {
                format!("Change, {name}")
            } else {
                format!("Change, {name} ({})", unit.trim())
            },
            range,
        )
        .padded(0.04, 0.04),
        y: Axis::new("Density", (0.0, 1.32 * peak)),
        curves: vec![Curve { fill: 0.12, ..Curve::new(&x, &y, ink).named("Changes") }],
        marks: vec![
            Mark::Span { from: low.median, to: high.median, ink: Ink::Muted },
            Mark::Upright { x: 0.0, label: String::new() },
            Mark::Whisker { y: 1.11 * peak, x: mean, radius: 4.5, ink: Ink::Text },
            Mark::Text {
                at: (mean.median, 1.22 * peak),
                text,
                align: 0.5,
                font: Font::LABEL,
                ink: Ink::Text,
            },
        ],
        strips: vec![Strip { x: drawn, ink, scatter: 0.0 }],
        ..Plot::default()
    };
    if x.is_empty() {
        plot.y = Axis { title: String::new(), ..plot.y }.with_ticks(Ticks::Given(Vec::new()));
    }
    Some(plot)
}
