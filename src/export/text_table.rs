//! A table of texts, to be shown as it is.

use serde::Serialize;

const BLANK: &str = "–";

/// The first cell of a row names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TextTable {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Leaves out a last column that is blank.
pub fn headed(head: &[&str], rows: Vec<Vec<String>>) -> TextTable {
    let mut table = TextTable { head: head.iter().map(|&cell| cell.to_owned()).collect(), rows };
    if table.head.len() > 2 && table.rows.iter().all(|row| row.last().is_some_and(|it| it == BLANK))
    {
        table.rows.iter_mut().chain([&mut table.head]).for_each(|row| drop(row.pop()));
    }
    table
}

pub fn or_blank(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| BLANK.into())
}
