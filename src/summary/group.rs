//! One group's part of a result.

use super::{Summariser, traces::traces};
use crate::bands::band;
use crate::data::Sample;
use crate::data::recording::Atom;
use crate::floats::Floats;
use crate::result::{Density, Diagnostics, GroupResult, Interval, PointMass};

const MOST_POINTS: usize = 500;

impl Summariser<'_> {
    pub(super) fn group(&self, group: usize, diagnostics: Diagnostics, done: bool) -> GroupResult {
        let Self { run, record, .. } = self;
        let (plan, layout, sample) = (record.plan(), &run.layout, &run.groups.samples[group]);
        let (densities, mean) =
            (self.densities(0..self.rows[group].len(), group), &self.means[group]);
        let (nodes, kernel) = (plan.grid.size(), run.kernel(group));
        let [lower, upper] = band(&densities, nodes);
        let each_draw =
            || densities.iter().map(|draw| layout.show(|node| draw[node].into())).collect();
        let point_mass = |(index, atom): (usize, &Atom)| {
            let shares =
                densities.iter().map(|draw| f64::from(draw[nodes + index]) * plan.atom_width);
            PointMass {
                value: atom.value,
                count: atom.counts[group],
                share: Interval::of(shares.collect()),
            }
        };
        GroupResult {
            name: run.groups.names[group].clone(),
            n: sample.len(),
            density: Density {
                mean: layout.show(|node| mean[node]),
                // Far in a tail a few large draws can lift the mean above the 97.5% quantile.
                lower: layout.show(|node| lower[node].min(mean[node])),
                upper: layout.show(|node| upper[node].max(mean[node])),
                draws: (done && run.settings.keep_draws).then(each_draw),
            },
            point_masses: run.frame.recording.atoms.iter().enumerate().map(point_mass).collect(),
            statistics: run.statistics[group],
            points: points(sample),
            beyond: (
                sample.count_below(layout.view.0),
                sample.len() - sample.count_below(layout.view.1.next_up()),
            ),
            overlay: kernel
                .filter(|_| run.settings.overlay)
                .map(|(_, estimate)| layout.show(|node| estimate[node])),
            bandwidth: kernel.map(|(bandwidth, _)| bandwidth),
            traces: traces(record, group),
            diagnostics,
        }
    }
}

fn points(sample: &Sample) -> Floats {
    let count = sample.len().min(MOST_POINTS);
    let rank =
        |i: usize| (i as f64 / (count - 1) as f64 * (sample.len() - 1) as f64).round() as usize;
    (0..count).map(|i| sample.values()[rank(i)]).collect()
}
