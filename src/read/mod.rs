//! From text to groups. See `docs/data-formats.md`.
//!
//! A `table` is text with a format (`sniff`, `rows`, `list`, `aligned`, `json`) and a `header`. A
//! `job` passes over it twice: the `survey` finds what each column holds, from which a `plan` picks
//! the columns, and `collect` gathers their values. Workbooks arrive as text from `crates/sheets`.

mod aligned;
mod cell;
mod collect;
mod decimal;
mod error;
mod header;
mod job;
mod json;
mod kind;
mod label;
mod list;
mod notes;
mod options;
mod plan;
mod reader;
mod report;
mod rows;
mod sniff;
mod survey;
mod table;
mod units;
mod words;

pub use error::ReadError;
pub use options::{MAX_FILE_BYTES, TableOptions};
pub use reader::Reader;
pub use report::{Reading, Reason};
pub use table::Origin;
