//! Whether all the values are in one unit.

use crate::read::label::without_unit;
use crate::read::syntax::units::{self, usual};
use crate::read::table::column::Column;
use crate::read::table::{Part, Table};
use crate::read::words::quote;

/// A field and a row of the table.
type Place = (usize, usize);

const ADVICE: &str = "Give all values in one unit.";

/// The signs and units of the cells that are read.
#[derive(Default)]
pub struct Signs {
    pub first: Option<&'static str>,
    /// The first cell that is measured in something else.
    other: Option<Place>,
    /// The first number without a sign, and the greatest size of one.
    bare: Option<Place>,
    greatest_bare: f64,
}

impl Signs {
    #[inline(always)]
    pub fn add(&mut self, unit: Option<&'static str>, value: f64, place: Place) {
        match unit {
            Some(sign) if usual(self.first.get_or_insert(sign)) == usual(sign) => {}
            Some(_) => self.add_other(place),
            None if value.abs() > self.greatest_bare => {
                self.greatest_bare = value.abs();
                self.bare.get_or_insert(place);
            }
            None => {}
        }
    }

    pub fn add_other(&mut self, place: Place) {
        self.other.get_or_insert(place);
    }

    /// Why the values cannot be compared as they are written, if they cannot.
    pub fn conflict(&self, table: &Table, values: &[usize]) -> Option<String> {
        let may_be_share = self.first == Some("%") && self.greatest_bare < 1.0;
        let ((field, row), fault) = match (self.other, self.bare.filter(|_| may_be_share)) {
            (Some(place), _) => (place, "has another unit than the other values"),
            (_, Some(place)) => (place, "could be a share of 1, while other values are in percent"),
            _ => return between_inputs(table, values),
        };
        Some(format!("{} {fault}. {ADVICE}", table.cite(field, row)))
    }
}

/// Why samples in these units cannot be compared, if they cannot.
pub fn clash<'a>(what: &str, mut units: impl Iterator<Item = &'a str>) -> Option<String> {
    let first = units.next()?;
    let other = units.find(|unit| !usual(unit).eq_ignore_ascii_case(usual(first)))?;
    Some(format!("The {what} are in {} and {}. {ADVICE}", quote(first), quote(other)))
}

fn between_inputs(table: &Table, values: &[usize]) -> Option<String> {
    let unit = |part: &Part| {
        let layout = &table.sources[part.source].layout;
        without_unit(&layout.names[part.column]).1.filter(|it| units::is_unit(it)).or(layout.unit)
    };
    values
        .iter()
        .find_map(|&field| clash("files", table.fields[field].parts.iter().filter_map(unit)))
}

/// The next column, if it gives each value's unit, with the unit of each of its words.
pub fn beside(
    table: &Table,
    field: usize,
    source: usize,
) -> Option<(&Column, Vec<Option<&'static str>>)> {
    let part = table.fields[field].parts.iter().find(|part| part.source == source)?;
    let source = &table.sources[source];
    let levels = source.profiles.get(part.column + 1)?.levels()?;
    let units = units::of_column(levels.iter().map(|level| level.0.as_str()))?;
    let next = &source.columns[part.column + 1];
    let unit = |word| units.iter().copied().find(|&unit| unit == next.words.word(word));
    Some((next, (0..next.words.len()).map(unit).collect()))
}
