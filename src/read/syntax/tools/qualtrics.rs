//! Qualtrics writes three heading rows: the names, the questions, and identifiers in JSON.

use crate::read::syntax::header::Header;
use crate::read::syntax::layout::Hints;
use crate::read::syntax::row::{Row, unescaped};
use crate::read::words::is_one_of;

/// What Qualtrics records of every response, whatever was asked.
const BOOKKEEPING: &str = "StartDate EndDate Status IPAddress Progress Duration Finished \
    RecordedDate ResponseId RecipientLastName RecipientFirstName RecipientEmail ExternalReference \
    LocationLatitude LocationLongitude DistributionChannel UserLanguage Q_RecaptchaScore";

pub fn amend<'a>(header: &mut Header<'a>, rows: &[Row<'a>]) -> Option<Hints> {
    let is_identifiers =
        |row: &Row| row.cell(0).starts_with('{') && row.cell(0).contains("ImportId");
    let skip = match rows {
        [_, _, third, ..] if is_identifiers(third) => 3,
        // The workbook has no third row.
        [first, second, ..] if (first.cell(0), second.cell(0)) == ("StartDate", "Start Date") => 2,
        _ => return None,
    };
    let names: Vec<String> = rows[0].cells().map(unescaped).collect();
    let is_bookkeeping =
        |&i: &usize| is_one_of(names[i].trim_end_matches(" (in seconds)"), BOOKKEEPING);
    let ignored = (0..names.len()).filter(is_bookkeeping).collect();
    *header = Header { names, row: Some(rows[0].clone()), skip, is_in_doubt: false };
    Some(Hints { ignored, ..Hints::default() })
}
