//! JSON records and arrays, rewritten as a table with tabs.

use super::error::ReadError;
use super::header::placeholder;
use super::options::{MAX_COLUMNS, MAX_FILE_BYTES};
use super::rows::opens_comment;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// An object's members in their order, still as text, so that a large file takes little memory.
#[derive(Default)]
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    let text = value.get();
    text.starts_with('{')
        .then(|| serde_json::from_str::<Members>(text).ok())
        .flatten()
        .map(|all| all.0)
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok()).flatten()
}

/// A value as a cell, on one line and with no quote that the table reader would act on.
fn cell(value: &RawValue) -> String {
    let text = value.get();
    let string = text.starts_with('"').then(|| serde_json::from_str::<String>(text).ok()).flatten();
    plain(string.as_deref().unwrap_or(text))
}

fn plain(text: &str) -> String {
    let text = text.replace(['\t', '\n', '\r'], " ");
    if text.starts_with('"') { format!(" {text}") } else { text }
}

#[derive(Default)]
struct Writer {
    names: Vec<String>,
    places: BTreeMap<String, usize>,
    body: String,
}

impl Writer {
    fn row(&mut self, cells: impl IntoIterator<Item = (String, String)>) -> Result<(), ReadError> {
        let mut row = Vec::new();
        for (name, cell) in cells {
            let place = *self.places.entry(name).or_insert_with_key(|name| {
                self.names.push(plain(name));
                self.names.len() - 1
            });
            row.resize(row.len().max(place + 1), String::new());
            row[place] = cell;
        }
        self.body.push('\n');
        self.body.push_str(&row.join("\t"));
        if self.names.len() > MAX_COLUMNS {
            return Err(ReadError::TooManyColumns);
        }
        if self.body.len() > 2 * MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
    }

    fn columns(&mut self, columns: &[(String, Vec<&RawValue>)]) -> Result<(), ReadError> {
        (0..columns.iter().map(|column| column.1.len()).max().unwrap_or(0)).try_for_each(|i| {
            self.row(
                columns
                    .iter()
                    .filter_map(|(name, values)| Some((name.clone(), cell(values.get(i)?)))),
            )
        })
    }

    /// Members of inner objects become columns such as `size.length`.
    fn record(&mut self, record: &RawValue) -> Result<(), ReadError> {
        let Some(fields) = members(record) else {
            return self.row([("value".to_owned(), cell(record))]);
        };
        let mut cells = Vec::new();
        let mut sample = None;
        for (name, value) in fields {
            if let Some(inner) = members(value) {
                cells.extend(
                    inner.into_iter().map(|(part, value)| (format!("{name}.{part}"), cell(value))),
                );
            } else if let Some(values) = (name == "values").then(|| items(value)).flatten() {
                sample = Some(values);
            } else {
                cells.push((name, cell(value)));
            }
        }
        let Some(values) = sample else { return self.row(cells) };
        values.into_iter().try_for_each(|value| {
            self.row(cells.iter().cloned().chain([("values".to_owned(), cell(value))]))
        })
    }

    /// Arrays in an array: rows if they are many and short, else one sample each.
    fn arrays(
        &mut self,
        arrays: &[&RawValue],
        names: Option<Vec<&RawValue>>,
    ) -> Result<(), ReadError> {
        let parse = |array| items(array).unwrap_or_default();
        let first = arrays.first().map(|array| parse(array)).unwrap_or_default();
        let is_headed = names.is_none() && first.iter().all(|item| item.get().starts_with('"'));
        let are_samples = names.is_none() && !is_headed && arrays.len() <= first.len();
        let names = if is_headed { first } else { names.unwrap_or_default() };
        let name = |i: usize| names.get(i).map_or_else(|| placeholder(i), |name| cell(name));
        if are_samples {
            let columns: Vec<_> =
                arrays.iter().enumerate().map(|(i, array)| (name(i), parse(array))).collect();
            return self.columns(&columns);
        }
        arrays.iter().skip(usize::from(is_headed)).try_for_each(|array| {
            self.row(parse(array).into_iter().enumerate().map(|(i, value)| (name(i), cell(value))))
        })
    }

    fn list(&mut self, list: &[&RawValue], names: Option<Vec<&RawValue>>) -> Result<(), ReadError> {
        if list.iter().all(|item| item.get().starts_with('[')) {
            return self.arrays(list, names);
        }
        list.iter().try_for_each(|record| self.record(record))
    }

    fn document(&mut self, document: &RawValue) -> Result<(), ReadError> {
        let Some(fields) = members(document) else {
            return self.list(&items(document).unwrap_or_default(), None);
        };
        let mut arrays: Vec<_> =
            fields.iter().filter_map(|(name, value)| Some((name.clone(), items(value)?))).collect();
        let is_nested = |values: &[&RawValue]| {
            values.first().is_some_and(|item| item.get().starts_with(['{', '[']))
        };
        let nested: Vec<_> = arrays.iter().filter(|array| is_nested(&array.1)).collect();
        match nested[..] {
            [] => {}
            [(_, list)] => {
                return self.list(
                    list,
                    arrays.iter().find(|array| array.0 == "columns").map(|array| array.1.clone()),
                );
            }
            _ => {
                return Err(ReadError::Json(
                    "it holds several tables; save the one to compare".to_owned(),
                ));
            }
        }
        if arrays.is_empty() {
            // pandas writes each column as an object from row name to value.
            let column = |value| Some(members(value)?.into_iter().map(|member| member.1).collect());
            arrays = fields
                .iter()
                .filter_map(|(name, value)| Some((name.clone(), column(value)?)))
                .collect();
        }
        self.columns(&arrays)
    }
}

/// Python writes NaN, which JSON lacks, and prints its own values with single quotes.
fn from_python(text: &str) -> Option<String> {
    let is_printed = !text.contains('"');
    let mut mended = is_printed.then(|| text.replace('\'', "\""));
    for word in ["NaN", "nan", "None"].into_iter().take(if is_printed { 3 } else { 1 }) {
        for before in [": ", ", ", "[", "  "] {
            let (current, pattern) = (mended.as_deref().unwrap_or(text), format!("{before}{word}"));
            if current.contains(&pattern) {
                mended = Some(current.replace(&pattern, &format!("{before}null")));
            }
        }
    }
    mended
}

/// The table in a JSON or JSON Lines text. None for other text, and for a flat array, which is a list.
pub fn table(text: &str) -> Result<Option<String>, ReadError> {
    // Text copied from a document may have a code fence around it, or comments above it.
    let is_remark =
        |line: &&str| line.trim().is_empty() || line.starts_with("```") || opens_comment(line);
    let start: usize = text.split_inclusive('\n').take_while(is_remark).map(str::len).sum();
    let text = text[start..].trim_end().trim_end_matches('`');
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    if !["[{", "[[", "{\"", "{'"].contains(&opening.as_str()) {
        return Ok(None);
    }
    let mended = from_python(text);
    let documents =
        serde_json::Deserializer::from_str(mended.as_deref().unwrap_or(text)).into_iter();
    let documents: Vec<&RawValue> =
        documents.collect::<Result<_, _>>().map_err(|error| ReadError::Json(error.to_string()))?;
    let mut writer = Writer::default();
    match documents[..] {
        [document] => writer.document(document)?,
        _ => writer.list(&documents, None)?,
    }
    writer.body.insert_str(0, &writer.names.join("\t"));
    Ok(Some(writer.body))
}
