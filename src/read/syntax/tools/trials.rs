//! What the dashboard of an A/B test exports: for each variant, its trials and its successes.

use super::{Found, Output, count_in};
use crate::read::label::FEW_LABELS;
use crate::read::syntax::cell::is_text;
use crate::read::syntax::layout::Hints;
use crate::read::syntax::records::Records;
use crate::read::syntax::row::Row;
use crate::read::words::is_called;

const TRIALS: &str = "n total trials visitors visits users sessions impressions sent recipients";
const SUCCESSES: &str = "successes conversions converted clicks signups purchases responders";

pub fn read(names: &[String], body: &[Row]) -> Option<Found> {
    let column = |words| names.iter().position(|name| is_called(name, words));
    let (trials, successes) = (column(TRIALS)?, column(SUCCESSES)?);
    let variant = body.first()?.cells().position(is_text).filter(|&i| i < names.len())?;
    let rows: Vec<&Row> =
        body.iter().filter(|row| !is_called(row.cell(variant), "total")).collect();
    let is_new =
        |i: usize| rows[..i].iter().all(|other| other.cell(variant) != rows[i].cell(variant));
    let is_timed = is_called(&names[variant], "date day week month");
    if !(2..=FEW_LABELS).contains(&rows.len()) || is_timed || !(0..rows.len()).all(is_new) {
        return None;
    }
    let tally = |row: &&Row| {
        let (all, yes) = (count_in(row.cell(trials))?, count_in(row.cell(successes))?);
        (yes <= all).then_some([yes, all - yes])
    };
    let tallies: Vec<[f64; 2]> = rows.iter().map(tally).collect::<Option<_>>()?;
    let mut records = Records::default();
    let written = rows.iter().zip(tallies).try_for_each(|(row, tally)| {
        ["yes", "no"].into_iter().zip(tally).try_for_each(|(outcome, count)| {
            records.start_row(row.line);
            records.put(&names[variant], row.cell(variant))?;
            records.put(&names[successes], outcome)?;
            records.put("count", &count.to_string())
        })
    });
    let remark = Some("Read each row as a number of successes in a number of trials.");
    Some(written.map(|()| Output {
        records,
        hints: Hints { remark, ..Hints::default() },
        unit: None,
    }))
}
