//! Puts a reading together.

use super::asked::Asked;
use super::collect::{Collection, Sample};
use super::design::{Design, Units};
use super::groups::GroupMaker;
use super::notes::Findings;
use super::questions;
use super::selection::Selection;
use super::serial::series;
use super::summary::{column, found, in_use, input, label, left_out};
use crate::note::Note;
use crate::order::sorted_by;
use crate::read::error::ReadError;
use crate::read::label::{NO_LABEL, loose};
use crate::read::options::{TableOptions, listed};
use crate::read::report::{InputSummary, Question, ReadCode, Reading};
use crate::read::syntax::units::usual;
use crate::read::table::Table;
use crate::read::words::{quote, quote_all};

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
        let mut maker = GroupMaker::new(table, &selection, units, series);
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
