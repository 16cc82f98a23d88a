//! What reading gives.

use crate::data::Group;
use crate::note::Note;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(target_arch = "wasm32", tsify(hashmap_as_object))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub groups: Vec<Group>,
    pub notes: Vec<Note<ReadCode>>,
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
    /// The options that would give this reading with nothing guessed.
    pub roles: RolesInUse,
    pub inputs: Vec<InputSummary>,
    /// A workbook's sheets, and the one that was read, if it is the only input.
    pub sheets: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub sheet: Option<String>,
    /// Other readings. The first settles `problem`, if it has that code.
    pub questions: Vec<Question>,
    /// Every group, also those that have no values or were not asked for.
    pub found: Vec<Found>,
    /// The cells that were left out, up to a limit, and the number of all of them.
    pub left_out: Vec<LeftOut>,
    pub left_out_count: usize,
    /// Why there are no groups, if other options could mend it. `read` rejects with it.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub problem: Option<Note<ReadCode>>,
}

/// What a note, a question or a problem is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ReadCode {
    Sheet,
    Hidden,
    Title,
    Comments,
    Header,
    Layout,
    Columns,
    Filtered,
    Missing,
    MissingCode,
    LeftOut,
    Uncalculated,
    Units,
    Bounds,
    Levels,
    Counts,
    Weights,
    Design,
    MergedLabels,
    NoLabel,
    EmptyGroups,
    Decimal,
    AmbiguousDecimal,
    AmbiguousHeader,
    AmbiguousLayout,
    AmbiguousCounts,
    UnmatchedColumns,
    SortedPairs,
    MixedUnits,
    NoValues,
}

/// Each role is a column's name, or `false`.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RolesInUse {
    pub value: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub group: Value,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub split: Value,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub id: Value,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | string[] | false"))]
    pub count: Value,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub weight: Value,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub time: Value,
    pub paired: bool,
    pub serial: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct InputSummary {
    pub name: String,
    /// How many rows it has to show, titles and headings too.
    pub rows: usize,
    /// The place of each of its columns among the reading's.
    pub columns: Vec<usize>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub header_line: Option<usize>,
    pub hidden_rows: usize,
    pub sheets: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub sheet: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Question {
    pub code: ReadCode,
    pub message: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    pub label: String,
    /// The options to add.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "TableOptions"))]
    pub options: Value,
}

/// How a column's cells are read as values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ValueScale {
    Number,
    Duration,
    Binary,
    Ordinal,
    Nominal,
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
    /// Absent if the cells cannot be values.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub scale: Option<ValueScale>,
    /// The distinct cells, or none if they are many.
    pub levels: Vec<String>,
    /// The number of labels, unless they are many.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub distinct: Option<usize>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub min: Option<f64>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub max: Option<f64>,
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
    Uncalculated,
    Negative,
    Fraction,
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
            Self::Uncalculated => "a formula that was never calculated",
            Self::Negative => "a count or a weight cannot be negative",
            Self::Fraction => "a count must be a whole number",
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

pub fn question<'a>(
    code: ReadCode,
    message: String,
    answers: impl IntoIterator<Item = (&'a str, Value)>,
) -> Question {
    let answer = |(label, options): (&str, Value)| Answer { label: label.to_owned(), options };
    Question { code, message, answers: answers.into_iter().map(answer).collect() }
}

impl ReadCode {
    /// Whether a question with this code must be answered before there are any groups.
    pub fn is_problem(self) -> bool {
        use ReadCode::*;
        matches!(
            self,
            AmbiguousDecimal
                | AmbiguousHeader
                | AmbiguousLayout
                | AmbiguousCounts
                | UnmatchedColumns
                | SortedPairs
        )
    }
}
