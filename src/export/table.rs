//! The numbers of a result, rounded for reading.

use super::pair_tables::{effects, measures};
pub use super::text_table::TextTable;
use super::text_table::{headed, or_blank};
use crate::chart::Subject;
use crate::chart::shares::share_of;
use crate::effects::{Design, Outcome, SHOWN_LEVELS};
use crate::number::{at_resolution, chance, count, rate, short, significant};
use crate::result::{Diagnostics, GroupResult, PairResult};
use crate::words::contrast::share_name;
use crate::words::design::unit_name;
use crate::words::effect::widest_gap;
use crate::words::limits::is_judged;
use crate::words::terms::{bracketed, capitalised, figures, mapped, quantile_name, unit_of};
use crate::words::verdict::verdict_word;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TableKind {
    Groups,
    /// One row for each of [`Subject::pairs`].
    Pairs,
    Effects,
    Measures,
    Checks,
}

pub fn table(subject: Subject, kind: TableKind) -> TextTable {
    match kind {
        TableKind::Groups => groups(subject),
        TableKind::Pairs => pairs(subject),
        TableKind::Effects => subject.contrast().map(effects).unwrap_or_default(),
        TableKind::Measures => subject.contrast().map(measures).unwrap_or_default(),
        TableKind::Checks => checks(subject),
    }
}

fn groups(subject: Subject) -> TextTable {
    let (result, groups) = (subject.result, subject.samples());
    let names = groups.clone().map(|group| result.short_name(&group.name));
    let mut table =
        TextTable { head: ["Statistic".into()].into_iter().chain(names).collect(), rows: vec![] };
    let mut row = |name: &str, cell: &dyn Fn(&GroupResult) -> String| {
        table.rows.push([name.to_owned()].into_iter().chain(groups.clone().map(cell)).collect());
    };
    row("n", &|group| count(group.n));
    if result.units.repeated && result.design != Design::Serial {
        let name = format!("Units ({})", unit_name(&result.units));
        row(&name, &|group| count(group.effects.units as usize));
    }
    for share in subject.pair().iter().flat_map(|pair| &pair.effects.shares) {
        let name = match (subject.outcome(), &share.label) {
            (Outcome::YesNo, None) => "Rate".into(),
            (Outcome::MostlyZero, _) => "Not zero".into(),
            _ => share_name(share),
        };
        row(&name, &|group| or_blank(share_of(subject, group, share).map(|it| rate(it.median))));
    }
    if matches!(subject.outcome(), Outcome::YesNo | Outcome::Categories) {
        return table;
    }
    let spreads = groups.clone().flat_map(|g| [g.effects.sd, g.statistics.q3 - g.statistics.q1]);
    let spread = spreads.filter(|&spread| spread > 0.0).reduce(f64::min);
    let number = |x: f64| spread.map_or_else(|| short(x, 12), |it| at_resolution(x, it / 20.0));
    row("Mean", &|group| number(group.effects.mean.median));
    row("SD", &|group| number(group.effects.sd));
    row("Minimum", &|group| number(group.statistics.min));
    let least = groups.clone().map(|group| group.n).min().unwrap_or(0) as f64;
    for level in SHOWN_LEVELS {
        if level == 0.5 || least * level.min(1.0 - level) > 0.99 {
            let cell = |group: &GroupResult| or_blank(group.statistic(Some(level)).map(number));
            row(&capitalised(&quantile_name(level)), &cell);
        }
    }
    row("Maximum", &|group| number(group.statistics.max));
    table
}

fn pairs(subject: Subject) -> TextTable {
    let row = |(_, pair): (usize, &PairResult)| {
        let contrast = subject.contrast_of(pair);
        let (unit, factor) = contrast.difference_unit();
        let gap = pair.effects.mean.map(|mean| {
            let gap = mapped(contrast.difference(mean.difference), |x| factor * x);
            let sign = if gap.median > 0.0 && figures(gap)[0] != "0" { "+" } else { "" };
            format!("{} {sign}{}", contrast.names()[0], bracketed(gap, &unit))
        });
        let widest = || {
            let share = widest_gap(&pair.effects.shares)?;
            Some(format!(
                "{}: {} against {}",
                share_name(share),
                rate(share.a.median),
                rate(share.b.median)
            ))
        };
        vec![
            subject.pair_name(pair),
            verdict_word(pair.verdict).into(),
            or_blank(is_judged(pair).then(|| chance(pair.probability))),
            or_blank(pair.higher.as_ref().map(|name| subject.result.short_name(name))),
            or_blank(gap.or_else(widest)),
            or_blank(
                (!pair.distance.is_empty()).then(|| significant(pair.distance_interval.median, 2)),
            ),
        ]
    };
    let gap = match subject.outcome() {
        Outcome::YesNo => "Gap of the rates",
        Outcome::Categories => "Widest gap",
        _ => "Gap of the means",
    };
    let m = format!("M, {}", subject.result.distance_unit(unit_of(&subject.view.label)));
    headed(
        &["Pair", "Verdict", "P(within tolerance)", "Higher", gap, &m],
        subject.pairs().map(row).collect(),
    )
}

fn checks(subject: Subject) -> TextTable {
    let row = |name, Diagnostics { rhat, ess }, error: Option<f64>| {
        let cells = [(rhat, 0.001), (ess, 1.0), (error, 0.001)];
        let cells = cells.map(|(value, place)| at_resolution(value.unwrap_or(f64::NAN), place));
        [name].into_iter().chain(cells).collect()
    };
    let of_group = |group: &GroupResult| {
        row(format!("Density, {}", subject.result.short_name(&group.name)), group.diagnostics, None)
    };
    let groups = subject.samples().filter(|group| group.has_density).map(of_group);
    let pair = subject.pair().map(|it| row(subject.pair_name(it), it.diagnostics, Some(it.mcse)));
    let head = ["Draws of", "R-hat", "Effective draws", "Monte Carlo error of P"];
    headed(&head, pair.into_iter().chain(groups).collect())
}
