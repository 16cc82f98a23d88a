//! Experiments on one data set, quick enough to follow a slider.

pub mod frequentist;
pub mod inside;
pub mod learn;
pub mod rivals;
