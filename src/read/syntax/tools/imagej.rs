//! ImageJ's Results table: numbered rows, each with several measurements of one object.
//! “Summarize” adds rows that are numbered too, and have Mean, SD, Min or Max as their label.

use crate::read::syntax::header::Header;
use crate::read::syntax::layout::Hints;
use crate::read::words::is_one_of;

const MEASUREMENTS: &str = "Area Mean StdDev Mode Min Max X Y XM YM Perim. BX BY Width Height Major \
    Minor Angle Circ. Feret IntDen Median Skew Kurt %Area RawIntDen Ch Slice Frame FeretX FeretY \
    FeretAngle MinFeret AR Round Solidity Length MinThr MaxThr";

pub fn hints(header: &Header) -> Option<Hints> {
    let column = |name: &str| header.names.iter().position(|it| it.eq_ignore_ascii_case(name));
    // Whoever has a length drew lines to measure it.
    let value = ["Length", "Area", "Mean", "IntDen"].into_iter().find_map(column)?;
    let (label, named) = (column("Label"), header.names.iter().filter(|name| !name.is_empty()));
    let known = named.clone().filter(|name| is_one_of(name, MEASUREMENTS)).count();
    // A column or so may have been added by hand.
    let is_imagej =
        column("").is_some() && named.count() <= known + 2 * usize::from(label.is_some());
    is_imagej.then(|| Hints { value: Some(value), summary: label, ..Hints::default() })
}
