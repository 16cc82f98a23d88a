//! The cells on which a pair's draws are compared: intervals that cover both groups, of which some
//! are point masses.

use super::projection::Projection;
use super::terms::Terms;
use crate::data::frame::{Continuous, Frame};
use crate::data::{Grid, Observed, Sample};
use crate::estimator::Draw;
use crate::measure::{Distribution, Geometry};
use crate::simd::vectors;
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// The second group's cells take over where they are this much narrower than the first one's.
const FINER: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Fitted<'a> {
    pub observed: &'a Observed,
    pub frame: &'a Frame,
    /// There is one if the frame has a continuous part.
    pub grid: Option<&'a Grid>,
}

impl<'a> Fitted<'a> {
    pub fn density(self) -> Option<(&'a Continuous, &'a Grid)> {
        self.frame.continuous.as_ref().zip(self.grid)
    }
}

pub struct Cells {
    /// Ascending, in the working units of the terms.
    pub edges: Vec<f64>,
    /// For each cell that is a point mass, its value in data units.
    pub point_masses: Vec<Option<f64>>,
}

impl Cells {
    pub fn new(terms: &Terms, groups: [Fitted; 2]) -> Self {
        let scale = &terms.scale;
        let [a, b] = groups.map(|group| {
            let in_pair = |(values, grid): (&Continuous, &Grid)| -> Vec<f64> {
                grid.edges().iter().map(|&t| scale.converted(&values.scale, t)).collect()
            };
            group.density().map(in_pair).unwrap_or_default()
        });
        let ends =
            [&a, &b].into_iter().flat_map(|edges| edges.first().into_iter().chain(edges.last()));
        let snapped =
            |t: f64| terms.nearest_edge(scale.to_data(t)).map_or(t, |edge| scale.to_working(edge));
        let finest =
            finer(&a, &b, 1.0 / FINER).chain(finer(&b, &a, FINER)).chain(ends.clone().copied());
        let mut edges: Vec<f64> = finest.map(snapped).collect();
        // Rounding must not cut off a grid's end.
        edges.extend(
            ends.clone()
                .copied()
                .reduce(f64::min)
                .into_iter()
                .chain(ends.copied().reduce(f64::max)),
        );

        let values = groups.iter().flat_map(|group| &group.frame.recording.point_masses);
        let both_outcomes = [0.0, 1.0].into_iter().filter(|_| terms.yes_no && !scale.log);
        let mut spans: Vec<(f64, f64, f64)> = Vec::new();
        for (value, _) in Sample::new(values.copied().chain(both_outcomes).collect()).levels() {
            let (from, to) = terms.cell(value);
            let (at, from, to) =
                (scale.to_working(value), scale.to_working(from), scale.to_working(to));
            let taken = spans.last().map_or(f64::MIN, |last| last.2);
            if at >= taken {
                spans.push((value, from.max(taken), to.max(at.next_up())));
            }
        }
        let span_at = |t: f64| {
            let span = spans.get(spans.partition_point(|span| span.2 <= t));
            span.filter(|span| span.1 <= t).map(|span| span.0)
        };
        edges.retain(|&t| span_at(t).is_none());
        edges.extend(spans.iter().flat_map(|span| [span.1, span.2]));
        crate::order::sort(&mut edges);
        edges.dedup_by(|next, kept| {
            *next - *kept <= 1e-12 * kept.abs() && span_at(*kept) == span_at(*next)
        });
        let point_masses = edges.windows(2).map(|ends| span_at(ends[0])).collect();
        Self { edges, point_masses }
    }

    fn size(&self) -> usize {
        self.point_masses.len()
    }

    /// The cell that holds `t`, or the nearer end.
    fn cell(&self, t: f64) -> usize {
        self.edges[1..self.size()].partition_point(|&edge| edge <= t)
    }

