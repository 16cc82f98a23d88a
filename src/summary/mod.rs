//! The result of a run, from the draws so far.

mod group;
mod layout;
mod measures;
mod pair;
pub mod setup;
mod traces;

use crate::data::groups::Unfit;
use crate::decision::decide;
use crate::estimator::Draws;
use crate::measure::squared::norm;
use crate::result::{Comparison, DistanceScale, Skipped, Uncertainty};
use crate::sampling::convergence::Checks;
use crate::sampling::diagnostics::Checker;
use crate::sampling::record::Record;
use crate::settings::{MEASURED_DRAWS, Method, SettingsError, Tolerance};
use crate::words::{notes::notes, verdict::sentence};
use measures::Measures;
use setup::Setup;

/// What the groups' and the pairs' parts have in common.
struct Summariser<'a> {
    run: &'a Setup,
    record: &'a Record,
    weights: Vec<f32>,
    /// By group, the cells of the stored draws, chain after chain; and evenly spaced ones among them.
    rows: Vec<Vec<Vec<f32>>>,
    measured: Vec<usize>,
    /// For each measured row, an independent one from the same estimator.
    twins: Vec<usize>,
    /// By group: the mean density, and ∫f² in each measured row.
    means: Vec<Vec<f64>>,
    norms: Vec<Vec<f64>>,
    measures: Measures,
    /// Turns M in working units into M on the result's scale.
    distance_unit: f64,
}

impl<'a> Summariser<'a> {
    fn new(run: &'a Setup, record: &'a Record, distance_unit: f64) -> Self {
        let (plan, groups) = (record.plan(), 0..record.plan().groups());
        let cells = |(draws, kept): (&Draws, _)| -> Vec<Vec<f32>> {
            let both = draws.densities.iter().zip(draws.point_masses.iter());
            both.zip(kept).map(|(it, _)| [it.0, it.1].concat()).collect()
        };
        let of_group =
            |group| (0..plan.chains).flat_map(|chain| cells(record.stored(chain, group))).collect();
        let rows: Vec<Vec<Vec<f32>>> = groups.clone().map(of_group).collect();
        let stored = rows[0].len();
        let picked = (0..stored).step_by(stored.div_ceil(MEASURED_DRAWS));
        // The same place in the next chain; with one chain, half of it later.
        let apart = stored.div_ceil(plan.chains.max(2));
        let measured: Vec<usize> = picked.clone().collect();
        let weights = plan.weights();
        let mean = |group: usize| match run.kernel(group) {
            Some((_, exact)) if run.settings.method == Method::Kde => exact.to_vec(),
            _ => record.mean(group),
        };
        let norms =
            |group: usize| measured.iter().map(|&row| norm(&weights, &rows[group][row])).collect();
        Self {
            twins: picked.map(|index| (index + apart) % stored).collect(),
            means: groups.clone().map(mean).collect(),
            norms: groups.map(norms).collect(),
            measures: Measures::new(&rows, &measured, plan, &run.cells, &run.frame.scale),
            run,
            record,
            weights,
            rows,
            measured,
            distance_unit,
        }
    }

    /// One group's cells in some rows.
    fn densities(&self, rows: impl Iterator<Item = usize>, group: usize) -> Vec<&[f32]> {
        rows.map(|row| &self.rows[group][row][..]).collect()
    }
}

/// The scale on which M is given, and the factor to it from working units.
fn distance_scale(Setup { frame, settings, .. }: &Setup) -> (DistanceScale, f64) {
    match settings.bounds {
        (Some(lower), Some(upper)) if !settings.log || lower > 0.0 => {
            (DistanceScale::Unit, frame.scale.to_working(upper) - frame.scale.to_working(lower))
        }
        _ if settings.log => (DistanceScale::Log, 1.0 / frame.scale.spread),
        _ => (DistanceScale::Data, 1.0 / frame.scale.spread),
    }
}

/// With the `checks` of a finished run, the result is final.
pub fn summarise(run: &Setup, record: &Record, checks: Option<&Checks>) -> Comparison {
    let (scale, distance_unit) = distance_scale(run);
    let summariser = Summariser::new(run, record, distance_unit);
    let done = checks.is_some();
    let Checks { groups, pairs, converged, .. } =
        checks.cloned().unwrap_or_else(|| Checks::of(record));
    let mut comparison = Comparison {
        x: run.layout.x.clone(),
        groups: (0..groups.len())
            .map(|group| summariser.group(group, groups[group], done))
            .collect(),
        pairs: (0..pairs.len()).map(|pair| summariser.pair(pair, pairs[pair])).collect(),
        skipped: run.groups.skipped.iter().map(skipped).collect(),
        notes: notes(&run.groups, &run.frame.recording, done && !converged),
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

fn skipped(unfit: &Unfit) -> Skipped {
    let (name, n) = unfit.group();
    Skipped { name: name.to_owned(), n, reason: unfit.to_string() }
}

impl Comparison {
    /// Judges every pair again, from the draws that it has.
    pub fn set_tolerance(&mut self, tolerance: Tolerance) -> Result<(), SettingsError> {
        tolerance.validate()?;
        self.settings.tolerance = tolerance;
        self.judge();
        Ok(())
    }

    fn judge(&mut self) {
        let checker = Checker::new(self.draws, self.chains);
        for pair in &mut self.pairs {
            decide(pair, self.settings.tolerance, &checker);
            pair.sentence = sentence(pair, self.settings.tolerance, self.uncertainty);
        }
    }
}
