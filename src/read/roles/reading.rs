//! Puts a reading together.

use super::asked::{Asked, Roles};
use super::collect::{Collection, Sample};
use super::design::{Design, Units, unit_name};
use super::notes::{Findings, reason};
use super::questions;
use super::selection::Selection;
use super::serial::{Series, in_order, series};
use crate::data::group::{Censored, Group};
use crate::floats::Floats;
use crate::note::Note;
use crate::order::sorted_by;
use crate::read::error::ReadError;
use crate::read::label::{NO_LABEL, loose};
use crate::read::options::{MAX_LISTED, TableOptions, listed};
use crate::read::report::*;
use crate::read::syntax::layout::Skip;
use crate::read::syntax::units::usual;
use crate::read::table::factor::UNLABELLED;
use crate::read::table::{Field, Table};
use crate::read::words::{quote, quote_all, shorten};
use serde_json::{Value, json};

pub fn read(table: &Table, options: &TableOptions) -> Result<(Reading, Selection), ReadError> {
    let asked = Asked::new(table, options)?;
    let selection = Selection::new(table, &asked, options)?;
    let roles = &selection.roles;
    let mut collection = Collection::new(table, &selection, options)?;
    let design = Design::new(table, roles, &collection);
    let units = design.units(&asked, options);
    let series =
        units.is_none().then(|| series(table, &asked, options, &selection, &collection)).flatten();
    let may_pair = units.is_none() && series.is_none() && options.paired.is_none();
    let questions = [
        questions::layout(table),
        questions::decimal(table, &selection, options),
        roles.question.clone(),
        (units == Some(Units::Places) && design.is_sorted()).then(questions::sorted_pairs),
        questions::missing_codes(table, &selection, &collection, options),
        questions::hidden(table),
        (may_pair && design.looks_paired()).then(questions::pairing),
    ];
    let (mut questions, offers): (Vec<_>, Vec<_>) =
        questions.into_iter().flatten().partition(|it| it.code.is_problem());
    let findings = Findings {
        table,
        options,
        selection: &selection,
        collection: &collection,
        units,
        series: series.as_ref(),
    };
    let as_note = |question: &Question| Note::new(question.code, question.message.clone());
    let problem = (questions.first().map(as_note))
        .or_else(|| findings.why_empty().map(|why| Note::new(ReadCode::NoValues, why)))
        .or_else(|| {
            collection
                .signs
                .conflict(table, &roles.values)
                .map(|why| Note::new(ReadCode::MixedUnits, why))
        });
    let mut notes = findings.notes();
    notes.extend(offers.iter().filter(|offer| offer.code != ReadCode::Counts).map(as_note));
    questions.extend(offers);
    let in_use = in_use(table, roles, units, series.as_ref());
    let inputs: Vec<InputSummary> = (0..table.sources.len()).map(|i| input(table, i)).collect();
    let only = inputs.first().filter(|_| inputs.len() == 1);
    let shown = sorted_by(&(0..collection.samples.len()).collect::<Vec<_>>(), |&i| {
        let sample = &collection.samples[i];
        2.0 * f64::from(sample.split.wrapping_sub(1)) + f64::from(sample.is_unlabelled)
    });
    let mut reading = Reading {
        groups: Vec::new(),
        notes,
        label: label(table, roles),
        unit: findings.unit().map(usual),
        columns: table.fields.iter().map(column).collect(),
        value: in_use.value.clone(),
        group: roles.group.filter(|&i| Some(i) != table.file).map(|i| table.fields[i].name.clone()),
        roles: in_use,
        sheets: only.map(|it| it.sheets.clone()).unwrap_or_default(),
        sheet: only.and_then(|it| it.sheet.clone()),
        inputs,
        questions,
        found: shown.iter().map(|&i| found(&collection.samples[i])).collect(),
        left_out: left_out(table, &collection),
        left_out_count: collection.missing + findings.fault_count(),
        problem,
    };
    let order = chosen(&collection.samples, shown, table, options)?;
    if reading.problem.is_none() {
        let mut maker = GroupMaker {
            table,
            selection: &selection,
            units,
            series,
            ids: Vec::new(),
            next_id: 0.0,
        };
        let samples = order.into_iter().map(|i| std::mem::take(&mut collection.samples[i]));
        reading.groups =
            samples.filter(|it| !it.values.is_empty()).map(|it| maker.group(it)).collect();
    }
    Ok((reading, selection))
}

