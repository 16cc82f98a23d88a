//! Which cells are read, and how. It is all that a view of the rows needs.

use super::asked::{Asked, Roles};
use super::coding::Coding;
use super::decode::{Datum, Decoder, Rules};
use super::{filter, guess};
use crate::read::error::ReadError;
use crate::read::options::{TableOptions, listed};
use crate::read::report::Reason;
use crate::read::table::Table;
use crate::read::table::factor::Spelling;
use std::ops::Range;

pub struct Selection {
    pub(super) roles: Roles,
    pub(super) coding: Option<Coding>,
    pub(super) rules: Rules,
    /// For counts, weights and times.
    pub(super) plain: Rules,
    pub spelling: Spelling,
    passes: Vec<bool>,
}

/// One run down one input: a column of values, or one of counts, or one of each.
pub(super) struct Lane<'a> {
    pub value: Option<(usize, Decoder<'a>)>,
    /// The value that a column of counts has as its heading.
    heading: Option<f64>,
    count: Option<(usize, Decoder<'a>)>,
    weight: Option<(usize, Decoder<'a>)>,
    /// The field that names the group, if columns do.
    pub field: usize,
    /// The input's rows, without the blanks that pad a short column.
    pub rows: Range<usize>,
    is_tally_sheet: bool,
}

/// What a row gives in a lane.
pub(super) struct Entry {
    pub datum: Datum,
    pub count: f64,
    pub weight: f64,
    /// The field of the cell that is at fault, if one is.
    pub field: usize,
}

impl Lane<'_> {
    #[inline(always)]
    pub fn entry(&self, row: usize) -> Entry {
        if let (Some((field, decoder)), None, None) = (&self.value, &self.count, &self.weight)
            && let Some(x) = decoder.bare_number(row)
        {
            return Entry { datum: Datum::Value(x, None), count: 1.0, weight: 1.0, field: *field };
        }
        self.any_entry(row)
    }

    #[inline(never)]
    fn any_entry(&self, row: usize) -> Entry {
        let (field, datum) = match (&self.value, self.heading) {
            (Some((field, decoder)), _) => (*field, decoder.datum(row)),
            (None, heading) => (
                self.field,
                heading.map_or(Datum::Lost(Reason::Missing), |x| Datum::Value(x, None)),
            ),
        };
        let mut entry = Entry { datum, count: 1.0, weight: 1.0, field };
        if let Some((field, decoder)) = &self.count {
            match decoder.size(row, true) {
                Ok(count) => entry.count = count,
                Err(Reason::Missing) if self.is_tally_sheet => entry.count = 0.0,
                Err(reason) => (entry.datum, entry.field) = (Datum::Lost(reason), *field),
            }
        }
        if let Some((field, decoder)) = &self.weight {
            match decoder.size(row, false) {
                Ok(weight) => entry.weight = weight,
                Err(reason) => (entry.datum, entry.field) = (Datum::Lost(reason), *field),
            }
        }
        entry
    }
}

impl Selection {
    pub(super) fn new(
        table: &Table,
        asked: &Asked,
        options: &TableOptions,
    ) -> Result<Self, ReadError> {
        let (roles, rules) = (guess::roles(table, asked)?, Rules::new(options));
        let has_na = listed(&options.groups).iter().any(|name| name == "NA");
        Ok(Self {
            coding: Coding::of(table, &roles, options),
            passes: filter::passing(table, options, &rules)?,
            spelling: Spelling { is_exact: options.exact_labels == Some(true), has_na },
            plain: rules.without_codes(),
            roles,
            rules,
        })
    }

    /// Whether a row of the table passes the filter.
    #[inline]
    pub fn passes(&self, row: usize) -> bool {
        self.passes.get(row) != Some(&false)
    }

    pub(super) fn filtered(&self) -> usize {
        self.passes.iter().filter(|passes| !**passes).count()
    }

    pub(super) fn lanes<'a>(
        &'a self,
        table: &'a Table,
        source: usize,
    ) -> impl Iterator<Item = Lane<'a>> {
        let Roles { values, counts, weight, .. } = &self.roles;
        let is_tally_sheet = counts.len() > 1;
        let size = move |field: usize| {
            Some((field, Decoder::new(table, field, source, &self.plain, None)?))
        };
        if is_tally_sheet { counts } else { values }.iter().filter_map(move |&field| {
            let (value, count) = match is_tally_sheet {
                true => (values.first().copied(), Some(field)),
                false => (Some(field), counts.first().copied()),
            };
            let decoder =
                |field| Decoder::new(table, field, source, &self.rules, self.coding.as_ref());
            let value = match value {
                Some(field) => Some((field, decoder(field)?)),
                None => None,
            };
            let padded =
                value.as_ref().filter(|_| values.len() > 1).map(|it| it.1.column.unpadded());
            Some(Lane {
                rows: padded.unwrap_or(0..table.sources[source].rows()),
                heading: self
                    .coding
                    .as_ref()
                    .and_then(|coding| coding.value(&table.fields[field].name)),
                count: count.and_then(size),
                weight: weight.and_then(size),
                value,
                field,
                is_tally_sheet,
            })
        })
    }

    /// The cells of some of an input's rows that are left out: each one's row, field and reason.
    pub fn losses(
        &self,
        table: &Table,
        source: usize,
        rows: Range<usize>,
    ) -> Vec<(usize, usize, Reason)> {
        let mut losses = Vec::new();
        for lane in self.lanes(table, source) {
            for row in rows.start.max(lane.rows.start)..rows.end.min(lane.rows.end) {
                if let Entry { datum: Datum::Lost(reason), field, .. } = lane.entry(row) {
                    losses.push((row, field, reason));
                }
            }
        }
        losses
    }
}
