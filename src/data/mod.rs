//! From named lists of numbers to samples on one scale, and the grid they share.

pub mod frame;
pub mod grid;
pub mod group;
pub mod groups;
mod piles;
pub mod recording;
pub mod sample;
pub mod scale;
pub mod ties;

pub use grid::{Anchor, Grid, Support};
pub use group::Group;
pub use sample::Sample;
pub use scale::Scale;
