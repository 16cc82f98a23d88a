//! Known populations, and simulation studies on them.

pub mod error;
pub mod population;
