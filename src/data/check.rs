//! Checks the groups of a comparison.

use super::Group;
use crate::number::shown;
use crate::settings::{MAX_COUNT, MAX_GROUPS, MAX_VALUES, Settings};
use thiserror::Error;

/// Densities and their squares must stay within floating point.
const GREATEST: f64 = 1e150;
/// How many offending values a message lists.
const LISTED: usize = 6;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum DataError {
    #[error("There are no groups to compare.")]
    NoGroups,
    #[error(
        "There are {0} groups, and at most {MAX_GROUPS} can be compared at once. Choose some of them."
    )]
    TooManyGroups(usize),
    #[error("There are {0} values, and the limit is {MAX_VALUES}.")]
    TooManyValues(usize),
    #[error("Two groups are named “{0}”. Give each its own name.")]
    SameName(String),
    #[error("“{0}” is empty: it has no values.")]
    Empty(String),
    #[error("Value {position} of “{group}” is {what}.")]
    BadValue { group: String, position: usize, what: &'static str },
    #[error(
        "Values lie outside the bounds ({bounds}): {values}. Correct them or widen the bounds."
    )]
    OutsideBounds { bounds: String, values: String },
    #[error("A log scale needs positive values, and these are not: {0}.")]
    NotPositive(String),
    #[error(
        "“{group}” has {values} values and {entries} {column}. There must be one for each value."
    )]
    Unmatched { group: String, column: &'static str, entries: usize, values: usize },
    #[error("Each of the {column} of “{group}” must be {rule}, and number {position} is {found}.")]
    BadEntry {
        group: String,
        column: &'static str,
        position: usize,
        rule: &'static str,
        found: String,
    },
    #[error("No group can be compared. {}", too_small(.0))]
    TooSmall(Vec<(String, usize)>),
    #[error("The control, “{0}”, is not among the groups that can be compared.")]
    NoControl(String),
    #[error("The counts of “{0}” add up to more than the limit of {MAX_COUNT}.")]
    TooManyCounted(String),
}

fn too_small(groups: &[(String, usize)]) -> String {
    let sizes = groups.iter().map(|(name, n)| {
        format!("“{name}” is too small: it has {n} value{}.", if *n == 1 { "" } else { "s" })
    });
    sizes.collect::<Vec<_>>().join(" ")
}

/// Checks the groups, and drops their rows that have no count or no weight.
pub fn checked(mut groups: Vec<Group>, settings: &Settings) -> Result<Vec<Group>, DataError> {
    groups.iter().try_for_each(check_columns)?;
    groups.iter_mut().for_each(drop_empty_rows);
    check(&groups, settings)?;
    Ok(groups)
}

fn check_columns(group: &Group) -> Result<(), DataError> {
    type Rule = (&'static str, fn(f64) -> bool);
    let columns: [(&str, _, Rule); 3] = [
        ("ids", &group.ids, ("a string or a finite number", f64::is_finite)),
        (
            "counts",
            &group.counts,
            ("a whole number that is not negative", |it| it >= 0.0 && it.fract() == 0.0),
        ),
        ("weights", &group.weights, ("a number from 0 to 1e100", |it| (0.0..=1e100).contains(&it))),
    ];
    for (column, entries, (rule, is_valid)) in columns {
        let (Some(entries), name) = (entries, group.name.clone()) else { continue };
        if entries.len() != group.values.len() {
            return Err(DataError::Unmatched {
                group: name,
                column,
                entries: entries.len(),
                values: group.values.len(),
            });
        }
        if let Some(index) = entries.iter().position(|&entry| !is_valid(entry)) {
            let found = shown(entries[index]);
            return Err(DataError::BadEntry {
                group: name,
                column,
                position: index + 1,
                rule,
                found,
            });
        }
    }
    if group.size() > MAX_COUNT {
        return Err(DataError::TooManyCounted(group.name.clone()));
    }
    Ok(())
}

fn drop_empty_rows(group: &mut Group) {
    let masses = group.counts.iter().chain(&group.weights);
    if !masses.clone().any(|column| column.contains(&0.0)) {
        return;
    }
    let kept: Vec<bool> =
        (0..group.values.len()).map(|row| masses.clone().all(|it| it[row] > 0.0)).collect();
    let optional = [&mut group.ids, &mut group.counts, &mut group.weights].into_iter().flatten();
    for column in optional.chain([&mut group.values]) {
        *column = column.iter().zip(&kept).filter(|row| *row.1).map(|row| *row.0).collect();
    }
}

fn check(groups: &[Group], settings: &Settings) -> Result<(), DataError> {
    let total = groups.iter().map(|group| group.values.len()).sum();
    match groups.len() {
        0 => return Err(DataError::NoGroups),
        count if count > MAX_GROUPS => return Err(DataError::TooManyGroups(count)),
        _ if total > MAX_VALUES => return Err(DataError::TooManyValues(total)),
        _ => {}
    }
    for (index, group) in groups.iter().enumerate() {
        if groups[..index].iter().any(|earlier| earlier.name == group.name) {
            return Err(DataError::SameName(group.name.clone()));
        }
        if let Some(position) =
            group.values.iter().position(|value| value.is_nan() || value.abs() > GREATEST)
        {
            let what = match group.values[position] {
                value if value.is_nan() => "not a number (NaN)",
                value if value.is_infinite() => "infinite",
                _ => "beyond ±1e150, too large to compute with",
            };
            return Err(DataError::BadValue {
                group: group.name.clone(),
                position: position + 1,
                what,
            });
        }
    }
    let bounds = match settings.bounds {
        (None, None) => None,
        (Some(lower), None) => Some(format!("at least {}", shown(lower))),
        (None, Some(upper)) => Some(format!("at most {}", shown(upper))),
        (Some(lower), Some(upper)) => Some(format!("{} to {}", shown(lower), shown(upper))),
    };
    let allowed = settings.bounds.0.unwrap_or(f64::MIN)..=settings.bounds.1.unwrap_or(f64::MAX);
    if let Some(bounds) = bounds
        && let Some(values) = offenders(groups, |value| !allowed.contains(&value))
    {
        return Err(DataError::OutsideBounds { bounds, values });
    }
    match settings.log.then(|| offenders(groups, |value| value <= 0.0)).flatten() {
        Some(values) => Err(DataError::NotPositive(values)),
        None => Ok(()),
    }
}

/// Lists the values for which `offends` holds, if there are any.
fn offenders(groups: &[Group], offends: impl Fn(f64) -> bool) -> Option<String> {
    let all =
        groups.iter().flat_map(|group| group.values.iter().map(move |&value| (value, &group.name)));
    let mut found = all.filter(|&(value, _)| offends(value));
    let mut listed: Vec<String> = found
        .by_ref()
        .take(LISTED)
        .map(|(value, name)| format!("{} in “{name}”", shown(value)))
        .collect();
    if let more @ 1.. = found.count() {
        listed.push(format!("and {more} more"));
    }
    (!listed.is_empty()).then(|| listed.join(", "))
}
