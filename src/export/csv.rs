//! The numbers of a result at full precision, as tidy CSV.

use crate::chart::Subject;
use crate::effects::Effect;
use crate::result::{Comparison, GroupResult, Interval, PairResult, Statistics};
use crate::words::contrast::share_name;
use crate::words::verdict::verdict_word;
use serde::{Deserialize, Serialize};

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

pub(crate) struct Sheet(csv::Writer<Vec<u8>>);

/// The name that a program knows a code by.
pub(crate) fn code(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default().replace('"', "")
}

impl Sheet {
    pub fn new() -> Self {
        // Quoted, a name stays one cell in a spreadsheet that splits at semicolons or tabs too.
        let mut builder = csv::WriterBuilder::new();
        Self(builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new()))
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().unwrap_or_default()).unwrap_or_default()
    }

    pub fn row(&mut self, texts: &[&str], numbers: &[Option<f64>]) {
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

    fn word(&mut self, about: [&str; 2], quantity: &str, word: &str) {
        self.row(&[about[0], about[1], quantity, word], &[None; 3]);
    }

    fn effect(&mut self, about: [&str; 2], of: &str, Effect { difference, ratio }: Effect) {
        self.interval(about, &format!("{of}_difference"), difference);
        if let Some(ratio) = ratio {
            self.interval(about, &format!("{of}_ratio"), ratio);
        }
    }
}

/// The pairs that are shown, the chosen one first.
fn pairs(subject: Subject<'_>) -> impl Iterator<Item = &PairResult> {
    let others = subject.pairs().filter(move |(index, _)| *index != subject.view.pair);
    subject.pair().into_iter().chain(others.map(|(_, pair)| pair))
}

pub fn csv(subject: Subject, kind: CsvKind) -> String {
    let mut sheet = Sheet::new();
    match kind {
        CsvKind::Summary => summary(subject, &mut sheet),
        CsvKind::Densities => densities(subject, &mut sheet),
        CsvKind::Draws => draws(subject, &mut sheet),
    }
    sheet.finish()
}

fn summary(subject: Subject, sheet: &mut Sheet) {
    let (result, tolerance, all) = (subject.result, subject.result.tolerance(), ["", ""]);
    sheet.row(&["a", "b", "quantity", "verdict", "value", "lower90", "upper90"], &[]);
    let run = match (result.done, result.converged) {
        (false, _) => "stopped early",
        (true, false) => "not converged",
        (true, true) => "converged",
    };
    sheet.row(&["", "", "draws", run], &[Some(result.draws as f64), None, None]);
    sheet.word(all, "design", &code(result.design));
    sheet.word(all, "distance_scale", &code(result.scale));
    let limits = [
        ("tolerance_shift", tolerance.shift),
        ("tolerance_epsilon", tolerance.epsilon),
        ("tolerance_percent", tolerance.percent),
        ("tolerance_difference", tolerance.difference),
        ("tolerance_quantile", tolerance.level()),
    ];
    for (name, limit) in limits.into_iter().filter(|limit| limit.1.is_some()) {
        sheet.value(all, name, limit);
    }
    let words = [
        ("tolerance_side", tolerance.side.map(code)),
        ("tolerance_shape_only", tolerance.shape_only.map(code)),
        ("directions_adjusted", result.settings.adjust.then(|| "holm".into())),
        ("control", subject.control().cloned()),
    ];
    for (name, word) in words.into_iter().filter_map(|(name, word)| Some((name, word?))) {
        sheet.word(all, name, &word);
    }
    result.groups.iter().for_each(|group| of_group(group, sheet));
    for pair in pairs(subject) {
        of_verdict(result, pair, sheet);
        of_effects(pair, sheet);
    }
}

fn of_group(group: &GroupResult, sheet: &mut Sheet) {
    let (about, effects) = ([group.name.as_str(), ""], &group.effects);
    let Statistics { min, max, .. } = group.statistics;
    let values = [
        ("n", Some(group.n as f64)),
        ("units", Some(effects.units)),
        ("sd", Some(effects.sd)),
        ("min", Some(min)),
        ("q1", group.statistic(Some(0.25))),
        ("q3", group.statistic(Some(0.75))),
        ("max", Some(max)),
    ];
    values.into_iter().for_each(|(name, value)| sheet.value(about, name, value));
    sheet.interval(about, "mean", effects.mean);
    sheet.interval(about, "median", effects.median);
    for mass in &group.point_masses {
        sheet.interval(about, &format!("share_at_{:?}", mass.value), mass.share);
    }
}

