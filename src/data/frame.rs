//! A group as its estimators see it: point masses, and a rest that has a density.

use super::recording::{Recording, has_a_shape};
use super::rounding::Rounding;
use super::scale::FARTHEST;
use super::{Anchor, Grid, Observed, Sample, Scale, Support};

pub struct Frame {
    pub recording: Recording,
    /// The effective number of values in each point mass and, last, in the rest.
    pub tallies: Vec<f64>,
    pub continuous: Option<Continuous>,
}

impl Frame {
    pub fn new(observed: &Observed, recording: Recording, log: bool) -> Self {
        let masses = recording.point_masses.iter().map(|&value| observed.share_of(value));
        let mut tallies: Vec<f64> = masses.map(|share| share * observed.size).collect();
        tallies.push((observed.size - tallies.iter().sum::<f64>()).max(0.0));
        let rest = |sample: Sample| sample.into_without(&recording.point_masses);
        // Where few effective values are left of the rest, its rows give the density.
        let values = (!recording.is_discrete).then(|| {
            Some(rest(observed.equally_weighted()))
                .filter(has_a_shape)
                .unwrap_or_else(|| rest(observed.sample.clone()))
        });
        let continuous = values.map(|values| Continuous::new(values, &recording, log));
        Self { recording, tallies, continuous }
    }

    /// The share of the values that lie in no point mass.
    pub fn rest_share(&self) -> f64 {
        self.tallies[self.tallies.len() - 1] / self.tallies.iter().sum::<f64>()
    }
}

/// The values that lie in no point mass, on their own scale.
pub struct Continuous {
    pub scale: Scale,
    /// In working units, as are the limits of the recording.
    pub sample: Sample,
    pub support: Support,
    rounding: Option<Rounding>,
}

impl Continuous {
    fn new(values: Sample, recording: &Recording, log: bool) -> Self {
        let measured = if log { values.map(f64::ln) } else { values };
        let scale = Scale::of(&measured, log);
        let bound = |x: f64| (x.is_finite() && (!log || x > 0.0)).then(|| scale.to_working(x));
        Self {
            support: Support { lower: bound(recording.limits.0), upper: bound(recording.limits.1) },
            sample: measured.map(|x| scale.standardise(x)),
            rounding: recording.rounding.clone(),
            scale,
        }
    }

    /// 1 / ∫f², from the quantiles: the width over which a point mass is spread when distances are
    /// measured, so that a share counts as much in a point as in the density.
    pub fn typical_width(&self) -> f64 {
        let parts = (self.sample.len() / 5).clamp(2, 16) as f64;
        let quantile = |part: usize| self.sample.quantile(part as f64 / parts);
        let narrowest = self.step_at(0.0).max(0.1) / parts;
        let height =
            |part: usize| 1.0 / parts / (quantile(part + 1) - quantile(part)).max(narrowest);
        (parts / (0..parts as usize).map(height).sum::<f64>()).max(self.step_at(0.0))
    }

    /// The rounding step near `t`, in working units; zero if there is none.
    pub fn step_at(&self, t: f64) -> f64 {
        let cell = self.rounding.as_ref().and_then(|it| it.cell(self.scale.to_data(t)));
        cell.map_or(0.0, |(from, to)| (to - from) * self.scale.jacobian(t))
    }

    /// Anchors along the values, and ones that give a frequent rounded value a cell of its own.
    pub fn anchors(&self) -> Vec<Anchor> {
        let mut anchors = Anchor::along(&self.sample);
        if self.rounding.is_some() {
            let levels = self.sample.levels();
            let frequent = levels.filter(|level| level.1 > 1 && 20 * level.1 > self.sample.len());
            anchors.extend(frequent.map(|(at, _)| Anchor { at, spacing: self.step_at(at) / 2.0 }));
        }
        anchors
    }

    /// A grid that runs to the bounds, or else `margin` and well more past the values.
    pub fn grid(
        &self,
        anchors: &[Anchor],
        margin: f64,
        most_nodes: usize,
        resolution: f64,
    ) -> Grid {
        let (least, most) = (self.sample.min(), self.sample.max());
        let mut margin = (0.5 * (most - least)).max(10.0).max(margin).max(2.0 * self.step_at(most));
        if self.scale.log {
            // Any farther and the grid would leave floating point.
            margin = margin.min(100.0 / self.scale.spread);
        }
        let range = (
            self.support.lower.unwrap_or((least - margin).max(-FARTHEST)),
            self.support.upper.unwrap_or((most + margin).min(FARTHEST)),
        );
        let grid = Grid::graded(anchors, range, self.support, most_nodes, resolution);
        let Some(rounding) = &self.rounding else { return grid };
        grid.snapped(|t| {
            let edge = rounding.nearest_edge(self.scale.to_data(t));
            let edge = edge.map_or(t, |edge| self.scale.to_working(edge));
            // An edge that would leave a sliver of a cell at either end goes to that end.
            let sliver = 0.1 * self.step_at(t);
            if t <= range.0 || edge <= range.0 + sliver {
                range.0
            } else if t >= range.1 || edge >= range.1 - sliver {
                range.1
            } else {
                edge
            }
        })
    }
}
