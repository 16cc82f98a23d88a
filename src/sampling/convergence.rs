//! Whether a run has converged, and which groups need more steps if not. The tolerance plays no
//! part in this, so moving it later gives what a new run would.

use super::plan::pairs as pairs_of;
use super::record::Record;
use crate::bands::quantiles;
use crate::measure::squared::shift_of;
use crate::sampling::diagnostics::{Checker, Diagnostics};
use crate::settings::{LARGE_DATA, MAX_LARGE_THINNING, MAX_THINNING};

const MAX_RHAT: f64 = 1.05;
/// With this many effective draws, no probability has a Monte Carlo error above 0.02.
const ENOUGH_DRAWS: f64 = 625.0;
/// A run with fewer draws is asked for this share of them.
const ENOUGH_SHARE: f64 = 0.16;
/// More draws are not worth their time once the shift is known to within this many SDs.
const FINE_ENOUGH: f64 = 0.005;

#[derive(Clone)]
pub struct Checks {
    pub groups: Vec<Diagnostics>,
    pub pairs: Vec<Diagnostics>,
    pub converged: bool,
    /// For each group, how many times its steps it should take: 1 if it needs no more.
    factors: Vec<usize>,
    most_thinning: usize,
}

impl Checks {
    /// Judges each pair or, given none, the lone group.
    pub fn of(record: &Record) -> Self {
        let plan = record.plan();
        let checker = Checker::new(record.draws(), plan.chains);
        let large = plan.tallies.iter().flatten().sum::<usize>() > LARGE_DATA;
        let enough = ENOUGH_DRAWS.min(ENOUGH_SHARE * plan.draws as f64);
        // With few draws, R-hat passes 1.05 by chance.
        let most_rhat = MAX_RHAT.max(1.0 + 8.0 * plan.chains as f64 / plan.draws as f64);
        let groups: Vec<Diagnostics> = (0..plan.groups())
            .map(|group| checker.diagnose(&record.draws_of(|it| &it.groups[group].monitor)))
            .collect();
        let (mut pairs, mut converged, mut factors) = (Vec::new(), true, vec![1; groups.len()]);
        let mut judge =
            |members: &[usize], Diagnostics { rhat, ess }, is_known: &dyn Fn() -> bool| {
                let agrees = rhat.is_none_or(|rhat| rhat <= most_rhat);
                let ess = ess.unwrap_or(enough);
                if agrees && ess >= enough {
                    return;
                }
                let is_known = is_known();
                converged &= agrees && is_known;
                if !(is_known && (agrees || large)) {
                    let factor = ((1.3 * enough / ess).ceil() as usize).max(2);
                    members.iter().for_each(|&group| factors[group] = factors[group].max(factor));
                }
            };
        if let [only] = groups[..] {
            judge(if large { &[] } else { &[0] }, only, &|| false);
        }
        for (pair, (a, b)) in pairs_of(plan.groups()).into_iter().enumerate() {
            let diagnostics = checker.diagnose(&record.draws_of(|it| &it.pairs[pair].squared));
            judge(&[a, b], diagnostics, &|| shift_error(record, pair, diagnostics) <= FINE_ENOUGH);
            pairs.push(diagnostics);
        }
        let most_thinning = if large { MAX_LARGE_THINNING } else { MAX_THINNING };
        Self { groups, pairs, converged, factors, most_thinning }
    }

    /// Each group's steps per draw in the next round. If they stay as they are, there is none.
    pub fn next_thinning(&self, thinning: &[usize]) -> Vec<usize> {
        let next = |(steps, &factor): (&usize, &usize)| steps.saturating_mul(factor);
        thinning.iter().zip(&self.factors).map(|it| next(it).min(self.most_thinning)).collect()
    }
}

/// The Monte Carlo error of a pair's shift.
fn shift_error(record: &Record, pair: usize, diagnostics: Diagnostics) -> f64 {
    let relatives =
        record.draws_of(|it| &it.pairs[pair].relative).into_iter().map(f64::from).collect();
    let [low, high] = quantiles(relatives, [0.025, 0.975]).map(shift_of);
    (high - low) / 4.0 / diagnostics.ess.unwrap_or(1.0).sqrt()
}
