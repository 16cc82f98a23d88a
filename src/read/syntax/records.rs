//! Rows whose cells come with their columns' names, as in JSON. A row stores only the cells it has.

use super::layout::Sink;
use super::row::bare;
use crate::read::error::ReadError;
use crate::read::options::{MAX_COLUMNS, MAX_FILE_BYTES};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Records {
    pub names: Vec<String>,
    places: BTreeMap<String, usize>,
    text: String,
    /// Each cell's column, and where it ends in `text`.
    cells: Vec<(u32, u32)>,
    /// Each row's line, and its first cell.
    rows: Vec<(usize, usize)>,
}

impl Records {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn start_row(&mut self, line: usize) {
        self.rows.push((line, self.cells.len()));
    }

    /// Adds a cell to the last row.
    pub fn put(&mut self, name: &str, cell: &str) -> Result<(), ReadError> {
        let place = self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        });
        if self.names.len() > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns);
        }
        if self.text.len() + self.cells.len() > 2 * MAX_FILE_BYTES {
            return Err(ReadError::TooLarge);
        }
        self.text.push_str(bare(cell));
        self.cells.push((place as u32, self.text.len() as u32));
        Ok(())
    }

    pub fn pour(&self, sink: &mut impl Sink) -> Result<(), ReadError> {
        let mut start = 0;
        for (i, &(line, first)) in self.rows.iter().enumerate() {
            let last = self.rows.get(i + 1).map_or(self.cells.len(), |next| next.1);
            let cells = self.cells[first..last].iter().map(|&(column, end)| {
                let cell = &self.text[start..end as usize];
                start = end as usize;
                (column as usize, cell)
            });
            sink.row(line, cells)?;
        }
        Ok(())
    }
}
