//! The result of a run, from the draws so far.

mod group;
mod notes;
mod pair;
mod traces;

use super::convergence::Checks;
use super::distance::norm;
use super::measures::Measures;
use super::record::Record;
use super::result::{Comparison, DistanceScale, Uncertainty};
use super::run::Run;
use crate::settings::{MEASURED_DRAWS, Method};

/// What the groups' and the pairs' parts have in common.
struct Summariser<'a> {
    run: &'a Run,
    record: &'a Record,
    weights: Vec<f32>,
    /// The stored rows, chain after chain, and evenly spaced ones among them.
    rows: Vec<&'a [f32]>,
    measured: Vec<&'a [f32]>,
    /// For each measured row, an independent one from the same estimator.
    twins: Vec<&'a [f32]>,
    /// By group: the mean density, and ∫f² in each measured row.
    means: Vec<Vec<f64>>,
    norms: Vec<Vec<f64>>,
    measures: Measures,
    /// Turns M in working units into M on the result's scale.
    distance_unit: f64,
}

impl<'a> Summariser<'a> {
    fn new(run: &'a Run, record: &'a Record, distance_unit: f64) -> Self {
        let (plan, groups) = (record.plan(), 0..record.plan().groups());
        let rows: Vec<&[f32]> =
            (0..plan.chains).flat_map(|chain| record.rows(chain).map(|(_, row)| row)).collect();
        let picked = (0..rows.len()).step_by(rows.len().div_ceil(MEASURED_DRAWS));
        // The same place in the next chain; with one chain, half of it later.
        let apart = rows.len().div_ceil(plan.chains.max(2));
        let measured: Vec<&[f32]> = picked.clone().map(|index| rows[index]).collect();
        let weights = plan.weights();
        let mean = |group: usize| match run.kernel(group) {
            Some((_, exact)) if run.settings.method == Method::Kde => exact.to_vec(),
            _ => record.mean(group),
        };
        let norms = |group: usize| {
            measured.iter().map(|row| norm(&weights, &row[group * plan.slot()..])).collect()
        };
        Self {
            twins: picked.map(|index| rows[(index + apart) % rows.len()]).collect(),
            means: groups.clone().map(mean).collect(),
            norms: groups.map(norms).collect(),
            measures: Measures::new(&measured, plan, &run.cells, &run.frame.scale),
            run,
            record,
            weights,
            rows,
            measured,
            distance_unit,
        }
    }

    /// One group's cells in some rows.
    fn densities(&self, rows: &[&'a [f32]], group: usize) -> Vec<&'a [f32]> {
        let plan = self.record.plan();
        rows.iter().map(|row| &row[group * plan.slot()..][..plan.cells()]).collect()
    }
}

/// The scale on which M is given, and the factor to it from working units.
fn distance_scale(Run { frame, settings, .. }: &Run) -> (DistanceScale, f64) {
    match settings.bounds {
        (Some(lower), Some(upper)) if !settings.log || lower > 0.0 => {
            (DistanceScale::Unit, frame.scale.to_working(upper) - frame.scale.to_working(lower))
        }
        _ if settings.log => (DistanceScale::Log, 1.0 / frame.scale.spread),
        _ => (DistanceScale::Data, 1.0 / frame.scale.spread),
    }
}

pub(super) fn summarise(run: &Run, record: &Record) -> Comparison {
    let (scale, distance_unit) = distance_scale(run);
    let summariser = Summariser::new(run, record, distance_unit);
    let done = record.checks.is_some();
    let Checks { groups, pairs, converged, .. } =
        record.checks.clone().unwrap_or_else(|| Checks::of(record));
    let mut comparison = Comparison {
        x: run.layout.x.clone(),
        groups: (0..groups.len()).map(|group| summariser.group(group, groups[group])).collect(),
        pairs: (0..pairs.len()).map(|pair| summariser.pair(pair, pairs[pair])).collect(),
        skipped: run.groups.skipped.clone(),
        notes: notes::notes(run, done && !converged),
        scale,
        uncertainty: Uncertainty::of(run.settings.method),
        estimators: record.plan().parts.iter().map(|part| part.share.clone()).collect(),
        step: run.frame.recording.lattice.map(|lattice| lattice.step),
        view: run.layout.view,
        settings: run.settings.clone(),
        draws: record.draws(),
        chains: record.plan().chains,
        progress: record.progress(),
        done,
        converged: done && converged,
        version: env!("CARGO_PKG_VERSION").to_owned(),
    };
    comparison.judge();
    comparison
}
