//! The same mean in two groups, with the error of their difference under the design.

use super::clusters::Score;
use super::design::Design;
use super::estimate::{Estimate, Row, bessel, welch_df};
use super::posterior::{EffectPosterior, Posterior};
use super::prepared::Prepared;

/// Two groups, and the clusters of the units that they share.
pub struct Pair<'a> {
    pub a: &'a Prepared<'a>,
    pub b: &'a Prepared<'a>,
    /// Empty unless there are two, which a variance needs.
    pub shared: Vec<[usize; 2]>,
}

#[derive(Clone, Copy)]
pub struct Joint {
    pub a: Estimate,
    pub b: Estimate,
    /// Of the difference.
    pub error: f64,
    pub df: f64,
    /// How much of the estimate rests on complete pairs.
    pub paired_share: f64,
}

impl<'a> Pair<'a> {
    pub fn new(a: &'a Prepared<'a>, b: &'a Prepared<'a>) -> Self {
        let shared = a.clusters.as_ref().zip(b.clusters.as_ref()).map(|(a, b)| a.shared(b));
        Self { a, b, shared: shared.filter(|shared| shared.len() >= 2).unwrap_or_default() }
    }

    pub fn groups(&self) -> [&'a Prepared<'a>; 2] {
        [self.a, self.b]
    }

    pub fn either(&self, holds: impl Fn(&Prepared) -> bool) -> bool {
        holds(self.a) || holds(self.b)
    }

    pub fn design(&self) -> Design {
        let serial = self.either(|group| group.design.serial);
        Design::of(serial, !self.shared.is_empty(), self.either(|group| group.design.repeated))
    }

    pub fn is_survey(&self) -> bool {
        self.either(|group| group.group.weights.is_some() && group.design.weights.is_some())
    }

    /// `changes` is the mean of the differences within pairs, if there are any.
    pub fn means(&self, changes: Option<Estimate>) -> Joint {
        let (a, b) = (self.a.mean, self.b.mean);
        let balanced = !self.is_survey() && self.design() == Design::Paired;
        match changes {
            None => self.unpaired_means(a, b),
            Some(changes) if balanced && changes.n == a.n.max(b.n) => {
                Joint { a, b, error: changes.error, df: changes.df(), paired_share: 1.0 }
            }
            Some(_) => self.paired(&Some),
        }
    }

    /// The shares of the values from `lower` to `upper`, both included.
    pub fn shares(&self, lower: f64, upper: f64) -> Joint {
        match self.shared.is_empty() {
            true => Joint::independent(self.a.share(lower, upper), self.b.share(lower, upper)),
            false => self.paired(&|value| Some(f64::from((lower..=upper).contains(&value)))),
        }
    }

    /// The means of the values that have a score.
    pub fn domain_means(&self, score: Score) -> Joint {
        let [a, b] = self.groups().map(|group| group.observations(score));
        match self.shared.is_empty() {
            true => self.unpaired_means(Estimate::of(&a), Estimate::of(&b)),
            false => Joint::linearised(&a, &b, &self.shared),
        }
    }

    fn unpaired_means(&self, a: Estimate, b: Estimate) -> Joint {
        let joint = Joint::independent(a, b);
        // The allowance for skew is derived for equal weights.
        if self.is_survey() {
            joint
        } else {
            Joint { error: joint.error * joint.widening_for_skew(), ..joint }
        }
    }

    fn paired(&self, score: Score) -> Joint {
        let [a, b] = self.groups().map(|group| group.observations(score));
        let complete = a.len() == self.shared.len() && b.len() == self.shared.len();
        // A survey or a series describes all its values, so none may be given less weight.
        match complete || self.is_survey() || self.design() == Design::Serial {
            true => Joint::linearised(&a, &b, &self.shared),
            false => Joint::partly_paired(&a, &b, &self.shared),
        }
    }
}

impl Joint {
    /// Welch's.
    fn independent(a: Estimate, b: Estimate) -> Self {
        let df = welch_df([a.error, b.error], [a.df(), b.df()]);
        Self { a, b, error: a.error.hypot(b.error), df, paired_share: 0.0 }
    }

    /// A small sample of skewed values tends to miss the tail, and its t interval is too short. The
    /// Edgeworth expansion of t (Hall 1992) puts that right at 90% with a factor of 1 + 0.54 s², where s
    /// is the skewness of the estimate. The groups are taken to share a skewness, so that a large one
    /// speaks for a small one, and what chance gives normal values (two standard errors) is left out.
    /// Samples understate their skewness, so 0.54 is raised to 0.8 (tuned on 10 log-normal values
    /// against 100). The expansion fails where s is large, so s² is capped at 2; and a
    /// skewness past 8 comes from single values, which the standard error already shows.
    fn widening_for_skew(&self) -> f64 {
        let Self { a, b, error, .. } = self;
        let n = a.n + b.n;
        let evident =
            ((a.n * a.skewness + b.n * b.skewness) / n).clamp(-8.0, 8.0).powi(2) - 4.0 * 6.0 / n;
        let part = |mean: &Estimate| (mean.error / error).powi(3) / mean.n.max(1.0).sqrt();
        if evident > 0.0 && *error > 0.0 {
            1.0 + 0.8 * (evident * (part(a) - part(b)).powi(2)).min(2.0)
        } else {
            1.0
        }
    }

