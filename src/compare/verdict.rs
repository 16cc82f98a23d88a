//! All that depends on the tolerance: the probability, the verdict and its sentence.

use super::bands::quantiles;
use super::result::{Comparison, PairResult, Uncertainty, Verdict};
use crate::number::{chance_in_words, short};
use crate::sampling::diagnostics::Checker;
use crate::settings::{CERTAINTY, SettingsError, Tolerance};

/// Past this shift, its size says nothing more.
const FAR_APART: f64 = 4.5;

impl Comparison {
    /// Judges every pair again, from the draws that it has.
    pub fn set_tolerance(&mut self, tolerance: Tolerance) -> Result<(), SettingsError> {
        tolerance.validate()?;
        self.settings.tolerance = tolerance;
        self.judge();
        Ok(())
    }

    pub(super) fn judge(&mut self) {
        let checker = Checker::new(self.draws, self.chains);
        for pair in &mut self.pairs {
            pair.judge(self.settings.tolerance, self.uncertainty, &checker);
        }
    }
}

impl PairResult {
    fn judge(&mut self, tolerance: Tolerance, uncertainty: Uncertainty, checker: &Checker) {
        // `power` puts ratios of M on the footing of ratios of shifts.
        let (draws, floor, interval, limit, power) = match tolerance {
            Tolerance::Shift(shift) => {
                (&self.shift, &self.floor.shift, self.shift_interval, shift, 1.0)
            }
            Tolerance::Epsilon(epsilon) => {
                (&self.distance, &self.floor.distance, self.distance_interval, epsilon, 0.5)
            }
        };
        (self.probability, self.mcse) = checker.share_below(draws, limit);
        let [noise] = quantiles(floor.to_vec(), [CERTAINTY]);
        let clear_of_noise = interval.median > noise && self.same_probability < 0.5;
        let beyond = 1.0 - self.probability >= CERTAINTY;
        let narrow =
            (interval.upper / limit).powf(power) - (interval.lower / limit).powf(power) < 0.9;

        let (a, b) = (&self.a, &self.b);
        let undecided = |why: &str| {
            (
                Verdict::Undecided,
                format!("It is undecided whether “{a}” and “{b}” are alike, because {why}"),
            )
        };
        let (verdict, finding) = if self.probability >= CERTAINTY {
            (Verdict::Similar, format!("“{a}” and “{b}” are similar"))
        } else if beyond && clear_of_noise {
            (Verdict::Different, format!("“{a}” and “{b}” are different"))
        } else if beyond {
            undecided("the samples are too small: one population could give samples this far apart")
        } else if narrow && clear_of_noise {
            undecided("the difference lies near the tolerance")
        } else {
            undecided("the samples are too small")
        };
        let kind = if uncertainty == Uncertainty::Bootstrap {
            "bootstrap probability"
        } else {
            "probability"
        };
        let event = match tolerance {
            Tolerance::Shift(shift) => {
                format!("they lie within {} SD of each other", short(shift, 3))
            }
            Tolerance::Epsilon(epsilon) => format!("M is below {}", short(epsilon, 3)),
        };
        self.verdict = verdict;
        self.sentence = format!(
            "{finding}. The {kind} that {event} is {}; {}.{}",
            chance_in_words(self.probability),
            self.size(),
            self.tail()
        );
    }

    fn size(&self) -> String {
        let decimals =
            if self.shift_interval.upper - self.shift_interval.lower < 0.15 { 2 } else { 1 };
        let [lower, upper] = [self.shift_interval.lower, self.shift_interval.upper]
            .map(|shift| format!("{shift:.decimals$}"));
        match () {
            _ if self.shift_interval.lower > FAR_APART => "they barely overlap".to_owned(),
            _ if lower == upper => format!("they are like two normal curves {lower} SD apart"),
            _ => format!("they are like two normal curves {lower} to {upper} SD apart"),
        }
    }

    /// M is blind to thin tails, so the largest notable difference in one is spelled out.
    fn tail(&self) -> String {
        let notable = self.quantiles.iter().filter(|quantile| quantile.notable);
        let Some(tail) =
            notable.max_by(|a, b| a.difference.median.abs().total_cmp(&b.difference.median.abs()))
        else {
            return String::new();
        };
        let gap = tail.difference;
        let (higher, least, most) = if gap.median > 0.0 {
            (&self.a, gap.lower, gap.upper)
        } else {
            (&self.b, -gap.upper, -gap.lower)
        };
        let lead = if self.verdict == Verdict::Similar {
            "But their tails differ"
        } else {
            "Their tails differ"
        };
        format!(
            " {lead}: the {:.0}% quantile of “{higher}” is higher by {} to {}.",
            100.0 * tail.level,
            short(least, 2),
            short(most, 2)
        )
    }
}
