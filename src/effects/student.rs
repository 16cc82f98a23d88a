//! Student's t distribution, for any positive degrees of freedom.

use crate::normal;
use statrs::function::beta::{beta_reg, inv_beta_reg};

/// Beyond this the incomplete beta function converges slowly, and the first correction to the
/// normal distribution is right to five decimals.
const MANY: f64 = 1000.0;

pub fn cdf(t: f64, df: f64) -> f64 {
    let tail = p_value(t, df) / 2.0;
    if t < 0.0 { tail } else { 1.0 - tail }
}

/// The chance of a value at least as far from zero as `t`.
pub fn p_value(t: f64, df: f64) -> f64 {
    if t.is_nan() {
        1.0
    } else if t.abs() > 1e150 {
        0.0
    } else if df > MANY {
        2.0 * normal::cdf(-t.abs() * (1.0 - 0.25 / df) / (1.0 + 0.5 * t * t / df).sqrt())
    } else {
        beta_reg(df / 2.0, 0.5, df / (df + t * t))
    }
}

/// The t that has the same tail as the normal deviate `z`.
pub fn from_normal(z: f64, df: f64) -> f64 {
    if z == 0.0 || df > MANY {
        return z + (z.powi(3) + z) / (4.0 * df);
    }
    let x = inv_beta_reg(df / 2.0, 0.5, 2.0 * normal::cdf(-z.abs()));
    (df * (1.0 - x) / x).sqrt().copysign(z)
}
