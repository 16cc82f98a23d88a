//! The words that only a list needs. A column's headline and sentence are those of its comparison.

use super::missing::{LEAST_GAP, MissingTest, RELATIVE_GAP};
use super::result::OverviewColumn;
use crate::effects::{Effect, Lead, Outcome};
use crate::interval::Interval;
use crate::number::{count, percent, rate, short};
use crate::read::SkipReason;
use crate::result::Verdict;
use crate::settings::{CERTAINTY, Settings, Tolerance};
use crate::words::contrast::{Contrast, share_name};
use crate::words::effect::{statistic_name, widest_gap};
use crate::words::terms::{counted, figures, listed, mapped, percent_change, quantile_name};

pub const BY_CHANCE: &str = "A gap that could be chance, among this many";
/// Of more groups than this, the sentence gives the number and not the names.
const NAMED_GROUPS: usize = 4;

/// The effect that a row shows: the one that the tolerance judges, or else the one that leads.
#[derive(Default)]
pub struct Change {
    pub statistic: String,
    /// Of a against b.
    pub effect: Option<Effect>,
    pub words: String,
}

/// "12% higher (9 to 15)".
fn higher_or_lower(gap: Interval, unit: &str) -> String {
    let (way, sign) = if gap.median < 0.0 { ("lower", -1.0) } else { ("higher", 1.0) };
    let [median, lower, upper] = figures(mapped(gap, |x| sign * x));
    format!("{median}{unit} {way} ({lower} to {upper})")
}

impl Change {
    /// Among several groups, its words name the pair.
    pub fn of(contrast: Contrast) -> Self {
        let (mut change, [name, other]) = (Self::of_pair(contrast), contrast.names());
        if contrast.result.groups.len() > 2 {
            change.words = format!("{name} against {other}: {}", change.words);
        }
        change
    }

    fn of_pair(contrast: Contrast) -> Self {
        let (effects, tolerance) = (&contrast.pair.effects, contrast.result.tolerance());
        let is_judged = tolerance.shift.is_none() && tolerance.epsilon.is_none();
        let has_shares = contrast.is_rate() || effects.lead == Lead::Shares && !is_judged;
        if let Some(share) = widest_gap(&effects.shares).filter(|_| has_shares) {
            let statistic = match (&share.label, effects.outcome) {
                (None, Outcome::YesNo) => "rate".into(),
                (None, Outcome::MostlyZero) => share_name(share),
                _ => format!("“{}”", share_name(share)),
            };
            let [own, other] = contrast.ordered([share.a, share.b]).map(|it| rate(it.median));
            let effect = Some(Effect { difference: share.difference, ratio: share.ratio });
            return Self { words: format!("{statistic} {other} → {own}"), statistic, effect };
        }
        let level = if is_judged { tolerance.level() } else { contrast.leading_level() };
        let (statistic, effect) = match effects.lead {
            Lead::MedianChange if !is_judged => ("median change".into(), effects.leading()),
            _ => (statistic_name(contrast, level), effects.posterior(level).map(|it| it.effect())),
        };
        let Some(Effect { difference, ratio }) = effect.map(|it| contrast.effect(it)) else {
            return Self::default();
        };
        let has_ratio = effects.outcome != Outcome::Ordered && tolerance.difference.is_none();
        let gap = match ratio.filter(|_| has_ratio) {
            _ if difference.lower == 0.0 && difference.upper == 0.0 => "equal".into(),
            Some(ratio) => higher_or_lower(percent_change(ratio), "%"),
            None => higher_or_lower(difference, &contrast.difference_unit().0),
        };
        Self { words: format!("{statistic} {gap}"), statistic, effect }
    }
}

pub struct MissingWords {
    pub headline: String,
    pub sentence: String,
    pub change: String,
    pub tolerance: String,
}

