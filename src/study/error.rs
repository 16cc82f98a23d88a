//! Integrals against known populations.

use super::population::Population;

/// Integrates by the midpoint rule, on `points` points that lie evenly between two bounds and
/// otherwise thin out into the tails. It suits populations whose scale is between 0.05 and 100.
pub fn integrate(
    bounds: (Option<f64>, Option<f64>),
    points: usize,
    mut integrand: impl FnMut(f64) -> f64,
) -> f64 {
    const REACH: f64 = 10.0;
    let point = |u: f64| match bounds {
        (Some(lower), Some(upper)) => (lower + u * (upper - lower), upper - lower),
        _ => {
            // A single bound is a cell's edge, since the density may jump there.
            let (centre, s) = (bounds.0.or(bounds.1).unwrap_or(0.0), REACH * (2.0 * u - 1.0));
            (centre + 0.5 * s.sinh(), REACH * s.cosh())
        }
    };
    let terms = (0..points)
        .map(|i| point((i as f64 + 0.5) / points as f64))
        .map(|(x, slope)| slope * integrand(x));
    terms.sum::<f64>() / points as f64
}

/// The line through the points (`x`, `y`) at `at`, and zero beyond them.
pub fn interpolate(x: &[f64], y: &[f64], at: f64) -> f64 {
    if !(x[0]..=x[x.len() - 1]).contains(&at) {
        return 0.0;
    }
    let next = x.partition_point(|&x| x < at).max(1);
    y[next - 1] + (at - x[next - 1]) / (x[next] - x[next - 1]) * (y[next] - y[next - 1])
}

/// The integrated squared error of the estimate (`x`, `y`), over the whole line.
pub fn squared_error(truth: &Population, x: &[f64], y: &[f64]) -> f64 {
    integrate((truth.bounds.0, None), 8000, |at| {
        (interpolate(x, y, at) - truth.density(at)).powi(2)
    })
}

/// The true M of two densities, and their true relative distance R.
pub fn true_distance(a: impl Fn(f64) -> f64, b: impl Fn(f64) -> f64) -> (f64, f64) {
    let whole = |integrand: &dyn Fn(f64) -> f64| integrate((None, None), 100_000, integrand);
    let distance = whole(&|x| (a(x) - b(x)).powi(2));
    (distance, distance / whole(&|x| a(x).powi(2) + b(x).powi(2)))
}
