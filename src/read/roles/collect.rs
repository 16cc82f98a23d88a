//! Gathers the values of each group, and the cells that are left out.

use super::decode::Datum;
use super::selection::{Entry, Lane, Selection};
use super::signs::{self, Signs};
use crate::data::group::Side;
use crate::read::error::ReadError;
use crate::read::label::{NO_LABEL, loose};
use crate::read::options::{MAX_LABELS, MAX_LISTED, TableOptions, listed};
use crate::read::report::Reason;
use crate::read::syntax::units::has_unit;
use crate::read::table::Table;
use crate::read::table::column::{Column, stretches};
use crate::read::table::factor::{Factor, UNLABELLED};
use crate::settings::MAX_VALUES;
use hashbrown::HashMap;
use std::ops::Range;

/// One group. Its lists are empty unless it is wanted.
#[derive(Default)]
pub struct Sample {
    pub name: String,
    /// Its name within its split.
    pub label: String,
    pub split: u32,
    pub is_unlabelled: bool,
    pub is_wanted: bool,
    pub values: Vec<f64>,
    /// Each value's row of the table.
    pub rows: Vec<u32>,
    pub counts: Vec<f64>,
    pub weights: Vec<f64>,
    /// The places in `values` of those that lie beyond a limit.
    pub beyond: Vec<(usize, Side)>,
    /// For each cell that is left out, how many values come before it.
    pub gaps: Vec<u32>,
    /// How many values there are; how many cells are missing; how many are left out in all.
    pub n: f64,
    pub missing: f64,
    pub lost: f64,
}

/// A cell that is left out.
#[derive(Clone, Copy)]
pub struct Loss {
    pub row: usize,
    pub field: usize,
    pub reason: Reason,
}

#[derive(Default)]
pub struct Collection {
    pub samples: Vec<Sample>,
    /// The first of them, by row.
    pub losses: Vec<Loss>,
    pub missing: usize,
    pub unreadable: usize,
    pub signs: Signs,
    /// How many values each input has given.
    pub yields: Vec<usize>,
    /// The first cell that lies beyond a limit: its field and its row.
    pub first_beyond: Option<(usize, usize)>,
}

struct Collector<'a> {
    table: &'a Table,
    selection: &'a Selection,
    groups: Option<&'a Factor>,
    splits: Option<&'a Factor>,
    /// The loose names of the groups to keep.
    wanted: Option<Vec<String>>,
    /// Each sample's place, by its column's title and its labels.
    places: HashMap<(&'a str, u32, u32), u32>,
    kept: usize,
    all: Collection,
}

/// What holds all the way down some lanes.
struct Walk<'a, 'l> {
    lanes: &'l [Lane<'l>],
    source: usize,
    title: &'a str,
    /// See `signs::beside`.
    units: Option<(&'a Column, Vec<Option<&'static str>>)>,
    /// For each group label, the split and the sample that it was last seen with.
    recent: Vec<(u32, u32)>,
}

const UNSEEN: u32 = u32::MAX;

