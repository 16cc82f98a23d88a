//! The parametric families that a series can start from.

use crate::data::Grid;
use crate::normal;
use statrs::function::{beta::checked_beta_reg, gamma::checked_gamma_lr};
use std::f64::consts::PI;

/// The standard member of a location-scale family. Its constants scale each to a median of 0 and
/// about the quartiles of the standard normal, ±0.674: ln 3 / 0.674 = 1.6 for the logistic,
/// 1 / 0.674 = 1.5 for the Cauchy, and for Gumbel's an interquartile range of 1.573 / 1.349 = 1.17
/// and a median of −ln ln 2 = 0.37.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standard {
    Normal,
    Logistic,
    T4,
    Cauchy,
    /// Gumbel's distribution of maxima.
    RightSkewed,
    /// Its mirror image; of logarithms, the Weibull distribution.
    LeftSkewed,
}

impl Standard {
    pub fn cdf(self, z: f64) -> f64 {
        let z = z.clamp(-1e100, 1e100);
        match self {
            Self::Normal => normal::cdf(z),
            Self::Logistic => 1.0 / (1.0 + (-1.6 * z).exp()),
            Self::T4 => {
                let s = z / (4.0 + z * z).sqrt();
                0.5 + s * (3.0 - s * s) / 4.0
            }
            Self::Cauchy => 0.5 + (1.5 * z).atan() / PI,
            Self::RightSkewed => (-(-1.17 * z - 0.37).exp()).exp(),
            Self::LeftSkewed => 1.0 - Self::RightSkewed.cdf(-z),
        }
    }
}

/// A family with up to two parameters. Its variable is measured as `variable` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Plain(Standard),
    /// Of the logarithm of the distance from the one bound.
    Log(Standard),
    Exponential,
    Gamma,
    Uniform,
    Beta,
}

/// The families that suit a grid's bounds, each with its prior weight. The weights were tuned on
/// `study::population::accuracy_families`.
pub fn families(grid: &Grid) -> Vec<(Family, f64)> {
    use {Family::*, Standard::*};
    let support = grid.support();
    let mut families = vec![(Plain(Normal), 1.0), (Plain(T4), 0.3), (Plain(Cauchy), 0.1)];
    families.extend(match (support.lower, support.upper) {
        (Some(_), Some(_)) => [(Uniform, 0.5), (Beta, 1.0)].as_slice(),
        (None, None) => &[(Plain(RightSkewed), 0.15), (Plain(LeftSkewed), 0.1)],
        _ => &[(Exponential, 1.0), (Gamma, 0.5), (Log(Normal), 0.7), (Log(Logistic), 0.3)],
    });
    families
}

impl Family {
    pub fn parameters(self) -> usize {
        match self {
            Self::Uniform => 0,
            Self::Exponential => 1,
            _ => 2,
        }
    }

    /// The family's own variable at each edge of the grid.
    pub fn variable(self, grid: &Grid) -> Vec<f64> {
        let edges = grid.edges();
        let (first, last) = (edges[0], edges[grid.size()]);
        let from_bound = |t: f64| if grid.support().lower.is_some() { t - first } else { last - t };
        let variable = |&t: &f64| match self {
            Self::Plain(_) => t,
            Self::Log(_) => from_bound(t).ln(),
            Self::Exponential | Self::Gamma => from_bound(t),
            Self::Uniform | Self::Beta => (t - first) / (last - first),
        };
        edges.iter().map(variable).collect()
    }

    /// θ = 0 has about the given median and spread, and a unit of θ is a moderate change.
    pub fn cdf(self, y: f64, (median, spread): (f64, f64), theta: [f64; 2]) -> f64 {
        // The incomplete gamma and beta functions grow slow past this; a normal serves there.
        const MAX_SHAPE: f64 = 300.0;
        let relative = (spread / median).min(1.0);
        let mean = median * (relative * theta[0]).exp();
        match self {
            Self::Plain(standard) | Self::Log(standard) => {
                standard.cdf(((y - median) / spread - theta[0]) * (-theta[1]).exp())
            }
            // The median of the standard exponential is ln 2 = 0.7.
            Self::Exponential => 1.0 - (-0.7 * y / (median * theta[0].exp())).exp(),
            Self::Gamma => {
                let shape = (theta[1].exp() / (relative * relative)).clamp(0.05, MAX_SHAPE);
                checked_gamma_lr(shape, shape * y / mean).unwrap_or(0.0)
            }
            Self::Uniform => y,
            Self::Beta => {
                let variance = median * (1.0 - median);
                let mean = 1.0
                    / (1.0
                        + (1.0 / median - 1.0) * (-theta[0] * (spread / variance).min(1.0)).exp());
                let size = ((variance / (spread * spread) - 1.0).max(1.0) * theta[1].exp())
                    .clamp(0.1, MAX_SHAPE);
                checked_beta_reg(mean * size, (1.0 - mean) * size, y.clamp(0.0, 1.0)).unwrap_or(0.0)
            }
        }
    }
}
