//! What the three kinds of workbook have in common.

use crate::error::SheetError;
use crate::text::Text;
use calamine::{Sheet, SheetType, SheetVisible};

pub trait Workbook {
    /// Each worksheet's name, and whether it is visible.
    fn sheets(&self) -> Vec<(String, bool)>;

    fn write(&mut self, sheet: &str, text: &mut Text) -> Result<(), SheetError>;
}

pub fn worksheets(sheets: &[Sheet]) -> Vec<(String, bool)> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
}
