//! The numbers of a result at full precision, as tidy CSV.

use super::table::verdict_word;
use crate::result::{Comparison, Interval, Statistics};
use crate::settings::Tolerance;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum CsvKind {
    Summary,
    Densities,
    Draws,
}

/// A name, with an apostrophe in front if a spreadsheet would take it for a formula.
fn text(name: &str) -> String {
    let risky =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if risky { format!("'{name}") } else { name.to_owned() }
}

fn number(value: Option<f64>) -> String {
    value.filter(|value| value.is_finite()).map(|value| format!("{value:?}")).unwrap_or_default()
}

struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    fn row(&mut self, texts: &[&str], numbers: &[Option<f64>]) {
        let texts = texts.iter().map(|name| text(name));
        // Writing to memory cannot fail.
        let _ = self.0.write_record(texts.chain(numbers.iter().copied().map(number)));
    }

    fn value(&mut self, about: [&str; 2], quantity: &str, value: Option<f64>) {
        self.row(&[about[0], about[1], quantity, ""], &[value, None, None]);
    }

    fn interval(&mut self, about: [&str; 2], quantity: &str, it: Interval) {
        self.row(&[about[0], about[1], quantity, ""], &[it.median, it.lower, it.upper].map(Some));
    }
}

pub fn csv(result: &Comparison, kind: CsvKind) -> String {
    // Quoted, a name stays one cell in a spreadsheet that splits at semicolons or tabs too.
    let mut builder = csv::WriterBuilder::new();
    let mut sheet = Sheet(builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new()));
    match kind {
        CsvKind::Summary => summary(result, &mut sheet),
        CsvKind::Densities => densities(result, &mut sheet),
        CsvKind::Draws => draws(result, &mut sheet),
    }
    String::from_utf8(sheet.0.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn summary(result: &Comparison, sheet: &mut Sheet) {
    sheet.row(&["a", "b", "quantity", "verdict", "value", "lower90", "upper90"], &[]);
    let Tolerance { shift, epsilon, .. } = result.tolerance();
    for (name, limit) in [("tolerance_shift", shift), ("tolerance_epsilon", epsilon)] {
        limit.into_iter().for_each(|_| sheet.value(["", ""], name, limit));
    }
    for group in &result.groups {
        let Statistics { mean, sd, min, q1, median, q3, max } = group.statistics;
        let names = ["n", "mean", "sd", "min", "q1", "median", "q3", "max"];
        let values = [group.n as f64, mean, sd, min, q1, median, q3, max];
        for (name, value) in names.into_iter().zip(values) {
            sheet.value([&group.name, ""], name, Some(value));
        }
        for mass in &group.point_masses {
            sheet.interval([&group.name, ""], &format!("share_at_{:?}", mass.value), mass.share);
        }
    }
    for pair in &result.pairs {
        let about = [pair.a.as_str(), &pair.b];
        let texts = [&pair.a, &pair.b, "probability", verdict_word(pair.verdict)];
        sheet.row(&texts, &[Some(pair.probability), None, None]);
        sheet.value(about, "probability_mcse", Some(pair.mcse));
        sheet.value(about, "same_probability", Some(pair.same_probability));
        sheet.interval(about, "shift", pair.shift_interval);
        sheet.interval(about, "distance", pair.distance_interval);
        sheet.interval(about, "overlap", pair.overlap);
        sheet.interval(about, "hellinger", pair.hellinger);
        sheet.interval(about, "ks", pair.ks);
        sheet.interval(about, "superiority", pair.superiority);
        for it in &pair.quantiles {
            sheet.interval(about, &format!("quantile_difference_{}", it.level), it.difference);
        }
        sheet.value(about, "rhat", pair.diagnostics.rhat);
        sheet.value(about, "ess", pair.diagnostics.ess);
    }
}

fn densities(result: &Comparison, sheet: &mut Sheet) {
    sheet.row(&["group", "x", "density", "lower95", "upper95"], &[]);
    for group in &result.groups {
        let columns = [&result.x, &group.density.mean, &group.density.lower, &group.density.upper];
        for i in 0..result.x.len() {
            sheet.row(&[&group.name], &columns.map(|column| column.get(i).copied()));
        }
    }
}

fn draws(result: &Comparison, sheet: &mut Sheet) {
    sheet.row(&["a", "b", "chain", "draw", "distance", "shift"], &[]);
    for pair in &result.pairs {
        for (chain, span) in result.spans().enumerate() {
            for (draw, i) in span.enumerate() {
                let [chain, draw] = [chain, draw].map(|index| (index + 1).to_string());
                sheet.row(
                    &[&pair.a, &pair.b, &chain, &draw],
                    &[Some(pair.distance[i]), Some(pair.shift[i])],
                );
            }
        }
    }
}