pub fn missing(test: &MissingTest) -> MissingWords {
    let ((a, b), (of_a, of_b)) = (&test.shares.groups, test.shares.shares);
    let (more, [of_a, of_b]) = (if of_a > of_b { a } else { b }, [of_a, of_b].map(rate));
    MissingWords {
        headline: format!("More is missing in “{more}”"),
        sentence: format!("{of_b} of the cells are missing in “{b}”, against {of_a} in “{a}”."),
        change: format!("missing {of_a} → {of_b}"),
        tolerance: format!("{} points", short(100.0 * test.limit, 2)),
    }
}

/// `noun` is what a row of the list is called.
pub fn headline(columns: &[OverviewColumn], total: usize, noun: &str) -> String {
    let [different, similar] = [Verdict::Different, Verdict::Similar].map(|it| tally(columns, it));
    let all = counted(total, noun);
    match different {
        _ if columns.len() < total => format!("Comparing {all}: {} done", count(columns.len())),
        0 if similar == total && total > 1 => format!("All {all} are similar"),
        0 if similar == total => format!("The one {noun} is similar"),
        0 => format!("No clear difference in {all}"),
        1 => format!("1 of {all} differs"),
        _ => format!("{} of {all} differ", count(different)),
    }
}

fn tally(columns: &[OverviewColumn], verdict: Verdict) -> usize {
    columns.iter().filter(|it| it.finding.verdict == verdict).count()
}

pub fn sentence(columns: &[OverviewColumn], groups: &[String], settings: &Settings) -> String {
    let quoted = |name: &String| format!("“{name}”");
    let control = settings.control.as_ref();
    let what = match (groups, control) {
        ([a, b], _) if control == Some(b) => format!("{} against {}", quoted(a), quoted(b)),
        ([a, b], _) => format!("{} against {}", quoted(b), quoted(a)),
        (_, Some(control)) => format!("The group that differs most from {}", quoted(control)),
        ([] | [_], None) => listed(groups.iter().map(quoted)),
        _ if groups.len() > NAMED_GROUPS => {
            format!("The most different pair of {} groups", groups.len())
        }
        _ => format!("The most different pair of {}", listed(groups.iter().map(quoted))),
    };
    let [different, undecided, similar] =
        [Verdict::Different, Verdict::Undecided, Verdict::Similar]
            .map(|it| count(tally(columns, it)));
    format!(
        "{what}, at a tolerance of {}: {different} different, {undecided} undecided, {similar} similar.",
        tolerance(settings.tolerance.unwrap_or(Tolerance::DEFAULT))
    )
}

fn tolerance(tolerance: Tolerance) -> String {
    let of = tolerance.level().map_or("mean".into(), quantile_name);
    let side = if tolerance.side.is_some() { " (one-sided)" } else { "" };
    let limits = [
        tolerance.shift.map(|it| format!("{} SD", short(it, 6))),
        tolerance.epsilon.map(|it| format!("ε = {}", short(it, 6))),
        tolerance.percent.map(|it| format!("{}% in the {of}{side}", short(it, 6))),
        tolerance.difference.map(|it| format!("{} in the {of}{side}", short(it, 6))),
    ];
    listed(limits.into_iter().flatten())
}

pub fn methods(total: usize, noun: &str, settings: &Settings) -> String {
    format!(
        "Each of {} was compared by itself with howalike {}. “Similar” and “different” mean that the \
         tolerance of {} holds, or fails, with a probability of at least {}. Shares of missing cells \
         are alike within {} points or {} of the lesser share. “Different” and each direction also \
         had to pass Holm's adjustment at 5% for all of these comparisons. Intervals are 90% \
         intervals, and are not adjusted.",
        counted(total, noun),
        env!("CARGO_PKG_VERSION"),
        tolerance(settings.tolerance.unwrap_or(Tolerance::DEFAULT)),
        percent(CERTAINTY),
        short(100.0 * LEAST_GAP, 2),
        percent(RELATIVE_GAP),
    )
}

pub fn why_skipped(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::Id => "ids",
        SkipReason::Date => "dates",
        SkipReason::Text => "free text",
        SkipReason::Empty => "empty",
        SkipReason::Constant => "the same in every row",
        SkipReason::Unmatched => "not in every table",
    }
}
