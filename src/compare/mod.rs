//! From draws of densities to distances, summaries and verdicts.

pub mod result;
