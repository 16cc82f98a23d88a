//! From a named list of numbers to what its estimators see. Nothing here looks at a second group.

pub mod check;
pub mod frame;
pub mod grid;
pub mod group;
pub mod observed;
mod point_masses;
pub mod recording;
pub mod rounding;
pub mod sample;
pub mod scale;

pub use grid::{Anchor, Grid, Support};
pub use group::Group;
pub use observed::Observed;
pub use sample::Sample;
pub use scale::Scale;
