//! The base measure and the hyperpriors, in the standard coordinate.

use super::allocation::Cluster;
use super::{Component, FastRng};
use crate::normal::PEAK;
use crate::rng::{BadShape, gamma, normal};
use rand::RngExt;

use serde::{Deserialize, Serialize};
use statrs::function::gamma::ln_gamma;

/// Variances outside this range would leave single precision.
const VARIANCES: (f64, f64) = (1e-14, 1e30);

/// A gamma distribution.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct ShapeRate(f64, f64);

impl ShapeRate {
    /// A draw once the data have added to the shape and the rate.
    fn draw(self, shape: f64, rate: f64, rng: &mut FastRng) -> Result<f64, BadShape> {
        Ok(gamma(self.0 + shape, rng)? / (self.1 + rate))
    }

    fn mean(self) -> f64 {
        self.0 / self.1
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Prior {
    /// Of α.
    concentration: ShapeRate,
    /// The mean and the variance of m₁.
    centre: (f64, f64),
    /// Of k₀.
    k0: ShapeRate,
    /// ν₁ / 2.
    shape: f64,
    /// Of 1 / (2ψ₁).
    rate: ShapeRate,
    /// The share of the base measure that is the broad one.
    broad_share: f64,
    /// The origin and the unit of the standard coordinate, in the units of the traces.
    units: (f64, f64),
}

impl Prior {
    pub fn unit_free() -> Self {
        Self {
            concentration: ShapeRate(3.0, 4.0),
            centre: (0.0, 1.0),
            k0: ShapeRate(0.5, 1.5),
            shape: 1.5,
            rate: ShapeRate(1.0, 2.5),
            broad_share: 0.1,
            units: (0.0, 1.0),
        }
    }

    /// The prior of Gong, Chan and Liu, for data that equal `origin + unit · z`.
    pub fn paper(origin: f64, unit: f64) -> Self {
        let unit = unit.clamp(1e-12, 1e12);
        Self {
            concentration: ShapeRate(2.0, 1.0),
            centre: ((-origin / unit).clamp(-1e15, 1e15), 1e4 / (unit * unit)),
            k0: ShapeRate(2.0, 1.0),
            shape: 2.5,
            rate: ShapeRate(2.0, 0.5 * unit * unit),
            broad_share: 0.0,
            units: (origin, unit),
        }
    }
}

/// variance ~ InverseGamma(shape, rate) and mean ~ Normal(centre, variance / k0).
#[derive(Clone, Copy, Debug)]
struct NormalInverseGamma {
    centre: f64,
    k0: f64,
    shape: f64,
    rate: f64,
}

impl NormalInverseGamma {
    fn given(self, cluster: &Cluster) -> Self {
        let k0 = self.k0 + cluster.count;
        let (offset, pull) = (cluster.mean - self.centre, self.k0 / k0);
        Self {
            centre: cluster.mean - pull * offset,
            k0,
            shape: self.shape + cluster.count / 2.0,
            rate: self.rate + (cluster.squares + pull * cluster.count * offset * offset) / 2.0,
        }
    }

    fn draw(self, weight: f64, rng: &mut FastRng) -> Result<Component, BadShape> {
        let variance = (self.rate / gamma(self.shape, rng)?).clamp(VARIANCES.0, VARIANCES.1);
        let mean = self.centre + normal(rng) * (variance / self.k0).sqrt();
        Ok(Component { weight, mean, variance })
    }

    fn ln_constant(self) -> f64 {
        self.shape * self.rate.ln() - ln_gamma(self.shape) + (PEAK * self.k0.sqrt()).ln()
    }

    fn ln_kernel(self, component: &Component, ln_variance: f64) -> f64 {
        let squares = self.k0 * (component.mean - self.centre).powi(2) / 2.0;
        -(self.shape + 1.5) * ln_variance - (self.rate + squares) / component.variance
    }
}

/// The hyperparameters' current values.
pub struct Process {
    prior: Prior,
    pub concentration: f64,
    /// The base that learns from the clusters, and a fixed one with very heavy tails. Outliers go
    /// to the second, and so teach the first nothing.
    bases: [NormalInverseGamma; 2],
    /// The logarithm of each base's share and normalising constant.
    ln_constants: [f64; 2],
}

impl Process {
    pub fn new(prior: Prior) -> Self {
        let learning = NormalInverseGamma {
            centre: 0.0,
            k0: 0.1,
            shape: prior.shape,
            rate: prior.rate.mean().min(0.1),
        };
        let broad = NormalInverseGamma { centre: 0.0, k0: 1.0, shape: 0.3, rate: 0.5 };
        let ln_constants = [
            (1.0 - prior.broad_share).ln() + learning.ln_constant(),
            prior.broad_share.ln() + broad.ln_constant(),
        ];
        let concentration = prior.concentration.mean();
        Self { prior, concentration, bases: [learning, broad], ln_constants }
    }

    fn ln_densities(&self, component: &Component) -> [f64; 2] {
        let ln_variance = component.variance.ln();
        [0, 1].map(|i| self.ln_constants[i] + self.bases[i].ln_kernel(component, ln_variance))
    }

    /// The logarithm of the base measure's density.
    pub fn ln_density(&self, component: &Component) -> f64 {
        let [learning, broad] = self.ln_densities(component);
        learning.max(broad) + (-(learning - broad).abs()).exp().ln_1p()
    }

    /// A component from the base measure.
    pub fn draw(&self, weight: f64, rng: &mut FastRng) -> Result<Component, BadShape> {
        self.bases[usize::from(rng.random_bool(self.prior.broad_share))].draw(weight, rng)
    }

    /// Draws each cluster's component, with a weight that is not yet normalised, and then the
    /// hyperparameters.
    pub fn update(
        &mut self,
        clusters: &[Cluster],
        out: &mut Vec<Component>,
        rng: &mut FastRng,
    ) -> Result<(), BadShape> {
        let mut taught = Vec::with_capacity(clusters.len());
        out.clear();
        for cluster in clusters {
            let [learning, broad] = self.ln_densities(&cluster.component);
            let is_broad = rng.random::<f64>() * (1.0 + (learning - broad).exp()) < 1.0;
            let base = self.bases[usize::from(is_broad)];
            let component = base.given(cluster).draw(gamma(cluster.count, rng)?, rng)?;
            out.push(component);
            taught.extend((!is_broad).then_some(component));
        }
        self.learn(&taught, rng)?;
        // Escobar and West (1995), doi:10.1080/01621459.1995.10476550, equation 13.
        let n: f64 = clusters.iter().map(|cluster| cluster.count).sum();
        let rate = (gamma(n, rng)? / gamma(self.concentration + 1.0, rng)?).ln_1p();
        let (prior, fewer) = (self.prior.concentration, clusters.len() as f64 - 1.0);
        let odds = (prior.0 + fewer) / (n * (prior.1 + rate));
        let extra = f64::from(rng.random::<f64>() * (1.0 + odds) < odds);
        self.concentration = prior.draw(fewer + extra, rate, rng)?;
        Ok(())
    }

    fn learn(&mut self, components: &[Component], rng: &mut FastRng) -> Result<(), BadShape> {
        let (prior, base, count) = (&self.prior, &mut self.bases[0], components.len() as f64);
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            components.iter().map(|component| term(component.mean) / component.variance).sum()
        };
        let precisions = sum(&|_| 1.0);
        let precision = prior.centre.1.recip() + base.k0 * precisions;
        let pull = prior.centre.0 / prior.centre.1 + base.k0 * sum(&|mean| mean);
        base.centre = pull / precision + normal(rng) / precision.sqrt();
        let squares = sum(&|mean| (mean - base.centre).powi(2));
        base.k0 = prior.k0.draw(count / 2.0, squares / 2.0, rng)?;
        base.rate = prior.rate.draw(count * base.shape, precisions, rng)?;
        self.ln_constants[0] = (1.0 - prior.broad_share).ln() + base.ln_constant();
        Ok(())
    }

    /// α, m₁, k₀ and ψ₁.
    pub fn traces(&self) -> [f64; 4] {
        let (base, (origin, unit)) = (self.bases[0], self.prior.units);
        let psi = 0.5 / (base.rate * unit * unit);
        [self.concentration, origin + unit * base.centre, base.k0, psi]
    }
}
