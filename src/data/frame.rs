//! The groups on their common scale, split into point masses and the part that has a density.

use super::groups::Groups;
use super::recording::{Recording, can_be_fitted};
use super::scale::FARTHEST;
use super::{Anchor, Grid, Sample, Scale, Support};
use crate::settings::Settings;

const QUANTILE_VALUES: usize = 50_000;

#[derive(Clone)]
pub struct Frame {
    pub scale: Scale,
    pub recording: Recording,
    /// The recording's limits in working units.
    pub support: Support,
    /// Each group without its point masses, in working units. One may then be tiny or empty.
    pub samples: Vec<Sample>,
    pub pooled: Sample,
}

impl Frame {
    /// With `adapt`, looks for rounding, point masses and a bound at zero.
    pub fn new(groups: &Groups, settings: &Settings, adapt: bool) -> Self {
        let mut samples = groups.samples.clone();
        // Without `adapt` the pool only gives quantiles, for which some of its values are enough.
        let stride = if adapt {
            1
        } else {
            samples.iter().map(Sample::len).sum::<usize>().div_ceil(QUANTILE_VALUES)
        };
        let mut pooled = if stride == 1 {
            Sample::pooled(&samples)
        } else {
            Sample::pooled(&samples.iter().map(|sample| sample.thinned(stride)).collect::<Vec<_>>())
        };
        let recording = if adapt {
            Recording::find(settings, &mut samples, &mut pooled)
        } else {
            Recording::as_declared(settings)
        };
        let logged = settings.log.then(|| pooled.clone().map(f64::ln));
        let measured = logged.as_ref().unwrap_or(&pooled);
        let scale =
            Scale { centre: measured.quantile(0.5), spread: measured.spread(), log: settings.log };
        let bound =
            |x: f64| (x.is_finite() && (!settings.log || x > 0.0)).then(|| scale.to_working(x));
        let working = |sample: Sample| scale.sample_to_working(sample);
        Self {
            scale,
            support: Support { lower: bound(recording.limits.0), upper: bound(recording.limits.1) },
            recording,
            samples: samples.into_iter().map(working).collect(),
            pooled: working(pooled),
        }
    }

    /// The sample from which each group's density is estimated: its own, unless point masses have
    /// left too little of it.
    pub fn fitted(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().map(|sample| if can_be_fitted(sample) { sample } else { &self.pooled })
    }

    /// The width over which a point mass is spread when distances are measured. It is 1 / ∫f² of
    /// the pooled rest, so that a share counts as much in a point as in the density.
    pub fn atom_width(&self) -> f64 {
        let parts = (self.pooled.len() / 5).clamp(2, 16) as f64;
        let quantile = |part: usize| self.pooled.quantile(part as f64 / parts);
        let narrowest = self.step_at(0.0).max(0.1) / parts;
        let height =
            |part: usize| 1.0 / parts / (quantile(part + 1) - quantile(part)).max(narrowest);
        (parts / (0..parts as usize).map(height).sum::<f64>()).max(self.step_at(0.0))
    }

    /// The rounding step near `t`, in working units; zero if there is none.
    pub fn step_at(&self, t: f64) -> f64 {
        self.recording.lattice.map_or(0.0, |lattice| lattice.step * self.scale.jacobian(t))
    }

    /// Anchors along every group, and ones that give a frequent rounded value a cell of its own.
    pub fn anchors(&self) -> Vec<Anchor> {
        let mut anchors: Vec<Anchor> = self.fitted().flat_map(Anchor::along).collect();
        for sample in self.fitted().filter(|_| self.recording.lattice.is_some()) {
            let frequent =
                sample.levels().filter(|level| level.1 > 1 && 20 * level.1 > sample.len());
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
        let widest = self.fitted().map(Sample::spread).fold(0.0, f64::max);
        let (least, most) = (self.pooled.min(), self.pooled.max());
        let mut margin =
            (0.5 * (most - least)).max(8.0 * widest).max(margin).max(2.0 * self.step_at(most));
        if self.scale.log {
            // Any farther and the grid would leave floating point.
            margin = margin.min(100.0 / self.scale.spread);
        }
        let range = (
            self.support.lower.unwrap_or((least - margin).max(-FARTHEST)),
            self.support.upper.unwrap_or((most + margin).min(FARTHEST)),
        );
        let grid = Grid::graded(anchors, range, self.support, most_nodes, resolution);
        let Some(lattice) = self.recording.lattice else { return grid };
        grid.snapped(|t| {
            let edge = self.scale.to_working(lattice.nearest_edge(self.scale.to_data(t)));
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
