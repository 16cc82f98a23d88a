//! .xls. Calamine gives the cells and the merged ranges; what is hidden is read from the records,
//! which are those of Microsoft's specification [MS-XLS], section 2.4.

use crate::cell;
use crate::error::{SheetError, damaged};
use crate::text::Text;
use crate::workbook::{Workbook, worksheets};
use calamine::{Reader, XlsOptions};
use std::io::{Cursor, Read};

/// Calamine makes a whole grid of every sheet.
const MAX_GRID_CELLS: usize = 10_000_000;
const BOUND_SHEET: usize = 0x85;
const ROW: usize = 0x208;
const COLUMN_INFO: usize = 0x7d;
const END: usize = 0x0a;

pub struct Xls<'a> {
    cells: calamine::Xls<Cursor<&'a [u8]>>,
    stream: Vec<u8>,
}

/// The two bytes at an offset.
fn word(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..at + 2).map_or(0, |pair| usize::from(pair[0]) | usize::from(pair[1]) << 8)
}

/// The kind and the body of each record up to the end of a sheet.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (record, after) = rest.split_at_checked(4 + word(rest, 2))?;
        rest = after;
        Some((word(record, 0), &record[4..])).filter(|record| record.0 != END)
    })
}

impl<'a> Xls<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, SheetError> {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_GRID_CELLS;
        let cells = calamine::Xls::new_with_options(Cursor::new(bytes), options);
        let cells = cells.map_err(|_| SheetError::Unreadable)?;
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
        let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
        let mut stream = Vec::new();
        file.open_stream(name).and_then(|mut it| it.read_to_end(&mut stream)).map_err(damaged)?;
        Ok(Self { cells, stream })
    }

    fn read_hidden(&self, sheet: &str, text: &mut Text) -> Option<()> {
        let index = self.cells.sheets_metadata().iter().position(|it| it.name == sheet)?;
        let (_, bound) = records(&self.stream).filter(|it| it.0 == BOUND_SHEET).nth(index)?;
        for (kind, body) in records(self.stream.get(word(bound, 0) | word(bound, 2) << 16..)?) {
            match kind {
                ROW if word(body, 12) & 0x20 != 0 => {
                    text.hide_rows(word(body, 0)..word(body, 0) + 1)
                }
                COLUMN_INFO if word(body, 8) & 1 != 0 => {
                    text.hide_columns(word(body, 0)..word(body, 2) + 1)
                }
                _ => {}
            }
        }
        Some(())
    }
}

impl Workbook for Xls<'_> {
    fn sheets(&self) -> Vec<(String, bool)> {
        worksheets(self.cells.sheets_metadata())
    }

    fn write(&mut self, sheet: &str, text: &mut Text) -> Result<(), SheetError> {
        self.read_hidden(sheet, text).ok_or_else(|| damaged("its records are missing"))?;
        for range in self.cells.merge_cells_by_sheet_name(sheet).map_err(damaged)? {
            text.merge(range.start.0 as usize, range.start.1 as usize, range.end.0 as usize);
        }
        let range = self.cells.worksheet_range(sheet).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            let cell = cell::of_excel(value, self.cells.has_1904_epoch());
            text.put(top as usize + row, left as usize + column, &cell)
        })
    }
}
