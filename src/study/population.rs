//! Populations whose densities are known: finite mixtures of standard distributions.

use crate::rng::{Rng, gamma, normal};
use rand::RngExt;
use statrs::distribution::{Beta, Continuous, FisherSnedecor, Gamma, LogNormal, Normal, StudentsT};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Mean and standard deviation.
    Normal(f64, f64),
    /// The exponential of a normal with this mean and standard deviation.
    LogNormal(f64, f64),
    /// The inverse logit of a normal with this mean and standard deviation.
    LogitNormal(f64, f64),
    /// Degrees of freedom, location and scale. With one degree it is the Cauchy distribution.
    Student(f64, f64, f64),
    /// Shape and scale.
    Gamma(f64, f64),
    Beta(f64, f64),
    /// The degrees of freedom of Fisher's F.
    Fisher(f64, f64),
}

impl Shape {
    pub fn density(self, x: f64) -> f64 {
        fn at<E>(distribution: Result<impl Continuous<f64, f64>, E>, x: f64) -> f64 {
            distribution.map_or(f64::NAN, |distribution| distribution.pdf(x))
        }
        match self {
            Self::Normal(mean, sd) => at(Normal::new(mean, sd), x),
            Self::LogNormal(mean, sd) => at(LogNormal::new(mean, sd), x),
            Self::LogitNormal(mean, sd) if x > 0.0 && x < 1.0 => {
                at(Normal::new(mean, sd), (x / (1.0 - x)).ln()) / (x * (1.0 - x))
            }
            Self::LogitNormal(..) => 0.0,
            Self::Student(df, location, scale) => at(StudentsT::new(location, scale, df), x),
            Self::Gamma(shape, scale) => at(Gamma::new(shape, scale.recip()), x),
            Self::Beta(a, b) => at(Beta::new(a, b), x),
            Self::Fisher(d1, d2) => at(FisherSnedecor::new(d1, d2), x),
        }
    }

