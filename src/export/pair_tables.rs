//! The tables of one pair: its effects, and its other distances.

use super::text_table::{TextTable, headed, or_blank};
use crate::effects::{Effect, Outcome};
use crate::interval::Interval;
use crate::number::{chance, percent, short};
use crate::words::contrast::{Contrast, share_name};
use crate::words::effect::statistic_name;
use crate::words::terms::{bracketed, capitalised, in_percent};

pub fn effects(contrast: Contrast) -> TextTable {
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

pub fn measures(contrast: Contrast) -> TextTable {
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
