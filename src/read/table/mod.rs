//! The second stage: every cell parsed once and kept, in columns that know their kind.
//!
//! A `Source` is one input. A `Table` is one or more of them under each other, and each of its
//! `Field`s is their columns of one name.

mod build;
pub mod column;
pub mod decimal;
mod dictionary;
pub mod factor;
pub mod kind;
mod matching;
pub mod moment;
pub mod profile;
pub mod scale;
pub mod source;
mod stack;

pub use build::Builder;
pub use stack::{Field, Part, Table};
