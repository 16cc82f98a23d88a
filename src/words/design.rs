//! What was sampled, and what many pairs do to the directions.

use super::terms::{counted, listed};
use crate::effects::{Design, DesignFacts};
use crate::number::{count, short};
use crate::result::Comparison;

/// What one unit is called.
pub fn unit_name(facts: &DesignFacts) -> &str {
    facts.unit_name.as_deref().unwrap_or("unit")
}

/// "Paired: 14 patients, each measured twice".
pub fn line(result: &Comparison) -> String {
    let facts = &result.units;
    let units = counted(facts.units as usize, unit_name(facts));
    let groups = || result.groups.iter().filter(|group| !group.effects.fixed);
    let values = counted(groups().map(|group| group.n).sum(), "value");
    let line = match facts.design {
        Design::Independent => match groups().count() {
            1 => format!("One sample of {values}"),
            2 => format!("Independent samples of {}", listed(groups().map(|it| count(it.n)))),
            groups => format!("{groups} independent samples, {values}"),
        },
        Design::Nested => format!("Nested: {units}, {values}"),
        Design::Serial => {
            format!("Series in time: {values}, in {} blocks", count(facts.units as usize))
        }
        Design::Paired => {
            let times = match facts.visits {
                2 => "twice".to_owned(),
                visits => format!("{visits} times"),
            };
            let who = match facts.complete == facts.units as usize {
                true if facts.repeated => format!("each in every group, {values}"),
                true => format!("each measured {times}"),
                false if facts.repeated => {
                    format!("{} in more than one group, {values}", count(facts.shared))
                }
                false if facts.visits == 2 => {
                    format!("{} of them measured twice", count(facts.shared))
                }
                false => format!("measured up to {times}"),
            };
            format!("Paired: {units}, {who}")
        }
    };
    if facts.weighted { format!("{line}, with survey weights") } else { line }
}

/// How many false directions to expect among several pairs.
pub fn false_directions(result: &Comparison) -> Option<String> {
    let facts = Some(result.false_directions).filter(|it| it.tested > 1)?;
    let named = match facts.named {
        1 => format!("1 of {} pairs has a higher group", facts.tested),
        named => format!("{named} of {} pairs have a higher group", facts.tested),
    };
    Some(if result.settings.adjust {
        format!("{named}, after Holm's adjustment: the chance of any false one is at most 5%.")
    } else {
        format!(
            "{named}. If nothing differed, chance would name {} on average.",
            short(facts.by_chance, 2)
        )
    })
}
