//! Cells, in reading order, to lines with tabs.

use crate::SheetError;
use calamine::{Data, Error};
use std::iter::repeat_n;

#[derive(Default)]
pub struct Text {
    lines: String,
    row: usize,
    column: usize,
    width: usize,
    numbers: usize,
    limit: usize,
}

impl Text {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Cells that look like numbers, then length: more of either is likelier to be the data.
    pub fn worth(&self) -> (usize, usize) {
        (self.numbers, self.lines.len())
    }

    pub fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<(), SheetError> {
        let cell = match value {
            Data::Empty => return Ok(()),
            Data::DateTime(time) => {
                let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
                match (time.is_duration() || time.as_f64() < 1.0, (hour, minute, second)) {
                    (true, _) => {
                        format!("{}:{minute:02}:{second:02}", (time.as_f64() * 24.0).floor())
                    }
                    (_, (0, 0, 0)) => format!("{year}-{month:02}-{day:02}"),
                    _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
                }
            }
            Data::Float(x) if *x != 0.0 && !(1e-9..1e21).contains(&x.abs()) => format!("{x:e}"),
            other => other.to_string().replace(['\t', '\n', '\r'], " "),
        };
        if (row, column) < (self.row, self.column) {
            return Err(Error::Msg("its cells are out of order").into());
        }
        if row > self.row {
            self.end_row()?;
            self.pad('\n', row - self.row)?;
            (self.row, self.column) = (row, 0);
        }
        self.pad('\t', column - self.column)?;
        self.column = column;
        self.width = self.width.max(column);
        let is_numeric = !matches!(value, Data::DateTime(_)) && !cell.contains(char::is_alphabetic);
        self.numbers += usize::from(is_numeric || matches!(value, Data::Float(_)));
        // After a space, a quotation mark is plain text.
        self.pad(' ', usize::from(cell.starts_with('"')))?;
        self.lines.push_str(&cell);
        Ok(())
    }

    /// Rows are filled out as a spreadsheet would copy them.
    fn end_row(&mut self) -> Result<(), SheetError> {
        const WIDEST_FILL: usize = 256;
        self.pad('\t', self.width.min(WIDEST_FILL).saturating_sub(self.column))
    }

    fn pad(&mut self, filler: char, count: usize) -> Result<(), SheetError> {
        if self.lines.len().saturating_add(count) > self.limit {
            return Err(SheetError::TooLarge(self.limit));
        }
        self.lines.extend(repeat_n(filler, count));
        Ok(())
    }

    pub fn finish(self) -> String {
        self.lines
    }
}
