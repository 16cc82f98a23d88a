//! Whether a run has converged, and which groups need more steps if not. The tolerance plays no
//! part in this, so moving it later gives what a new run would.

use super::diagnostics::{Checker, Diagnostics};
use super::record::Record;
use crate::bands::quantiles;
use crate::measure::IN_SDS;
use crate::settings::{LARGE_DATA, MAX_LARGE_THINNING, MAX_THINNING};

const MAX_RHAT: f64 = 1.05;
/// With this many effective draws, no probability has a Monte Carlo error above 0.02.
const ENOUGH_DRAWS: f64 = 625.0;
/// A run with fewer draws is asked for this share of them.
const ENOUGH_SHARE: f64 = 0.16;
/// More draws are not worth their time once a distance is known to within this many SDs.
const FINE_ENOUGH: f64 = 0.005;

pub struct Checks {
    pub converged: bool,
    /// Each group's steps per draw in the next round. If they stay as they are, there is none.
    pub thinning: Vec<usize>,
}

impl Checks {
    /// Judges each pair by the greatest of its distances in SDs or, given no pair, each group.
    pub fn of(record: &Record, thinning: &[usize]) -> Self {
        let plan = record.plan();
        let checker = Checker::new(record.draws(), plan.chains);
        let enough = ENOUGH_DRAWS.min(ENOUGH_SHARE * plan.draws as f64);
        // With few draws, R-hat passes 1.05 by chance.
        let most_rhat = MAX_RHAT.max(1.0 + 8.0 * plan.chains as f64 / plan.draws as f64);
        let mut checks = Self { converged: true, thinning: thinning.to_vec() };
        let mut judge = |members: &[usize], draws: Vec<f32>, fine_enough: f64| {
            let large =
                members.iter().flat_map(|&it| &plan.groups[it].tallies).sum::<f64>() > LARGE_DATA;
            let Diagnostics { rhat, ess } = checker.diagnose(&draws);
            let (agrees, ess) = (rhat.is_some_and(|rhat| rhat <= most_rhat), ess.unwrap_or(1.0));
            if agrees && ess >= enough {
                return;
            }
            let [low, high] = quantiles(draws.into_iter().map(f64::from).collect(), [0.025, 0.975]);
            let is_known = (high - low) / 4.0 / ess.sqrt() <= fine_enough;
            // Draws that do not vary have no diagnostics, and need none.
            let agrees = agrees || low == high;
            checks.converged &= agrees && is_known;
            if !(is_known && (agrees || large)) {
                let factor = ((1.3 * enough / ess).ceil() as usize).max(2);
                let most = if large { MAX_LARGE_THINNING } else { MAX_THINNING };
                for &group in members {
                    checks.thinning[group] =
                        checks.thinning[group].max(most.min(factor * thinning[group]));
                }
            }
        };
        for (index, pair) in plan.pairs.iter().enumerate() {
            let Some(pair) = pair else { continue };
            let all = IN_SDS.iter().map(|of| record.draws_of(|it| of(&it.pairs[index].deciding)));
            let greatest = all.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.max(b)).collect());
            judge(&pair.members, greatest.unwrap_or_default(), FINE_ENOUGH);
        }
        for group in (0..plan.groups.len()).filter(|_| plan.pairs.iter().all(Option::is_none)) {
            judge(&[group], record.draws_of(|it| &it.groups[group].monitor), 0.0);
        }
        checks
    }
}
