//! The result of a run, from the draws so far.

use super::bands::{band, simultaneous};
use super::convergence::Checks;
use super::distance::{noise, norm, shift_of};
use super::measures::{Distributions, distances, quantile_differences};
use super::notes::notes;
use super::record::Record;
use super::result::*;
use super::run::Run;
use super::traces::traces;
use crate::data::Sample;
use crate::data::recording::Atom;

use crate::floats::Floats;

use crate::settings::{MEASURED_DRAWS, Method};

const MOST_POINTS: usize = 500;

/// One group's draws, as far as its pairs need them.
struct Drawn<'a> {
    mean: Vec<f64>,
    measured: Vec<&'a [f32]>,
    /// For each measured draw, an independent one from the same estimator.
    twins: Vec<&'a [f32]>,
    norms: Vec<f64>,
    distributions: Distributions,
}

struct Summariser<'a> {
    run: &'a Run,
    record: &'a Record,
    weights: Vec<f32>,
    /// The stored rows, chain after chain.
    rows: Vec<&'a [f32]>,
    /// Turns M in working units into M on the result's scale.
    distance_unit: f64,
}

pub(super) fn summarise(run: &Run, record: &Record) -> Comparison {
    let (frame, settings) = (&run.frame, &run.settings);
    let (scale, distance_unit) = match settings.bounds {
        (Some(lower), Some(upper)) if !settings.log || lower > 0.0 => {
            (DistanceScale::Unit, frame.scale.to_working(upper) - frame.scale.to_working(lower))
        }
        _ => (
            if settings.log { DistanceScale::Log } else { DistanceScale::Data },
            1.0 / frame.scale.spread,
        ),
    };
    let rows = (0..record.plan().chains)
        .flat_map(|chain| record.rows(chain).map(|(_, row)| row))
        .collect();
    let summariser =
        Summariser { run, record, weights: record.plan().weights(), rows, distance_unit };
    let done = record.checks.is_some();
    let checks = record.checks.clone().unwrap_or_else(|| Checks::of(record));
    let (groups, drawn): (Vec<_>, Vec<_>) = checks
        .groups
        .iter()
        .enumerate()
        .map(|(group, &checked)| summariser.group(group, checked, done))
        .unzip();
    let pairs = checks
        .pairs
        .iter()
        .enumerate()
        .map(|(pair, &checked)| summariser.pair(pair, &drawn, checked))
        .collect();

    let mut comparison = Comparison {
        groups,
        pairs,
        skipped: run.groups.skipped.clone(),
        notes: notes(run, done && !checks.converged),
        scale,
        uncertainty: if settings.method == Method::Kde {
            Uncertainty::Bootstrap
        } else {
            Uncertainty::Posterior
        },
        estimators: record.plan().parts.iter().map(|part| part.share.clone()).collect(),
        step: frame.recording.lattice.map(|lattice| lattice.step),
        view: run.layout.view,
        x: run.layout.x.clone(),
        settings: settings.clone(),
        draws: record.draws(),
        chains: record.plan().chains,
        progress: record.progress(),
        done,
        converged: done && checks.converged,
        version: env!("CARGO_PKG_VERSION").to_owned(),
    };
    comparison.judge();
    comparison
}

impl<'a> Summariser<'a> {
    fn group(
        &self,
        group: usize,
        diagnostics: Diagnostics,
        done: bool,
    ) -> (GroupResult, Drawn<'a>) {
        let Self { run, record, weights, .. } = self;
        let layout = &run.layout;
        let (plan, sample) = (record.plan(), &run.groups.samples[group]);
        let densities: Vec<&[f32]> =
            self.rows.iter().map(|row| &row[group * plan.slot()..][..plan.cells()]).collect();
        let nodes = plan.grid.size();
        let kernel = run.kernel(group);
        let mean = match &kernel {
            Some((_, estimate)) if run.settings.method == Method::Kde => estimate.to_vec(),
            _ => record.mean(group),
        };
        let [lower, upper] = band(&densities, nodes);
        let each_draw =
            || densities.iter().map(|draw| layout.show(|node| draw[node].into())).collect();
        let point_mass = |(index, atom): (usize, &Atom)| PointMass {
            value: atom.value,
            count: atom.counts[group],
            share: Interval::of(
                densities
                    .iter()
                    .map(|draw| f64::from(draw[nodes + index]) * plan.atom_width)
                    .collect(),
            ),
        };
        let result = GroupResult {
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
        };

        let picked = (0..densities.len()).step_by(densities.len().div_ceil(MEASURED_DRAWS));
        // The same place in the next chain; with one chain, half of it later.
        let apart = densities.len().div_ceil(record.plan().chains.max(2));
        let measured: Vec<&[f32]> = picked.clone().map(|index| densities[index]).collect();
        let drawn = Drawn {
            twins: picked.map(|index| densities[(index + apart) % densities.len()]).collect(),
            norms: measured.iter().map(|draw| norm(weights, draw)).collect(),
            distributions: Distributions::new(
                &measured,
                &run.cells,
                weights,
                &run.frame.scale,
                sample.len(),
            ),

            measured,
            mean,
        };
        (result, drawn)
    }

    fn pair(&self, pair: usize, drawn: &[Drawn], diagnostics: Diagnostics) -> PairResult {
        let Self { run, record, weights, .. } = self;
        let layout = &run.layout;
        let (first, second) = record.pairs()[pair];
        let (a, b) = (&drawn[first], &drawn[second]);
        let distance: Floats = record
            .distances(pair)
            .iter()
            .map(|&draw| f64::from(draw) * self.distance_unit)
            .collect();
        let shift: Floats =
            record.relatives(pair).iter().map(|&draw| shift_of(draw.into())).collect();
        let noise: Vec<f64> = (0..a.measured.len())
            .map(|i| noise(weights, [a.measured[i], a.twins[i]], [b.measured[i], b.twins[i]]))
            .collect();
        let gap: Vec<f64> = a.mean.iter().zip(&b.mean).map(|(a, b)| a - b).collect();
        let [below, above] = simultaneous(&a.measured, &b.measured, &gap);
        let [overlap, hellinger, ks, superiority] = distances(&a.distributions, &b.distributions);
        PairResult {
            a: run.groups.names[first].clone(),
            b: run.groups.names[second].clone(),
            distance_interval: Interval::of(distance.to_vec()),
            shift_interval: Interval::of(shift.to_vec()),
            distance,
            shift,
            floor: NoiseFloor {
                distance: noise.iter().map(|noise| noise * self.distance_unit).collect(),
                shift: noise
                    .iter()
                    .enumerate()
                    .map(|(i, noise)| {
                        shift_of(noise / (a.norms[i] + b.norms[i]).max(f64::MIN_POSITIVE))
                    })
                    .collect(),
            },
            same_probability: run.sameness[pair],
            overlap,
            hellinger,
            ks,
            superiority,
            quantiles: quantile_differences(&a.distributions, &b.distributions),
            difference: Difference {
                mean: layout.show(|node| gap[node]),
                lower: layout.show(|node| gap[node] - below[node]),
                upper: layout.show(|node| gap[node] + above[node]),
            },
            diagnostics,
            ..PairResult::default()
        }
    }
}

fn points(sample: &Sample) -> Floats {
    let count = sample.len().min(MOST_POINTS);
    (0..count)
        .map(|i| {
            sample.values()
                [(i as f64 / (count - 1) as f64 * (sample.len() - 1) as f64).round() as usize]
        })
        .collect()
}