fn of_verdict(result: &Comparison, pair: &PairResult, sheet: &mut Sheet) {
    let about = [pair.a.as_str(), &pair.b];
    let verdict = if result.done { verdict_word(pair.verdict) } else { "stopped early" };
    sheet.row(&[&pair.a, &pair.b, "probability", verdict], &[Some(pair.probability), None, None]);
    sheet.value(about, "probability_mcse", Some(pair.mcse));
    sheet.word(about, "decided_by", &code(pair.decided_by));
    if !pair.distance.is_empty() {
        sheet.interval(about, "shift", pair.shift_interval);
        sheet.interval(about, "distance", pair.distance_interval);
    }
    if !pair.earth_mover.is_empty() {
        sheet.interval(about, "earth_mover", Interval::of(pair.earth_mover.to_vec()));
        sheet.value(about, "same_probability", Some(pair.same_probability));
        sheet.interval(about, "overlap", pair.overlap);
        sheet.interval(about, "hellinger", pair.hellinger);
        sheet.interval(about, "ks", pair.ks);
        sheet.interval(about, "superiority", pair.superiority);
    }
    sheet.value(about, "rhat", pair.diagnostics.rhat);
    sheet.value(about, "ess", pair.diagnostics.ess);
}

fn of_effects(pair: &PairResult, sheet: &mut Sheet) {
    let (about, effects) = ([pair.a.as_str(), &pair.b], &pair.effects);
    sheet.word(about, "higher", pair.higher.as_deref().unwrap_or_default());
    sheet.value(about, "direction_p_value", Some(effects.direction.p_value));
    let amount = effects.amount.and_then(|amount| amount.effect);
    for (name, effect) in [("mean", effects.mean), ("median", effects.median), ("amount", amount)] {
        effect.into_iter().for_each(|effect| sheet.effect(about, name, effect));
    }
    effects.cohens_d.into_iter().for_each(|d| sheet.interval(about, "cohens_d", d));
    for it in &effects.quantiles {
        sheet.interval(about, &format!("quantile_difference_{}", it.level), it.difference);
    }
    for share in &effects.shares {
        let name = format!("share_{}", share_name(share));
        sheet.interval(about, &format!("{name}_a"), share.a);
        sheet.interval(about, &format!("{name}_b"), share.b);
        sheet.effect(about, &name, Effect { difference: share.difference, ratio: share.ratio });
    }
    if let Some(changes) = &effects.changes {
        sheet.value(about, "pairs", Some(changes.pairs as f64));
        sheet.value(about, "pairs_a_higher", Some(changes.a_higher));
        sheet.value(about, "pairs_b_higher", Some(changes.b_higher));
        sheet.interval(about, "median_change", changes.median);
        sheet.interval(about, "agreement_lower", changes.agreement[0]);
        sheet.interval(about, "agreement_upper", changes.agreement[1]);
    }
}

/// The heights that the chart shows: on a log scale, per natural-log unit.
fn densities(subject: Subject, sheet: &mut Sheet) {
    let result = subject.result;
    let name = if result.settings.log { "density_per_log_unit" } else { "density" };
    sheet.row(&["group", "x", name, "lower95", "upper95"], &[]);
    for GroupResult { name, density, .. } in result.groups.iter().filter(|it| it.has_density) {
        let [mean, lower, upper] =
            [&density.mean, &density.lower, &density.upper].map(|it| subject.heights(it));
        for (i, &x) in result.x.iter().enumerate() {
            sheet.row(&[name], &[x, mean[i], lower[i], upper[i]].map(Some));
        }
    }
}

fn draws(subject: Subject, sheet: &mut Sheet) {
    sheet.row(&["a", "b", "chain", "draw", "distance", "shift", "earth_mover", "mean_gap"], &[]);
    for pair in pairs(subject) {
        let columns = [&pair.distance, &pair.shift, &pair.earth_mover, &pair.mean_gap];
        let spans = subject.result.spans().filter(|_| columns.iter().any(|it| !it.is_empty()));
        for (chain, span) in spans.enumerate() {
            for (draw, i) in span.enumerate() {
                let [chain, draw] = [chain, draw].map(|index| (index + 1).to_string());
                sheet
                    .row(&[&pair.a, &pair.b, &chain, &draw], &columns.map(|it| it.get(i).copied()));
            }
        }
    }
}
