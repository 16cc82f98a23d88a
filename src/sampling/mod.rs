//! Chains that turn models into draws of densities, and the checks of those draws.

pub mod chain;
pub mod diagnostics;
pub mod plan;
