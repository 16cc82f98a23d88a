//! Results in words. All sentences about a comparison are made here, from its data.

pub mod contrast;
pub mod design;
pub mod effect;
pub mod limits;
pub mod names;
pub mod notes;
pub mod place;
pub mod terms;
pub mod verdict;
