//! Results in words. All sentences about a comparison are made here, from its data.

pub mod notes;
pub mod verdict;
