//! What particular instruments and programs write, one file each.

mod criterion;
mod go;
mod hyperfine;
mod imagej;
mod jmh;
pub mod printed;
mod prism;
mod qualtrics;
mod trials;

use super::cell::Cell;
use super::header::Header;
use super::layout::Hints;
use super::records::Records;
use super::row::Row;
use crate::read::error::ReadError;
use serde_json::value::RawValue;

/// A tool's output, rewritten as a plain table.
pub struct Output {
    pub records: Records,
    pub hints: Hints,
    pub unit: Option<&'static str>,
}

impl Output {
    /// Takes records whose first column names the benchmark, and whose second is its measure.
    fn of_benchmarks(records: Records, tool: &'static str, remark: &'static str) -> Found {
        if records.names.len() < 2 {
            return Err(ReadError::NoRuns(tool));
        }
        let hints = Hints {
            subject: Some(0),
            value: Some(1),
            ignored: (2..records.names.len()).collect(),
            remark: Some(remark),
            ..Hints::default()
        };
        Ok(Self { records, hints, unit: None })
    }
}

type Found = Result<Output, ReadError>;
/// Gives all of a table's rows.
type Rows<'f, 'a> = &'f dyn Fn() -> Result<Vec<Row<'a>>, ReadError>;

pub fn from_json(documents: &[&RawValue]) -> Option<Found> {
    let [document] = documents else { return None };
    hyperfine::read(document).or_else(|| jmh::read(document))
}

pub fn from_text(text: &str) -> Option<Found> {
    go::read(text)
}

/// Rewrites a table whose headings show that its cells are not the values themselves.
pub fn from_table<'a>(
    names: &[String],
    first_rows: &[Row<'a>],
    rows: Rows<'_, 'a>,
) -> Option<Found> {
    criterion::read(names, rows).or_else(|| trials::read(names, first_rows))
}

/// A whole number, however its thousands are marked.
fn count_in(text: &str) -> Option<f64> {
    let number = Cell::of(text).number()?;
    let readings = number.point.into_iter().chain(number.comma);
    readings.reduce(f64::max).filter(|count| count.fract() == 0.0 && *count >= 0.0)
}

/// Corrects the header of a table that a known program wrote, and says what its columns are for.
pub fn amend<'a>(header: &mut Header<'a>, rows: &[Row<'a>]) -> Hints {
    let hints = qualtrics::amend(header, rows).or_else(|| imagej::hints(header));
    hints.or_else(|| prism::hints(header, rows)).unwrap_or_default()
}
