//! One group's part of a result.

use super::{Summariser, traces::traces};
use crate::bands::band;
use crate::result::{Density, GroupResult, Interval, PointMass};

impl Summariser<'_> {
    pub(super) fn group(&self, index: usize) -> GroupResult {
        let (group, curve, view) =
            (&self.setup.groups[index], &self.layout.groups[index], self.layout.view);
        let (mean, densities) = (&self.means[index], self.record.stored(index, |it| &it.densities));
        let [lower, upper] = band(&densities, mean.len());
        let each_draw =
            || densities.iter().map(|draw| curve.show(|node| draw[node].into())).collect();
        let kernel = group.candidates.as_ref().and_then(|candidates| candidates.kernel.as_ref());
        let (values, rest) =
            (group.density(), group.frame.as_ref().map_or(0.0, |it| it.rest_share()));
        let beyond = [
            group.observed.share_below(view.0),
            1.0 - group.observed.share_below(view.1.next_up()),
        ];
        let drawn: f64 = values.map_or(0.0, |(_, grid)| {
            grid.weights().zip(mean).map(|(width, height)| width * height).sum()
        });
        let point_masses = self.point_masses(index);
        let in_points: f64 = self
            .record
            .stored(index, |it| &it.point_masses)
            .iter()
            .flat_map(|it| *it)
            .map(|&it| f64::from(it))
            .sum();
        GroupResult {
            name: group.name.clone(),
            n: group.n,
            has_density: values.is_some(),
            density: Density {
                mean: curve.show(|node| mean[node]),
                // Far in a tail a few large draws can lift the mean above the 97.5% quantile.
                lower: curve.show(|node| lower[node].min(mean[node])),
                upper: curve.show(|node| upper[node].max(mean[node])),
                draws: (self.done && self.setup.settings.keep_draws).then(each_draw),
            },
            point_masses,
            outside: values
                .map_or(0.0, |_| (1.0 - drawn - in_points / densities.len() as f64).max(0.0)),
            step: group.step(),
            statistics: group.statistics,
            effects: group.effects.clone(),
            points: group.points.clone(),
            beyond: beyond.map(|share| (share * group.n as f64).round() as usize).into(),
            overlay: kernel
                .filter(|_| self.setup.settings.overlay)
                .map(|it| curve.show(|node| rest * it.density[node])),
            bandwidth: kernel
                .zip(values)
                .map(|(kernel, (values, _))| kernel.bandwidth * values.scale.spread),
            traces: traces(self.record, index),
            diagnostics: self
                .checker
                .diagnose(&self.record.draws_of(|it| &it.groups[index].monitor)),
        }
    }

    fn point_masses(&self, index: usize) -> Vec<PointMass> {
        let group = &self.setup.groups[index];
        let Some(frame) = &group.frame else { return Vec::new() };
        let draws = self.record.stored(index, |it| &it.point_masses);
        // Of levels alone, the shares are those among the levels that were seen.
        let total =
            |draw: &&[f32]| if frame.continuous.is_some() { 1.0 } else { draw.iter().sum() };
        let totals: Vec<f32> = draws.iter().map(total).collect();
        let point_mass = |(mass, &value): (usize, &f64)| {
            let shares =
                || draws.iter().zip(&totals).map(|(draw, total)| f64::from(draw[mass] / total));
            PointMass {
                value,
                side: group.censored.iter().find(|it| it.limit == value).map(|it| it.side),
                count: (group.observed.share_of(value) * group.n as f64).round() as usize,
                share: Interval::of(shares().collect()),
                draws: (self.done && self.setup.settings.keep_draws).then(|| shares().collect()),
            }
        };
        frame.recording.point_masses.iter().enumerate().map(point_mass).collect()
    }

    /// Whether a group's mean density follows its values. At none of their quantiles may it miss
    /// their distribution function by more than chance allows, and a twentieth. The chance is
    /// bounded by Massart (1990), doi:10.1214/aop/1176990746, at a ninth for the true density; a
    /// fitted one lies nearer.
    pub(super) fn is_resolved(&self, index: usize) -> bool {
        const CHECKED: u8 = 32;
        let Some((values, grid)) = self.setup.groups[index].density() else { return true };
        let (sample, mean, n) = (&values.sample, &self.means[index], values.sample.len() as f64);
        let mut below = vec![0.0];
        grid.weights()
            .zip(mean)
            .for_each(|(width, height)| below.push(below[below.len() - 1] + width * height));
        let follows = |i: u8| {
            let t = sample.values()[((f64::from(i) + 0.5) / f64::from(CHECKED) * n) as usize];
            let cell = grid.cell(t);
            let fitted = (below[cell] + (t - grid.edges()[cell]) * mean[cell]) / below[grid.size()];
            let [from, to] = [t, t.next_up()].map(|limit| sample.count_below(limit) as f64 / n);
            (from - fitted).max(fitted - to) <= 0.05 + 1.2 / n.sqrt()
        };
        // A tilt moves the whole density by as much as the units differ.
        self.record.plan().dependence.is_some()
            && crate::estimator::planner::adapts(&self.setup.settings)
            || (0..CHECKED).all(follows)
    }
}
