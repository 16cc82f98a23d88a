//! From text to groups, in three stages. See `docs/data-formats.md`.
//!
//! 1. `syntax` finds a text's format and headings, and cuts it into rows of cells.
//! 2. `table` keeps those cells in typed columns, and matches the columns of several inputs.
//! 3. `roles` decides what each column is for, and gathers the groups.
//!
//! Only the last stage runs again when a role changes. Workbooks and the files of statistics
//! packages arrive as text from `crates/sheets`.

mod error;
mod label;
mod options;
mod reader;
mod report;
mod roles;
mod syntax;
mod table;
mod typed;
mod view;
mod words;

pub use error::ReadError;
pub use options::{InputFacts, MAX_FILE_BYTES, TableOptions};
pub use reader::{Reader, SharedTable};
pub use report::{ReadCode, Reading, Reason};
pub use roles::{Outcome, Outcomes, SkipReason};
pub use typed::{is_table, parse_number, unit_clash};
pub use view::{Labels, RowState, Rows};
