//! Distributions in the room of a word: for a row of a list, or a line of a terminal.

use super::Subject;
use super::plot::{Axis, extent};
use super::shares::{piled_values, share_of, shown};
use crate::data::Sample;
use crate::result::GroupResult;
use crate::settings::MIN_GROUP_SIZE;
use serde::{Deserialize, Serialize};

const BINS: usize = 40;
/// More values than this, each with a pile of its own, are binned too.
const MAX_BARS: usize = 12;
/// One bin can be this many times as high as all but the two highest. A spike is cut there.
const MOST_RISE: f64 = 2.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Thumbnail {
    /// Whether the heights are of levels, and not of even bins.
    pub bars: bool,
    /// By group, from 0 to 1 on one scale.
    pub heights: Vec<Vec<f64>>,
    /// The ends of the axis; for levels, nothing.
    pub from: String,
    pub to: String,
}

/// A group's share in each of `bins` even parts of the axis.
pub(super) fn binned(subject: Subject, group: &GroupResult, axis: &Axis, bins: usize) -> Vec<f64> {
    let mut shares = vec![0.0; bins];
    let place = |x: f64| axis.fraction(x) * bins as f64;
    let (x, density) = (&subject.result.x, &group.density.mean);
    for (x, height) in x.windows(2).zip(density.windows(2)) {
        let (from, to) = (place(x[0]), place(x[1]));
        let per_bin = (x[1] - x[0]) * (height[0] + height[1]) / 2.0 / (to - from);
        let reached = shares.iter_mut().enumerate().take(to.ceil() as usize).skip(from as usize);
        for (bin, share) in reached.filter(|_| per_bin.is_finite()) {
            *share += per_bin * (to.min(bin as f64 + 1.0) - from.max(bin as f64));
        }
    }
    let piles: Vec<(f64, f64)> = match group.n < MIN_GROUP_SIZE {
        true => group.points.iter().map(|&value| (value, 1.0 / group.n as f64)).collect(),
        false => group
            .point_masses
            .iter()
            .map(|it| (it.value, it.count as f64 / group.n as f64))
            .collect(),
    };
    for (value, share) in piles.into_iter().filter(|pile| axis.contains(pile.0)) {
        shares[(place(value) as usize).min(bins - 1)] += share;
    }
    shares
}

/// The height that stands for all greater ones, so that a spike does not flatten the rest.
pub(super) fn ceiling(shares: &[f64]) -> f64 {
    match Sample::new(shares.to_vec()).values() {
        &[.., third, _, most] if third > 0.0 => most.min(MOST_RISE * third),
        all => extent(all.iter().copied()).1,
    }
}

/// Each group's share at each level, if the values have a few levels.
fn levels(subject: Subject, groups: &[&GroupResult]) -> Option<Vec<Vec<f64>>> {
    let shares = subject.pair().map(|pair| shown(&pair.effects.shares)).unwrap_or_default();
    if subject.has_levels() {
        let row = |group| {
            let mut row: Vec<f64> = shares
                .iter()
                .map(|it| share_of(subject, group, it).map_or(0.0, |it| it.median))
                .collect();
            if let [yes] = row[..] {
                row.insert(0, 1.0 - yes);
            }
            row
        };
        return Some(groups.iter().copied().map(row).collect());
    }
    let values = piled_values(groups.iter().copied());
    let row = |group: &&GroupResult| {
        let pile = |&value| group.point_masses.iter().find(|it| it.value == value);
        values
            .iter()
            .map(|value| pile(value).map_or(0.0, |it| it.count as f64 / group.n as f64))
            .collect()
    };
    let are_piles = groups.iter().all(|it| !it.has_density && it.n >= MIN_GROUP_SIZE);
    (are_piles && values.len() <= MAX_BARS).then(|| groups.iter().map(row).collect())
}

pub fn of(subject: Subject, groups: &[&GroupResult]) -> Thumbnail {
    let (axis, levels) = (subject.value_axis(), levels(subject, groups));
    let bars = levels.is_some();
    let rows = levels
        .unwrap_or_else(|| groups.iter().map(|it| binned(subject, it, &axis, BINS)).collect());
    let peak = |row: &Vec<f64>| if bars { extent(row.iter().copied()).1 } else { ceiling(row) };
    let top = rows.iter().map(peak).fold(f64::MIN_POSITIVE, f64::max);
    let height = |share: &f64| (1000.0 * (share / top).min(1.0)).round() / 1000.0;
    let end = |value| if bars { String::new() } else { axis.format(value) };
    Thumbnail {
        bars,
        heights: rows.iter().map(|row| row.iter().map(height).collect()).collect(),
        from: end(axis.range.0),
        to: end(axis.range.1),
    }
}
