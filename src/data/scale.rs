//! The map between data units and the working units in which all estimators compute.

use super::Sample;

/// Working values stop this many spreads out, so that their squares stay far from overflow.
pub const FARTHEST: f64 = 1e12;

/// t = (x − centre) / spread, of ln x on a log scale. One scale serves all groups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub centre: f64,
    pub spread: f64,
    pub log: bool,
}

impl Scale {
    pub const IDENTITY: Self = Self { centre: 0.0, spread: 1.0, log: false };

    pub fn to_working(&self, x: f64) -> f64 {
        let x = if self.log { x.max(0.0).ln() } else { x };
        self.standardise(x)
    }

    pub fn sample_to_working(&self, sample: Sample) -> Sample {
        // Apart from the logarithms, the loop is vectorised.
        if self.log { sample.map(f64::ln) } else { sample }.map(|x| self.standardise(x))
    }

    fn standardise(&self, x: f64) -> f64 {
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
