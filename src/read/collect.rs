//! The second pass over a table: the values of each group, and the cells that are left out.

use super::cell::{Cell, bound_in};
use super::decimal::Evidence;
use super::error::ReadError;
use super::label::{NO_LABEL, is_absent, key, loose};
use super::options::{MAX_LABELS, MAX_LISTED, Mark, TableOptions};
use super::plan::Plan;
use super::report::{LeftOut, Reason};
use super::rows::Row;
use super::survey::Survey;
use super::table::Table;
use super::units::{self, Signs, has_unit};
use super::words::shorten;
use crate::settings::MAX_VALUES;
use std::collections::BTreeMap;

/// A stray cell such as `<0.5` is left out. This many in a group, and this share of it, would leave
/// a hole in its tail.
const MANY_BOUNDS: (usize, f64) = (3, 0.05);

#[derive(Default)]
pub struct Bucket {
    pub name: String,
    /// Other spellings of the name.
    pub aliases: Vec<String>,
    pub is_wanted: bool,
    /// Empty unless the group is wanted.
    pub values: Vec<f64>,
    pub n: usize,
    pub missing: usize,
    /// How many cells give only a bound.
    pub bounds: usize,
}

pub struct Collector {
    pub plan: Plan,
    /// For each value column, the mark in use and what all its numbers say.
    pub marks: Vec<Mark>,
    pub evidence: Vec<Evidence>,
    pub buckets: Vec<Bucket>,
    pub left_out: Vec<LeftOut>,
    pub missing: usize,
    pub unreadable: usize,
    pub filtered: usize,
    pub signs: Signs,
    /// Whether a cell such as `<0.5` counts as its bound.
    pub keeps_bounds: bool,
    /// For each value column, the units that the next column gives it, if any.
    units_beside: Vec<Vec<&'static str>>,
    by_label: BTreeMap<String, usize>,
    by_key: BTreeMap<String, usize>,
    wanted: Option<Vec<String>>,
    is_exact: bool,
    kept: usize,
}

impl Collector {
    pub fn new(
        table: &Table,
        survey: &Survey,
        plan: Plan,
        marks: Vec<Mark>,
        options: &TableOptions,
    ) -> Self {
        let wanted = options.groups.as_ref().filter(|_| !plan.pooled);
        let levels_after = |column: usize| survey.columns.get(column + 1)?.levels();
        let units_after =
            |&column: &usize| levels_after(column).and_then(units::of_column).unwrap_or_default();
        let mut collector = Self {
            units_beside: plan.values.iter().map(units_after).collect(),
            evidence: vec![Evidence::default(); marks.len()],
            marks,
            buckets: Vec::new(),
            left_out: Vec::new(),
            missing: 0,
            unreadable: 0,
            filtered: 0,
            signs: Signs::default(),
            keeps_bounds: false,
            by_label: BTreeMap::new(),
            by_key: BTreeMap::new(),
            wanted: wanted.map(|names| names.to_vec().iter().map(|name| loose(name)).collect()),
            is_exact: options.exact_labels == Some(true),
            kept: 0,
            plan,
        };
        if collector.plan.group.is_none() {
            let plan = &collector.plan;
            let columns = plan.values.iter().take(if plan.pooled { 1 } else { usize::MAX });
            collector.buckets =
                columns.map(|&i| collector.bucket(&table.header.names[i])).collect();
        }
        collector
    }

    fn bucket(&self, name: &str) -> Bucket {
        let is_wanted = self.wanted.as_ref().is_none_or(|keys| keys.contains(&loose(name)));
        Bucket { name: name.to_owned(), is_wanted, ..Bucket::default() }
    }

    /// Whether the cells that give only a bound are too many to leave out.
    pub fn needs_bounds(&self) -> bool {
        let (least, share) = MANY_BOUNDS;
        let has_many = |it: &Bucket| it.bounds >= least && it.bounds as f64 > share * it.n as f64;
        self.buckets.iter().any(has_many)
    }

