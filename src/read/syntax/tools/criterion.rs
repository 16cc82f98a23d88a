//! Criterion's `raw.csv`: each sample is the time of many iterations together.

use super::{Found, Output, Rows, count_in};
use crate::read::label::{key, position};
use crate::read::syntax::cell::Cell;
use crate::read::syntax::records::Records;
use crate::read::syntax::row::Row;

pub fn read<'a>(names: &[String], rows: Rows<'_, 'a>) -> Option<Found> {
    let column = |name| position(names.iter(), name);
    let measures = [column("sample_measured_value")?, column("iteration_count")?, column("unit")?];
    let path = [column("group")?, column("function")?, column("value")?];
    Some(rows().and_then(|rows| samples(&rows, measures, path)))
}

fn samples(rows: &[Row], [total, iterations, unit]: [usize; 3], path: [usize; 3]) -> Found {
    let time = |row: &Row| {
        Some(Cell::of(row.cell(total)).number()?.likeliest() / count_in(row.cell(iterations))?)
    };
    let samples: Vec<(&Row, f64)> = rows
        .iter()
        .filter(|row| !row.cell(unit).is_empty())
        .filter_map(|row| Some((row, time(row)?)))
        .collect();
    // A group that all the functions share says nothing.
    let is_shared = |row: &Row| {
        key(row.cell(path[0])) == key(samples[0].0.cell(path[0])) && !row.cell(path[1]).is_empty()
    };
    let path = &path[usize::from(samples.iter().all(|sample| is_shared(sample.0)))..];
    let mut records = Records::default();
    for (row, time) in samples {
        let parts = path.iter().map(|&i| row.cell(i)).filter(|part| !part.is_empty());
        records.start_row(row.line);
        records.put("benchmark", &parts.collect::<Vec<_>>().join("/"))?;
        records.put(&format!("{} per iteration", key(row.cell(unit))), &format!("{time:e}"))?;
    }
    let remark = "Divided each of Criterion's samples by its number of iterations.";
    Output::of_benchmarks(records, "Criterion", remark)
}
