//! `go test -bench`: a name, a number of iterations, and then pairs of a measure and its unit.

use super::{Found, Output};
use crate::read::syntax::records::Records;
use crate::read::syntax::text::head;

/// A result's name, and its measures and units in turn.
fn result(line: &str) -> Option<(&str, Vec<&str>)> {
    let mut words = line.strip_prefix("Benchmark")?.split_whitespace();
    let name = words.next()?;
    words.next()?.parse::<u64>().ok()?;
    let rest: Vec<&str> = words.collect();
    let is_measure = |pair: &[&str]| {
        pair.len() == 2 && pair[0].parse::<f64>().is_ok() && pair[1].parse::<f64>().is_err()
    };
    (!rest.is_empty() && rest.chunks(2).all(is_measure)).then_some((name, rest))
}

pub fn read(text: &str) -> Option<Found> {
    head(text).lines().find_map(result).map(|_| runs(text))
}

/// A name, and the number of processors that ends it.
fn parts(name: &str) -> (&str, &str) {
    name.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).unwrap_or((name, ""))
}

fn runs(text: &str) -> Found {
    let (mut package, mut results) = ("", Vec::new());
    for (line, number) in text.lines().zip(1..) {
        package = line.strip_prefix("pkg: ").unwrap_or(package);
        results.extend(result(line).map(|(name, measures)| (number, package, name, measures)));
    }
    // What all the names share says nothing, and would keep two machines' files from matching.
    let one_package = results.iter().all(|it| it.1 == results[0].1);
    let one_ending = results.iter().all(|it| parts(it.2).1 == parts(results[0].2).1);
    let mut records = Records::default();
    for (line, package, name, measures) in results {
        let name = if one_ending { parts(name).0 } else { name };
        let name = if one_package { name.to_owned() } else { format!("{package}.{name}") };
        records.start_row(line);
        records.put("benchmark", &name)?;
        measures.chunks(2).try_for_each(|pair| records.put(pair[1], pair[0]))?;
    }
    Output::of_benchmarks(records, "Go", "Read each run of Go's benchmarks.")
}
