//! Two groups brought to common terms. No third group has a say in them.

pub mod cells;
pub mod gaps;
pub mod projection;
pub mod terms;