    /// None for a label past the limit that nobody asked for.
    fn bucket_of(&mut self, label: &str) -> Result<Option<usize>, ReadError> {
        if let Some(&index) = self.by_label.get(label) {
            return Ok(Some(index));
        }
        let name = if is_absent(label) { NO_LABEL } else { label };
        let bucket = self.bucket(name);
        if self.by_label.len() >= MAX_LABELS {
            match self.wanted {
                None => return Err(ReadError::TooManyLabels),
                Some(_) if !bucket.is_wanted => return Ok(None),
                Some(_) => {}
            }
        }
        let key = if self.is_exact { name.to_owned() } else { key(name) };
        let index = *self.by_key.entry(key).or_insert(self.buckets.len());
        match self.buckets.get_mut(index) {
            None => self.buckets.push(bucket),
            Some(known) if known.name != name => known.aliases.push(name.to_owned()),
            Some(_) => {}
        }
        self.by_label.insert(label.to_owned(), index);
        Ok(Some(index))
    }

    pub fn add(&mut self, row: &Row, table: &Table, survey: &Survey) -> Result<(), ReadError> {
        let is_summary = survey
            .summaries
            .first()
            .is_some_and(|first| row.line >= first.line && first.fields.len() > 1);
        if is_summary || table.is_misaligned(row) {
            let reason = if is_summary { Reason::Summary } else { Reason::Misaligned };
            self.leave_out(table, row, None, reason);
            return Ok(());
        }
        if !self.plan.filters.iter().all(|(column, keys)| keys.contains(&key(row.cell(*column)))) {
            self.filtered += 1;
            return Ok(());
        }
        if let Some(group) = self.plan.group {
            let Some(bucket) = self.bucket_of(row.cell(group))? else { return Ok(()) };
            return (0..self.plan.values.len())
                .try_for_each(|slot| self.take(table, row, slot, bucket));
        }
        let is_ragged = self.plan.values.len() > 1;
        for slot in 0..self.plan.values.len() {
            // Blanks under the end of a short column are padding, not missing values.
            if !is_ragged || row.line <= survey.columns[self.plan.values[slot]].last_line {
                self.take(table, row, slot, if self.plan.pooled { 0 } else { slot })?;
            }
        }
        Ok(())
    }

    fn take(
        &mut self,
        table: &Table,
        row: &Row,
        slot: usize,
        bucket: usize,
    ) -> Result<(), ReadError> {
        let column = self.plan.values[slot];
        let text = row.cell(column);
        let bucket = &mut self.buckets[bucket];
        let mut cell = table.read(text);
        if let Some(bound) = (cell == Cell::Text).then(|| bound_in(text)).flatten() {
            bucket.bounds += usize::from(bucket.is_wanted);
            if self.keeps_bounds {
                cell = table.read(bound);
            }
        }
        let reason = match cell {
            Cell::Number(number) => {
                self.evidence[slot].add(number, text, table.line(row));
                if let Some(value) = number.with(self.marks[slot]) {
                    bucket.n += 1;
                    if bucket.is_wanted {
                        bucket.values.push(value);
                        self.kept += 1;
                        let beside = self.units_beside[slot]
                            .iter()
                            .find(|&&unit| unit == row.cell(column + 1));
                        self.signs.add(
                            number.unit.or(beside.copied()),
                            value,
                            text,
                            table.line(row),
                        );
                    }
                    return if self.kept > MAX_VALUES {
                        Err(ReadError::TooManyValues)
                    } else {
                        Ok(())
                    };
                }
                Reason::OtherMark
            }
            Cell::Blank | Cell::Missing => Reason::Missing,
            Cell::Infinite => Reason::Infinite,
            Cell::Text => {
                if table.unit.is_some() && bucket.is_wanted && has_unit(text) {
                    self.signs.add_other(text, table.line(row));
                }
                Reason::Text
            }
        };
        bucket.missing += usize::from(reason == Reason::Missing);
        if bucket.is_wanted {
            self.leave_out(table, row, Some(column), reason);
        }
        Ok(())
    }

    /// Records one cell, or without a column the whole row.
    fn leave_out(&mut self, table: &Table, row: &Row, column: Option<usize>, reason: Reason) {
        let count =
            if reason == Reason::Missing { &mut self.missing } else { &mut self.unreadable };
        *count += 1;
        if *count <= MAX_LISTED {
            self.left_out.push(LeftOut {
                file: None,
                line: table.line(row),
                column: column.map(|i| table.header.names[i].clone()),
                text: column.map_or_else(|| shorten(&row.text()), |i| shorten(row.cell(i))),
                reason,
                explanation: reason.explanation().to_owned(),
            });
        }
    }
}
