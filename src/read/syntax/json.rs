//! JSON records and arrays as a table.

use super::layout::placeholder;
use super::records::Records;
use super::row::opens_comment;
use crate::read::error::ReadError;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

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

pub fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    let text = value.get();
    text.starts_with('{')
        .then(|| serde_json::from_str::<Members>(text).ok())
        .flatten()
        .map(|all| all.0)
}

pub fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok()).flatten()
}

/// The member of an object that has this name.
pub fn member<'a>(object: &'a RawValue, name: &str) -> Option<&'a RawValue> {
    members(object)?.into_iter().find(|member| member.0 == name).map(|member| member.1)
}

pub fn cell(value: &RawValue) -> String {
    let text = value.get();
    let string = text.starts_with('"').then(|| serde_json::from_str::<String>(text).ok()).flatten();
    string.unwrap_or_else(|| text.to_owned())
}

#[derive(Default)]
struct Writer(Records);

impl Writer {
    fn row(&mut self, cells: impl IntoIterator<Item = (String, String)>) -> Result<(), ReadError> {
        self.0.start_row(self.0.rows() + 1);
        cells.into_iter().try_for_each(|(name, cell)| self.0.put(&name, &cell))
    }

    fn columns(&mut self, columns: &[(String, Vec<&RawValue>)]) -> Result<(), ReadError> {
        let mut unfinished: Vec<_> = columns.iter().collect();
        for i in 0.. {
            unfinished.retain(|(_, values)| i < values.len());
            if unfinished.is_empty() {
                break;
            }
            self.row(unfinished.iter().map(|(name, values)| (name.clone(), cell(values[i]))))?;
        }
        Ok(())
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

/// Text copied from a document may have a code fence around it, or comments above it.
fn unfenced(text: &str) -> &str {
    let is_remark =
        |line: &&str| line.trim().is_empty() || line.starts_with("```") || opens_comment(line);
    let start: usize = text.split_inclusive('\n').take_while(is_remark).map(str::len).sum();
    text[start..].trim_end().trim_end_matches('`')
}

/// Whether a text is JSON or JSON Lines, other than a flat array, which is a list.
pub fn opens(text: &str) -> bool {
    let opening: String = unfenced(text).chars().filter(|c| !c.is_whitespace()).take(2).collect();
    ["[{", "[[", "{\"", "{'"].contains(&opening.as_str())
}

/// What `read` makes of the documents in a text.
pub fn with_documents<T>(
    text: &str,
    read: impl FnOnce(&[&RawValue]) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let text = unfenced(text);
    let mended = from_python(text);
    let documents =
        serde_json::Deserializer::from_str(mended.as_deref().unwrap_or(text)).into_iter();
    let documents: Vec<&RawValue> =
        documents.collect::<Result<_, _>>().map_err(|error| ReadError::Json(error.to_string()))?;
    read(&documents)
}

pub fn records(documents: &[&RawValue]) -> Result<Records, ReadError> {
    let mut writer = Writer::default();
    match documents {
        [document] => writer.document(document)?,
        _ => writer.list(documents, None)?,
    }
    Ok(writer.0)
}
