//! The coordinate in which the mixture is normal.
//!
//! It is standardised by the sample's own median and spread. Next to a bound it is the logarithm of
//! the distance from a pole just beyond that bound, so that normal curves can follow both a density
//! that falls steeply to zero and one that piles up. Far tails are logarithmic too, where
//! a heavy one would take dozens of curves.
//!
//! The choice of a pole is that of a shifted logarithm in Box and Cox (1964),
//! doi:10.1111/j.2517-6161.1964.tb00553.x. The constants were tuned for squared error on
//! `study::population::accuracy_families` and eleven more shapes, bounded ones among them.

use crate::data::sample::moments;
use crate::data::{Grid, Sample, Support};
use crate::normal;
use serde::{Deserialize, Serialize};

/// Values stop this many spreads out, which keeps their squares within single precision.
const FARTHEST: f64 = 1e9;
/// Beyond this many spreads, the tails are drawn in.
const TAIL: f64 = 3.0;
/// The poles are chosen on this many quantiles.
const QUANTILES: usize = 100;
const FEWEST_LEVELS: usize = 12;
/// The `crowding` below which a density is taken not to vanish at a bound, and to soar there.
const DENSE: f64 = 0.38;
const STEEP: f64 = 0.1;
/// Above this `crowding`, in a sample of more than so many values, it is taken to die away.
const VANISHING: f64 = 0.5;
const TELLING: usize = 3000;

/// How far from a bound the nearest few values reach, over how far four times as many do. It is 1/4
/// where the density is level, and 1/2 where it rises from zero in a straight line.
fn crowding(sample: &Sample, bound: f64) -> f64 {
    let reach = |share: f64| {
        (sample.quantile(if bound <= sample.min() { share } else { 1.0 - share }) - bound).abs()
    };
    let few = 0.5 / (sample.len() as f64).sqrt();
    reach(few) / reach(4.0 * few).max(f64::MIN_POSITIVE)
}

/// Whether a large sample shows that its density is infinite at the bound. The logarithm of the
/// `crowding` is that of a ratio of order statistics, with a variance of 1.5 / √n.
fn soars(sample: &Sample, bound: f64) -> bool {
    let error = (1.5 / (sample.len() as f64).sqrt()).sqrt();
    sample.len() > TELLING && (4.0 * crowding(sample, bound)).ln() < -2.0 * error
}

