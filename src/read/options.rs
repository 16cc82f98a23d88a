//! What a caller may decide instead of leaving it to the reader's guess, and the reader's limits.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MAX_FILE_BYTES: usize = 100 * 1024 * 1024;
/// As in a spreadsheet.
pub const MAX_COLUMNS: usize = 16_384;
/// Cells in one input, counting the empty ones between the filled cells of a column.
pub const MAX_CELLS: usize = 50_000_000;
/// Distinct labels in the group column, unless `groups` picks among them.
pub const MAX_LABELS: usize = 100_000;
/// Missing cells that are listed one by one, and as many others. All are counted.
pub const MAX_LISTED: usize = 10_000;

/// The decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Mark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Separator {
    #[serde(rename = "\t")]
    Tab,
    #[serde(rename = ";")]
    Semicolon,
    #[serde(rename = "|")]
    Bar,
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = " ")]
    Space,
}

/// One name or several. A number stands for its digits.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged, expecting = "a name, a number or a list of them")]
pub enum Names {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<Names>),
}

impl Names {
    pub fn to_vec(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Number(number) => vec![number.to_string()],
            Self::Flag(flag) => vec![flag.to_string()],
            Self::List(names) => names.iter().flat_map(Self::to_vec).collect(),
        }
    }
}

/// The names in an option that may be absent.
pub fn listed(names: &Option<Names>) -> Vec<String> {
    names.as_ref().map(Names::to_vec).unwrap_or_default()
}

/// Whether there is a heading row, or its line.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged, expecting = "true, false or a line number")]
pub enum HeaderChoice {
    Present(bool),
    Line(usize),
}

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct NumberRange {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged, expecting = "a label, a list of labels, or { min, max }")]
pub enum Condition {
    Labels(Names),
    Range(NumberRange),
}

/// What is absent is guessed. A role is a column's name, or `false` for none.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TableOptions {
    /// The sheet of a workbook, or one for each input. By default, the first that has numbers.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | (string | null | undefined)[]"))]
    pub sheet: Option<serde::de::IgnoredAny>,
    /// Reads a workbook's hidden rows and columns too.
    pub hidden: Option<bool>,
    pub separator: Option<Separator>,
    /// Whether the table's first row names its columns, or the line that does.
    pub header: Option<HeaderChoice>,
    /// Whether each row is a group, named by its first cell.
    pub by_row: Option<bool>,
    pub decimal: Option<Mark>,
    /// The column of values. Several columns are one group each.
    pub value: Option<Names>,
    /// The column of group labels.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub group: Option<Names>,
    /// A second column of labels, within each of which the groups are kept apart.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub split: Option<Names>,
    /// The column that names each value's unit, such as its patient.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub id: Option<Names>,
    /// The column that says how often each row occurred, or the columns of a wide frequency table.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | string[] | false"))]
    pub count: Option<Names>,
    /// The column of survey weights.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub weight: Option<Names>,
    /// The column that puts a series in order.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub time: Option<Names>,
    /// Whether values in the same row, or at the same place in their lists, belong together.
    pub paired: Option<bool>,
    /// Whether each group is a series in time.
    pub serial: Option<bool>,
    /// The groups to keep, in this order.
    pub groups: Option<Names>,
    /// Keeps the rows that meet all of these, such as `{ year: 2007, age: { min: 18 } }`.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, Condition>"))]
    pub filter: Option<BTreeMap<String, Condition>>,
    /// Numbers or words that stand for a missing value.
    pub missing: Option<Names>,
    /// The words of the value column, from low to high.
    pub order: Option<Names>,
    /// Takes the whole input as one sample.
    pub single: Option<bool>,
    /// Keeps apart labels that differ only in case or spaces.
    pub exact_labels: Option<bool>,
}

/// What is known of an input besides its text.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct InputFacts {
    /// The file's name, or nothing.
    pub name: String,
    /// What the text was made from, if it is a table that a program stored.
    pub stored: Option<Stored>,
}

/// A sheet of a workbook, or the one table of a Parquet or Stata file.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Stored {
    pub sheets: Vec<String>,
    /// Absent unless the file is a workbook.
    pub sheet: Option<String>,
    /// Those that hold cells and were left out of the text.
    pub hidden_rows: usize,
    pub hidden_columns: usize,
    /// The columns whose numbers have labels.
    pub labelled: Vec<ValueLabels>,
}

/// The labels that stand in a column's cells in place of its codes, by ascending code.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ValueLabels {
    pub column: String,
    pub labels: Vec<String>,
}
