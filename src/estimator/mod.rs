//! Density estimators. Each has a model, which is built once from a sample and can be sent to a
//! worker, and a sampler that starts from it.

pub mod dpm;
pub mod kde;

/// One chain of one estimator for one sample. It owns its random numbers.
pub trait Estimator {
    /// One transition, of bounded cost.
    fn step(&mut self);

    /// A random density at the nodes of the grid, in working units: finite, non-negative, and of
    /// mass one but for what lies beyond the grid.
    fn draw_density(&mut self, out: &mut [f32]);

    /// The current values of the quantities that the model's `trace_names` lists.
    fn traces(&self, out: &mut [f32]);
}
