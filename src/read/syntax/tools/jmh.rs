//! JMH's `-rf json`: each benchmark has the score of every iteration of every fork.

use super::{Found, Output};
use crate::read::syntax::json::{cell, items, member, members};
use crate::read::syntax::records::Records;
use serde_json::value::RawValue;

pub fn read(document: &RawValue) -> Option<Found> {
    let is_jmh = document.get().starts_with('[') && document.get().contains("\"primaryMetric\"");
    let benchmarks = is_jmh.then(|| items(document))??;
    member(benchmarks.first()?, "primaryMetric").map(|_| scores(&benchmarks))
}

fn text(object: &RawValue, name: &str) -> String {
    member(object, name).map(cell).unwrap_or_default()
}

fn scores(benchmarks: &[&RawValue]) -> Found {
    let paths: Vec<String> = benchmarks.iter().map(|it| text(it, "benchmark")).collect();
    let class = paths[0].rfind('.').map_or("", |dot| &paths[0][..=dot]);
    let class = if paths.iter().all(|path| path.starts_with(class)) { class } else { "" };
    let mut records = Records::default();
    for (i, benchmark) in benchmarks.iter().enumerate() {
        let mut name = paths[i][class.len()..].to_owned();
        for (key, value) in member(benchmark, "params").and_then(members).unwrap_or_default() {
            name.push_str(&format!("/{key}={}", cell(value)));
        }
        let Some(metric) = member(benchmark, "primaryMetric") else { continue };
        // Each unit is a column of its own, so that times and throughputs are never mixed.
        let unit = text(metric, "scoreUnit");
        let forks = member(metric, "rawData").and_then(items).unwrap_or_default();
        for (fork, iterations) in forks.into_iter().enumerate() {
            for score in items(iterations).unwrap_or_default() {
                records.start_row(i + 1);
                records.put("benchmark", &name)?;
                records.put(&unit, &cell(score))?;
                records.put("fork", &format!("{name} {}", fork + 1))?;
            }
        }
    }
    Output::of_benchmarks(records, "JMH", "Read the score of each iteration from JMH's output.")
}
