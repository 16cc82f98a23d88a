//! What is known of one effect, in a form small enough to travel with the result.

use super::result::Effect;
use super::student;
use crate::interval::Interval;
use crate::normal;
use serde::{Deserialize, Serialize};

/// The normal deviate at the ends of a 90% interval.
pub(super) const Z90: f64 = 1.644_853_626_951_472_2;
/// A table holds quantiles at evenly spaced normal deviates, from −2 `Z90` to 2 `Z90`.
const KNOTS: usize = 21;
const MIDDLE: usize = KNOTS / 2;
const STEP: f64 = 2.0 * Z90 / MIDDLE as f64;

/// A distribution of a difference or a ratio. It is a confidence distribution: its intervals are
/// those of the classical methods, which flat priors reproduce.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Posterior {
    shape: PosteriorShape,
    /// Whether `shape` describes the logarithm.
    log: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
enum PosteriorShape {
    Student {
        centre: f64,
        scale: f64,
        df: f64,
    },
    /// Quantiles at evenly spaced normal deviates, joined and continued by straight lines.
    Table(Vec<f64>),
}

impl Posterior {
    pub(super) fn student(centre: f64, scale: f64, df: f64) -> Self {
        Self { shape: PosteriorShape::Student { centre, scale, df }, log: false }
    }

    /// The distribution of the exponential.
    pub(super) fn exp(self) -> Self {
        Self { log: true, ..self }
    }

    /// The probability of a value of at most `x`.
    pub fn cdf(&self, x: f64) -> f64 {
        if self.log && x <= 0.0 {
            return 0.0;
        }
        let x = if self.log { x.ln() } else { x };
        match self.shape {
            PosteriorShape::Student { centre, scale: 0.0, .. } => f64::from(x >= centre),
            PosteriorShape::Student { centre, scale, df } => student::cdf((x - centre) / scale, df),
            PosteriorShape::Table(ref table) => {
                let knot = table.partition_point(|&value| value <= x).clamp(1, table.len() - 1) - 1;
                match table[knot + 1] - table[knot] {
                    0.0 => f64::from(x >= table[knot]),
                    rise => normal::cdf(deviate(knot) + STEP * (x - table[knot]) / rise),
                }
            }
        }
    }

    /// The probability of a value from `lower` to `upper`, both included.
    pub fn between(&self, lower: f64, upper: f64) -> f64 {
        let below = match self.log {
            true if lower <= 0.0 => 0.0,
            true => 1.0 - self.reciprocal().cdf(lower.recip()),
            false => 1.0 - self.negated().cdf(-lower),
        };
        (self.cdf(upper) - below).max(0.0)
    }

    /// `level` lies strictly between 0 and 1.
    pub fn quantile(&self, level: f64) -> f64 {
        self.at(normal::quantile(level))
    }

    /// The density for drawing: that of a table is smoothed, since order statistics are ragged.
    /// It is zero where the value is certain.
    pub fn density(&self, x: f64) -> f64 {
        let quartiles = self.at(normal::IQR / 2.0) - self.at(-normal::IQR / 2.0);
        let (width, windows) = match self.shape {
            PosteriorShape::Student { .. } => (quartiles / 100.0, 1),
            PosteriorShape::Table(_) => (quartiles.max((self.at(Z90) - self.at(-Z90)) / 4.0), 8),
        };
        let slope = |window: u8| {
            let reach = 0.4 * width * f64::from(window) / f64::from(windows);
            (self.cdf(x + reach) - self.cdf(x - reach), 2.0 * reach)
        };
        let (mass, span) = (1..=windows).map(slope).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        if span > 0.0 { mass / span } else { 0.0 }
    }

    pub fn interval(&self) -> Interval {
        Interval { median: self.at(0.0), lower: self.at(-Z90), upper: self.at(Z90) }
    }

    /// Of a difference a − b, the distribution of b − a.
    pub fn negated(&self) -> Self {
        let shape = match self.shape {
            PosteriorShape::Student { centre, scale, df } => {
                PosteriorShape::Student { centre: -centre, scale, df }
            }
            PosteriorShape::Table(ref table) => {
                PosteriorShape::Table(table.iter().rev().map(|value| -value).collect())
            }
        };
        Self { shape, log: self.log }
    }

