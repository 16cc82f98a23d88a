//! The numbers of a result, rounded for reading.

use crate::chart::{Subject, pair_name};
use crate::number::{at_resolution, chance, count, percent, short};
use crate::result::{Diagnostics, Interval, Statistics, Verdict};
use serde::{Deserialize, Serialize};

/// The first cell of a row names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TableKind {
    Groups,
    /// One row for each of [`Subject::pairs`].
    Pairs,
    Measures,
    Checks,
}

pub fn table(subject: Subject, kind: TableKind) -> Table {
    let (head, rows): (&[&str], _) = match kind {
        TableKind::Groups => return groups(subject),
        TableKind::Pairs => (
            &["Pair", "Verdict", "P(within tolerance)", "Shift in SD", "M", "Overlap"],
            pairs(subject),
        ),
        TableKind::Measures => (&["Measure", "Median (90% interval)"], measures(subject)),
        TableKind::Checks => {
            (&["Draws of", "R-hat", "Effective draws", "Monte Carlo error of P"], checks(subject))
        }
    };
    Table { head: head.iter().map(|&cell| cell.to_owned()).collect(), rows }
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Similar => "similar",
        Verdict::Different => "different",
        Verdict::Undecided => "undecided",
    }
}

fn shares(Interval { median, lower, upper }: Interval) -> String {
    format!("{} ({} to {})", percent(median), percent(lower), percent(upper))
}

fn groups(subject: Subject) -> Table {
    let names =
        ["n", "Mean", "SD", "Minimum", "Lower quartile", "Median", "Upper quartile", "Maximum"];
    let mut table = Table {
        head: vec!["Statistic".into()],
        rows: names.map(|name| vec![name.into()]).to_vec(),
    };
    let groups = &subject.result.groups;
    let spreads = groups.iter().flat_map(|g| [g.statistics.sd, g.statistics.q3 - g.statistics.q1]);
    let resolution = spreads.filter(|&spread| spread > 0.0).fold(f64::MAX, f64::min) / 20.0;
    for group in groups {
        let Statistics { mean, sd, min, q1, median, q3, max } = group.statistics;
        let numbers = [mean, sd, min, q1, median, q3, max].map(|x| at_resolution(x, resolution));
        table.head.push(group.name.clone());
        for (row, cell) in table.rows.iter_mut().zip([count(group.n)].into_iter().chain(numbers)) {
            row.push(cell);
        }
    }
    table
}

fn pairs(subject: Subject) -> Vec<Vec<String>> {
    let rows = subject.pairs().map(|(_, pair)| {
        vec![
            pair_name(pair),
            verdict_word(pair.verdict).into(),
            chance(pair.probability),
            pair.shift_interval.to_string(),
            pair.distance_interval.to_string(),
            percent(pair.overlap.median),
        ]
    });
    rows.collect()
}

fn measures(subject: Subject) -> Vec<Vec<String>> {
    let Some(pair) = subject.pair() else { return Vec::new() };
    let mut rows = vec![
        vec!["Shift in SD".into(), pair.shift_interval.to_string()],
        vec!["M = ∫(f₁ − f₂)²".into(), pair.distance_interval.to_string()],
        vec!["Overlap".into(), shares(pair.overlap)],
        vec!["Hellinger".into(), pair.hellinger.to_string()],
        vec!["Kolmogorov–Smirnov".into(), pair.ks.to_string()],
        vec![format!("P({} > {})", pair.a, pair.b), shares(pair.superiority)],
    ];
    for group in subject.result.groups.iter().filter(|group| subject.in_focus(group)) {
        rows.extend(group.point_masses.iter().map(|mass| {
            vec![
                format!("Share of {} at {}", group.name, short(mass.value, 12)),
                shares(mass.share),
            ]
        }));
    }
    rows.push(vec!["P(same population)".into(), chance(pair.same_probability)]);
    rows
}

fn checks(subject: Subject) -> Vec<Vec<String>> {
    let row = |name, Diagnostics { rhat, ess }, error: Option<f64>| {
        let cells = [(rhat, 0.001), (ess, 1.0), (error, 0.001)];
        let cells = cells.map(|(value, place)| at_resolution(value.unwrap_or(f64::NAN), place));
        [name].into_iter().chain(cells).collect()
    };
    let groups = subject.result.groups.iter();
    let groups =
        groups.map(|group| row(format!("Density, {}", group.name), group.diagnostics, None));
    let pairs = subject.pair().into_iter();
    pairs
        .map(|pair| row(format!("M, {}", pair_name(pair)), pair.diagnostics, Some(pair.mcse)))
        .chain(groups)
        .collect()
}
