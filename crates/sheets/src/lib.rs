//! Turns a sheet of an .xlsx, .xls or .ods workbook, as a spreadsheet shows it, or a Stata file
//! into text with tabs, one line for each row.
//!
//! This is a wasm module of its own, loaded on first use, because its libraries are large.

mod cell;
mod error;
mod ods;
mod stata;
mod text;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod workbook;
mod xls;
mod xlsx;
mod xml;

pub use error::SheetError;
use serde::Serialize;
use std::io::{self, Cursor, Read};
use text::Text;
use workbook::Workbook;
use xml::Archive;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    pub text: String,
    /// All the workbook's sheets, and this one.
    pub sheets: Vec<String>,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub sheet: Option<String>,
    /// Those that hold cells and were left out.
    pub hidden_rows: usize,
    pub hidden_columns: usize,
    pub labelled: Vec<stata::ValueLabels>,
}

/// The named sheet, or else the first visible one that has numbers. `limit` is in unpacked bytes.
pub fn convert(
    bytes: &[u8],
    name: Option<&str>,
    keeps_hidden: bool,
    limit: usize,
) -> Result<Sheet, SheetError> {
    let mut workbook: Box<dyn Workbook> = match bytes {
        [b'P', b'K', ..] => {
            let mut archive =
                Archive::new(Cursor::new(bytes)).map_err(|_| SheetError::Unreadable)?;
            check_unpacked_size(&mut archive, limit)?;
            match archive.index_for_name(ods::CONTENT) {
                Some(_) => Box::new(ods::Ods::open(archive)?),
                None => Box::new(xlsx::Xlsx::open(bytes, archive)?),
            }
        }
        [0xd0, 0xcf, ..] => Box::new(xls::Xls::open(bytes)?),
        _ => {
            let mut text = Text::new(limit, true);
            let labelled = stata::write(bytes, &mut text)?;
            return Ok(Sheet { text: text.finish()?, labelled, ..Sheet::default() });
        }
    };
    let (visible, hidden): (Vec<_>, Vec<_>) =
        workbook.sheets().into_iter().partition(|sheet| sheet.1);
    let mut candidates = 0..visible.len().max(1).min(visible.len() + hidden.len());
    let sheets: Vec<String> = visible.into_iter().chain(hidden).map(|sheet| sheet.0).collect();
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
        let mut text = Text::new(limit, keeps_hidden);
        workbook.write(&sheets[place], &mut text)?;
        if best.as_ref().is_none_or(|(_, best)| text.worth() > best.worth()) {
            let is_table = text.worth().0 >= TABLE;
            best = Some((place, text));
            if is_table {
                break;
            }
        }
    }
    let (place, text) = best.ok_or(SheetError::Unreadable)?;
    let (hidden_rows, hidden_columns) = text.left_out();
    let sheet = Some(sheets[place].clone());
    Ok(Sheet {
        text: text.finish()?,
        sheets,
        sheet,
        hidden_rows,
        hidden_columns,
        labelled: Vec::new(),
    })
}

/// An archive's stated sizes allow a quick refusal, but may be false, so it is also unpacked.
fn check_unpacked_size(archive: &mut Archive, limit: usize) -> Result<(), SheetError> {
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
