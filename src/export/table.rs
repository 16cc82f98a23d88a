//! The numbers of a result, rounded for reading.

use crate::chart::Subject;
use crate::chart::shares::share_of;
use crate::effects::{Design, Effect, Outcome, SHOWN_LEVELS};
use crate::number::{at_resolution, chance, count, percent, rate, short, significant};
use crate::result::{Diagnostics, GroupResult, Interval, PairResult};
use crate::words::contrast::{Contrast, share_name};
use crate::words::design::unit_name;
use crate::words::effect::{statistic_name, widest_gap};
use crate::words::limits::is_judged;
use crate::words::terms::{bracketed, capitalised, in_percent, mapped, quantile_name, unit_of};
use crate::words::verdict::verdict_word;
use serde::{Deserialize, Serialize};

const BLANK: &str = "–";

/// The first cell of a row names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TextTable {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

pub type Table = TextTable;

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

/// Leaves out a last column that is blank.
fn headed(head: &[&str], rows: Vec<Vec<String>>) -> TextTable {
    let mut table = TextTable { head: head.iter().map(|&cell| cell.to_owned()).collect(), rows };
    if table.head.len() > 2 && table.rows.iter().all(|row| row.last().is_some_and(|it| it == BLANK))
    {
        table.rows.iter_mut().chain([&mut table.head]).for_each(|row| drop(row.pop()));
    }
    table
}

fn or_blank(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| BLANK.into())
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
            let sign = if gap.median > 0.0 { "+" } else { "" };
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

fn effects(contrast: Contrast) -> TextTable {
    let (effects, [name, other]) = (&contrast.pair.effects, contrast.names());
    let row = |name: &str, Effect { difference, ratio }: Effect, is_share: bool| {
        let difference = match is_share {
            true => bracketed(in_percent(difference), " points"),
            false => bracketed(difference, ""),
        };
        let ratio = ratio.filter(|_| is_share || effects.outcome != Outcome::Ordered);
        vec![capitalised(name), difference, or_blank(ratio.map(|ratio| bracketed(ratio, "")))]
    };
    let plain = |name: &str, it: Interval| {
        row(name, Effect { difference: contrast.difference(it), ratio: None }, false)
    };
    let mut rows = Vec::new();
    let statistic =
        |level, effect| row(&statistic_name(contrast, level), contrast.effect(effect), false);
    if !contrast.is_rate() {
        rows.extend(effects.mean.map(|mean| statistic(None, mean)));
        rows.extend(effects.median.map(|median| statistic(Some(0.5), median)));
    }
    for share in &effects.shares {
        let name = match effects.outcome {
            Outcome::YesNo => "Rate".into(),
            Outcome::MostlyZero => "Share not zero".into(),
            _ => format!("Share of “{}”", share_name(share)),
        };
        let has_events = share.a.median > 0.0 && share.b.median > 0.0;
        let effect = contrast.share_effect(share);
        rows.push(row(
            &name,
            Effect { ratio: effect.ratio.filter(|_| has_events), ..effect },
            true,
        ));
    }
    let amount = effects.amount.and_then(|amount| amount.effect);
    rows.extend(amount.map(|it| row("Mean of those not zero", contrast.effect(it), false)));
    if let Some(changes) = effects.changes.as_ref().filter(|_| !contrast.is_rate()) {
        let [lower, upper] = contrast.ordered(changes.agreement);
        rows.extend([
            plain("Median change within pairs", changes.median),
            plain("Lower limit of agreement", lower),
            plain("Upper limit of agreement", upper),
        ]);
    }
    rows.extend(effects.cohens_d.filter(|_| !contrast.is_rate()).map(|d| plain("Cohen's d", d)));
    headed(
        &["Effect (90% interval)", &format!("{name} − {other}"), &format!("{name} ÷ {other}")],
        rows,
    )
}

fn measures(contrast: Contrast) -> TextTable {
    let (result, pair) = (contrast.result, contrast.pair);
    let shares = |Interval { median, lower, upper }| {
        format!("{} ({} to {})", percent(median), percent(lower), percent(upper))
    };
    let mut rows = Vec::new();
    let mut row = |name: &str, cell: String| rows.push(vec![name.to_owned(), cell]);
    if !pair.distance.is_empty() {
        row(
            &format!("M = ∫(f₁ − f₂)², {}", result.distance_unit(contrast.unit)),
            pair.distance_interval.to_string(),
        );
        row("M, as a shift in SD", pair.shift_interval.to_string());
    }
    if !pair.earth_mover.is_empty() {
        let [a, b] = [&pair.a, &pair.b].map(|name| result.short_name(name));
        row("Earth mover's distance, in SD", Interval::of(pair.earth_mover.to_vec()).to_string());
        row("Overlap", shares(pair.overlap));
        row("Hellinger", pair.hellinger.to_string());
        if pair.effects.outcome != Outcome::Categories {
            row("Kolmogorov–Smirnov", pair.ks.to_string());
            row(&format!("P({a} > {b})"), shares(pair.superiority));
        }
        row("P(same population)", chance(pair.same_probability));
    }
    for group in contrast.groups().into_iter().filter(|group| group.has_density) {
        for mass in &group.point_masses {
            let name =
                format!("Share of {} at {}", result.short_name(&group.name), short(mass.value, 12));
            row(&name, bracketed(in_percent(mass.share), "%"));
        }
    }
    headed(&["Measure", "Median (90% interval)"], rows)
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
