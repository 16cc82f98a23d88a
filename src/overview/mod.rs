//! Every column of a table at once, or every label of a split. See `docs/overview.md`.
//!
//! A `run` reads one `column` after another, and hands each to an executor, which `screen`s or
//! compares it. The `list` holds their answers to one level of false findings, and orders them.

mod column;
mod csv;
mod list;
mod missing;
mod parcel;
mod result;
mod run;
mod screen;
mod size;
mod words;

pub use csv::csv;
pub use result::*;
pub use run::{Run, overview};
