//! ImageJ's Results table: numbered rows, each with several measurements of one object.
//! “Summarize” adds rows that are numbered too, and have Mean, SD, Min or Max as their label.

use crate::read::syntax::header::Header;
use crate::read::syntax::layout::Hints;
use crate::read::words::is_one_of;

const MEASUREMENTS: &str = "Area Mean StdDev Mode Min Max X Y XM YM Perim. BX BY Width Height Major \
    Minor Angle Circ. Feret IntDen Median Skew Kurt %Area RawIntDen Ch Slice Frame FeretX FeretY \
    FeretAngle MinFeret AR Round Solidity Length MinThr MaxThr";

pub fn hints(header: &Header) -> Option<Hints> {
    let (corner, rest) = header.names.split_first()?;
    let is_labelled = rest.first()? == "Label";
    let first = 1 + usize::from(is_labelled);
    let measured = &header.names[first..];
    let is_imagej = corner.is_empty()
        && measured.iter().any(|name| ["Area", "Mean", "Length", "IntDen"].contains(&&**name))
        && measured.iter().all(|name| is_one_of(name, MEASUREMENTS));
    // Whoever has a length drew lines to measure it.
    let value = header.names.iter().position(|name| name == "Length").unwrap_or(first);
    is_imagej.then(|| Hints {
        value: Some(value),
        summary: is_labelled.then_some(1),
        ..Hints::default()
    })
}
