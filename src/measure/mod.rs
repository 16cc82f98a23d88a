//! How far apart two drawn distributions are.

pub mod cells;
pub mod squared;

/// A draw on the cells that it shares with the draws that it is compared with.
#[derive(Clone, Copy)]
pub struct Distribution<'a> {
    pub density: &'a [f32],
    /// The width by which each cell counts in an integral.
    pub widths: &'a [f32],
}

/// A function of two draws.
pub trait Measure: Send + Sync {
    fn between(&self, a: Distribution, b: Distribution) -> f64;
}

/// One thing for each measure that is taken of every draw.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct PerMeasure<T> {
    pub squared: T,
    pub relative: T,
}

impl<T> PerMeasure<T> {
    pub fn each(&self) -> [&T; 2] {
        [&self.squared, &self.relative]
    }

    pub fn each_mut(&mut self) -> [&mut T; 2] {
        [&mut self.squared, &mut self.relative]
    }
}

pub const MEASURES: PerMeasure<&dyn Measure> =
    PerMeasure { squared: &squared::Squared, relative: &squared::Relative };
