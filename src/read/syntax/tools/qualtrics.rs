//! Qualtrics writes three heading rows: the names, the questions, and identifiers in JSON.

use crate::read::syntax::header::Header;
use crate::read::syntax::layout::Hints;
use crate::read::syntax::row::{Row, unescaped};
use crate::read::words::{is_one_of, mentions};

/// What Qualtrics records of every response, whatever was asked.
const BOOKKEEPING: &str = "StartDate EndDate Status IPAddress Progress Finished \
    RecordedDate ResponseId RecipientLastName RecipientFirstName RecipientEmail ExternalReference \
    LocationLatitude LocationLongitude DistributionChannel UserLanguage Q_RecaptchaScore";

/// The headings are looked for among so many rows.
const LOWEST_START: usize = 20;

pub fn amend<'a>(header: &mut Header<'a>, rows: &[Row<'a>]) -> Option<Hints> {
    let has = |row: &Row, name: &str| row.cells().any(|cell| cell.eq_ignore_ascii_case(name));
    let is_identifiers = |row: &Row| row.cells().any(|cell| cell.contains("ImportId"));
    let top = &rows[..rows.len().min(LOWEST_START)];
    let (first, skip) = match top.iter().position(is_identifiers) {
        Some(third) => (third.checked_sub(2)?, third + 1),
        // The workbook has no third row.
        None => {
            let first = top
                .windows(2)
                .position(|it| has(&it[0], "StartDate") && has(&it[1], "Start Date"))?;
            (first, first + 2)
        }
    };
    let names: Vec<String> = rows[first].cells().map(unescaped).collect();
    let is_bookkeeping = |&i: &usize| {
        is_one_of(&names[i].replace(' ', ""), BOOKKEEPING)
            || mentions(&names[i], "duration") && mentions(&names[i], "seconds")
    };
    let ignored = (0..names.len()).filter(is_bookkeeping).collect();
    *header = Header { names, row: Some(rows[first].clone()), skip, is_in_doubt: false };
    Some(Hints { ignored, ..Hints::default() })
}
