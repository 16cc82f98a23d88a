//! The map between data units and the working units in which all estimators compute.

use super::Sample;

/// Working values stop this many spreads out, so that their squares stay far from overflow.
pub const FARTHEST: f64 = 1e12;

/// t = (x − centre) / spread, of ln x on a log scale. Each group has its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub centre: f64,
    pub spread: f64,
    pub log: bool,
}

impl Scale {
    pub const IDENTITY: Self = Self { centre: 0.0, spread: 1.0, log: false };

    /// At the median and the spread of a sample, which on a log scale holds logarithms.
    pub fn of(measured: &Sample, log: bool) -> Self {
        Self { centre: measured.quantile(0.5), spread: measured.spread(), log }
    }

    /// A working value of `other` in these units.
    pub fn converted(&self, other: &Self, t: f64) -> f64 {
        (other.centre - self.centre) / self.spread + t * (other.spread / self.spread)
    }

    pub fn to_working(&self, x: f64) -> f64 {
        let x = if self.log { x.max(0.0).ln() } else { x };
        self.standardise(x)
    }

    /// `x` is a logarithm already, on a log scale.
    pub fn standardise(&self, x: f64) -> f64 {
        ((x - self.centre) * self.spread.recip()).clamp(-FARTHEST, FARTHEST)
    }

    pub fn to_data(&self, t: f64) -> f64 {
        let x = self.centre + self.spread * t;
        // Out of line, or the compiler takes the exponential either way.
        #[inline(never)]
        fn exp(x: f64) -> f64 {
            x.exp()
        }
        if self.log { exp(x) } else { x }
    }

    /// dt/dx at `t`: it turns a working density into one in data units.
    pub fn jacobian(&self, t: f64) -> f64 {
        1.0 / if self.log { self.spread * self.to_data(t) } else { self.spread }
    }
}