/// The samples in the order asked for, or else in the table's.
fn chosen(
    samples: &[Sample],
    shown: Vec<usize>,
    table: &Table,
    options: &TableOptions,
) -> Result<Vec<usize>, ReadError> {
    if options.groups.is_none() || options.single == Some(true) && table.file.is_none() {
        return Ok(shown);
    }
    let mut order = Vec::new();
    for name in listed(&options.groups) {
        let named = |key: fn(&str) -> String| -> Vec<usize> {
            let is_named = |it: &Sample| {
                it.is_wanted && [&it.name, &it.label].into_iter().any(|it| key(it) == key(&name))
            };
            shown.iter().copied().filter(|&i| is_named(&samples[i])).collect()
        };
        let places =
            Some(named(str::to_owned)).filter(|it| !it.is_empty()).unwrap_or_else(|| named(loose));
        if places.is_empty() && name != NO_LABEL && !samples.is_empty() {
            let known = quote_all(samples.iter().map(|sample| &sample.name));
            return Err(ReadError::NoGroup { name: quote(&name), known });
        }
        order.extend(places);
    }
    Ok(order)
}

struct GroupMaker<'a> {
    table: &'a Table,
    selection: &'a Selection,
    units: Option<Units>,
    series: Option<Series>,
    /// The id of each unit's code, or 0. Ids count from 1, so that they give no name away.
    ids: Vec<f64>,
    next_id: f64,
}

impl GroupMaker<'_> {
    /// A value without a unit is a unit by itself.
    fn id(&mut self, code: u32) -> f64 {
        self.ids.resize(self.ids.len().max(code as usize + 1), 0.0);
        let id = &mut self.ids[code as usize];
        if *id == 0.0 || code == UNLABELLED {
            self.next_id += 1.0;
            *id = self.next_id;
        }
        *id
    }

    fn group(&mut self, mut sample: Sample) -> Group {
        let (table, selection) = (self.table, self.selection);
        let ids = self.units.map(|units| {
            let codes = units.codes(table, &selection.roles, &sample).into_iter();
            codes
                .map(|code| if units == Units::Places { code.into() } else { self.id(code) })
                .collect()
        });
        let censored = censored(&sample);
        if let Some(Series(Some((_, times)))) = &self.series {
            let order = in_order(&sample, times);
            for list in
                [&mut sample.values, &mut sample.weights].into_iter().filter(|it| !it.is_empty())
            {
                *list = order.iter().map(|&i| list[i]).collect();
            }
        }
        let filled = |list: Vec<f64>| (!list.is_empty()).then_some(Floats(list));
        let coding = selection.coding.as_ref();
        Group {
            ids,
            id_name: if let Some(Units::Field(i)) = self.units {
                unit_name(&table.fields[i])
            } else {
                None
            },
            counts: filled(sample.counts),
            weights: filled(sample.weights),
            serial: self.series.as_ref().map(|_| true),
            levels: coding.map(|coding| coding.levels.clone()),
            nominal: coding.filter(|coding| coding.scale == ValueScale::Nominal).map(|_| true),
            censored: (!censored.is_empty()).then_some(censored),
            missing: (sample.lost > 0.0).then_some(sample.lost as usize),
            ..Group::new(sample.name, sample.values)
        }
    }
}

fn censored(sample: &Sample) -> Vec<Censored> {
    let mut tallies: Vec<Censored> = Vec::new();
    for (place, side) in sorted_by(&sample.beyond, |it| sample.values[it.0]) {
        let (limit, count) =
            (sample.values[place], sample.counts.get(place).map_or(1, |&it| it as usize));
        match tallies.iter_mut().rev().take(2).find(|it| (it.limit, it.side) == (limit, side)) {
            Some(tally) => tally.count += count,
            None => tallies.push(Censored { limit, side, count }),
        }
    }
    tallies
}

