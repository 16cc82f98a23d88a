//! One input, parsed.

use super::column::Column;
use super::decimal::Evidence;
use super::profile::Profile;
use crate::read::options::{InputFacts, Mark};
use crate::read::report::ColumnKind;
use crate::read::syntax::layout::{Layout, Origin, Skip};

/// A row that is not data.
pub struct Aside {
    pub line: usize,
    /// How many rows of data come before it.
    pub after: usize,
    pub why: Skip,
    /// Its cells, with tabs between them.
    pub cells: String,
}

impl Aside {
    pub fn text(&self) -> String {
        self.cells
            .split('\t')
            .filter(|cell| !cell.is_empty())
            .take(30)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub struct Source {
    pub input: InputFacts,
    pub layout: Layout,
    pub columns: Vec<Column>,
    pub profiles: Vec<Profile>,
    pub kinds: Vec<ColumnKind>,
    /// For each row of data its line, its row in a sheet, or its record in JSON.
    pub lines: Vec<u32>,
    pub asides: Vec<Aside>,
    /// The decimal mark that the numeric columns show together.
    pub mark: Option<Mark>,
}

impl Source {
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn skipped(&self, why: Skip) -> impl Iterator<Item = &Aside> {
        self.asides.iter().filter(move |aside| aside.why == why)
    }

    /// The mark that a column shows, or else the table.
    pub fn known_mark(&self, column: usize) -> Option<Mark> {
        Evidence::mark([self.profiles[column].evidence]).or(self.mark)
    }

    pub fn place(&self, line: usize) -> String {
        match self.layout.origin {
            Origin::Text => format!("line {line}"),
            Origin::Sheet => format!("row {line}"),
            Origin::Json => format!("record {line}"),
        }
    }
}