    /// Of a ratio a ÷ b, the distribution of b ÷ a.
    pub fn reciprocal(&self) -> Self {
        self.negated()
    }

    /// The quantile at a normal deviate.
    fn at(&self, z: f64) -> f64 {
        let value = match self.shape {
            PosteriorShape::Student { centre, scale, df } => {
                centre + scale * student::from_normal(z, df)
            }
            PosteriorShape::Table(ref table) => {
                let position = z / STEP + MIDDLE as f64;
                let knot = (position as usize).min(table.len() - 2);
                table[knot] + (position - knot as f64) * (table[knot + 1] - table[knot])
            }
        };
        if self.log { value.exp().min(f64::MAX) } else { value }
    }
}

fn deviate(knot: usize) -> f64 {
    (knot as f64 - MIDDLE as f64) * STEP
}

/// The posteriors of the difference and the ratio of one statistic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EffectPosterior {
    /// The level of the quantile; absent for the mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    pub difference: Posterior,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Posterior>,
}

impl EffectPosterior {
    pub fn effect(&self) -> Effect {
        Effect {
            difference: self.difference.interval(),
            ratio: self.ratio.as_ref().map(Posterior::interval),
        }
    }
}

/// One group's estimate, in the middle, between its confidence limits at every knot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits([f64; KNOTS]);

impl Limits {
    /// The deviates of the knots, widened to those of a t distribution.
    pub fn deviates(df: f64) -> Self {
        let mut deviates = [0.0; KNOTS];
        for knot in 0..MIDDLE {
            deviates[knot] = student::from_normal(deviate(knot), df);
            deviates[KNOTS - 1 - knot] = -deviates[knot];
        }
        Self(deviates)
    }

    pub fn exact(value: f64) -> Self {
        Self([value; KNOTS])
    }

    pub fn map(self, increasing: impl Fn(f64) -> f64) -> Self {
        Self(self.0.map(increasing))
    }

    /// Puts `centre` in the middle. The limits inside the 90% interval follow it in part, and the
    /// others move only if they would lie on its wrong side.
    pub fn centred(self, centre: f64) -> Self {
        let shift = centre - self.0[MIDDLE];
        let mut limits = [centre; KNOTS];
        let moved = |knot: usize| self.0[knot] + shift * (1.0 - deviate(knot).abs() / Z90).max(0.0);
        for step in 1..=MIDDLE {
            limits[MIDDLE + step] = moved(MIDDLE + step).max(limits[MIDDLE + step - 1]);
            limits[MIDDLE - step] = moved(MIDDLE - step).min(limits[MIDDLE - step + 1]);
        }
        Self(limits)
    }

    pub fn interval(&self) -> Interval {
        let [lower, median, upper] = [1, 2, 3].map(|quarter| self.0[quarter * MIDDLE / 2]);
        Interval { median, lower, upper }
    }

    /// The method of variance estimates recovery (Zou and Donner 2008): each limit of a − b lies
    /// √(u² + v² − 2ρuv) from its centre, where u and v are the distances from a and from b to
    /// their own limits on the sides that matter.
    pub fn minus(&self, other: &Self, correlation: f64) -> Posterior {
        let (a, b) = (&self.0, &other.0);
        let mut table = vec![a[MIDDLE] - b[MIDDLE]; KNOTS];
        let reach = |knot: usize| {
            let (u, v) = ((a[knot] - a[MIDDLE]).abs(), (b[KNOTS - 1 - knot] - b[MIDDLE]).abs());
            (u - v).hypot((2.0 * (1.0 - correlation) * u).sqrt() * v.sqrt())
        };
        for step in 1..=MIDDLE {
            let (up, down) = (MIDDLE + step, MIDDLE - step);
            table[up] = (table[MIDDLE] + reach(up)).max(table[up - 1]);
            table[down] = (table[MIDDLE] - reach(down)).min(table[down + 1]);
        }
        Posterior { shape: PosteriorShape::Table(table), log: false }
    }

    /// The same on logarithms. There is no ratio unless both 90% intervals are positive.
    pub fn over(&self, other: &Self, correlation: f64) -> Option<Posterior> {
        let log = |limits: &Self| {
            let lower = limits.interval().lower;
            (lower > 0.0).then(|| limits.map(|limit| limit.max(lower * 1e-6).ln()))
        };
        Some(log(self)?.minus(&log(other)?, correlation).exp())
    }
}
