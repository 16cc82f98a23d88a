//! The densities, with their bands, point masses and raw values.

use super::Subject;
use super::plot::{Axis, Curve, Ink, Key, Mark, Plot, Strip, Style, extent};
use crate::data::group::Side;
use crate::number::{count, rate, short, trimmed};
use crate::result::GroupResult;
use crate::settings::MIN_GROUP_SIZE;

/// With more groups than this, only the pair in focus has bands, stems and labels.
const MAX_BANDS: usize = 4;

pub fn plot(subject: Subject) -> Plot {
    let result = subject.result;
    let crowded = result.groups.len() > MAX_BANDS;
    let mut plot = Plot { title: "Estimated densities".into(), ..Plot::default() };
    let mut in_front = Vec::new();

    let mut ceiling = 0.0_f64;
    for group in subject.samples() {
        let (ink, name) = (subject.ink(&group.name), result.short_name(&group.name));
        let is_behind = crowded && !subject.in_focus(group);
        let is_dots = group.n < MIN_GROUP_SIZE;
        for mass in group.point_masses.iter().filter(|it| it.count > 0 && !is_behind && !is_dots) {
            let (x, share) = (mass.value, mass.count as f64 / group.n as f64);
            let place = match mass.side {
                None => "at",
                Some(Side::Below) => "below",
                Some(Side::Above) => "above",
            };
            let label = format!("{} {place} {}", rate(share), short(x, 12));
            // The tallest comes last, so that its label takes the highest place.
            let lower = |mark: &Mark| matches!(*mark, Mark::Stem { share: s, .. } if s < share);
            plot.marks
                .insert(plot.marks.partition_point(lower), Mark::Stem { x, share, ink, label });
        }
        let scatter = 0.7 * group.step.unwrap_or(0.0);
        if ink != Ink::Muted {
            plot.strips.push(Strip { x: group.points.to_vec(), ink, scatter });
            plot.legend.push(subject.key(group));
        }
        if !group.has_density {
            continue;
        }
        let curve_of = |density| Curve::new(&result.x, &subject.heights(density), ink);
        let curve = curve_of(&group.density.mean).labelled(&name);
        let peak = subject.extent_in_view(&curve.y).1;
        let upper = subject.heights(&group.density.upper);
        // Each band counts, shown or not, so that the axis stays still when the focus moves.
        ceiling = ceiling.max(subject.extent_in_view(&upper).1.min(2.0 * peak)).max(1.1 * peak);
        if let Some(overlay) = &group.overlay {
            let kernel = curve_of(overlay).named(format!("{name}, KDE"));
            ceiling = ceiling.max(subject.extent_in_view(&kernel.y).1.min(1.5 * peak));
            plot.curves.push(Curve { style: Style::Dashed, width: 1.4, ..kernel });
        }
        if is_behind {
            plot.curves.push(Curve { width: 1.3, opacity: 0.65, labelled: false, ..curve });
        } else {
            let curve = curve.with_band(&subject.heights(&group.density.lower), &upper);
            in_front.push(Curve { fill: 0.045, ..curve });
        }
    }
    plot.curves.extend(in_front);
    if result.groups.iter().any(|group| group.overlay.is_some()) {
        plot.legend.push(Key { dashed: true, ..Key::new("Kernel estimate", Ink::Muted) });
    }
    let has_stems = !plot.marks.is_empty();
    plot.x = subject.value_axis();
    plot.marks.extend(subject.fixed_value().map(|x| Mark::Upright { x, label: short(x, 12) }));
    if !plot.marks.is_empty() {
        plot.x = plot.x.padded(0.045, 0.045);
    }
    let title = if result.settings.log { "Density per log unit" } else { "Density" };
    plot.y = Axis::new(title, (0.0, if has_stems { 1.25 } else { 1.06 } * ceiling));
    plot.caption = caption(subject, crowded, has_stems);
    plot.description = describe(subject, &plot.x);
    plot
}

fn caption(subject: Subject, crowded: bool, has_stems: bool) -> String {
    let groups = &subject.result.groups;
    let whose = if crowded { " of the chosen pair" } else { "" };
    let thinned = groups.iter().any(|group| group.points.len() < group.n);
    let dots = if thinned { "evenly spaced ranks of the data" } else { "the data" };
    let mut caption =
        format!("Shading: 95% {} bands{whose}. Dots: {dots}.", subject.result.uncertainty.word());
    if has_stems {
        caption += &format!(" Stems: shares{whose} at one value, on a scale of 0 to 100%.");
    }
    if subject.samples().any(|group| group.n < MIN_GROUP_SIZE) {
        caption += &format!(" A group of fewer than {MIN_GROUP_SIZE} has dots, but no density.");
    }
    let (least, most) = extent(groups.iter().flat_map(|g| [g.statistics.min, g.statistics.max]));
    let total = |side: fn(&GroupResult) -> usize| groups.iter().map(side).sum::<usize>();
    let sides = [(total(|g| g.beyond.0), "down", least), (total(|g| g.beyond.1), "up", most)];
    for (n, direction, farthest) in sides {
        let farthest = trimmed(subject.value_axis().format(farthest));
        caption += &match n {
            0 => continue,
            1 => format!(" One value, {farthest}, lies beyond the chart."),
            n => format!(" {} values lie beyond the chart, {direction} to {farthest}.", count(n)),
        };
    }
    caption
}

pub(super) fn describe(subject: Subject, axis: &Axis) -> String {
    let sentences = subject.listed().map(|GroupResult { name, statistics, .. }| {
        let [q1, median, q3] =
            [statistics.q1, statistics.median, statistics.q3].map(|value| axis.format(value));
        format!("{name}: median {median}, middle half from {q1} to {q3}.")
    });
    sentences.collect::<Vec<_>>().join(" ")
}
