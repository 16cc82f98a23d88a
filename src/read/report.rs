//! What reading gives.

use crate::data::Group;
use crate::note::Note;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub groups: Vec<Group>,
    pub notes: Vec<Note<String>>,
    /// The name of the value column, if there is one such column and it has a name.
    pub label: String,
    /// The unit or sign that the numbers were written with.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub unit: Option<&'static str>,
    pub columns: Vec<Column>,
    /// The columns that were read.
    pub value: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub group: Option<String>,
    /// Every group, also those that have no values or were not asked for.
    pub found: Vec<Found>,
    /// The cells that were left out, up to a limit, and the number of all of them.
    pub left_out: Vec<LeftOut>,
    pub left_out_count: usize,
    /// Why there are no groups, if other options could mend it. `read` rejects with it.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub problem: Option<Note<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ColumnKind {
    Number,
    Text,
    Id,
    Date,
    Empty,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Column {
    pub name: String,
    pub kind: ColumnKind,
    /// The distinct cells, or none if they are many.
    pub levels: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Found {
    pub name: String,
    pub n: usize,
    pub missing: usize,
    /// Whether these are the rows without a label.
    pub unlabelled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Missing,
    Text,
    Infinite,
    OtherMark,
    Misaligned,
    Summary,
}

impl Reason {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Text => "not a number",
            Self::Infinite => "infinite",
            Self::OtherMark => "another decimal mark than the rest of its column",
            Self::Misaligned => "the row has more or fewer cells than the table has columns",
            Self::Summary => "a summary or a footnote",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    /// Given when several files are read.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub file: Option<String>,
    /// The line of a text, the row of a sheet or the record of a JSON table, from 1.
    pub line: usize,
    /// Absent when the whole row is left out.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub column: Option<String>,
    pub text: String,
    pub reason: Reason,
    pub explanation: String,
}
