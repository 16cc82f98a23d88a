//! A plan in words: a headline, a sentence, and a paragraph for a protocol.

use super::scenario::{Prospect, StudyLayout};
use super::{Goal, Obstacle, SampleSize};
use crate::effects::Design;
use crate::number::{chance_in_words, count, percent, shown};
use crate::settings::{CERTAINTY, Settings, Tolerance, ToleranceSide};
use crate::words::terms::{capitalised, counted, quantile_name};

pub fn describe(advice: &mut SampleSize, prospect: &Prospect, settings: &Settings) {
    let noun = Noun { layout: &prospect.layout, groups: prospect.groups.len(), more: advice.more };
    let goal = match advice.goal {
        Goal::Similar => "the verdict “similar”",
        Goal::Different => "the verdict “different”",
        Goal::Either => "a verdict",
        Goal::Higher => "naming the higher group",
    };
    let truth = match advice.goal {
        Goal::Similar => "within the tolerance",
        Goal::Higher => "not one and the same",
        _ => "beyond the tolerance",
    };
    let is_directed = advice.goal == Goal::Higher;
    let plausibility = advice.plausibility.map(chance_in_words);
    let greatest = noun.counting(advice.curve.n.last().map_or(0, |size| size.round() as usize));
    let at_greatest =
        format!("With {greatest}, the chance of {goal} is {}.", chance_in_words(advice.chance));
    let (headline, sentence) = match (advice.n, advice.obstacle) {
        (Some(n), _) => {
            let deed = match advice.goal {
                Goal::Either => "settle it",
                Goal::Similar => "show that they are similar",
                Goal::Different => "show that they differ",
                Goal::Higher => "show which is higher",
            };
            let mut sentence =
                format!("The chance of {goal} is then {}", chance_in_words(advice.chance));
            if let Some(plausibility) = plausibility.filter(|_| advice.plausibility < Some(0.99)) {
                sentence += &format!(
                    ", if the populations are {truth}. The pilot makes that {plausibility} probable"
                );
            }
            (format!("About {} would {deed}", noun.counting(n)), sentence + ".")
        }
        (None, None) if advice.studies == 0 => ("Simulating…".into(), String::new()),
        (None, None) => ("Simulating larger studies…".into(), at_greatest),
        (None, Some(Obstacle::TooMany)) => (
            format!("It would take over {greatest}"),
            format!(
                "{at_greatest} Larger studies are not simulated. A {}lower chance needs fewer.",
                if is_directed { "" } else { "wider tolerance or a " }
            ),
        ),
        (None, Some(obstacle)) => {
            let cause = match (obstacle, plausibility) {
                (Obstacle::NoRatio, _) if is_directed => "Categories have no order, so neither group can be higher.".into(),
                (Obstacle::NoRatio, _) => "The tolerance is on a ratio or a statistic that these data do not have.".into(),
                (Obstacle::OtherVerdict, Some(chance)) => format!("The pilot makes it {chance} probable that the populations are {truth}."),
                (Obstacle::OtherVerdict, None) if is_directed => "These populations have the same mean.".into(),
                (Obstacle::OtherVerdict, None) => format!("These populations are not {truth}."),
                _ if advice.studies == 0 => "The pilot puts the difference at the tolerance, where no study can be counted on to tell the side.".into(),
                _ => format!("The difference lies at the tolerance, or so near it that even {greatest} would not tell the side."),
            };
            ("No sample size will do".into(), cause)
        }
    };
    let tolerance = settings.tolerance.unwrap_or(Tolerance::DEFAULT);
    let against = settings.against.map(|value| format!(" with the value {}", shown(value)));
    let rule = match is_directed {
        true => "A group is called higher at a two-sided level of 5%".to_owned(),
        false => format!(
            "The verdict is “similar” or “different” if it is at least {} probable that the difference lies within or beyond the tolerance: {}",
            percent(CERTAINTY),
            tolerance_in_words(&tolerance),
        ),
    };
    let mut protocol = format!(
        "Values will be compared{} in howalike {}. {rule}.",
        against.unwrap_or_default(),
        env!("CARGO_PKG_VERSION"),
    );
    if advice.studies > 0 {
        let kept = if advice.more { "added to the pilot’s own, and " } else { "" };
        protocol += &format!(
            " To choose the sample size, {} studies of various sizes were simulated (seed {}). Their values were drawn from {}. They were {kept}judged by that rule.",
            count(advice.studies),
            settings.seed,
            prospect.origin,
        );
    }
    protocol += &format!(" {headline}. {sentence}");
    if let Some((from, to)) = advice.interval {
        protocol += &format!(
            " The simulation’s own error leaves the size between {} and {} (90% interval).",
            count(from),
            count(to)
        );
    }
    advice.curve.label = capitalised(noun.counting(2).trim_start_matches("2 "));
    (advice.headline, advice.sentence, advice.protocol) = (headline, sentence, protocol);
}

/// What a size counts.
struct Noun<'a> {
    layout: &'a StudyLayout,
    groups: usize,
    more: bool,
}

impl Noun<'_> {
    /// "40 more values in each group", "12 patients" or "8 mice of 30 values in each group".
    fn counting(&self, n: usize) -> String {
        let StudyLayout { design, shares_units, values_per_unit, unit_name } = self.layout;
        let name = match (shares_units, design) {
            (true, _) => unit_name.as_deref().unwrap_or("pair"),
            (_, Design::Nested) => unit_name.as_deref().unwrap_or("unit"),
            _ => "value",
        };
        let mut words = counted(n, name).replacen(' ', if self.more { " more " } else { " " }, 1);
        if *values_per_unit > 1 {
            words += &format!(" of {} values", count(*values_per_unit));
        }
        if self.groups == 2 && (!shares_units || *values_per_unit > 1) {
            words += " in each group";
        }
        words
    }
}

fn tolerance_in_words(tolerance: &Tolerance) -> String {
    let statistic = tolerance.level().map_or("mean".to_owned(), quantile_name);
    let side = match tolerance.side {
        None => "",
        Some(ToleranceSide::Higher) => " (only upwards in the second group)",
        Some(ToleranceSide::Lower) => " (only downwards in the second group)",
    };
    let measures =
        if tolerance.shape_only == Some(true) { "M" } else { "M and the earth mover’s distance" };
    let is_conditional = tolerance.shift.is_some() && tolerance.level().is_none();
    let condition = if is_conditional { " where no value is negative" } else { "" };
    let parts = [
        tolerance.shift.map(|it| format!("a shift of {} SD by {measures}", shown(it))),
        tolerance.epsilon.map(|it| format!("an integrated squared distance M of {}", shown(it))),
        tolerance.percent.map(|it| format!("{}% in the {statistic}{side}{}", shown(it), condition)),
        tolerance
            .difference
            .map(|it| format!("a difference of {} in the {statistic}{side}", shown(it))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}
