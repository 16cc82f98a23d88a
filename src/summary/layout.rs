//! The points `x` on which all densities are given, and the range that holds the bulk.

use crate::data::frame::Continuous;
use crate::data::{Grid, Sample, Scale};
use crate::floats::Floats;
use crate::order::sorted_by;
use crate::setup::Setup;
use crate::setup::group::GroupSetup;
use crate::setup::pair::Common;

/// Evenly rounded data with no more levels than this in view are shown as steps, as are all others.
const MOST_STEPS: f64 = 26.0;
/// A value more than this many spreads beyond a quartile may be left out of view.
const FENCE: f64 = 5.0;
/// But on each side no more than about this share of a group.
const MOST_BEYOND: f64 = 0.08;
/// A group's point is left out of `x` if another lies within a share of its own spacing: this much
/// for each other group, up to the most.
const CROWDED: f64 = 0.02;
const MOST_CROWDED: f64 = 0.3;

/// A corner of a curve in data units. Its height is the value of a cell times a factor.
#[derive(Clone, Copy)]
struct Corner {
    x: f64,
    cell: usize,
    factor: f64,
}

/// For each of `x`: the corners on either side, and how far it lies from the first to the second.
#[derive(Default)]
pub struct Curve(Vec<(Corner, Corner, f64)>);

impl Curve {
    /// It is zero beyond its corners.
    fn new(corners: &[Corner], x: &[f64]) -> Self {
        let zero = Corner { x: 0.0, cell: 0, factor: 0.0 };
        let at = |&x: &f64| match corners.partition_point(|corner| corner.x < x) {
            next if corners.get(next).is_some_and(|it| it.x == x) => {
                (corners[next], corners[next], 0.0)
            }
            next if next == 0 || next == corners.len() => (zero, zero, 0.0),
            next => (
                corners[next - 1],
                corners[next],
                (x - corners[next - 1].x) / (corners[next].x - corners[next - 1].x),
            ),
        };
        Self(x.iter().map(at).collect())
    }

    /// The density on `x`, in data units, given the value of each cell.
    pub fn show(&self, value: impl Fn(usize) -> f64) -> Floats {
        let height = |it: &Corner| if it.factor == 0.0 { 0.0 } else { value(it.cell) * it.factor };
        self.0
            .iter()
            .map(|(from, to, part)| height(from) + part * (height(to) - height(from)))
            .collect()
    }
}

pub struct Layout {
    pub x: Floats,
    pub view: (f64, f64),
    /// By group, of its working density at the nodes.
    pub groups: Vec<Curve>,
}

impl Layout {
    pub fn new(setup: &Setup) -> Self {
        let view = setup.groups.iter().map(view).fold((f64::MAX, f64::MIN), union);
        let room = if view.0 < view.1 {
            0.0
        } else {
            Some(view.0.abs() / 2.0).filter(|&it| it > 0.0).unwrap_or(1.0)
        };
        let view = (view.0 - room, view.1 + room);
        let mut corners: Vec<Vec<Corner>> = setup.groups.iter().map(corners).collect();
        let all = corners.iter().flatten().map(|corner| (corner.x, corner.x));
        let (first, last) = all.reduce(union).unwrap_or(view);
        let mut points = vec![(first, 0.0), (last, 0.0)];
        for corners in &mut corners {
            drop_to_zero(corners, (first, last));
            let gap = |i: usize| corners.get(i + 1).map_or(f64::MAX, |next| next.x - corners[i].x);
            points.extend(
                corners
                    .iter()
                    .enumerate()
                    .map(|(i, it)| (it.x, gap(i).min(gap(i.saturating_sub(1))))),
            );
        }
        let mut points = sorted_by(&points, |point| point.0);
        let crowded = (CROWDED * (corners.len() - 1) as f64).min(MOST_CROWDED);
        points.dedup_by(|next, kept| next.0 - kept.0 <= crowded * next.1);
        let x: Floats = points.iter().map(|point| point.0).collect();
        Self { groups: corners.iter().map(|corners| Curve::new(corners, &x)).collect(), x, view }
    }

    /// Of the masses in a pair's cells, but for its point masses.
    pub fn pair(&self, Common { scale, cells, is_rounded, .. }: &Common) -> Curve {
        let spans = cells
            .edges
            .windows(2)
            .enumerate()
            .filter(|(cell, _)| cells.point_masses[*cell].is_none());
        let in_view = |ends: &&[f64]| (self.view.0..self.view.1).contains(&scale.to_data(ends[0]));
        let as_steps =
            *is_rounded && cells.edges.windows(2).filter(in_view).count() as f64 <= MOST_STEPS;
        let mut corners = of_cells(spans, scale, as_steps, |_| 1.0);
        corners.dedup_by(|next, kept| next.x <= kept.x);
        // Both ends are those of `x`, but for rounding error.
        let ends = [(0, self.x[0]), (corners.len().saturating_sub(1), self.x[self.x.len() - 1])];
        for (index, end) in ends.into_iter().filter(|_| !*is_rounded && self.groups.len() == 2) {
            corners.get_mut(index).into_iter().for_each(|corner| corner.x = end);
        }
        Curve::new(&corners, &self.x)
    }
}

