//! What the dashboard of an A/B test exports: for each variant, its trials and its successes.

use super::{Found, Output};
use crate::read::syntax::cell::is_text;
use crate::read::syntax::layout::Hints;
use crate::read::syntax::records::Records;
use crate::read::syntax::row::Row;
use crate::read::syntax::sniff;
use crate::read::words::is_called;

const TRIALS: &str = "n total trials visitors visits users sessions impressions sent recipients";
const SUCCESSES: &str = "successes conversions converted clicks signups purchases responders";
/// Such a table has one row for each variant.
const LONGEST: usize = 2000;

pub fn read(text: &str) -> Option<Found> {
    let first = text.lines().next().filter(|_| text.len() < LONGEST)?;
    first.split([',', ';', '\t']).find(|name| is_called(name, SUCCESSES))?;
    let rows = sniff::format(text, None).first_rows(text);
    let (header, body) = rows.split_first()?;
    let column = |words| header.cells().position(|name| is_called(name, words));
    let (trials, successes) = (column(TRIALS)?, column(SUCCESSES)?);
    let tally = |row: &Row| {
        let count = |i| row.cell(i).replace([',', ' '], "").parse::<u64>().ok();
        Some([count(successes)?, count(trials)?.checked_sub(count(successes)?)?])
    };
    let tallies: Vec<[u64; 2]> = body.iter().map(tally).collect::<Option<_>>()?;
    let is_variant = |(i, row): (usize, &Row)| {
        is_text(row.cell(0)) && body[..i].iter().all(|other| other.cell(0) != row.cell(0))
    };
    let is_timed = is_called(header.cell(0), "date day week month");
    (body.len() > 1 && !is_timed && body.iter().enumerate().all(is_variant))
        .then(|| outcomes(header, successes, body, &tallies))
}

fn outcomes(header: &Row, successes: usize, body: &[Row], tallies: &[[u64; 2]]) -> Found {
    let mut records = Records::default();
    for (row, tally) in body.iter().zip(tallies).filter(|it| !is_called(it.0.cell(0), "total")) {
        for (outcome, count) in ["yes", "no"].into_iter().zip(tally) {
            records.start_row(row.line);
            records.put(header.cell(0), row.cell(0))?;
            records.put(header.cell(successes), outcome)?;
            records.put("count", &count.to_string())?;
        }
    }
    let remark = Some("Read each row as a number of successes in a number of trials.");
    Ok(Output { records, hints: Hints { remark, ..Hints::default() }, unit: None })
}
