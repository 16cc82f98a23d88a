//! Bars for outcomes that are compared as shares: yes or no, levels, and categories.

use super::Subject;
use super::plot::{Axis, Font, Ink, Key, Mark, Plot, Ticks, extent};
use crate::data::Sample;
use crate::effects::{Outcome, Share};
use crate::interval::Interval;
use crate::number::{count, rate, short};
use crate::order::sorted_by;
use crate::result::GroupResult;
use crate::settings::MIN_GROUP_SIZE;
use crate::words::contrast::share_name;

/// With more bars than this, only the pair in focus has them.
const MAX_BARS: usize = 20;
/// Of more levels than this, those with the widest gaps are drawn.
const MAX_LEVELS: usize = 10;
const NONE: Interval = Interval { median: 0.0, lower: 0.0, upper: 0.0 };

/// A name, and a bar for each of some groups.
type Row = (String, Vec<(Ink, Interval)>);

fn bars(title: String, axis: String, rows: Vec<Row>) -> Plot {
    let most = extent(rows.iter().flat_map(|row| &row.1).map(|bar| bar.1.upper)).1;
    let mut plot = Plot {
        title,
        caption: "Lines: 90% intervals.".into(),
        x: Axis::new(axis, (0.0, 1.32 * most)).with_ticks(Ticks::Percent),
        y: Axis::rows(rows.iter().map(|row| row.0.clone())),
        ..Plot::default()
    };
    // A few rows must not make bars as thick as they are long.
    let filled = (0.2 * rows.iter().map(|row| row.1.len()).sum::<usize>() as f64).min(0.8);
    for (row, (name, bars)) in rows.iter().enumerate() {
        let pitch = filled / bars.len() as f64;
        for (i, &(ink, share)) in bars.iter().enumerate() {
            let y = row as f64 + pitch * (i as f64 - (bars.len() - 1) as f64 / 2.0);
            let (top, bottom, end) = (y - 0.46 * pitch, y + 0.46 * pitch, share.median);
            let points = vec![(0.0, top), (end, top), (end, bottom), (0.0, bottom)];
            let (at, text) = ((share.upper + 0.025 * most, y), rate(end));
            let font = if rows.len() * bars.len() > 12 { Font::SMALL } else { Font::LABEL };
            plot.marks.extend([
                Mark::Area { points, ink, opacity: 0.55 },
                Mark::Whisker { y, x: share, radius: 0.0, ink: Ink::Text },
                Mark::Text { at, text, align: 0.0, font, ink },
            ]);
        }
        let shares: Vec<String> = bars.iter().map(|bar| rate(bar.1.median)).collect();
        plot.description += &format!("{name}: {}. ", shares.join(", "));
    }
    plot
}

/// A group's share at the level of `like`; nothing if its values are of another kind than those of
/// the pair in focus.
pub fn share_of(subject: Subject, group: &GroupResult, like: &Share) -> Option<Interval> {
    let pairs = subject.pair().into_iter().chain(&subject.result.pairs);
    let mut pairs = pairs.filter(|pair| pair.effects.outcome == subject.outcome());
    let pair = pairs.find(|pair| pair.a == group.name || pair.b == group.name)?;
    let share = pair.effects.shares.iter().find(|share| share.value == like.value);
    Some(share.map_or(NONE, |share| if pair.a == group.name { share.a } else { share.b }))
}

/// The shares that a chart has room for, in their own order.
pub(super) fn shown(shares: &[Share]) -> Vec<&Share> {
    let gaps: Vec<f64> = shares.iter().map(|share| share.difference.median.abs()).collect();
    let indices: Vec<usize> = (0..shares.len()).collect();
    let widest = sorted_by(&indices, |&i| -gaps[i]);
    let is_wide = |i: &usize| widest.iter().take(MAX_LEVELS).any(|other| other == i);
    indices.into_iter().filter(is_wide).map(|i| &shares[i]).collect()
}

fn by_level(
    subject: Subject,
    levels: Vec<String>,
    share: &dyn Fn(&GroupResult, usize) -> Option<Interval>,
) -> Plot {
    let has_room = levels.len() * subject.samples().count() <= MAX_BARS;
    let groups = subject.samples().filter(|group| has_room || subject.in_focus(group));
    let groups = groups.filter(|group| share(group, 0).is_some());
    let row = |(level, name)| {
        (
            name,
            groups
                .clone()
                .filter_map(|it| Some((subject.ink(&it.name), share(it, level)?)))
                .collect(),
        )
    };
    let title = format!("{}: the share at each level", subject.label());
    let mut plot =
        bars(title, "Share of the group".into(), levels.into_iter().enumerate().map(row).collect());
    plot.y.title = subject.view.label.clone();
    plot.legend = groups.map(|group| Key { dashed: false, ..subject.key(group) }).collect();
    plot
}

/// For outcomes that have levels.
pub fn plot(subject: Subject) -> Option<Plot> {
    let all = &subject.pair()?.effects.shares;
    if subject.outcome() == Outcome::YesNo {
        return rates(subject, all.first()?);
    }
    let shares = shown(all);
    let names = shares.iter().map(|share| share_name(share)).collect();
    let mut plot =
        by_level(subject, names, &|group, level| share_of(subject, group, shares[level]));
    if shares.len() < all.len() {
        plot.caption +=
            &format!(" Shown: the {MAX_LEVELS} of {} levels that differ most.", all.len());
    }
    Some(plot)
}

fn rates(subject: Subject, yes: &Share) -> Option<Plot> {
    let row = |group: &GroupResult| {
        let name = format!("{}\n(n = {})", subject.result.short_name(&group.name), count(group.n));
        Some((name, vec![(subject.ink(&group.name), share_of(subject, group, yes)?)]))
    };
    let of = yes.label.as_ref().map(|label| format!(" of “{label}”")).unwrap_or_default();
    let axis = match subject.view.label.as_str() {
        "" => format!("Rate{of}"),
        label => format!("{label}, rate{of}"),
    };
    let mut plot = bars(axis.clone(), axis, subject.listed().filter_map(row).collect());
    if let Some(x) = subject.fixed_value() {
        plot.x.range.1 = plot.x.range.1.max(1.15 * x);
        plot.marks.push(Mark::Upright { x, label: rate(x) });
    }
    Some(plot)
}

/// The values at which any of these groups has a point mass, ascending.
pub(super) fn piled_values<'a>(groups: impl IntoIterator<Item = &'a GroupResult>) -> Vec<f64> {
    let masses = groups.into_iter().flat_map(|group| &group.point_masses);
    let values = masses.filter(|mass| mass.count > 0).map(|mass| mass.value);
    Sample::new(values.collect()).levels().map(|(value, _)| value).collect()
}

/// For numbers that take a few values, such as titres.
pub fn of_values(subject: Subject) -> Option<Plot> {
    let values = piled_values(subject.samples());
    let are_many = subject.samples().all(|group| group.n >= MIN_GROUP_SIZE.max(2 * values.len()));
    let share = |group: &GroupResult, level: usize| {
        let mass = group.point_masses.iter().find(|mass| mass.value == values[level]);
        mass.filter(|mass| mass.count > 0).map_or(NONE, |mass| {
            let median = mass.count as f64 / group.n as f64;
            Interval {
                median,
                lower: mass.share.lower.min(median),
                upper: mass.share.upper.max(median),
            }
        })
    };
    let names = values.iter().map(|&value| short(value, 12)).collect();
    (are_many && (1..=MAX_LEVELS).contains(&values.len()))
        .then(|| by_level(subject, names, &|group, level| Some(share(group, level))))
}
