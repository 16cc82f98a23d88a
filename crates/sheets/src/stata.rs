//! Stata's .dta. A variable whose every value has a label is written as its labels.

use crate::cell;
use crate::error::SheetError;
use crate::text::Text;
use dta::stata::dta::dta_reader::DtaReader;
use dta::stata::dta::value::Value;
use dta::stata::dta::value_label_table::ValueLabelTable;
use dta::stata::dta::variable::Variable;
use serde::Serialize;
use std::collections::BTreeMap;

/// Stata counts from 1 January 1960, which is this day of Excel's.
const EPOCH: f64 = 21_916.0;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ValueLabels {
    pub column: String,
    /// By ascending code.
    pub labels: Vec<String>,
}

/// None for text, and for `.` and `.a` to `.z`.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Byte(it) => it.present().map(f64::from),
        Value::Int(it) => it.present().map(f64::from),
        Value::Long(it) => it.present().map(f64::from),
        // The shortest digits that give the same float are those that were typed.
        Value::Float(it) => it.present()?.to_string().parse().ok(),
        Value::Double(it) => it.present(),
        Value::String(_) | Value::LongStringRef(_) => None,
    }
}

fn written(value: &Value, variable: &Variable, labels: Option<&BTreeMap<i32, String>>) -> String {
    let format = variable.format().trim_start_matches(['%', '-']);
    match (value, number(value), labels) {
        (Value::String(text), ..) => text.to_string(),
        (_, None, _) => String::new(),
        (_, Some(code), Some(labels)) => labels.get(&(code as i32)).cloned().unwrap_or_default(),
        (_, Some(days), _) if format.starts_with("td") || format.starts_with('d') => {
            cell::date(days + EPOCH, false)
        }
        (_, Some(ms), _) if format.starts_with("tc") || format.starts_with("tC") => {
            cell::date(ms / 86_400_000.0 + EPOCH, false)
        }
        (_, Some(x), _) => cell::number(x),
    }
}

/// Visits each row, and returns the variables and the labels, which come last in the file.
fn read(
    bytes: &[u8],
    visit: &mut dyn FnMut(&[Value]) -> Result<(), SheetError>,
) -> Result<(Vec<Variable>, ValueLabelTable), SheetError> {
    let mut characteristics = DtaReader::new().from_reader(bytes).read_header()?.read_schema()?;
    characteristics.skip_to_end()?;
    let mut records = characteristics.into_record_reader()?;
    let variables = records.schema().variables().to_vec();
    while let Some(record) = records.read_record()?.filter(|_| !variables.is_empty()) {
        visit(record.values())?;
    }
    let mut long_strings = records.into_long_string_reader()?;
    long_strings.skip_to_end()?;
    let mut labels = ValueLabelTable::new();
    long_strings.into_value_label_reader()?.read_remaining_into(&mut labels)?;
    Ok((variables, labels))
}

pub fn write(bytes: &[u8], text: &mut Text) -> Result<Vec<ValueLabels>, SheetError> {
    let (variables, table) = read(bytes, &mut |_| Ok(()))?;
    let labels_of = |variable: &Variable| {
        let entries = table.get(variable.value_label_name())?.entries().iter();
        Some(entries.map(|entry| (entry.value(), entry.label().to_owned())).collect())
    };
    let mut labels: Vec<Option<BTreeMap<i32, String>>> = variables.iter().map(labels_of).collect();
    read(bytes, &mut |values| {
        for (labels, value) in labels.iter_mut().zip(values) {
            labels.take_if(|labels| {
                number(value).is_some_and(|x| x.fract() != 0.0 || !labels.contains_key(&(x as i32)))
            });
        }
        Ok(())
    })?;
    variables.iter().enumerate().try_for_each(|(column, it)| text.put(0, column, it.name()))?;
    let mut row = 0;
    read(bytes, &mut |values| {
        row += 1;
        let mut cells = values.iter().zip(&variables).zip(&labels).enumerate();
        cells.try_for_each(|(column, ((value, variable), labels))| {
            text.put(row, column, &written(value, variable, labels.as_ref()))
        })
    })?;
    let named = |(variable, labels): (&Variable, Option<BTreeMap<_, _>>)| {
        Some(ValueLabels {
            column: variable.name().to_owned(),
            labels: labels?.into_values().collect(),
        })
    };
    Ok(variables.iter().zip(labels).filter_map(named).collect())
}
