//! Every value as a dot, with each group's mean. Nested values show each unit's mean among them.

use super::Subject;
use super::density::describe;
use super::plot::{Axis, Font, Ink, Mark, Plot, extent, jitter};
use crate::number::short;
use crate::words::design::unit_name;
use crate::words::terms::{bracketed, counted};

/// Where the dots, the mean and its numbers lie in a row, and how far the dots scatter across it.
const DOTS: f64 = -0.14;
const MEAN: f64 = 0.2;
const LABEL: f64 = 0.36;
const SCATTER: f64 = 0.5;
/// With more rows than this, the means go without their numbers.
const MAX_LABELS: usize = 3;

pub fn plot(subject: Subject) -> Plot {
    let (result, unit) = (subject.result, unit_name(&subject.result.units));
    let is_nested = subject.listed().any(|group| group.effects.unit_means.is_some());
    let names = subject.listed().map(|group| result.short_name(&group.name));
    let mut plot = Plot { y: Axis::rows(names), ..Plot::default() };
    let mut shown = vec![result.view.0, result.view.1];
    for (row, group) in subject.listed().enumerate() {
        let (y, ink, mean) = (row as f64, subject.ink(&group.name), group.effects.mean);
        let scattered = |values: &[f64], height: f64| -> Vec<(f64, f64)> {
            // A few values need only keep off each other.
            let height = height * (values.len() as f64 / 20.0).clamp(0.4, 1.0);
            values.iter().enumerate().map(|(i, &x)| (x, y + DOTS + height * jitter(i).1)).collect()
        };
        let points = scattered(&group.points, SCATTER);
        let large = match &group.effects.unit_means {
            Some(means) => {
                plot.marks.push(Mark::Cloud { points, ink });
                plot.description += &format!("{}: {}. ", group.name, counted(means.len(), unit));
                scattered(means, 0.8 * SCATTER)
            }
            None => points,
        };
        let radius = (30.0 / (large.len() as f64).sqrt()).clamp(2.0, 6.0);
        shown.extend(large.iter().map(|at| at.0).chain([mean.median]));
        // The interval of two values is many times as long as they lie apart.
        if group.effects.units > 2.0 {
            shown.extend(
                [mean.lower, mean.upper].into_iter().filter(|&x| x > 0.0 || !result.settings.log),
            );
        }
        plot.marks.extend(large.into_iter().map(|at| Mark::Dot { at, radius, ink }));
        plot.marks.push(Mark::Whisker { y: y + MEAN, x: mean, radius: 3.0, ink: Ink::Text });
        if subject.listed().count() <= MAX_LABELS {
            let (at, text) = ((mean.median, y + LABEL), bracketed(mean, ""));
            plot.marks.push(Mark::Text { at, text, align: 0.5, font: Font::PLAIN, ink: Ink::Text });
        }
    }
    if let Some(x) = subject.fixed_value() {
        shown.push(x);
        plot.marks.push(Mark::Upright { x, label: short(x, 12) });
    }
    let axis = subject.value_axis();
    plot.x = Axis { log: axis.log, ..Axis::new(axis.title, extent(shown)) }.padded(0.06, 0.06);
    plot.description += &describe(subject, &plot.x);
    (plot.title, plot.caption) = match is_nested {
        true => (
            format!("The values, and the mean of each {unit}"),
            format!(
                "Small dots: the values. Large dots: the mean of each {unit}. Lines: the mean of \
                 those, with its 90% interval."
            ),
        ),
        false => (
            "The values and their means".into(),
            "Dots: the values. Lines: each mean, with its 90% interval.".into(),
        ),
    };
    plot
}