/// Cells as steps, or joined at their middles. `mass` gives a cell's mass for a value of one.
fn of_cells<'a>(
    cells: impl Iterator<Item = (usize, &'a [f64])>,
    scale: &Scale,
    as_steps: bool,
    mass: impl Fn(&[f64]) -> f64,
) -> Vec<Corner> {
    let cells: Vec<_> = cells.collect();
    let mut corners = Vec::new();
    for (index, &(cell, ends)) in cells.iter().enumerate() {
        let (from, to) = (scale.to_data(ends[0]), scale.to_data(ends[1]));
        let factor = mass(ends) / (to - from);
        let places = match as_steps {
            true => [Some(1e-4), Some(1.0 - 1e-4), None],
            false => {
                [(index == 0).then_some(0.0), Some(0.5), (index + 1 == cells.len()).then_some(1.0)]
            }
        };
        let places = places.into_iter().flatten().filter(|_| factor.is_finite());
        corners.extend(places.map(|part| Corner { x: from + part * (to - from), cell, factor }));
    }
    corners
}

/// The line through them has the area of the density, also where cells on a log scale are wide.
fn corners(group: &GroupSetup) -> Vec<Corner> {
    let (Some((values, grid)), Some(frame)) = (group.density(), &group.frame) else {
        return Vec::new();
    };
    let (from, to) = bulk(values, grid);
    let as_steps =
        frame.recording.step().is_none() || to - from <= MOST_STEPS * values.step_at(0.0);
    let mut corners = if grid.is_rounded() {
        of_cells(grid.edges().windows(2).enumerate(), &values.scale, as_steps, |ends| {
            ends[1] - ends[0]
        })
    } else {
        let corner = |(cell, &t)| Corner {
            x: in_data(values, frame.recording.limits, t),
            cell,
            factor: f64::INFINITY,
        };
        grid.nodes().iter().enumerate().map(corner).collect()
    };
    // Data with few digits to spare cannot tell all nodes apart.
    corners.dedup_by(|next, kept| next.x <= kept.x);
    let widths: Vec<f64> = grid.weights().collect();
    for i in (0..corners.len()).filter(|_| !(as_steps && grid.is_rounded())) {
        let reach =
            (corners[(i + 1).min(corners.len() - 1)].x - corners[i.saturating_sub(1)].x) / 2.0;
        let keeping_mass = widths[corners[i].cell] / reach;
        // Rounded cells differ in width by a step or two, which must not show as a ripple.
        if keeping_mass < corners[i].factor / 2.0 {
            corners[i].factor = keeping_mass;
        }
    }
    corners.retain(|corner| corner.factor.is_finite());
    corners
}

/// Where a curve ends inside the range, it falls straight to zero.
fn drop_to_zero(corners: &mut Vec<Corner>, (first, last): (f64, f64)) {
    let ([start, second, ..], [.., before, end]) = (&corners[..], &corners[..]) else { return };
    let below =
        Corner { x: (start.x - 1e-6 * (second.x - start.x)).next_down(), factor: 0.0, ..*start };
    let above = Corner { x: (end.x + 1e-6 * (end.x - before.x)).next_up(), factor: 0.0, ..*end };
    // An end that misses the range's by rounding error is that end.
    if below.x > first {
        corners.insert(0, below)
    } else {
        corners[0].x = first
    }
    if above.x < last {
        corners.push(above)
    } else {
        corners.last_mut().into_iter().for_each(|it| it.x = last)
    }
}

/// An end at a bound is that bound exactly, without the rounding error of the scale.
fn in_data(values: &Continuous, (lower, upper): (f64, f64), t: f64) -> f64 {
    let is_at = |bound: Option<f64>| bound == Some(t) && t.abs() < crate::data::scale::FARTHEST;
    match () {
        () if is_at(values.support.lower) => lower,
        () if is_at(values.support.upper) => upper,
        () => values.scale.to_data(t).max(lower).min(upper),
    }
}

fn view(group: &GroupSetup) -> (f64, f64) {
    let (Some((values, grid)), Some(frame)) = (group.density(), &group.frame) else {
        return (group.statistics.min, group.statistics.max);
    };
    let (from, to) = bulk(values, grid);
    let [from, to] = [from, to].map(|t| in_data(values, frame.recording.limits, t));
    frame.recording.point_masses.iter().map(|&value| (value, value)).fold((from, to), union)
}

/// The values but for their far outliers, with room for the curve to fall; in working units.
fn bulk(values: &Continuous, grid: &Grid) -> (f64, f64) {
    let sample: &Sample = &values.sample;
    let (all, spread) = (sample.values(), sample.spread());
    let outer = (MOST_BEYOND * (all.len() - 1) as f64).ceil() as usize;
    let least = all[sample.count_below(sample.quantile(0.25) - FENCE * spread)].min(all[outer]);
    let most = all[sample.count_below((sample.quantile(0.75) + FENCE * spread).next_up()) - 1]
        .max(all[all.len() - 1 - outer]);
    let room = (2.0 * spread / (sample.len() as f64).powf(0.3)).max(values.step_at(0.0));
    let (from, to) = (least - room, most + room);
    let (first, last) = (grid.edges()[0], grid.edges()[grid.size()]);
    // A bound that is not far off is shown.
    let near = 0.35 * (to.min(last) - from.max(first));
    let from =
        if from - first < near && values.support.lower.is_some() { first } else { from.max(first) };
    let to = if last - to < near && values.support.upper.is_some() { last } else { to.min(last) };
    (from, to)
}

fn union(a: (f64, f64), b: (f64, f64)) -> (f64, f64) {
    (a.0.min(b.0), a.1.max(b.1))
}
