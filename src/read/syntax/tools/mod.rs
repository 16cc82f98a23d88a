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

pub fn from_json(documents: &[&RawValue]) -> Option<Found> {
    let [document] = documents else { return None };
    hyperfine::read(document).or_else(|| jmh::read(document))
}

pub fn from_text(text: &str) -> Option<Found> {
    go::read(text).or_else(|| criterion::read(text)).or_else(|| trials::read(text))
}

/// Corrects the header of a table that a known program wrote, and says what its columns are for.
pub fn amend<'a>(header: &mut Header<'a>, rows: &[Row<'a>]) -> Hints {
    let hints = qualtrics::amend(header, rows).or_else(|| imagej::hints(header));
    hints.or_else(|| prism::hints(header, rows)).unwrap_or_default()
}