impl<'a> Collector<'a> {
    /// `UNSEEN` for a label past the limit that nobody asked for.
    fn place(&mut self, title: &'a str, split: u32, group: u32) -> Result<u32, ReadError> {
        if let Some(&place) = self.places.get(&(title, split, group)) {
            return Ok(place);
        }
        // A column that has no labels at all groups nothing.
        let label = |factor: Option<&'a Factor>, code: u32| {
            let labels = &factor?.labels;
            let name = labels[code as usize].name.as_str();
            let is_missing = code == UNLABELLED || self.selection.rules.is_missing(name);
            (labels.len() > 1).then_some(if is_missing { NO_LABEL } else { name })
        };
        let (outer, inner) = (label(self.splits, split), label(self.groups, group));
        let is_unlabelled = [outer, inner].contains(&Some(NO_LABEL));
        if inner == Some(NO_LABEL) && group != UNLABELLED {
            return self.place(title, split, UNLABELLED);
        }
        let join = |parts: &[Option<&str>]| {
            parts.iter().flatten().copied().collect::<Vec<_>>().join(" · ")
        };
        let label =
            join(&[inner, (inner.is_none() || self.selection.roles.is_wide()).then_some(title)]);
        let name = join(&[outer, Some(&label)]);
        let is_wanted = match &self.wanted {
            Some(wanted) => wanted.contains(&loose(&name)) || wanted.contains(&loose(&label)),
            None => !is_unlabelled,
        };
        match (self.all.samples.len() >= MAX_LABELS, &self.wanted) {
            (true, None) => return Err(ReadError::TooManyLabels),
            (true, _) if !is_wanted => return Ok(UNSEEN),
            _ => self.all.samples.push(Sample {
                name,
                label,
                split,
                is_unlabelled,
                is_wanted,
                ..Sample::default()
            }),
        }
        if let (Some(groups), None, true) = (self.groups, self.splits, is_wanted)
            && !self.selection.roles.is_wide()
        {
            let (rows, last) = (groups.labels[group as usize].rows, self.all.samples.len() - 1);
            self.all.samples[last].values.reserve(rows);
            self.all.samples[last].rows.reserve(rows);
        }
        self.places.insert((title, split, group), self.all.samples.len() as u32 - 1);
        Ok(self.all.samples.len() as u32 - 1)
    }

    /// The name of a lane's group, if no column of labels gives it.
    fn title(&self, lane: &Lane, source: usize) -> &'a str {
        let (table, roles) = (self.table, &self.selection.roles);
        let titles = &table.sources[source].layout.hints.titles;
        let parts = &table.fields[lane.field].parts;
        let shared =
            parts.iter().find(|it| it.source == source).and_then(|it| titles.get(it.column));
        match roles.values.first().map(|&first| &table.fields[first]) {
            _ if roles.is_wide() => {
                shared.filter(|it| !it.is_empty()).unwrap_or(&table.fields[lane.field].name)
            }
            Some(first) if first.is_named && roles.values.len() == 1 => &first.name,
            _ => "Sample",
        }
    }

    /// Goes down lanes that make one sample, row by row.
    fn run(&mut self, lanes: &[Lane], source: usize) -> Result<(), ReadError> {
        let mut walk = Walk {
            lanes,
            source,
            title: self.title(&lanes[0], source),
            units: signs::beside(self.table, lanes[0].field, source).filter(|_| lanes.len() == 1),
            recent: vec![(UNSEEN, UNSEEN); self.groups.map_or(1, |factor| factor.labels.len())],
        };
        if self.groups.or(self.splits).is_none() {
            self.place(walk.title, 0, 0)?;
        }
        let start = lanes.iter().map(|lane| lane.rows.start).min().unwrap_or(0);
        let end = lanes.iter().map(|lane| lane.rows.end).max().unwrap_or(0);
        stretches(start..end).try_for_each(|rows| self.add_rows(&mut walk, rows))
    }

    #[inline(never)]
    fn add_rows(&mut self, walk: &mut Walk<'a, '_>, rows: Range<usize>) -> Result<(), ReadError> {
        let Walk { lanes, source, title, ref units, ref mut recent } = *walk;
        let (selection, first_row) = (self.selection, self.table.rows_of(source).start);
        let codes = |factor: Option<&'a Factor>| factor.map_or(&[][..], |factor| &factor.codes);
        let (groups, splits) = (codes(self.groups), codes(self.splits));
        for own_row in rows.filter(|row| selection.passes(first_row + row)) {
            let row = first_row + own_row;
            let (group, split) = (*groups.get(row).unwrap_or(&0), *splits.get(row).unwrap_or(&0));
            if recent[group as usize].0 != split {
                recent[group as usize] = (split, self.place(title, split, group)?);
            }
            for lane in lanes.iter().filter(|lane| lane.rows.contains(&own_row)) {
                let mut entry = lane.entry(own_row);
                if let (Datum::Value(_, unit @ None), Some((column, units))) =
                    (&mut entry.datum, units)
                {
                    *unit = column.code(own_row).word().and_then(|word| units[word]);
                }
                self.add(recent[group as usize].1, entry, row, source);
            }
            if self.kept > MAX_VALUES {
                return Err(ReadError::TooManyValues);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, place: u32, entry: Entry, row: usize, source: usize) {
        let Entry { datum, count, weight, field } = entry;
        let sample = self.all.samples.get_mut(place as usize);
        let Some(sample) = sample.filter(|_| count > 0.0 && weight > 0.0) else { return };
        let value = match datum {
            Datum::Value(value, _) | Datum::Beyond(_, value) => value,
            Datum::Lost(reason) => {
                return self.lose(place, Loss { row, field, reason }, count, source);
            }
        };
        sample.n += count;
        self.all.yields[source] += 1;
        if !sample.is_wanted {
            return;
        }
        if let Datum::Value(_, unit) = datum {
            self.all.signs.add(unit, value, (field, row));
        } else if let Datum::Beyond(side, _) = datum {
            sample.beyond.push((sample.values.len(), side));
            self.all.first_beyond.get_or_insert((field, row));
        }
        self.kept += 1;
        sample.values.push(value);
        sample.rows.push(row as u32);
        if !self.selection.roles.counts.is_empty() {
            sample.counts.push(count);
        }
        if self.selection.roles.weight.is_some() {
            sample.weights.push(weight);
        }
    }

    #[inline(never)]
    fn lose(&mut self, place: u32, loss: Loss, count: f64, source: usize) {
        let (all, is_missing) = (&mut self.all, loss.reason == Reason::Missing);
        let sample = &mut all.samples[place as usize];
        sample.lost += count;
        sample.missing += if is_missing { count } else { 0.0 };
        if !sample.is_wanted {
            return;
        }
        sample.gaps.push(sample.values.len() as u32);
        let has_units = self.table.sources[source].layout.unit.is_some();
        if loss.reason == Reason::Text
            && has_units
            && has_unit(&self.table.text(loss.field, loss.row))
        {
            all.signs.add_other((loss.field, loss.row));
        }
        let tally = if is_missing { &mut all.missing } else { &mut all.unreadable };
        *tally += 1;
        if *tally <= MAX_LISTED {
            all.losses.push(loss);
        }
    }
}

impl Collection {
    pub fn new(
        table: &Table,
        selection: &Selection,
        options: &TableOptions,
    ) -> Result<Self, ReadError> {
        let factor =
            |field: Option<usize>| field.map(|field| table.factor(field, selection.spelling));
        let is_one_sample = options.single == Some(true) && table.file.is_none();
        let names =
            options.groups.as_ref().filter(|_| !is_one_sample).map(|_| listed(&options.groups));
        let mut collector = Collector {
            table,
            selection,
            groups: factor(selection.roles.group),
            splits: factor(selection.roles.split),
            wanted: names.map(|names| names.iter().map(|name| loose(name)).collect()),
            places: HashMap::new(),
            kept: 0,
            all: Self { yields: vec![0; table.sources.len()], ..Self::default() },
        };
        for source in 0..table.sources.len() {
            let lanes: Vec<Lane> = selection.lanes(table, source).collect();
            let together = if selection.roles.is_pooled { lanes.len().max(1) } else { 1 };
            lanes.chunks(together).try_for_each(|lanes| collector.run(lanes, source))?;
        }
        let mut all = collector.all;
        all.losses = crate::order::sorted_by(&all.losses, |loss| loss.row as f64);
        all.fill_limits();
        Ok(all)
    }

    pub fn wanted(&self) -> impl Iterator<Item = &Sample> + Clone {
        self.samples.iter().filter(|sample| !sample.values.is_empty())
    }

    /// The least and the greatest value.
    pub fn extremes(&self) -> (f64, f64) {
        let values = self.wanted().flat_map(|sample| &sample.values);
        values.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, greatest), &x| {
            (if x < least { x } else { least }, if x > greatest { x } else { greatest })
        })
    }

    /// `OVER` stands at the greatest value, and `ND` at the least.
    fn fill_limits(&mut self) {
        if self.first_beyond.is_none() {
            return;
        }
        let (least, greatest) = self.extremes();
        for sample in &mut self.samples {
            if least > greatest {
                sample.values.clear();
                sample.beyond.clear();
            }
            for &(place, side) in &sample.beyond {
                if sample.values[place].is_nan() {
                    sample.values[place] = if side == Side::Below { least } else { greatest };
                }
            }
        }
    }
}
