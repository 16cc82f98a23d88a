//! Turns a sheet of an .xlsx, .xls or .ods workbook into text with tabs, one line for each row.
//!
//! This is a wasm module of its own, loaded on first use, because calamine is large.

mod text;
#[cfg(target_arch = "wasm32")]
mod wasm;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};
use serde::Serialize;
use std::io::{self, Cursor, Read};
use text::Text;

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("Unpacked, the workbook is larger than the limit of {} MB.", .0 >> 20)]
    TooLarge(usize),
    #[error(
        "This is not a workbook that can be read: it may be damaged, protected by a password, or \
         another kind of file. Save the data as CSV or .xlsx."
    )]
    Unreadable,
    #[error("The sheet cannot be read: {0}.")]
    Damaged(#[from] calamine::Error),
    #[error("There is no sheet “{name}”. The sheets are “{}”.", known.join("”, “"))]
    NoSheet { name: String, known: Vec<String> },
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sheet {
    /// All the workbook's sheets, and this one.
    pub sheets: Vec<String>,
    pub sheet: String,
    pub text: String,
}

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The named sheet, or else the first visible one that has numbers. `limit` is in unpacked bytes.
pub fn convert(bytes: &[u8], name: Option<&str>, limit: usize) -> Result<Sheet, SheetError> {
    check_unpacked_size(bytes, limit)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| SheetError::Unreadable)?;
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let (visible, hidden): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|sheet| sheet.visible == SheetVisible::Visible);
    let mut candidates = 0..visible.len().max(1).min(visible.len() + hidden.len());
    let sheets: Vec<String> = visible.into_iter().chain(hidden).map(|sheet| sheet.name).collect();
    if let Some(name) = name {
        let place = sheets.iter().position(|sheet| sheet.to_lowercase() == name.to_lowercase());
        let place = place
            .ok_or_else(|| SheetError::NoSheet { name: name.to_owned(), known: sheets.clone() })?;
        candidates = place..place + 1;
    }
    // A cover sheet may hold a number or two.
    const TABLE: usize = 5;
    let mut best: Option<(usize, Text)> = None;
    for place in candidates {
        let text = write(&mut workbook, &sheets[place], limit)?;
        if best.as_ref().is_none_or(|(_, best)| text.worth() > best.worth()) {
            let is_table = text.worth().0 >= TABLE;
            best = Some((place, text));
            if is_table {
                break;
            }
        }
    }
    let (place, text) = best.ok_or(SheetError::Unreadable)?;
    Ok(Sheet { sheet: sheets[place].clone(), sheets, text: text.finish() })
}

/// An archive's stated sizes allow a quick refusal, but may be false, so it is also unpacked.
fn check_unpacked_size(bytes: &[u8], limit: usize) -> Result<(), SheetError> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let mut room = limit as u64;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|_| SheetError::Unreadable)?;
        let size = match entry.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut entry.take(room + 1), &mut io::sink())
                .map_err(|_| SheetError::Unreadable)?,
        };
        room = room.checked_sub(size).ok_or(SheetError::TooLarge(limit))?;
    }
    Ok(())
}

fn write(workbook: &mut Workbook, name: &str, limit: usize) -> Result<Text, SheetError> {
    let mut text = Text::new(limit);
    if let Sheets::Xlsx(xlsx) = workbook {
        // Cell by cell, so that a stray cell far away does not cost a whole grid.
        let mut cells = xlsx.worksheet_cells_reader(name).map_err(calamine::Error::Xlsx)?;
        while let Some(cell) = cells.next_cell().map_err(calamine::Error::Xlsx)? {
            let (row, column) = cell.get_position();
            text.put(row as usize, column as usize, &Data::from(cell.get_value().clone()))?;
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            text.put(top as usize + row, left as usize + column, value)?;
        }
    }
    Ok(text)
}
