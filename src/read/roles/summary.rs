//! What a reading says of the table, besides its groups and notes.

use super::asked::Roles;
use super::collect::{Collection, Sample};
use super::design::Units;
use super::serial::Series;
use crate::order::sorted_by;
use crate::read::label::{loose, without_unit};
use crate::read::options::MAX_LISTED;
use crate::read::report::{Column, Found, InputSummary, LeftOut, Reason, RolesInUse};
use crate::read::syntax::layout::Skip;
use crate::read::table::{Field, Table};
use crate::read::words::shorten;
use serde_json::{Value, json};

pub fn in_use(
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
pub fn label(table: &Table, roles: &Roles) -> String {
    let [value] = roles.values[..] else { return String::new() };
    let field = &table.fields[value];
    let stem = |name: &str| loose(without_unit(name).0);
    let names =
        || field.parts.iter().map(|part| &table.sources[part.source].layout.names[part.column]);
    let is_agreed = field.is_named && names().all(|name| stem(name) == stem(&field.name));
    if is_agreed { field.name.clone() } else { String::new() }
}

pub fn column(field: &Field) -> Column {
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

pub fn input(table: &Table, index: usize) -> InputSummary {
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

pub fn found(sample: &Sample) -> Found {
    Found {
        name: sample.name.clone(),
        n: sample.n as usize,
        missing: sample.missing as usize,
        unlabelled: sample.is_unlabelled,
    }
}

pub fn left_out(table: &Table, collection: &Collection) -> Vec<LeftOut> {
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
        let faulty = source.asides.iter().filter_map(|aside| Some((aside, aside.why.reason()?)));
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