    /// `unit` turns M in working units into M on the result's scale.
    pub fn geometry(
        &self,
        terms: &Terms,
        groups: [Fitted; 2],
        unit: f64,
        are_amounts: bool,
    ) -> Geometry {
        let scale = &terms.scale;
        let typical = groups.iter().filter_map(|group| {
            let (values, _) = group.density()?;
            let size = values.sample.len() as f64;
            Some((size, size * scale.spread / (values.typical_width() * values.scale.spread)))
        });
        // Without any density, M is the sum of the squared differences of the shares.
        let (size, heights) = typical.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap_or((unit, 1.0));
        let cells = || self.edges.windows(2).zip(&self.point_masses);
        let per_width = cells().map(|(ends, point_mass)| match point_mass {
            Some(_) => heights / size,
            None => (ends[1] - ends[0]).recip(),
        });
        let values = cells()
            .map(|(ends, value)| value.unwrap_or_else(|| scale.to_data(ends[0].midpoint(ends[1]))));
        let values: Vec<f64> = values.map(|value| terms.capped(value)).collect();
        let medians = groups.map(|group| terms.capped(group.observed.value_at(0.5)));
        let ratios = (are_amounts
            && !terms.nominal
            && groups.iter().all(|it| it.observed.sample.min() >= 0.0))
        .then(|| {
            let yes: f64 = groups.iter().map(|it| it.observed.share_of(1.0)).sum();
            terms.yes_no && yes > 1.0
        });
        Geometry::new(per_width.collect(), &values, scale, medians, ratios, terms.nominal)
    }

    pub fn placement(&self, terms: &Terms, own: Fitted, other: Fitted) -> Placement {
        let scale = &terms.scale;
        let point_masses: Vec<usize> = own
            .frame
            .recording
            .point_masses
            .iter()
            .map(|&value| self.cell(scale.to_working(value)))
            .collect();
        let Some((values, grid)) = own.density() else {
            let below = |&t: &f64| other.observed.share_below(scale.to_data(t));
            let below: Vec<f64> = self.edges.iter().map(below).collect();
            let share = |(cell, ends): (usize, &[f64])| match self.point_masses[cell] {
                _ if point_masses.contains(&cell) => 0.0,
                Some(_) if terms.yes_no => 1.0,
                _ => ends[1] - ends[0],
            };
            let shares: Vec<f64> = below.windows(2).enumerate().map(share).collect();
            let total = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            let unseen = vectors(shares.iter().map(|share| share / total));
            return Placement { point_masses, rest: Rest::Unseen(unseen) };
        };
        let edges: Vec<f64> =
            self.edges.iter().map(|&t| values.scale.converted(scale, t)).collect();
        let rest = Rest::Density(Projection::new(grid, &edges, !grid.is_rounded()));
        Placement { point_masses, rest }
    }
}

/// Those of `own` edges whose cells are narrower than `factor` times the `other` ones there.
fn finer<'a>(own: &'a [f64], other: &'a [f64], factor: f64) -> impl Iterator<Item = f64> + 'a {
    let is_finer = move |ends: &&[f64]| {
        let middle = ends[0].midpoint(ends[1]);
        let above = other.partition_point(|&edge| edge < middle);
        above == 0
            || above == other.len()
            || ends[1] - ends[0] < factor * (other[above] - other[above - 1])
    };
    own.windows(2).filter(is_finer).flatten().copied()
}

/// Where a group's draws go among a pair's cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placement {
    /// The cell of each of its point masses.
    point_masses: Vec<usize>,
    rest: Rest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Rest {
    Density(Projection),
    /// A group of levels alone may hold others that it did not show. They would lie where only the
    /// other group has values: in these shares of the cells. For yes and no that is Jeffreys' prior.
    Unseen(Vec<f32x4>),
}

impl Placement {
    /// Of the group's density, if it has one.
    pub fn projection(&self) -> Option<&Projection> {
        if let Rest::Density(projection) = &self.rest { Some(projection) } else { None }
    }

    pub fn place(&self, draw: &Draw, out: &mut Distribution) {
        match &self.rest {
            Rest::Density(projection) => projection.apply(&draw.density, &mut out.masses),
            Rest::Unseen(shares) => {
                out.masses = shares.iter().map(|&shares| shares * draw.rest).collect();
            }
        }
        let masses: &mut [f32] = bytemuck::cast_slice_mut(&mut out.masses);
        for (&cell, share) in self.point_masses.iter().zip(&draw.point_masses) {
            masses[cell] += share;
        }
        if let Rest::Unseen(_) = self.rest {
            let total: f32 = masses.iter().sum();
            masses.iter_mut().for_each(|mass| *mass /= total);
        }
        out.accumulate();
    }
}