fn in_use(
    table: &Table,
    roles: &Roles,
    units: Option<Units>,
    series: Option<&Series>,
) -> RolesInUse {
    let names =
        |fields: &[usize]| fields.iter().map(|&i| table.fields[i].name.clone()).collect::<Vec<_>>();
    let role = |fields: &[usize]| match &names(fields)[..] {
        [] => Value::Bool(false),
        [name] => json!(name),
        names => json!(names),
    };
    let id = if let Some(Units::Field(field)) = units { Some(field) } else { None };
    RolesInUse {
        value: names(&roles.values),
        group: role(roles.group.as_slice()),
        split: role(roles.split.as_slice()),
        id: role(id.as_slice()),
        count: role(&roles.counts),
        weight: role(roles.weight.as_slice()),
        time: role(series.and_then(|it| Some(it.0.as_ref()?.0)).as_slice()),
        paired: units == Some(Units::Places),
        serial: series.is_some(),
    }
}

/// The name of the quantity, if all the inputs that name it agree.
fn label(table: &Table, roles: &Roles) -> String {
    let [value] = roles.values[..] else { return String::new() };
    let field = &table.fields[value];
    let stem = |name: &str| loose(crate::read::label::without_unit(name).0);
    let names =
        || field.parts.iter().map(|part| &table.sources[part.source].layout.names[part.column]);
    let is_agreed = field.is_named && names().all(|name| stem(name) == stem(&field.name));
    if is_agreed { field.name.clone() } else { String::new() }
}

fn column(field: &Field) -> Column {
    let has_range = field.profile.numbers > 0 && !field.is_worded();
    Column {
        name: field.name.clone(),
        kind: field.kind,
        scale: field.scale,
        levels: field.levels().map(str::to_owned).collect(),
        distinct: field.profile.levels().map(|_| field.profile.distinct),
        min: has_range.then_some(field.profile.least),
        max: has_range.then_some(field.profile.greatest),
    }
}

fn input(table: &Table, index: usize) -> InputSummary {
    let source = &table.sources[index];
    let stored = source.input.stored.clone().unwrap_or_default();
    InputSummary {
        name: table.title(index).to_owned(),
        rows: source.rows() + source.asides.len(),
        columns: table.fields_of(index),
        header_line: source.skipped(Skip::Header).next().map(|row| row.line),
        hidden_rows: stored.hidden_rows,
        sheets: stored.sheets,
        sheet: stored.sheet,
    }
}

fn found(sample: &Sample) -> Found {
    Found {
        name: sample.name.clone(),
        n: sample.n as usize,
        missing: sample.missing as usize,
        unlabelled: sample.is_unlabelled,
    }
}

fn left_out(table: &Table, collection: &Collection) -> Vec<LeftOut> {
    let item = |(source, line), column, text: String, reason: Reason| {
        let file = table.file.map(|_| table.title(source).to_owned());
        let explanation = reason.explanation().to_owned();
        (source, LeftOut { file, line, column, text: shorten(&text), reason, explanation })
    };
    let cells = collection.losses.iter().map(|loss| {
        let name = table.fields[loss.field].name.clone();
        item(table.locate(loss.row), Some(name), table.text(loss.field, loss.row), loss.reason)
    });
    let rows = table.sources.iter().enumerate().flat_map(|(i, source)| {
        let faulty = source.asides.iter().filter_map(|aside| Some((aside, reason(aside.why)?)));
        faulty
            .take(MAX_LISTED)
            .map(move |(aside, reason)| item((i, aside.line), None, aside.text(), reason))
    });
    let all: Vec<_> = cells.chain(rows).collect();
    sorted_by(&all, |(source, it)| *source as f64 * 1e10 + it.line as f64)
        .into_iter()
        .map(|it| it.1)
        .collect()
}
