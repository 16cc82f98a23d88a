//! `hyperfine --export-json`: each command has its summary and then the times of its runs.

use super::{Found, Output};
use crate::read::syntax::json::{cell, items, member};
use crate::read::syntax::records::Records;
use serde_json::value::RawValue;

pub fn read(document: &RawValue) -> Option<Found> {
    let results = items(member(document, "results")?)?;
    let first = results.first()?;
    member(first, "command").and(member(first, "stddev")).map(|_| runs(&results))
}

fn runs(results: &[&RawValue]) -> Found {
    let mut records = Records::default();
    for (i, result) in results.iter().enumerate() {
        let command = member(result, "command").map(cell).unwrap_or_default();
        for time in member(result, "times").and_then(items).unwrap_or_default() {
            records.start_row(i + 1);
            records.put("command", &command)?;
            records.put("time (s)", &cell(time))?;
        }
    }
    Output::of_benchmarks(
        records,
        "hyperfine",
        "Read the time of each run from hyperfine's output.",
    )
}
