//! Which columns of several inputs are the same.

use super::source::Source;
use crate::read::label::{loose, without_unit};
use crate::read::report::ColumnKind;
use std::collections::BTreeMap;
use std::sync::Arc;

fn only_measure(source: &Source) -> Option<usize> {
    let mut measures = (0..source.kinds.len()).filter(|&i| source.kinds[i] == ColumnKind::Number);
    measures.next().filter(|_| measures.next().is_none())
}

/// Inputs with one column of numbers each are one sample each, whatever a list's heading says. In
/// tables, though, `weight` and `height` are two quantities.
fn samples(sources: &[Arc<Source>]) -> Option<Vec<usize>> {
    let columns: Vec<usize> = sources.iter().map(|it| only_measure(it)).collect::<Option<_>>()?;
    let is_table = |(source, column): &(&Arc<Source>, &usize)| {
        source.columns.len() > 1 && source.layout.is_named(**column)
    };
    (sources.iter().zip(&columns).filter(is_table).count() < 2).then_some(columns)
}

/// For each field, its inputs and their columns.
pub fn fields(sources: &[Arc<Source>]) -> Vec<Vec<(usize, usize)>> {
    let samples = samples(sources);
    let mut fields: Vec<Vec<(usize, usize)>> = Vec::new();
    let mut places: BTreeMap<String, usize> = BTreeMap::new();
    for (index, source) in sources.iter().enumerate() {
        let names = &source.layout.names;
        let keys: Vec<String> = names.iter().map(|name| loose(without_unit(name).0)).collect();
        let mut times = BTreeMap::<&String, usize>::new();
        keys.iter().for_each(|key| *times.entry(key).or_default() += 1);
        for (column, key) in keys.iter().enumerate() {
            let key = match &samples {
                Some(samples) if samples[index] == column => String::new(),
                // `mass (g)` beside `mass (kg)` are told apart by their whole names.
                _ if times[key] > 1 => format!("={}", names[column]),
                _ => format!("~{key}"),
            };
            let place = *places.entry(key).or_insert(fields.len());
            fields.resize_with(fields.len().max(place + 1), Vec::new);
            fields[place].push((index, column));
        }
    }
    fields
}
