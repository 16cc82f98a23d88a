//! From rows to columns.

use super::column::{Code, Column};
use super::decimal::Evidence;
use super::kind::kinds;
use super::profile::Profile;
use super::source::{Aside, Source};
use crate::read::error::ReadError;
use crate::read::options::{InputFacts, MAX_CELLS};
use crate::read::syntax::cell::Cell;
use crate::read::syntax::layout::{Layout, Origin, Sink, Skip};
use crate::read::syntax::row::{Row, unescaped};
use crate::read::words::is_one_of;

const SUMMARIES: &str = "total totals grandtotal sum mean average avg median sd std stdev se sem \
    min max count n summe gesamt mittelwert moyenne";
const MAX_SUMMARY_ROWS: usize = 8;

pub struct Builder {
    columns: Vec<Column>,
    lines: Vec<u32>,
    asides: Vec<Aside>,
    cells: usize,
}

fn joined(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| cell.replace('\t', " ")).collect::<Vec<_>>().join("\t")
}

impl Sink for Builder {
    #[inline(always)]
    fn row<'a>(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<(), ReadError> {
        let row = self.lines.len();
        self.lines.push(line as u32);
        for (column, text) in cells {
            self.cells += if text.is_empty() { 0 } else { self.columns[column].put(row, text) };
            if self.cells > MAX_CELLS {
                return Err(ReadError::TooManyCells);
            }
        }
        Ok(())
    }

    fn skip(&mut self, row: &Row, why: Skip) {
        let cells = joined(row.cells().map(unescaped));
        self.asides.push(Aside { line: row.line, after: self.lines.len(), why, cells });
    }
}

impl Builder {
    /// `rows` is how many to make room for.
    pub fn new(layout: &Layout, rows: usize) -> Self {
        let column = |_| Column::new(layout.origin != Origin::Text, rows);
        let columns = layout.names.iter().map(column).collect();
        Self { columns, lines: Vec::with_capacity(rows), asides: Vec::new(), cells: 0 }
    }

    /// Whether a row is named “Total”, “Mean” or the like. A word that recurs is a label.
    fn is_summary(&self, row: usize, layout: &Layout) -> bool {
        let mut columns = self.columns.iter().skip(layout.hints.summary.unwrap_or(0));
        let Some(column) = columns.find(|column| column.code(row) != Code::BLANK) else {
            return false;
        };
        let code = column.code(row);
        is_one_of(&column.text(code).replace([' ', ':', '.'], ""), SUMMARIES)
            && column.codes.iter().filter(|&&other| other == code).nth(1).is_none()
    }

    /// A footnote such as “Source: lab 3, 2024” would otherwise give a value.
    fn is_footnote(&self, row: usize, last_line: u32) -> bool {
        let Some((first, rest)) = self.columns.split_first() else { return false };
        let is_number = |code: &&Code| first.cell(**code).number().is_some();
        self.lines[row] > last_line + 1
            && first.cell(first.code(row)) == Cell::Text
            && rest.iter().any(|column| column.code(row) != Code::BLANK)
            && 2 * first.codes.iter().filter(is_number).count() > row
    }

    /// Sets aside the totals, means and footnotes that end the table.
    fn remove_summaries(&mut self, layout: &Layout) {
        let rows = self.lines.len();
        let closes = |&start: &usize| {
            (start..rows).all(|row| {
                self.is_summary(row, layout) || self.is_footnote(row, self.lines[start - 1])
            })
        };
        let mut starts = rows.saturating_sub(MAX_SUMMARY_ROWS).max(1)..rows;
        let Some(start) = starts.find(closes).filter(|_| self.columns.len() > 1) else { return };
        for row in start..rows {
            let cells = joined(self.columns.iter().map(|column| column.text(column.code(row))));
            let line = self.lines[row] as usize;
            let place = self.asides.partition_point(|aside| aside.line < line);
            self.asides.insert(place, Aside { line, after: start, why: Skip::Summary, cells });
        }
        self.asides.iter_mut().for_each(|aside| aside.after = aside.after.min(start));
        self.columns.iter_mut().for_each(|column| column.truncate(start));
        self.lines.truncate(start);
    }

    pub fn finish(mut self, input: InputFacts, layout: Layout) -> Source {
        if layout.list.is_none() && layout.hints.subject.is_none() {
            self.remove_summaries(&layout);
        }
        let Self { mut columns, lines, asides, .. } = self;
        columns.iter_mut().for_each(Column::close);
        let profiles: Vec<Profile> = columns.iter().map(Profile::of).collect();
        let numeric = profiles.iter().filter(|profile| profile.numbers > profile.texts);
        let mark = Evidence::mark(numeric.map(|profile| profile.evidence));
        let kinds = kinds(&layout, &profiles);
        Source { input, layout, columns, profiles, kinds, lines, asides, mark }
    }
}
