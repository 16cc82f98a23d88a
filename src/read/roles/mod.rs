//! The third stage: what each column is for, and the groups that come of it.
//!
//! What is not `asked` is guessed (`guess`, `frequency`). Then `collect` gathers the rows that pass
//! the `filter` into samples, `decode`s their cells, and the `design` ties the values together.

mod asked;
mod candidates;
mod coding;
mod collect;
mod decode;
mod design;
mod filter;
mod frequency;
mod groups;
mod guess;
mod input_notes;
mod notes;
mod outcomes;
mod questions;
mod reading;
mod selection;
mod serial;
mod signs;
mod structure;
mod summary;

pub use outcomes::{Outcome, Outcomes, SkipReason, outcomes};
pub use reading::read;
pub use selection::Selection;
pub use signs::clash;
