//! Known populations, and simulation studies on them.

pub mod population;