    /// Lab links depend on how this uses the random numbers. Parameters that give no distribution
    /// give NaN, here and in the density.
    pub fn draw(self, rng: &mut Rng) -> f64 {
        let gamma = |shape, rng: &mut Rng| gamma(shape, rng).unwrap_or(f64::NAN);
        match self {
            Self::Normal(mean, sd) => mean + sd * normal(rng),
            Self::LogNormal(mean, sd) => (mean + sd * normal(rng)).exp(),
            Self::LogitNormal(mean, sd) => 1.0 / (1.0 + (-mean - sd * normal(rng)).exp()),
            Self::Student(df, location, scale) => {
                location + scale * normal(rng) * (df / 2.0 / gamma(df / 2.0, rng)).sqrt()
            }
            Self::Gamma(shape, scale) => scale * gamma(shape, rng),
            Self::Beta(a, b) => 1.0 / (1.0 + gamma(b, rng) / gamma(a, rng)),
            Self::Fisher(d1, d2) => gamma(d1 / 2.0, rng) / d1 / (gamma(d2 / 2.0, rng) / d2),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    pub name: &'static str,
    /// Weights that sum to one, with their shapes.
    pub parts: Vec<(f64, Shape)>,
    /// The bounds that a user would declare.
    pub bounds: (Option<f64>, Option<f64>),
}

impl Population {
    pub fn new(name: &'static str, parts: impl IntoIterator<Item = (f64, Shape)>) -> Self {
        Self { name, parts: parts.into_iter().collect(), bounds: (None, None) }
    }

    pub fn of(name: &'static str, shape: Shape) -> Self {
        Self::new(name, [(1.0, shape)])
    }

    pub fn positive(self) -> Self {
        Self { bounds: (Some(0.0), None), ..self }
    }

    pub fn unit(self) -> Self {
        Self { bounds: (Some(0.0), Some(1.0)), ..self }
    }

    pub fn density(&self, x: f64) -> f64 {
        self.parts.iter().map(|(weight, shape)| weight * shape.density(x)).sum()
    }

    pub fn sample(&self, n: usize, rng: &mut Rng) -> Vec<f64> {
        let mut draw = || {
            let mut left: f64 = rng.random();
            let part = self.parts.iter().position(|(weight, _)| {
                left -= weight;
                left < 0.0
            });
            self.parts[part.unwrap_or(0)].1.draw(rng)
        };
        (0..n).map(|_| draw()).collect()
    }
}

/// Models 1 to 3 of Inacio (2017, Table 1). Model 1 has the weights of the author's simulation
/// code, which give the published distances; the table misprints them.
pub fn thesis_models() -> [Population; 3] {
    use Shape::{Beta, LogitNormal};
    let first = [(0.3, -2.0), (0.2, 0.0), (0.2, 1.0), (0.3, 2.0)]
        .map(|(weight, mean)| (weight, LogitNormal(mean, 1.0)));
    let second = [
        (0.2, Beta(1.3, 1.3)),
        (0.25, Beta(1.1, 3.0)),
        (0.35, Beta(5.0, 1.0)),
        (0.2, Beta(1.5, 4.0)),
    ];
    [
        Population::new("Thesis model 1", first),
        Population::new("Thesis model 2", second),
        Population::of("Thesis model 3", Beta(2.0, 5.0)),
    ]
    .map(Population::unit)
}

/// The Cauchy, F and normal mixture of Gong, Chan and Liu.
pub fn paper_populations() -> [Population; 3] {
    [
        Population::of("Cauchy(−2, 1)", Shape::Student(1.0, -2.0, 1.0)),
        Population::of("F(5, 2)", Shape::Fisher(5.0, 2.0)).positive(),
        Population::new(
            "Normal mixture",
            [(0.5, Shape::Normal(1.5, 0.8)), (0.5, Shape::Normal(4.0, 0.6))],
        ),
    ]
}

/// The 16 families on which accuracy is measured. The first eight are densities 1 to 7 and 10 of
/// Marron and Wand (1992, doi:10.1214/aos/1176348653).
pub fn accuracy_families() -> Vec<Population> {
    use Shape::Normal;
    let skewed =
        (0..8).map(|l| (2.0_f64 / 3.0).powi(l)).map(|sd| (0.125, Normal(3.0 * (sd - 1.0), sd)));
    let claws = (0..5).map(|l| (0.1, Normal(f64::from(l) / 2.0 - 1.0, 0.1)));
    let mut families = vec![
        Population::of("Normal", Normal(0.0, 1.0)),
        Population::new(
            "Skewed",
            [
                (0.2, Normal(0.0, 1.0)),
                (0.2, Normal(0.5, 2.0 / 3.0)),
                (0.6, Normal(13.0 / 12.0, 5.0 / 9.0)),
            ],
        ),
        Population::new("Strongly skewed", skewed),
        Population::new("Kurtotic", [(2.0 / 3.0, Normal(0.0, 1.0)), (1.0 / 3.0, Normal(0.0, 0.1))]),
        Population::new("Outlier", [(0.1, Normal(0.0, 1.0)), (0.9, Normal(0.0, 0.1))]),
        Population::new("Bimodal", [(0.5, Normal(-1.0, 2.0 / 3.0)), (0.5, Normal(1.0, 2.0 / 3.0))]),
        Population::new("Separated bimodal", [(0.5, Normal(-1.5, 0.5)), (0.5, Normal(1.5, 0.5))]),
        Population::new("Claw", claws.chain([(0.5, Normal(0.0, 1.0))])),
        Population::of("Log-normal", Shape::LogNormal(0.0, 1.0)).positive(),
        Population::of("Exponential", Shape::Gamma(1.0, 1.0)).positive(),
    ];
    families.extend(paper_populations().into_iter().chain(thesis_models()));
    families
}