/// The bounds at which the sample is dense.
pub fn dense_bounds(sample: &Sample, grid: &Grid) -> Support {
    let dense = |bound: Option<f64>| bound.filter(|&bound| crowding(sample, bound) < DENSE);
    Support { lower: dense(grid.support().lower), upper: dense(grid.support().upper) }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Warp {
    poles: Support,
    /// Whether the tails are drawn in.
    tamed: bool,
    pub centre: f64,
    pub spread: f64,
}

impl Warp {
    pub fn linear(sample: &Sample, grid: &Grid) -> Self {
        let centre = sample.quantile(0.5);
        let cell = grid.weights().nth(grid.cell(centre)).unwrap_or(1.0);
        let least = if grid.is_rounded() || sample.spread() == 0.0 { cell / 2.0 } else { 1e-15 };
        Self { poles: Support::default(), tamed: false, centre, spread: sample.spread().max(least) }
    }

    /// Takes the poles under which the sample is most nearly normal, as Box and Cox chose a power.
    pub fn fitted(sample: &Sample, grid: &Grid, dense_bounds: Support) -> Self {
        let linear = Self::linear(sample, grid);
        // Too few distinct values have no shape that a pole could help with.
        if sample.levels().nth(FEWEST_LEVELS.min(sample.len() - 1)).is_none() {
            return linear.tamed();
        }
        let count = sample.len().min(QUANTILES);
        // The extremes are left out, so that a wild value has no say.
        let points: Vec<f64> =
            (1..=count).map(|i| sample.quantile((i as f64 + 0.5) / (count + 2) as f64)).collect();
        let candidates = |bound: Option<f64>, dense_bound: Option<f64>, outward: f64| {
            // A pole is no nearer to its bound than the first few values are, for they cannot tell
            // the shape within that distance. A level edge needs no such detail.
            // Only the nearest pole smooths a spike out. Past any other it would take ever narrower
            // curves, which chains find at different times.
            let is_spike = dense_bound.is_some_and(|bound| soars(sample, bound));
            let is_level =
                !is_spike && dense_bound.is_some_and(|bound| crowding(sample, bound) > STEEP);
            let few =
                (if is_level { 8.0 } else { 0.5 } * (sample.len() as f64).powf(-0.75)).min(0.3);
            let level = if outward < 0.0 { few } else { 1.0 - few };
            let poles = bound.into_iter().flat_map(move |bound| {
                let inside = sample.values().iter().map(|value| (value - bound).abs());
                let first = inside.filter(|&distance| distance > 0.0).fold(linear.spread, f64::min);
                let nearest =
                    (sample.quantile(level) - bound).abs().max(first).max(linear.spread * 1e-9);
                // A large sample shows when its density dies away at the bound. A nearer pole then
                // lets one normal curve fit a log-normal, which would otherwise take several.
                let dies_away = sample.len() > TELLING && crowding(sample, bound) > VANISHING;
                (if dies_away { -3 } else { 0 }..if is_spike { 1 } else { 16 })
                    .map(move |i| Some(bound + outward * nearest * 3f64.powi(i)))
            });
            (!is_spike).then_some(None).into_iter().chain(poles)
        };
        let Support { lower, upper } = grid.support();
        let mut best = (f64::NEG_INFINITY, linear);
        let uppers: Vec<Option<f64>> = candidates(upper, dense_bounds.upper, 1.0).collect();
        for lower in candidates(lower, dense_bounds.lower, -1.0) {
            for &upper in &uppers {
                let mut warp = Self {
                    poles: Support { lower, upper },
                    tamed: false,
                    centre: 0.0,
                    spread: 1.0,
                };
                let [low, centre, high] =
                    [0.25, 0.5, 0.75].map(|p| warp.bend(sample.quantile(p)).0);
                (warp.centre, warp.spread) = (centre, (high - low) / normal::IQR);
                let warp = if warp.has_poles() { warp } else { linear };
                let score = warp.normality(&points);
                if warp.spread > 1e-9 && score > best.0 + 1e-6 {
                    best = (score, warp);
                }
            }
        }
        best.1.tamed()
    }

    pub fn tamed(self) -> Self {
        Self { tamed: true, ..self }
    }

    pub fn has_poles(&self) -> bool {
        self.poles != Support::default()
    }

    /// The standard coordinate of a working value.
    pub fn map(&self, at: f64) -> f64 {
        let standard = (self.bend(at).0 - self.centre) / self.spread;
        let excess = standard.abs() - TAIL;
        if self.tamed && excess > 0.0 {
            (TAIL + 2.0 * (excess / 2.0).asinh()).copysign(standard)
        } else {
            standard
        }
    }

    /// The standard coordinate of a value of the sample.
    pub fn place(&self, value: f64) -> f64 {
        self.map(value).clamp(-FARTHEST, FARTHEST)
    }

    /// The mean and the variance of neighbouring values of the sample, in the standard coordinate.
    pub fn moments(&self, run: &[f64]) -> (f64, f64) {
        // A long run is narrow, so the warp is as good as a parabola across it.
        let (mean, variance) = moments(run);
        let sd = variance.sqrt();
        if run.len() > 64 && mean - sd >= run[0] && mean + sd <= run[run.len() - 1] {
            let (low, high) = (self.place(mean - sd), self.place(mean + sd));
            return (low.midpoint(high), ((high - low) / 2.0).powi(2));
        }
        moments(&run.iter().map(|&value| self.place(value)).collect::<Vec<_>>())
    }

    /// The coordinate before it is standardised, and its slope.
    fn bend(&self, at: f64) -> (f64, f64) {
        let log = |distance: f64| {
            let distance = distance.max(1e-30);
            (distance.ln(), distance.recip())
        };
        if !self.has_poles() {
            return (at, 1.0);
        }
        let (lower, upper) = (
            self.poles.lower.map(|pole| log(at - pole)).unwrap_or_default(),
            self.poles.upper.map(|pole| log(pole - at)).unwrap_or_default(),
        );
        (lower.0 - upper.0, lower.1 + upper.1)
    }

    /// The mean log-likelihood of `points` under the best normal curve in this coordinate.
    fn normality(&self, points: &[f64]) -> f64 {
        let (bent, slopes): (Vec<f64>, Vec<f64>) = points.iter().map(|&at| self.bend(at)).unzip();
        let variance = moments(&bent).1;
        slopes.iter().map(|slope| slope.ln()).sum::<f64>() / points.len() as f64
            - variance.ln() / 2.0
    }
}
