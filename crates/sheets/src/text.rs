//! Cells, in reading order, to lines with tabs.

use crate::error::{SheetError, damaged};
use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat_n;
use std::ops::Range;

/// Rows are filled out, as a spreadsheet would copy them, to the width of this many first rows.
const MEASURED_ROWS: usize = 400;
const WIDEST_FILL: usize = 256;

/// Runs of rows or of columns that are hidden.
#[derive(Default)]
struct Hidden {
    /// Where each run ends, by where it starts.
    runs: BTreeMap<usize, usize>,
    /// Those that had a cell.
    met: BTreeSet<usize>,
}

impl Hidden {
    fn hides(&mut self, place: usize) -> bool {
        let is_hidden = self.runs.range(..=place).next_back().is_some_and(|(_, &end)| place < end);
        self.met.extend(is_hidden.then_some(place));
        is_hidden
    }
}

#[derive(Default)]
pub struct Text {
    lines: String,
    row: usize,
    column: usize,
    /// Whether the row has a cell yet.
    is_started: bool,
    numbers: usize,
    /// The bytes that may still be written or passed over.
    room: usize,
    limit: usize,
    keeps_hidden: bool,
    rows: Hidden,
    columns: Hidden,
    /// The last row of each merged range, by its first cell.
    merges: BTreeMap<(usize, usize), usize>,
    /// By column, the last row and the text of the merged ranges that have begun.
    open_merges: BTreeMap<usize, (usize, String)>,
}

impl Text {
    pub fn new(limit: usize, keeps_hidden: bool) -> Self {
        Self { limit, room: limit, keeps_hidden, ..Self::default() }
    }

    pub fn hide_rows(&mut self, rows: Range<usize>) {
        self.rows.runs.extend((!self.keeps_hidden).then_some((rows.start, rows.end)));
    }

    pub fn hide_columns(&mut self, columns: Range<usize>) {
        self.columns.runs.extend((!self.keeps_hidden).then_some((columns.start, columns.end)));
    }

    /// A cell's text will hold for the rows below it, down to `last_row`. Across columns it is
    /// written once, which the reader takes for a title over them.
    pub fn merge(&mut self, row: usize, column: usize, last_row: usize) {
        self.merges.insert((row, column), last_row);
    }

    /// Cells that look like numbers, then length: more of either is likelier to be the data.
    pub fn worth(&self) -> (usize, usize) {
        (self.numbers, self.lines.len())
    }

    /// How many hidden rows and columns had cells.
    pub fn left_out(&self) -> (usize, usize) {
        (self.rows.met.len(), self.columns.met.len())
    }

    pub fn put(&mut self, row: usize, column: usize, cell: &str) -> Result<(), SheetError> {
        if cell.is_empty() {
            return Ok(());
        }
        if (row, column) < (self.row, self.column) {
            return Err(damaged("its cells are out of order"));
        }
        if self.columns.hides(column) {
            return self.spend(cell.len());
        }
        let is_hidden = self.rows.hides(row);
        if !is_hidden {
            if row > self.row {
                self.continue_merges(usize::MAX)?;
                self.pad('\n', row - self.row)?;
                (self.row, self.column, self.is_started) = (row, 0, false);
            }
            self.open_merges.remove(&column);
            self.continue_merges(column)?;
        }
        if let Some(last_row) = self.merges.remove(&(row, column)) {
            self.open_merges.insert(column, (last_row, cell.to_owned()));
        }
        if is_hidden { self.spend(cell.len()) } else { self.write(column, cell) }
    }

    /// Writes the merged cells that this row has before a column.
    fn continue_merges(&mut self, before: usize) -> Result<(), SheetError> {
        let row = self.row;
        self.open_merges.retain(|_, (last_row, _)| *last_row >= row);
        let from = (self.column + usize::from(self.is_started)).min(before);
        let due: Vec<_> =
            self.open_merges.range(from..before).map(|(&i, it)| (i, it.1.clone())).collect();
        due.into_iter().try_for_each(|(column, cell)| self.write(column, &cell))
    }

    fn write(&mut self, column: usize, cell: &str) -> Result<(), SheetError> {
        self.pad('\t', column - self.column)?;
        (self.column, self.is_started) = (column, true);
        let is_date = cell.bytes().skip(1).filter(|&byte| byte == b'-').count() > 1;
        self.numbers +=
            usize::from(!is_date && !cell.contains(|c: char| c.is_alphabetic() && c != 'e'));
        // After a space, a quotation mark is plain text.
        self.pad(' ', usize::from(cell.starts_with('"')))?;
        self.spend(cell.len())?;
        self.lines
            .extend(cell.chars().map(|c| if matches!(c, '\t' | '\n' | '\r') { ' ' } else { c }));
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), SheetError> {
        self.room = self.room.checked_sub(bytes).ok_or(SheetError::TooLarge(self.limit))?;
        Ok(())
    }

    fn pad(&mut self, filler: char, count: usize) -> Result<(), SheetError> {
        self.spend(count)?;
        self.lines.extend(repeat_n(filler, count));
        Ok(())
    }

    pub fn finish(mut self) -> Result<String, SheetError> {
        self.continue_merges(usize::MAX)?;
        let ragged = std::mem::take(&mut self.lines);
        let tabs = |line: &str| line.bytes().filter(|&byte| byte == b'\t').count();
        let first = ragged.split('\n').filter(|line| !line.is_empty()).take(MEASURED_ROWS);
        let width = first.map(tabs).filter(|&tabs| tabs < WIDEST_FILL).max().unwrap_or(0);
        for line in ragged.split('\n') {
            self.lines.push_str(line);
            self.pad('\t', if line.is_empty() { 0 } else { width.saturating_sub(tabs(line)) })?;
            self.lines.push('\n');
        }
        Ok(self.lines)
    }
}