    /// The variance is the sum of each unit's squared influence on the difference. For complete
    /// pairs of equal weight, that is the paired t.
    fn linearised(a: &[Row], b: &[Row], shared: &[[usize; 2]]) -> Self {
        let (of_a, of_b) = (Estimate::of(a), Estimate::of(b));
        let scale = of_a.error.max(of_b.error).max(f64::MIN_POSITIVE);
        let influences = |rows: &[Row], mean: &Estimate| -> Vec<f64> {
            let mass = rows.iter().map(Row::mass).sum::<f64>().max(f64::MIN_POSITIVE);
            let factor = bessel(mean.n).sqrt();
            rows.iter()
                .map(|row| row.weight / mass * factor * (row.value - mean.value) / scale)
                .collect()
        };
        let (mut on_a, mut on_b) = (influences(a, &of_a), influences(b, &of_b));
        shared.iter().for_each(|&[i, j]| on_a[i] -= std::mem::take(&mut on_b[j]));
        let error = scale * on_a.iter().chain(&on_b).map(|x| x * x).sum::<f64>().sqrt();
        Self { a: of_a, b: of_b, error, df: of_a.df().min(of_b.df()), paired_share: 1.0 }
    }

    /// Of rows that are partners in their order.
    pub fn complete(a: &[Row], b: &[Row]) -> Self {
        Self::linearised(a, b, &(0..a.len()).map(|i| [i, i]).collect::<Vec<_>>())
    }

    /// The complete pairs give one estimate, and the units without a partner another if both groups
    /// have some. The two are weighted by their precision, and the variance is widened for the
    /// error in those weights (Meier 1953, with one degree of freedom less for very few pairs).
    fn partly_paired(a: &[Row], b: &[Row], shared: &[[usize; 2]]) -> Self {
        let split = |rows: &[Row], side: usize| {
            let mut single = rows.to_vec();
            let partnered: Vec<Row> =
                shared.iter().map(|pair| std::mem::take(&mut single[pair[side]])).collect();
            let (all, single) = (Estimate::of(rows), Estimate::of(&single));
            (partnered, Estimate { error: all.sd / single.n.sqrt(), ..single }, all)
        };
        let ((paired_a, single_a, all_a), (paired_b, single_b, all_b)) = (split(a, 0), split(b, 1));
        let pairs = Self::complete(&paired_a, &paired_b);
        let errors = [single_a.error, single_b.error];
        let apart = errors[0].hypot(errors[1]);
        if single_a.n == 0.0 || single_b.n == 0.0 || apart == 0.0 {
            return pairs;
        }
        let apart_df = welch_df(errors, [all_a.df(), all_b.df()]);
        // A few pairs that happen to agree must not take all the weight.
        let doubt = all_a.sd.hypot(all_b.sd) / (shared.len() as f64).powf(1.5);
        let share = (1.0 + (pairs.error.hypot(doubt) / apart).powi(2)).recip();
        let mix = |paired: Estimate, single: Estimate, all: Estimate| Estimate {
            value: single.value + share * (paired.value - single.value),
            error: (share * paired.error).hypot((1.0 - share) * single.error),
            ..all
        };
        let parts = [share * pairs.error, (1.0 - share) * apart];
        let widening = 1.0
            + 4.0
                * share
                * (1.0 - share)
                * [pairs.df, apart_df].map(|df| (df - 1.0).max(1.0).recip()).iter().sum::<f64>();
        Self {
            a: mix(pairs.a, single_a, all_a),
            b: mix(pairs.b, single_b, all_b),
            error: parts[0].hypot(parts[1]) * widening.sqrt(),
            df: welch_df(parts, [pairs.df, apart_df]),
            paired_share: share,
        }
    }

    pub fn difference(&self) -> f64 {
        self.a.value - self.b.value
    }

    /// Of the two estimates.
    pub fn correlation(&self) -> f64 {
        let (a, b) = (self.a.error, self.b.error);
        if self.paired_share == 0.0 || a == 0.0 || b == 0.0 {
            return 0.0;
        }
        ((a / b + b / a - (self.error / a) * (self.error / b)) / 2.0).clamp(-1.0, 1.0)
    }

    /// A t distribution for the difference and, if `positive`, for the logarithm of the ratio.
    pub fn posterior(&self, positive: bool) -> EffectPosterior {
        let Self { a, b, error, df, .. } = *self;
        let ratio = (positive && a.value > 0.0 && b.value > 0.0).then(|| {
            // For log-normal values, a squared relative error u² is estimated too low by 3u⁴.
            let [u, v] =
                [a, b].map(|mean| mean.error / mean.value).map(|u| u * (1.0 + 3.0 * u * u).sqrt());
            let error = ((u - v).powi(2) + 2.0 * (1.0 - self.correlation()) * u * v).sqrt();
            // Whichever group has the greater relative error sets the degrees of freedom.
            let df = if self.paired_share > 0.0 { df } else { welch_df([u, v], [a.df(), b.df()]) };
            Posterior::student(a.value.ln() - b.value.ln(), error, df).exp()
        });
        let difference = Posterior::student(self.difference(), error, df);
        EffectPosterior { level: None, difference, ratio }
    }
}
