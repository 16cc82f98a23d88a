//! .xlsx. Calamine gives the cells; what is hidden, merged or not calculated is read from the XML.

use crate::cell::{self, UNCALCULATED};
use crate::error::{SheetError, damaged};
use crate::text::Text;
use crate::workbook::{Workbook, worksheets};
use crate::xml::{Archive, Node, walk};
use calamine::{Data, Reader};
use std::io::Cursor;

pub struct Xlsx<'a> {
    cells: calamine::Xlsx<Cursor<&'a [u8]>>,
    archive: Archive<'a>,
}

/// The row and the column of a reference such as `B7`, from 0.
fn position(reference: &str) -> Option<(usize, usize)> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
    let add = |column: usize, letter: u8| {
        column.checked_mul(26)?.checked_add(letter.checked_sub(b'@')?.into())
    };
    Some((
        digits.parse::<usize>().ok()?.checked_sub(1)?,
        letters.bytes().try_fold(0, add)?.checked_sub(1)?,
    ))
}

impl<'a> Xlsx<'a> {
    pub fn open(bytes: &'a [u8], archive: Archive<'a>) -> Result<Self, SheetError> {
        let cells = calamine::Xlsx::new(Cursor::new(bytes)).map_err(|_| SheetError::Unreadable)?;
        Ok(Self { cells, archive })
    }

    /// A sheet's file, and whether the workbook asks to be calculated when it is opened.
    fn locate(&mut self, sheet: &str) -> Result<(String, bool), SheetError> {
        let (mut id, mut path, mut is_stale) = (None, String::new(), false);
        walk(&mut self.archive, "xl/workbook.xml", &mut |node| {
            match node {
                Node::Open("sheet", it) if it.text("name").as_deref() == Some(sheet) => {
                    id = it.text("id")
                }
                Node::Open("calcPr", it) => is_stale = it.is_set("fullCalcOnLoad"),
                _ => {}
            }
            Ok(())
        })?;
        walk(&mut self.archive, "xl/_rels/workbook.xml.rels", &mut |node| {
            if let Node::Open("Relationship", it) = node
                && it.text("Id") == id
            {
                path = it.text("Target").unwrap_or_default();
            }
            Ok(())
        })?;
        Ok((path.strip_prefix('/').map_or(format!("xl/{path}"), str::to_owned), is_stale))
    }

    /// Tells `text` what is hidden and merged, and returns whether any formula has a result but 0.
    fn read_layout(&mut self, path: &str, text: &mut Text) -> Result<bool, SheetError> {
        let (mut row, mut follows_formula, mut is_result, mut has_results) =
            (0, false, false, false);
        walk(&mut self.archive, path, &mut |node| {
            match node {
                Node::Open("row", it) => {
                    row = it.number("r").unwrap_or(row + 1).clamp(1, usize::MAX - 1);
                    if it.is_set("hidden") {
                        text.hide_rows(row - 1..row);
                    }
                }
                Node::Open("col", it) if it.is_set("hidden") => {
                    text.hide_columns(
                        it.number("min").unwrap_or(1).max(1) - 1..it.number("max").unwrap_or(0),
                    );
                }
                Node::Open("mergeCell", it) => {
                    let range = it.text("ref").unwrap_or_default();
                    let corners =
                        range.split_once(':').and_then(|it| position(it.0).zip(position(it.1)));
                    corners
                        .into_iter()
                        .for_each(|(first, last)| text.merge(first.0, first.1, last.0));
                }
                Node::Open("c", _) => follows_formula = false,
                Node::Open("f", _) => follows_formula = true,
                Node::Open("v", _) => is_result = follows_formula,
                Node::Close("v") => is_result = false,
                Node::Text(result) => has_results |= is_result && result != "0",
                _ => {}
            }
            Ok(())
        })?;
        Ok(has_results)
    }
}

impl Workbook for Xlsx<'_> {
    fn sheets(&self) -> Vec<(String, bool)> {
        worksheets(self.cells.sheets_metadata())
    }

    fn write(&mut self, sheet: &str, text: &mut Text) -> Result<(), SheetError> {
        let (path, is_stale) = self.locate(sheet)?;
        // Programs that cannot calculate store no result, or else a 0 for every formula.
        let are_placeholders = !self.read_layout(&path, text)? && is_stale;
        let is_1904 = self.cells.has_1904_epoch();
        // Cell by cell, so that a stray cell far away does not cost a whole grid.
        let mut cells = self.cells.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(found) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let value = Data::from(found.value);
            let cell = match found.formula {
                Some(_) if are_placeholders || value == Data::Empty => UNCALCULATED.to_owned(),
                _ => cell::of_excel(&value, is_1904),
            };
            text.put(found.pos.0 as usize, found.pos.1 as usize, &cell)?;
        }
        Ok(())
    }
}
