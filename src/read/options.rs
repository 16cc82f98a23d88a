//! What a caller may decide instead of leaving it to the reader's guess, and the reader's limits.

use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;

pub const MAX_FILE_BYTES: usize = 100 * 1024 * 1024;
/// As in a spreadsheet.
pub const MAX_COLUMNS: usize = 16_384;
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

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TableOptions {
    /// The column of values. Several columns are one group each.
    pub value: Option<Names>,
    /// The column of group labels, or `false` for none.
    #[serde(deserialize_with = "column_or_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | false"))]
    pub group: Option<Option<String>>,
    /// The groups to keep, in this order.
    pub groups: Option<Names>,
    /// Keeps the rows that have these values, such as `{ year: 2007 }`.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, Names>"))]
    pub filter: Option<BTreeMap<String, Names>>,
    pub decimal: Option<Mark>,
    pub separator: Option<Separator>,
    /// Whether the table's first row names its columns.
    pub header: Option<bool>,
    /// Takes the whole input as one sample.
    pub single: Option<bool>,
    /// Keeps apart labels that differ only in case or spaces.
    pub exact_labels: Option<bool>,
}

fn column_or_none<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Option<String>>, D::Error> {
    Ok(Option::<Names>::deserialize(input)?.map(|names| match names {
        Names::Flag(false) => None,
        names => Some(names.to_vec().join(", ")),
    }))
}
