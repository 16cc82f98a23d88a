//! All that depends on the tolerance: the probability, the verdict and its reason.

use crate::bands::quantiles;
use crate::result::{PairResult, Reason, Verdict};
use crate::sampling::diagnostics::Checker;
use crate::settings::{CERTAINTY, Tolerance};

pub fn decide(pair: &mut PairResult, tolerance: Tolerance, checker: &Checker) {
    // `power` puts ratios of M on the footing of ratios of shifts.
    let (draws, floor, interval, limit, power) = match tolerance {
        Tolerance::Shift(shift) => {
            (&pair.shift, &pair.floor.shift, pair.shift_interval, shift, 1.0)
        }
        Tolerance::Epsilon(epsilon) => {
            (&pair.distance, &pair.floor.distance, pair.distance_interval, epsilon, 0.5)
        }
    };
    (pair.probability, pair.mcse) = checker.share_below(draws, limit);
    let [noise] = quantiles(floor.to_vec(), [CERTAINTY]);
    let clear_of_noise = interval.median > noise && pair.same_probability < 0.5;
    let beyond = 1.0 - pair.probability >= CERTAINTY;
    let narrow = (interval.upper / limit).powf(power) - (interval.lower / limit).powf(power) < 0.9;
    (pair.verdict, pair.reason) = match () {
        () if pair.probability >= CERTAINTY => (Verdict::Similar, Reason::WithinTolerance),
        () if beyond && clear_of_noise => (Verdict::Different, Reason::BeyondTolerance),
        () if beyond => (Verdict::Undecided, Reason::WithinNoise),
        () if narrow && clear_of_noise => (Verdict::Undecided, Reason::NearTolerance),
        () => (Verdict::Undecided, Reason::SmallSamples),
    };
}
